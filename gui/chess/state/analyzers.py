"""The engines that play in no game: at full strength, they give hints, scores and second opinions."""

from dataclasses import replace

import chess
from chess.engine import Limit
from chess.pgn import GameNode

from ...toolkit.background import Workshop
from .engine_thread import Thinker
from .game import Game
from .line import Line
from .mind_player import MindPlayer, Staging
from .report import Thought

ANALYST = "lookahead"
LINES = 3
ANALYSIS = Limit(time=20)
GLANCE = Limit(time=0.6)


class Consultant:
    """One mind, started when it is first needed, with its answer about one position."""

    def __init__(self, mind: str, limit: Limit, lines: int, staging: Staging, workshop: Workshop) -> None:
        self.mind = mind
        self.thinker: Thinker | None = None
        self.about: GameNode | None = None
        self.answer: Thought | None = None
        self._limit, self._lines, self._staging, self._workshop = limit, lines, staging, workshop

    @property
    def so_far(self) -> Thought | None:
        return self.answer or (self.thinker.leaning if self.thinker else None)

    def consult(self, about: GameNode, line: Line, ply: int) -> None:
        """Asks about the position at this ply. To ask again about the same node changes nothing."""
        if about is not self.about:
            self.about, self.answer = about, None
            self.thinker = self.thinker or Thinker(MindPlayer(self.mind, self._staging), self._workshop)
            self.thinker.ask(line.history(ply), self._limit, self._hear, self._lines)

    def rest(self) -> None:
        self.about = self.answer = None
        if self.thinker and self.thinker.failure:
            self.thinker = None  # The next question starts it afresh.
        if self.thinker:
            self.thinker.cancel()

    def become(self, mind: str) -> None:
        if mind != self.mind:
            self.close()
            self.mind = mind

    def close(self) -> None:
        if self.thinker:
            self.thinker.close()
        self.thinker = self.about = self.answer = None

    def _hear(self, thought: Thought) -> None:
        self.answer = thought


class Adviser:
    def __init__(self, seed: int | None, workshop: Workshop) -> None:
        staging = Staging(seed=seed)
        self.analyst = Consultant(ANALYST, ANALYSIS, LINES, staging, workshop)
        self.hinter = Consultant(ANALYST, GLANCE, 1, staging, workshop)
        self.judge = Consultant(ANALYST, GLANCE, 1, staging, workshop)
        """For the evaluation bar."""
        self.critic = Consultant(ANALYST, GLANCE, LINES, staging, workshop)

    @property
    def consultants(self) -> tuple[Consultant, ...]:
        return self.analyst, self.hinter, self.judge, self.critic

    @property
    def hint(self) -> chess.Move | None:
        return self.hinter.answer.decision.move if self.hinter.answer else None

    def follow(self, game: Game, line: Line, *, lines: bool, opinion: bool, bar: bool) -> None:
        """Keeps each consultant on the position shown, or at rest if it is not wanted."""
        if self.hinter.about is not line.node:
            self.hinter.rest()

        for consultant, needed in (self.analyst, lines), (self.judge, bar):
            if needed and any(line.board.legal_moves):
                consultant.consult(line.node, line, line.ply)
            else:
                consultant.rest()

        if self.critic.about and self.critic.answer:
            game.thoughts.setdefault(self.critic.about, replace(self.critic.answer, second_opinion=True))
        # Outside play, the neighbouring moves are made ready too, so that stepping does not flicker.
        plies = [line.ply] if game.live else [line.ply, min(line.ply + 1, line.end), max(line.ply - 1, 0)]
        wanted = [ply for ply in plies if line.nodes[ply].move and line.nodes[ply] not in game.thoughts]
        if opinion and wanted:
            self.critic.consult(line.nodes[wanted[0]], line, wanted[0] - 1)
        else:
            self.critic.rest()

    def ask_instead(self, mind: str, game: Game) -> None:
        """Takes second opinions from another mind."""
        self.critic.become(mind)
        game.thoughts = {node: each for node, each in game.thoughts.items() if not each.second_opinion}

    def close(self) -> None:
        for consultant in self.consultants:
            consultant.close()
