"""Sets of squares as the bits of an integer, so that a search can step from all of them at once."""

from collections.abc import Iterable, Iterator

from agentchess.stratego.board import LAKES, NEIGHBOURS, SIZE, SQUARES


def mask_of(squares: Iterable[int]) -> int:
    return sum(1 << square for square in squares)


def squares_of(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


LAND = mask_of(square for square in SQUARES if square not in LAKES)
_NOT_LEFT = LAND & ~mask_of(SQUARES[::SIZE])
_NOT_RIGHT = LAND & ~mask_of(SQUARES[SIZE - 1 :: SIZE])
BESIDE = tuple(mask_of(squares) for squares in NEIGHBOURS)


def step(mask: int) -> int:
    """The squares next to any of these."""
    return (mask << SIZE | mask >> SIZE) & LAND | mask << 1 & _NOT_LEFT | mask >> 1 & _NOT_RIGHT


def run(mask: int, empty: int) -> int:
    """The squares on which a scout's move from any of these could end, taken or not."""
    reached = 0
    for shift, allowed in ((SIZE, LAND), (1, _NOT_LEFT), (-SIZE, LAND), (-1, _NOT_RIGHT)):
        front = mask
        while front:
            front = (front << shift if shift > 0 else front >> -shift) & allowed
            reached |= front
            front &= empty
    return reached


def around(square: int, steps: int) -> int:
    mask = 1 << square
    for _ in range(steps):
        mask |= step(mask)
    return mask
