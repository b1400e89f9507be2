"""What a side may know. This is the one place where the enemy's ranks are hidden."""

from collections import Counter
from functools import cache
from typing import NamedTuple

from agentchess.stratego.board import Move
from agentchess.stratego.pieces import ARMY, MOBILE, Piece, Rank
from agentchess.stratego.position import Position


class Percept(NamedTuple):
    side: int
    board: tuple[Piece | None, ...]
    """By square."""
    captured: tuple[Piece, ...]
    """Of both sides, in the order in which they fell."""
    moves: tuple[Move, ...]
    """The side's legal moves."""
    ply: int
    """How many moves have been made, by both sides."""
    plies_left: int | None
    """Until the game is drawn, if that is known."""
    recent: tuple[tuple[Move, ...], ...]
    """For each side, the last moves that it has made in a row with one piece."""
    two_square: bool

    @property
    def setting_up(self) -> bool:
        return not any(piece and piece.side == self.side for piece in self.board)

    def unrevealed(self, side: int) -> Counter[Rank]:
        """The ranks of the side's pieces that are still a secret to the other."""
        shown = (piece for piece in (*self.board, *self.captured) if piece and piece.revealed)
        seen = Counter(piece.rank for piece in shown if piece.side == side)
        return +Counter({rank: count - seen[rank] for rank, count in ARMY.items()})

    def chances(self, enemy: Piece) -> dict[Rank, float]:
        """Of each rank, by what is left of its army, and by whether the piece has moved."""
        if enemy.rank is not None:
            return {enemy.rank: 1.0}
        left = self.unrevealed(enemy.side)
        mobile = sum(count for rank, count in left.items() if rank in MOBILE)
        # The bombs and the flag are all among those that have never moved.
        unmoved = sum(not each.moved for each in self.board if each and each.rank is None)
        fixed = {} if enemy.moved else {rank: left[rank] / unmoved for rank in left if rank not in MOBILE}
        share = 1 - sum(fixed.values())
        return fixed | {rank: share * count / mobile for rank, count in left.items() if rank in MOBILE}


def perceive(position: Position, side: int, ply: int, plies_left: int | None = None) -> Percept:
    board = [
        piece if piece is None or piece.side == side or piece.revealed else _hidden(piece.side, *piece[2:4])
        for piece in position.board
    ]
    seen = tuple(board), tuple(position.captured), tuple(position.moves(side))
    return Percept(side, *seen, ply, plies_left, tuple(position.recent), position.two_square)


@cache
def _hidden(side: int, origin: int, moved: bool) -> Piece:
    return Piece(side, None, origin, moved)
