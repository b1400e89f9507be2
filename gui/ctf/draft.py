"""A map while it is being drawn."""

from collections.abc import Iterable

from agentchess.ctf.grid import Cell
from agentchess.ctf.maps.map import OBSTACLE, Map

NAME = "drawn"


class Draft:
    def __init__(self, board: Map) -> None:
        self.board = self._saved = board
        self.mirror = False
        self._earlier: list[Map] = []
        self._pen: tuple[Cell, bool] = (0, 0), True
        """Where it last was, and whether it draws obstacles or rubs them out."""

    @property
    def changed(self) -> bool:
        return self.board.rows != self._saved.rows

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    def begin_with(self, board: Map) -> None:
        self.replace(board)
        self._saved = board

    def saved_as(self, name: str, board: Map) -> None:
        self._saved = board
        if self.board == board:
            self.board = board._replace(name=name)

    def replace(self, board: Map) -> None:
        if board != self.board:
            self._earlier.append(self.board)
            self.board = board

    def undo(self) -> None:
        if self._earlier:
            self.board = self._earlier.pop()

    def resize(self, size: int) -> None:
        self.replace(_map(size, self.board.obstacles()))

    def press(self, cell: Cell) -> None:
        """Begins a stroke, which turns cells into what this one is not."""
        self._earlier.append(self.board)
        self._pen = cell, self.board.rows[cell[1]][cell[0]] != OBSTACLE
        self.drag(cell)

    def drag(self, cell: Cell) -> None:
        """A quick pointer skips cells, so all on the way are drawn."""
        ((x, y), draws), size = self._pen, self.board.size
        dx, dy = cell[0] - x, cell[1] - y
        count = max(abs(dx), abs(dy), 1)
        cells = {(x + round(dx * n / count), y + round(dy * n / count)) for n in range(count + 1)}
        cells |= {(size - 1 - x, y) for x, y in cells if self.mirror}
        obstacles = self.board.obstacles()
        drawn = _map(size, obstacles | cells if draws else obstacles - cells)
        self._pen, self.board = (cell, draws), drawn if drawn.rows != self.board.rows else self.board


def _map(size: int, obstacles: Iterable[Cell]) -> Map:
    """The bases' columns stay free."""
    return Map.of(NAME, size, (cell for cell in obstacles if 0 < cell[0] < size - 1))
