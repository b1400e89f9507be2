"""A line of play, with each piece followed through it."""

from collections.abc import Sequence

import chess

from agentchess.chess.army.post import effect_of
from agentchess.chess.values import VALUES, material_lead
from agentchess.review.reasons.geometry import is_passed, kind_at


class Play:
    """Plies count from 0, so the even ones are ours. `boards[ply]` is the position before that move."""

    def __init__(self, board: chess.Board, moves: Sequence[chess.Move]) -> None:
        self.us, self.moves = board.turn, tuple(moves)
        self.boards = [board.copy(stack=False)]
        for move in moves:
            self.boards.append(self.boards[-1].copy(stack=False))
            self.boards[-1].push(move)
        self._effects = [effect_of(*step) for step in zip(self.boards, moves, strict=False)]
        self.lead = material_lead(board, self.us)
        self.gains = [material_lead(each, self.us) - self.lead for each in self.boards]
        """In pawns, since the start, for each position."""
        self.just_lost = _last_victim(board)
        """What the opponent's move before the line captured. A bare position does not say."""
        self.owed = VALUES.get(self.just_lost or 0, 0)
        self.is_recapture = (
            bool(self.owed and self.victim(0)) and moves[0].to_square == board.peek().to_square
        )

    def __len__(self) -> int:
        return len(self.moves)

    def san(self, ply: int) -> str:
        return self.boards[ply].san(self.moves[ply])

    def mover(self, ply: int) -> chess.PieceType:
        return kind_at(self.boards[ply], self.moves[ply].from_square)

    def landing(self, ply: int) -> chess.Square:
        """Where the mover ends up. In Chess960, a castling king's move names another square."""
        return self._effects[ply].steps[self.moves[ply].from_square][0]

    def victim(self, ply: int) -> chess.PieceType | None:
        square = self._effects[ply].captured if ply < len(self) else None
        return None if square is None else kind_at(self.boards[ply], square)

    def checks(self, ply: int) -> bool:
        return self.boards[ply + 1].is_check()

    def takes_back(self, ply: int) -> bool:
        """Whether this move captures the piece that has just moved."""
        return 0 < ply < len(self) and self._effects[ply].captured == self.landing(ply - 1)

    def changes_material(self, ply: int) -> bool:
        return self.gains[ply + 1] != self.gains[ply]

    def is_forcing(self, ply: int) -> bool:
        """A capture, a promotion, a check or the answer to one, or the run of a passed pawn."""
        board = self.boards[ply]
        runs = is_passed(board, self.moves[ply].from_square)
        return self.changes_material(ply) or self.checks(ply) or board.is_check() or runs

    def origin(self, square: chess.Square, ply: int) -> chess.Square:
        """Where the piece on a square of `boards[ply]` stood at the start."""
        for effect in reversed(self._effects[:ply]):
            square = next((left for left, (to, _) in effect.steps.items() if to == square), square)
        return square

    def fall(self, square: chess.Square, ply: int) -> int | None:
        """The ply at which the piece on a square of `boards[ply]` is captured."""
        for later, effect in enumerate(self._effects[ply:], ply):
            if effect.captured == square:
                return later
            square = effect.steps[square][0] if square in effect.steps else square
        return None


def _last_victim(board: chess.Board) -> chess.PieceType | None:
    if not board.move_stack:
        return None
    earlier = board.copy(stack=1)
    square = effect_of(earlier, earlier.pop()).captured
    return None if square is None else earlier.piece_type_at(square)
