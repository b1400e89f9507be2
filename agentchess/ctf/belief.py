"""What an agent believes, for the window to show."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import msgspec

from agentchess.ctf.grid import Cell

Box = tuple[Cell, Cell]
"""Its north-west and its south-east cell."""


@dataclass(frozen=True, kw_only=True)
class Belief:
    """Any part may be left out. A cell is (x, y) from the agent's start: x eastwards, y southwards."""

    place: Cell | None = None
    size: tuple[int, int] | None = None
    """The least and the greatest width that the board may have."""
    open: Sequence[Cell] = ()
    obstacles: Sequence[Cell] = ()
    mines: Sequence[Cell] = ()
    enemies: Sequence[Box] = ()
    """Each box holds at least one."""
    role: str = ""
    bid: float | None = None
    plan: Sequence[Cell] = ()
    """The cells that it means to walk through."""
    note: str = ""

    def to_report(self) -> dict[str, Any]:
        """Raises `ValueError` if a part has the wrong form."""
        parts = msgspec.json.decode(msgspec.json.encode(self, enc_hook=list))
        try:
            msgspec.convert(parts, Belief)
        except msgspec.ValidationError as error:
            raise ValueError(str(error)) from None
        return {"belief": {name: part for name, part in parts.items() if part not in (None, "", [])}}

    @classmethod
    def from_report(cls, report: Mapping[str, Any] | None, start: Cell) -> Self | None:
        """That of a step's report, if it has one, in the board's own cells. Some may lie off the board."""
        try:
            belief = msgspec.convert((report or {}).get("belief"), cls)
        except msgspec.ValidationError:
            return None

        def moved(cell: Cell) -> Cell:
            return cell[0] + start[0], cell[1] + start[1]

        return replace(
            belief,
            place=belief.place and moved(belief.place),
            open=tuple(map(moved, belief.open)),
            obstacles=tuple(map(moved, belief.obstacles)),
            mines=tuple(map(moved, belief.mines)),
            enemies=tuple((moved(first), moved(last)) for first, last in belief.enemies),
            plan=tuple(map(moved, belief.plan)),
        )
