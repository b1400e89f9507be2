"""The messages behind a move, with the squares that their senders stand on."""

import chess

from agentchess.chess.traces import LEGEND
from agentchess.core.traces.event import BOARD
from agentchess.core.traces.folding import FoldedDecision

from ...messages.playback import Choices, Playback
from .report import MoveReport


class DecisionPlayback(Playback):
    def __init__(self, report: MoveReport, choices: Choices | None) -> None:
        super().__init__(FoldedDecision(report.events, LEGEND, report.before), choices)
        self.report, events = report, report.events
        self._chosen = next((at for at, event in enumerate(events) if event.receiver == BOARD), len(events))
        self._captured = {event.sender for event in events[: self._chosen] if event.type == "Captured"}
        # A piece's name ends with its square.
        self._before = {agent: self.whole.name(agent).rpartition(" ")[2] for agent in self.agents}
        self._afterwards = self._before | {
            event.sender: str(event.content.get("square"))
            for event in events[self._chosen :]
            if event.type == "Standing" and not event.custom
        }

    @property
    def move_is_made(self) -> bool:
        return self.step is not None and self.number_of(self.step.events[-1]) >= self._chosen

    def square_of(self, agent: str) -> chess.Square | None:
        name = (self._afterwards if self.move_is_made else self._before).get(agent)
        return chess.parse_square(name) if name in chess.SQUARE_NAMES else None

    def agent_on(self, square: chess.Square) -> str | None:
        army = f"{chess.COLOR_NAMES[self.report.decision.board.turn]}."
        standing = (agent for agent in self.agents - self._captured if agent.startswith(army))
        return next((agent for agent in standing if self.square_of(agent) == square), None)
