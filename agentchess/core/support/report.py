"""What a piece of work has found, laid out once for both the terminal and a notebook."""

import base64
import io
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from agentchess.core.support.errors import InputError
from agentchess.core.support.files import write_atomically
from agentchess.core.support.outputs import Output, check_outputs
from agentchess.core.support.table import columns, html_table, html_text
from agentchess.core.support.text import AnyPath, file_name, printable

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Columns(NamedTuple):
    rows: Sequence[Sequence[str]]
    """The first is the head."""
    left: Collection[int]


Block = str | Columns


def as_text(blocks: Iterable[Block]) -> str:
    lines = ([printable(each)] if isinstance(each, str) else columns(*each) for each in blocks)
    return "\n".join(line for some in lines for line in some)


class Report:
    tables: ClassVar[tuple[str, ...]]
    """The names of its attributes that are tables. The first is what `--csv FILE` writes."""
    _shows_plot = True

    def to_dict(self) -> dict[str, Any]:
        """What the command prints with `--json`."""
        raise NotImplementedError

    def plot(self, path: AnyPath | None = None, *, force: bool = False) -> "Figure":
        """A figure of Matplotlib's. With a path, it is also saved as PNG, SVG or PDF."""
        if path is not None and Path(path).suffix.lower() not in (".png", ".svg", ".pdf"):
            raise InputError(f"cannot draw {file_name(path)}: a figure's name must end in .svg, .png or .pdf")
        check_outputs(Output("plot", path), force=force)
        figure = self._figure()
        if path is not None:
            write_atomically(path, _image(figure, Path(path).suffix[1:].lower()))
        # Without pyplot, a notebook would not know how to show it.
        vars(figure)["_repr_png_"] = lambda: _image(figure, "png", dpi=96)
        return figure

    def _blocks(self) -> Iterable[Block]:
        raise NotImplementedError

    def _figure(self) -> "Figure":
        raise NotImplementedError

    def __repr__(self) -> str:
        return as_text(self._blocks())

    def _repr_html_(self) -> str:
        parts = [
            f"<div>{html_text(each)}</div>" if isinstance(each, str) else html_table(*each)
            for each in self._blocks()
        ]
        if self._shows_plot:
            image = base64.b64encode(_image(self._figure(), "png", dpi=96)).decode()
            parts.append(f'<img alt="A plot of these figures" src="data:image/png;base64,{image}">')
        return f"<div>{''.join(parts)}</div>"


def _image(figure: "Figure", kind: str, **options: Any) -> bytes:
    figure.savefig(image := io.BytesIO(), format=kind, **options)
    return image.getvalue()
