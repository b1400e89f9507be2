"""The listener's part of the conversation with one colour's army."""

from collections.abc import Callable
from typing import TypeVar

import chess

from agentchess.chess.army.messages import MovePlayed, Muster, Roster
from agentchess.chess.army.post import effect_of, posts_on
from agentchess.chess.army.supervisor import ArmySupervisor
from agentchess.chess.engine.history import moves_between
from agentchess.chess.engine.learning import LearningArmySupervisor
from agentchess.core.actors.mind import Recipe
from agentchess.core.actors.runtime import Runtime
from agentchess.core.actors.team import Team

T = TypeVar("T")


class Side(Team):
    """A team that knows which position its pieces believe in."""

    def __init__(self, color: chess.Color, recipe: Recipe, runtime: Runtime, learns: bool = False) -> None:
        supervisor = LearningArmySupervisor if learns else ArmySupervisor
        super().__init__(chess.COLOR_NAMES[color], recipe, runtime, supervisor=supervisor)
        self._color = color
        self._known: chess.Board | None = None

    def supervised(self, work: Callable[[], T]) -> T:
        def forgetting_on_failure() -> T:
            try:
                return work()
            except BaseException:
                self._known = None  # Nobody can say which pieces have heard what.
                raise

        return super().supervised(forgetting_on_failure)

    def catch_up(self, board: chess.Board) -> None:
        """Tells the army the moves that it has missed, or musters a new one."""
        if self.runtime.tracer is not None:
            self.runtime.tracer.begin(board.ply())
        new_game = self.roster is None
        moves = None if new_game or self._known is None else moves_between(self._known, board)
        if moves is None:
            self._known = known = board.copy(stack=False)
            posts = tuple(posts_on(known, self._color))
            self.muster(Muster(posts, self.recipe, new_game, True, self.link, known.copy(), self._color))
        for move in moves or ():
            self.announce(move)

    def announce(self, move: chess.Move) -> None:
        board = self._known
        assert board is not None
        roster = self.request(MovePlayed(move, board.turn, effect_of(board, move)))
        assert isinstance(roster, Roster)
        board.push(move)
        board.clear_stack()
        self.roster = roster.members
