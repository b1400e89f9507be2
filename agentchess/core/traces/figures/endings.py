"""The kinds of file that a figure can be. This module is quick to import, as Matplotlib is not."""

from pathlib import Path

from agentchess.core.support.errors import InputError
from agentchess.core.support.text import file_name

KINDS = ("svg", "png", "pdf")


def kind_of(path: Path) -> str:
    kind = path.suffix.lower().removeprefix(".")
    if kind not in KINDS:
        raise InputError(f"cannot draw {file_name(path)}: a figure's name must end in .svg, .png or .pdf")
    return kind
