"""The eight levels. They are limited by nodes, so each plays the same on any machine."""

from typing import NamedTuple

from agentchess.kernel.terms import MAX_DEPTH, UNLIMITED


class Level(NamedTuple):
    description: str
    strength: str
    """As measured by `benchmarks/selfplay.py --levels`."""
    nodes: int
    depth: int = MAX_DEPTH
    oversight: int = 0
    """About how many moves in a hundred it fails to see when it looks ahead."""
    misjudgement: int = 0
    """By how many centipawns, at most, it misjudges a position."""


LEVELS = {
    1: Level("A beginner: looks one move ahead, and often leaves a piece to be taken.", "", 200, 1, 45, 130),
    2: Level("Sees the plainest threats, but misses long moves and retreats.", "", 400, 2, 30, 100),
    3: Level("Usually keeps its pieces safe, but falls for forks and pins.", "", 800, 3, 14, 70),
    4: Level("Sees short combinations, and now and then overlooks a reply.", "", 1_500, 4, 5, 45),
    5: Level("Seldom blunders, but can be outplayed.", "", 2_500, 5, 2, 35),
    6: Level("Overlooks nothing simple, and punishes loose play.", "", 5_000, misjudgement=25),
    7: Level("Calculates about five moves ahead.", "", 16_000),
    8: Level("Calculates about seven moves ahead, and gives little away.", "", 64_000),
}

FULL_STRENGTH = Level("As strong as its time allows.", "", UNLIMITED)
