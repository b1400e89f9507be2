"""The eight levels. They are limited by nodes, so each plays the same on any machine."""

from typing import NamedTuple

from agentchess.chess.kernel.terms import MAX_DEPTH, UNLIMITED


class Level(NamedTuple):
    description: str
    rating: int | None
    """Among engines in very fast games. It must stay within the interval of `benchmarks/levels.py`."""
    nodes: int
    depth: int = MAX_DEPTH
    oversight: int = 0
    """About how many moves in a hundred it fails to see when it looks ahead."""
    misjudgement: int = 0
    """By how many centipawns, at most, it misjudges a position."""


LEVELS = {
    1: Level(
        "A beginner: looks one move ahead, and often leaves a piece to be taken.",
        600,
        nodes=200,
        depth=1,
        oversight=45,
        misjudgement=130,
    ),
    2: Level(
        "Sees the plainest threats, but misses long moves and retreats.",
        1100,
        nodes=400,
        depth=2,
        oversight=30,
        misjudgement=100,
    ),
    3: Level(
        "Usually keeps its pieces safe, but falls for simple tactics.",
        1500,
        nodes=800,
        depth=3,
        oversight=16,
        misjudgement=76,
    ),
    4: Level(
        "Sees short combinations, and now and then overlooks a reply.",
        1900,
        nodes=1_500,
        depth=4,
        oversight=6,
        misjudgement=51,
    ),
    5: Level(
        "Seldom blunders, but can be outplayed.",
        2400,
        nodes=2_500,
        depth=6,
        oversight=1,
        misjudgement=44,
    ),
    6: Level(
        "Overlooks nothing simple, and punishes loose play.",
        2700,
        nodes=2_800,
        misjudgement=39,
    ),
    7: Level(
        "Calculates four or five moves ahead, with sound judgement.",
        3100,
        nodes=7_500,
    ),
    8: Level(
        "Calculates six or seven moves ahead, and gives little away.",
        3600,
        nodes=75_000,
    ),
}

FULL_STRENGTH = Level("As strong as its time allows.", None, UNLIMITED)
