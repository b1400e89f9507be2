"""The rules of play. A referee's position has every rank, and a player's lacks the enemy's."""

from collections.abc import Iterator, Sequence
from enum import Enum
from typing import NamedTuple

from agentchess.stratego.board import (
    DIRECTIONS,
    HOMES,
    LAKES,
    MOST_REPEATS,
    RAYS,
    SQUARES,
    Move,
    repeats,
    square_at,
)
from agentchess.stratego.pieces import MOBILE, Piece, Rank, Result, fight


class Objection(Enum):
    OFF_THE_BOARD = "that square is not on the board"
    NO_PIECE = "there is no piece on that square"
    NOT_YOURS = "that is not your piece"
    IMMOBILE = "bombs and the flag never move"
    NO_WAY = "the piece cannot move that way"
    BLOCKED = "a piece or a lake is in the way"
    REPETITION = f"a piece may go between the same two squares only {MOST_REPEATS} times in a row"


class IllegalMove(ValueError):
    def __init__(self, objection: Objection) -> None:
        super().__init__(objection.value)
        self.objection = objection


class Moved(NamedTuple):
    """The news of a move, which is the same for both sides. Only a fight has ranks."""

    side: int
    move: Move
    attacker: Rank | None = None
    defender: Rank | None = None

    @property
    def result(self) -> Result:
        if self.attacker is None or self.defender is None:
            return Result.OK
        return fight(self.attacker, self.defender)

    def __str__(self) -> str:
        """As the manager tells it."""
        return f"{self.move} {self.verdict()}"

    def verdict(self) -> str:
        if self.attacker is None or self.defender is None:
            return "OK"
        if self.defender is Rank.FLAG:
            return "VICTORY_FLAG"
        return f"{self.result.value} {self.attacker.symbol} {self.defender.symbol}"


class Position:
    def __init__(self, *, two_square: bool = False) -> None:
        self.two_square = two_square
        self.board: list[Piece | None] = [None] * len(SQUARES)
        self.captured: list[Piece] = []
        self.recent: list[tuple[Move, ...]] = [(), ()]
        """For each side, the last moves that it has made in a row with one piece."""

    def place(self, side: int, ranks: Sequence[Rank | None]) -> None:
        """Fills the side's four rows, from the top left."""
        for square, rank in zip(HOMES[side], ranks, strict=True):
            self.board[square] = Piece(side, rank, square)

    def moves(self, side: int) -> Iterator[Move]:
        """The legal ones."""
        board, recent = self.board, self.recent[side] if self.two_square else ()
        for piece, rays in zip(board, RAYS, strict=True):
            if piece is None or piece.side != side or piece.rank not in MOBILE:
                continue
            for ray in rays:
                for move in ray if piece.rank is Rank.SCOUT else ray[:1]:
                    other = board[move.target]
                    if (other is None or other.side != side) and not (recent and repeats(recent, move)):
                        yield move
                    if other is not None:
                        break

    def route(self, side: int, x: int, y: int, direction: str, steps: int) -> Move:
        """The move that these words order. Raises `IllegalMove` with the objection that comes first."""
        if (source := square_at(x, y)) is None:
            raise IllegalMove(Objection.OFF_THE_BOARD)
        if (piece := self.board[source]) is None:
            raise IllegalMove(Objection.NOT_YOURS if source in LAKES else Objection.NO_PIECE)
        if piece.side != side:
            raise IllegalMove(Objection.NOT_YOURS)
        if piece.rank not in MOBILE:
            raise IllegalMove(Objection.IMMOBILE)
        if steps < 1 or (steps > 1 and piece.rank is not Rank.SCOUT):
            raise IllegalMove(Objection.NO_WAY)
        dx, dy = DIRECTIONS[direction]
        for step in range(1, steps + 1):
            if (target := square_at(x + step * dx, y + step * dy)) is None:
                raise IllegalMove(Objection.NO_WAY)
            other = self.board[target]
            if target in LAKES or (other is not None and (step < steps or other.side == side)):
                raise IllegalMove(Objection.BLOCKED)
        assert target is not None
        move = Move(source, target)
        if self.two_square and repeats(self.recent[side], move):
            raise IllegalMove(Objection.REPETITION)
        return move

    def resolve(self, move: Move) -> Moved:
        """What a legal move would bring about. It takes a referee's position."""
        piece, other = self.board[move.source], self.board[move.target]
        assert piece is not None
        return Moved(piece.side, move) if other is None else Moved(piece.side, move, piece.rank, other.rank)

    def enact(self, moved: Moved) -> None:
        side, move, attacker, defender = moved
        board, recent = self.board, self.recent[side]
        piece, other = board[move.source], board[move.target]
        assert piece is not None
        same_piece = recent and recent[-1].target == move.source
        self.recent[side] = (*recent[1 - MOST_REPEATS :], move) if same_piece else (move,)
        board[move.source] = None
        if other is None:
            if not piece.revealed and move.steps > 1:
                piece = Piece(side, Rank.SCOUT, piece.origin, True, True)
            board[move.target] = piece if piece.moved else piece._replace(moved=True)
            return

        piece = Piece(side, attacker, piece.origin, True, True)
        other = other._replace(rank=defender, revealed=True)
        match moved.result:
            case Result.KILLS:
                board[move.target] = piece
                self.captured.append(other)
            case Result.DIES:
                board[move.target] = other
                self.captured.append(piece)
            case _:
                board[move.target] = None
                self.captured += piece, other

    def is_mobile(self, side: int) -> bool:
        """Whether the side has more than bombs and its flag."""
        return any(piece and piece.side == side and piece.rank in MOBILE for piece in self.board)

    def worth(self, side: int) -> int:
        return sum(piece.rank.worth for piece in self.board if piece and piece.side == side and piece.rank)
