"""What an agent can tell of the enemy from bearings alone."""

from agentchess.ctf.belief import Box
from agentchess.ctf.grid import Cell, neighbours, step
from agentchess.ctf.minds.squad.chart import STEP, Chart
from agentchess.ctf.percept import Directions, Percept

FAR = 1000
STRIDE = 2
"""As the lead alternates, an enemy may act twice between two of an agent's turns."""
MEMORY = 4
"""The crossings of the board in which a meeting fades to about a third."""
FORGOTTEN = 0.05
REBATE = 0.7 * STEP
"""Where mines abound, what it saves by keeping to its own tracks."""


class Lookout:
    def __init__(self) -> None:
        self.near: list[Cell] = []
        self.bounds: Box | None = None
        """Every enemy is within it."""
        self.thief: Box | None = None
        """Our flag is within it, while an enemy has it."""
        self.guess: Cell = 0, 0
        """Where the thief most likely is."""
        self.met: dict[Cell, float] = {}
        """How often it has lately met an enemy in each cell."""
        self.trodden: set[Cell] = set()
        """The cells that it has been on, and so has cleared of mines."""
        self.blasts = 0
        """How often it has been sent back with no enemy in sight."""

    @property
    def suspects_mines(self) -> bool:
        return self.blasts > 1

    def update(self, percept: Percept, chart: Chart, sent_back_from: Cell | None) -> None:
        hit = [sent_back_from] if sent_back_from else []
        self.trodden.update(hit, [chart.place])
        if hit and not self.near and sent_back_from not in self.met:
            self.blasts += 1
            hit = [] if self.suspects_mines else hit  # A mine that has gone off leaves its cell safe.
        self.near = [step(chart.place, direction) for direction in percept.enemy_near]
        fading = 1 - 1 / (MEMORY * chart.size)
        self.met = {cell: count * fading for cell, count in self.met.items() if count > FORGOTTEN}
        for cell in [*self.near, *hit]:
            self.met[cell] = self.met.get(cell, 0) + 1
        rows, far = chart.rows, chart.forward * (chart.sizes[1] - 1)
        board = (min(0, far), rows[0]), (max(0, far), rows[-1])

        # They start in the last column, and any of them may have been sent back there unseen.
        starts = _span((chart.goal[0], rows[0]), (far, rows[-1]))
        reach = _overlap(_grown(_span(*starts, *(self.bounds or ())), STRIDE), board)
        self.bounds = _overlap(reach, _at_most(chart.place, percept.enemy))

        if percept.they_have_flag:
            # One thief may have been tagged, and another have taken the flag, between two of its turns.
            reach = _grown(_span(chart.home, *(self.thief or ())), STRIDE) if chart.knows_base else board
            guess = (self.guess[0] + chart.forward, self.guess[1]) if self.thief else chart.home
            self.thief = _overlap(_overlap(reach, board), _exactly(chart.place, percept.our_flag))
            if percept.our_flag_near:
                self.thief = _span(step(chart.place, percept.our_flag_near[0]))
            self.guess = _clamped(guess, self.thief)
        else:
            self.thief = None

    def may_be_next_to(self, cell: Cell, chart: Chart) -> int:
        """How many of the cells round this one could hold an enemy that it does not see."""
        others = (each for each in neighbours(cell) if each != chart.place and chart.terrain.get(each, True))
        return sum(self.bounds is None or _clamped(each, self.bounds) == each for each in others)

    def tolls(self, caution: float) -> dict[Cell, float]:
        """Enemies keep to their paths, or get stuck, so where it met one it may do so again."""
        tolls: dict[Cell, float] = {}
        for cell, count in self.met.items():
            toll = caution * STEP * count
            for other in neighbours(cell):
                tolls[other] = max(tolls.get(other, 0), toll / 2)
            tolls[cell] = max(tolls.get(cell, 0), toll)
        for cell in self.trodden if self.suspects_mines else ():
            tolls[cell] = tolls.get(cell, 0) - REBATE
        return tolls


def _span(*cells: Cell) -> Box:
    xs, ys = zip(*cells, strict=True)
    return (min(xs), min(ys)), (max(xs), max(ys))


def _grown(box: Box, by: int) -> Box:
    (west, north), (east, south) = box
    return (west - by, north - by), (east + by, south + by)


def _clamped(cell: Cell, box: Box) -> Cell:
    (west, north), (east, south) = box
    return min(max(cell[0], west), east), min(max(cell[1], north), south)


def _overlap(box: Box, certain: Box) -> Box:
    """If the two are apart, the nearest part of the second."""
    return _clamped(box[0], certain), _clamped(box[1], certain)


def _at_most(place: Cell, seen: Directions) -> Box:
    """The half-planes in which nothing is seen are empty."""
    x, y = place
    return (x - FAR * seen.west, y - FAR * seen.north), (x + FAR * seen.east, y + FAR * seen.south)


def _exactly(place: Cell, seen: Directions) -> Box:
    """A single thing is in every half-plane in which it is seen."""
    (west, north), (east, south) = _at_most(place, seen)
    return (west + seen.east, north + seen.south), (east - seen.west, south - seen.north)
