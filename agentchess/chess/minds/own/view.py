"""A position as one piece sees it."""

from typing import NamedTuple, NoReturn

import chess

from agentchess.chess.army.post import Post
from agentchess.chess.minds.own.sight import DIRECTIONS, WHOLE_BOARD, diamond, line, own_rank, within
from agentchess.chess.values import WORTH


class Seen(NamedTuple):
    """A piece on the board."""

    color: chess.Color
    kind: chess.PieceType
    square: chess.Square

    @property
    def value(self) -> int:
        """Pawn 1, knight 3, bishop 3, rook 5, queen 9, king 20."""
        return WORTH[self.kind]

    @property
    def name(self) -> str:
        return chess.piece_name(self.kind)

    def __str__(self) -> str:
        return f"{self.name} {chess.square_name(self.square)}"


class View:
    """Read-only, and centred on the piece. What lies beyond its radius is not there at all.

    Pieces are listed with the most valuable first.
    """

    __slots__ = ("_board", "_seen", "_sight", "captured", "me", "move", "radius")

    me: Seen
    move: chess.Move | None
    """The move that led here, if it was this piece that moved."""
    captured: Seen | None
    """What that move took."""
    radius: int
    _board: chess.Board
    _seen: chess.BaseBoard
    _sight: chess.Bitboard

    def __init__(
        self,
        board: chess.Board,
        me: Post,
        radius: int = WHOLE_BOARD,
        move: chess.Move | None = None,
        captured: Seen | None = None,
    ) -> None:
        sight = diamond(me.square, radius)
        settle = super().__setattr__
        settle("me", Seen(me.color, me.kind, me.square))
        settle("move", move)
        settle("captured", captured)
        settle("radius", radius)
        settle("_board", board)
        settle("_seen", within(board, sight) if board.occupied & ~sight else board)
        settle("_sight", sight)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"a view is read-only, so {name} cannot be set; keep what you need on self")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"a view is read-only, so {name} cannot be deleted")

    def __repr__(self) -> str:
        return f"<View of {self.me}: {self._seen.board_fen()}>"

    @property
    def rank(self) -> int:
        """From 1 on my side's home rank to 8 where its pawns promote."""
        return own_rank(self.me.color, self.me.square)

    @property
    def reach(self) -> tuple[chess.Square, ...]:
        """The squares in sight that I attack, whatever stands on them."""
        return tuple(chess.scan_forward(self._seen.attacks_mask(self.me.square) & self._sight))

    @property
    def targets(self) -> tuple[Seen, ...]:
        """The enemies that I attack."""
        return self._pieces(self._seen.attacks_mask(self.me.square), not self.me.color)

    @property
    def wards(self) -> tuple[Seen, ...]:
        """The friends that I defend."""
        return self._pieces(self._seen.attacks_mask(self.me.square), self.me.color)

    @property
    def attackers(self) -> tuple[Seen, ...]:
        return self.enemies_attacking(self.me.square)

    @property
    def defenders(self) -> tuple[Seen, ...]:
        return self.friends_attacking(self.me.square)

    @property
    def enemies(self) -> tuple[Seen, ...]:
        return self._pieces(chess.BB_ALL, not self.me.color)

    @property
    def friends(self) -> tuple[Seen, ...]:
        return self._pieces(~chess.BB_SQUARES[self.me.square], self.me.color)

    def enemies_attacking(self, square: chess.Square) -> tuple[Seen, ...]:
        """If an enemy stands on the square, these are its defenders."""
        return self._pieces(self._seen.attackers_mask(not self.me.color, square), not self.me.color)

    def friends_attacking(self, square: chess.Square) -> tuple[Seen, ...]:
        """They include me, if I do."""
        return self._pieces(self._seen.attackers_mask(self.me.color, square), self.me.color)

    def at(self, square: chess.Square) -> Seen | None:
        piece = self._seen.piece_at(square)
        return None if piece is None else Seen(piece.color, piece.piece_type, square)

    def look(self, direction: str) -> Seen | None:
        """The first piece that way: `ahead`, `ahead-right`, `right`, `behind-right`, `behind` and so on."""
        if direction not in DIRECTIONS:
            raise ValueError(f"there is no direction {direction!r}; choose from {', '.join(DIRECTIONS)}")
        return next(filter(None, map(self.at, line(self.me.color, self.me.square, direction))), None)

    @property
    def around(self) -> dict[str, Seen | None]:
        """The first piece in each of the eight directions."""
        return {direction: self.look(direction) for direction in DIRECTIONS}

    def distance(self, square: chess.Square) -> int:
        """In files plus ranks, as the radius is counted."""
        return chess.square_manhattan_distance(self.me.square, square)

    def copy_board(self) -> chess.Board:
        """The pieces in sight, on a board of your own to play moves on."""
        board = self._board.copy(stack=False)
        if self._seen is not self._board:
            board.set_piece_map(self._seen.piece_map())
            board.castling_rights = board.clean_castling_rights()
            board.ep_square = board.ep_square if board.has_pseudo_legal_en_passant() else None
        return board

    def _pieces(self, squares: chess.Bitboard, color: chess.Color) -> tuple[Seen, ...]:
        if not (squares := squares & self._seen.occupied_co[color]):
            return ()
        return tuple(
            Seen(color, kind, square)
            for kind in reversed(chess.PIECE_TYPES)
            for square in chess.scan_forward(squares & self._seen.pieces_mask(kind, color))
        )
