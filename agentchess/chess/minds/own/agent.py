"""The class that users subclass."""

import random
from collections.abc import Collection
from typing import ClassVar

import chess

from agentchess.chess.minds.own.sight import WHOLE_BOARD
from agentchess.chess.minds.own.view import View
from agentchess.core.actors.learning import Learner
from agentchess.core.actors.talk import Talker


class Agent(Talker, Learner):
    """The mind of one piece. Write `opinion`. The object lives as long as its piece, so it can remember.

    A class attribute made with `option` is one that users can set: `mine.py:caution=2`.
    """

    kinds: ClassVar[Collection[chess.PieceType]] = ()
    """The kinds of piece that get this class. A class that names none gets all that are left."""

    radius: int = WHOLE_BOARD
    """How far the piece sees, in files plus ranks."""

    dice: random.Random
    """Random numbers that depend on the seed, the position and the piece alone. Set before each turn."""

    def opinion(self, view: View) -> float | tuple[float, str]:
        """How much this piece likes the position after a move of its side, and if it wishes, why."""
        raise NotImplementedError

    def observe(self, view: View) -> None:
        """Called with the real position at the start of each turn. The others are only imagined."""

    def confer(self, view: View) -> None:
        """Called with the real position before that. What it tells or asks is settled before any opinion."""
