"""The messages behind a move, with the squares that their senders stand on."""

import chess

from ...messages.playback import Playback
from .report import AgentSquares, MoveReport


class DecisionPlayback(Playback):
    def __init__(self, report: MoveReport) -> None:
        super().__init__(report.events)
        self.report = report
        kinds = [event.type for event in self.events]
        self._chosen = kinds.index("Decision") if "Decision" in kinds else len(kinds)
        self._afterwards = AgentSquares()
        self._afterwards.squares.update(report.squares)
        for event in self.events[self._chosen :]:
            self._afterwards.hear(event)

    @property
    def move_is_made(self) -> bool:
        return self.index >= self._chosen

    def square_of(self, agent: str) -> chess.Square | None:
        return (self._afterwards.squares if self.move_is_made else self.report.squares).get(agent)
