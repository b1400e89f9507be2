"""Where a piece stands, and how a move changes that."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import chess

from agentchess.core.actors.layout import SUPERVISOR, Layout


class Effect(NamedTuple):
    """What a move does to the pieces, with castling, en passant and promotion spelled out."""

    steps: dict[chess.Square, tuple[chess.Square, chess.PieceType]]
    """For each piece that moves: the square that it leaves, then its new square and kind."""
    captured: chess.Square | None


def effect_of(board: chess.Board, move: chess.Move) -> Effect:
    """The effect of a move that is about to be played on this board."""
    if not move:
        return Effect({}, None)
    origin, target = move.from_square, move.to_square
    if board.is_castling(move):
        rank = chess.square_rank(origin)
        king_file, rook_file, corner = (6, 5, 7) if board.is_kingside_castling(move) else (2, 3, 0)
        # Chess960 writes castling as the king taking its own rook.
        rook = target if board.piece_type_at(target) == chess.ROOK else chess.square(corner, rank)
        king_step = chess.square(king_file, rank), chess.KING
        return Effect({origin: king_step, rook: (chess.square(rook_file, rank), chess.ROOK)}, None)
    kind = move.promotion or board.piece_type_at(origin)
    assert kind is not None
    steps = {origin: (target, kind)}
    if board.is_en_passant(move):
        return Effect(steps, chess.square(chess.square_file(target), chess.square_rank(origin)))
    return Effect(steps, target if board.occupied & chess.BB_SQUARES[target] else None)


class Post(NamedTuple):
    """What a piece agent knows about itself."""

    name: str
    """Such as `white.knight-g1`: it keeps the name of the square on which it was mustered."""
    color: chess.Color
    kind: chess.PieceType
    square: chess.Square
    moved: bool = False
    """Whether it has moved since it was mustered."""

    def after(self, effect: Effect) -> "Post":
        """This piece after a move that does not capture it."""
        if self.square not in effect.steps:
            return self
        square, kind = effect.steps[self.square]
        return Post(self.name, self.color, kind, square, True)

    def content(self) -> dict[str, str]:
        return {"kind": chess.piece_name(self.kind), "square": chess.square_name(self.square)}

    @property
    def title(self) -> str:
        """Such as `Bishop b5`."""
        return f"{chess.piece_name(self.kind).capitalize()} {chess.square_name(self.square)}"


@dataclass
class Formation(Layout):
    """Steps are a king's. The supervisor stands with the king."""

    posts: Sequence[Post]

    near = 2

    def locate(self) -> dict[str, chess.Square]:
        king = next(post.square for post in self.posts if post.kind == chess.KING)
        return {post.name: post.square for post in self.posts} | {SUPERVISOR: king}

    def steps(self, one: chess.Square, other: chess.Square) -> int:
        return chess.square_distance(one, other)


def posts_on(board: chess.Board, color: chess.Color) -> list[Post]:
    side = chess.COLOR_NAMES[color]
    pieces = sorted(board.piece_map(mask=board.occupied_co[color]).items())
    return [
        Post(f"{side}.{chess.piece_name(kind)}-{chess.square_name(square)}", color, kind, square)
        for square, kind in ((square, piece.piece_type) for square, piece in pieces)
    ]
