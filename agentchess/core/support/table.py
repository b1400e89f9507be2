"""A table of plain values, as text, HTML, CSV or a DataFrame. In each, users' text stays text."""

import csv
import html
import io
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, overload

from rich.cells import cell_len

from agentchess.core.support.errors import AgentChessError, InputError, suggestion
from agentchess.core.support.files import write_atomically
from agentchess.core.support.outputs import Output, check_outputs
from agentchess.core.support.text import AnyPath, printable

Row = dict[str, Any]

MOST_SHOWN = 60
SHOWN_AT_EACH_END = 5


class Table(Sequence[Row]):
    """Its rows are dicts, so `pandas.DataFrame(table)` takes it. `table["name"]` is a column."""

    def __init__(self, columns: Iterable[str], rows: Iterable[Mapping[str, Any]] = ()) -> None:
        """Keys that are not among `columns` become further columns."""
        self._rows = list(rows)
        self.columns = tuple(dict.fromkeys([*columns, *(key for row in self._rows for key in row)]))

    def __len__(self) -> int:
        return len(self._rows)

    @overload
    def __getitem__(self, key: int) -> Row: ...
    @overload
    def __getitem__(self, key: slice) -> "Table": ...
    @overload
    def __getitem__(self, key: str) -> list[Any]: ...
    def __getitem__(self, key: int | slice | str) -> Any:
        if isinstance(key, slice):
            return Table(self.columns, self._rows[key])
        if not isinstance(key, str):
            return {name: self._rows[key].get(name) for name in self.columns}
        if key not in self.columns:
            raise InputError(f"there is no column {key!r}; {suggestion(key, self.columns)}")
        return [row.get(key) for row in self._rows]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Table) and (self.columns, list(self)) == (other.columns, list(other))

    def to_pandas(self) -> Any:
        try:
            import pandas
        except ImportError:
            raise AgentChessError("a DataFrame needs pandas: pip install pandas") from None
        return pandas.DataFrame(list(self), columns=list(self.columns))

    def to_csv(self, path: AnyPath, *, force: bool = False) -> None:
        """Writes UTF-8. A file that exists is replaced only with `force`."""
        check_outputs(Output("to_csv", path), force=force)
        write_atomically(path, "".join(self.csv_lines()))

    def csv_lines(self) -> Iterator[str]:
        for cells in (self.columns, *(row.values() for row in self)):
            yield csv_line(no_formula(cell) if isinstance(cell, str) else cell for cell in cells)

    def __repr__(self) -> str:
        return "\n".join([*columns(self._shown(), self._texts()), *self._size()])

    def _repr_html_(self) -> str:
        return html_table(self._shown(), self._texts()) + "".join(f"<p>{each}</p>" for each in self._size())

    def _shown(self) -> list[list[str]]:
        gap, end = dict.fromkeys(self.columns, "…"), SHOWN_AT_EACH_END
        rows = list(self) if len(self) <= MOST_SHOWN else [*self[:end], gap, *self[-end:]]
        return [list(map(_text, cells)) for cells in (self.columns, *(row.values() for row in rows))]

    def _texts(self) -> set[int]:
        return {at for at, name in enumerate(self.columns) if any(isinstance(v, str) for v in self[name])}

    def _size(self) -> list[str]:
        return [] if len(self) <= MOST_SHOWN else [f"{len(self):,} rows"]


def _text(value: object) -> str:
    return "" if value is None else f"{value:.6g}" if isinstance(value, float) else printable(str(value))


def no_formula(text: str) -> str:
    """A spreadsheet would run a cell that begins with one of these signs."""
    text = printable(text)
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text


def csv_line(cells: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line, lineterminator="\n").writerow(cells)
    return line.getvalue()


def columns(rows: Sequence[Sequence[str]], left: Collection[int]) -> list[str]:
    """Plain text that no terminal's width cuts short."""
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]

    def padded(index: int, cell: str) -> str:
        gap = " " * (widths[index] - cell_len(cell))
        return cell + gap if index in left else gap + cell

    return ["  ".join(padded(*each) for each in enumerate(row)).rstrip() for row in rows]


def html_text(text: str) -> str:
    """A notebook would take what stands between two dollar signs for a formula, unless a tag parts them."""
    return html.escape(printable(text)).replace("$", "<span>$</span>")


def html_table(rows: Sequence[Sequence[str]], left: Collection[int]) -> str:
    """The first row is the head."""

    def line(tag: str, cells: Sequence[str]) -> str:
        sides = ("left" if index in left else "right" for index in range(len(cells)))
        return "".join(
            f'<{tag} style="text-align:{side}">{html_text(cell)}</{tag}>'
            for side, cell in zip(sides, cells, strict=True)
        )

    body = "".join(f"<tr>{line('td', row)}</tr>" for row in rows[1:])
    return f"<table><thead><tr>{line('th', rows[0])}</tr></thead><tbody>{body}</tbody></table>"
