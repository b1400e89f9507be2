"""One game to be played: all that a worker anywhere needs to know."""

import random
from dataclasses import dataclass
from typing import NamedTuple, Self

import chess

from agentchess.core.referee.entrant import Entrant
from agentchess.core.referee.limits import Limits

Key = tuple[str, int, str]
"""A game's series, number and White. A series alone can stand for two pairings, as `a - b - c` does."""


class Opening(NamedTuple):
    """Where the players take over."""

    fen: str = chess.STARTING_FEN
    moves: tuple[str, ...] = ()
    chess960: bool = False
    name: str = ""

    @classmethod
    def of(cls, board: chess.Board, name: str = "") -> Self:
        return cls(board.root().fen(), tuple(move.uci() for move in board.move_stack), board.chess960, name)

    def board(self) -> chess.Board:
        board = chess.Board(self.fen, chess960=self.chess960)
        for move in self.moves:
            board.push_uci(move)
        return board


class Threshold(NamedTuple):
    """Both players' scores must be past `centipawns` for `moves` moves in a row, from move `start` on."""

    centipawns: int
    moves: int
    start: int = 1


@dataclass(frozen=True)
class Rules:
    limits: Limits = Limits()  # noqa: RUF009
    timeout: float | None = None
    """Seconds after which a player who has not moved is taken to have hung."""
    margin: float = 0.0
    """Seconds by which a clock may be overdrawn."""
    max_plies: int | None = None
    retries: int = 0
    """How often a player is asked again after an illegal move, in one turn."""
    win: Threshold | None = None
    draw: Threshold | None = None


@dataclass(frozen=True)
class Job:
    series: str
    """Names the games that are counted together, such as one pairing of a tournament."""
    number: int
    """Counts from 1 within the series. Games 1 and 2 are a pair, as are 3 and 4."""
    white: Entrant
    black: Entrant
    opening: Opening = Opening()  # noqa: RUF009
    rules: Rules = Rules()
    seed: int = 0

    @property
    def key(self) -> Key:
        return self.series, self.number, self.white.name

    def entrant(self, color: chess.Color) -> Entrant:
        return self.white if color == chess.WHITE else self.black

    def limits(self, color: chess.Color) -> Limits:
        return self.entrant(color).limits.over(self.rules.limits)

    def seed_for(self, color: chess.Color) -> int:
        """A seed for each side of each game, which does not depend on where or when it is played."""
        return random.Random(f"{self.seed} {self.series} {self.number} {color}").getrandbits(31)
