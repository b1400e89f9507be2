"""What a piece perceives, as facts. North is where the enemy set up, whichever side the piece is on."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from agentchess.stratego.board import SIZE, SQUARES, Move, distance
from agentchess.stratego.pieces import ARMY, BLUE, Piece, Rank

WAYS = {"north": "forward", "west": "left", "south": "backward", "east": "right"}
"""The place next to a piece, and what the step there is called."""

_ALL_CAPTURED = {Rank.BOMB: "bombs", Rank.MARSHAL: "marshal", Rank.SPY: "spy"}


@cache
def diamond(square: int, radius: int) -> tuple[int, ...]:
    return tuple(other for other in SQUARES if 0 < distance(square, other) <= radius)


def offset(side: int, square: int, other: int) -> tuple[int, int]:
    """How far north and west the other square lies."""
    sign = 1 if side == BLUE else -1
    return sign * (square // SIZE - other // SIZE), sign * (square % SIZE - other % SIZE)


@cache
def place(side: int, square: int, other: int) -> str:
    """The steps that lead there, such as `north` or `north-west`."""
    north, west = offset(side, square, other)
    return "-".join(["north"] * north + ["south"] * -north + ["west"] * west + ["east"] * -west)


def way_of(side: int, step: Move) -> str:
    return WAYS[place(side, *step)]


def facts(
    me: Piece,
    square: int,
    seen: Sequence[tuple[int, Piece]],
    captured: Mapping[Rank, int],
    target: int | None,
) -> Iterator[str]:
    """`target` is the square that the piece has planned to take."""
    yield f"(my-rank {me.rank!s})"
    if me.moved:
        yield "(i-have-moved)"
    if me.revealed:
        yield "(my-rank-revealed)"
    for other, piece in seen:
        where, (north, west) = place(me.side, square, other), offset(me.side, square, other)
        yield f"(distance {where} {abs(north) + abs(west)})"
        yield f"(offset {where} {north} {west})"
        if piece.side == me.side:
            yield f"(friend {where} {piece.rank!s})"
        else:
            yield from (f"(enemy-{kind} {where})" for kind in _kinds(me, piece))
        if other == target:
            yield f"(planned {where})"
    for rank, count in captured.items():
        yield f"(captured {rank!s} {count})"
        if rank in _ALL_CAPTURED and count == ARMY[rank]:
            yield f"(enemy-{_ALL_CAPTURED[rank]}-captured)"


def _kinds(me: Piece, enemy: Piece) -> Iterator[str]:
    assert me.rank is not None
    yield "unknown" if enemy.rank is None else str(enemy.rank)
    if enemy.rank is not None and enemy.rank is not Rank.BOMB:
        yield (
            "lower-rank" if enemy.rank < me.rank else "higher-rank" if enemy.rank > me.rank else "equal-rank"
        )
    if enemy.moved:
        yield "has-moved"
