"""A position as it may be shown. The views draw this, and never the referee's state."""

from collections.abc import Collection

from agentchess.stratego.board import Move
from agentchess.stratego.pieces import BLUE, RED, Piece, Rank
from agentchess.stratego.position import Moved
from agentchess.stratego.state import State


class Sight:
    def __init__(self, state: State, open_sides: Collection[int]) -> None:
        """A side that is not open is shown as its enemy sees it."""
        self._percepts = percepts = state.observe(RED), state.observe(BLUE)
        self.board: tuple[Piece | None, ...] = tuple(
            piece and percepts[piece.side if piece.side in open_sides else 1 - piece.side].board[square]
            for square, piece in enumerate(percepts[RED].board)
        )
        self.to_act = state.to_act
        self.captured = percepts[RED].captured
        self.moves: tuple[Move, ...] = next(
            (percepts[side].moves for side in open_sides if side == state.to_act), ()
        )
        self.last = state.history[-1] if state.history else None
        self.last_fight: Moved | None = next(
            (moved for moved in reversed(state.history) if moved.defender is not None), None
        )

    def chances(self, square: int) -> dict[Rank, float]:
        """What the piece's enemy can tell of its rank."""
        piece = self.board[square]
        assert piece is not None
        percept = self._percepts[1 - piece.side]
        chances = percept.chances(percept.board[square] or piece)
        return {rank: chance for rank, chance in chances.items() if chance > 1e-9}


def given_away(state: State, side: int) -> set[tuple[int, bool]]:
    """All that the side's enemy has learnt of its pieces' ranks."""
    percept = state.observe(1 - side)
    pieces = (piece for piece in (*percept.board, *percept.captured) if piece and piece.side == side)
    return {(each.origin, each.revealed) for each in pieces if each.revealed or each.moved}
