"""The lines of a user's file that a fault names."""

import re
import textwrap
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from agentchess.core.record import Fault
from agentchess.core.support.text import read_lines

from ...toolkit.background import Background

PLACE = re.compile(r"((?:[A-Za-z]:)?[/\\].*?\.py), line (\d{1,7})")
AROUND = 2


class Excerpt(NamedTuple):
    number: int
    lines: dict[int, str]


def brief(detail: str, *, from_file: bool = False) -> str:
    """Without the folder of the file, and if asked without all before it."""
    if from_file and (place := PLACE.search(detail)):
        detail = detail[place.start() :]
    return PLACE.sub(lambda found: f"{Path(found[1]).name}, line {found[2]}", detail, count=1)


class Excerpts:
    """Each is read once, in the background, so it stays as it was when the fault was first shown."""

    def __init__(self, background: Background) -> None:
        self._background = background
        self._read: dict[tuple[Path, int], Excerpt | None] = {}

    def of(self, fault: Fault, files: Sequence[Path]) -> Excerpt | None:
        """Only from the folders of the players' `files`, as a stored game could name any file."""
        if not (found := PLACE.search(fault.detail)):
            return None
        place = path, number = Path(found[1]), int(found[2])
        if place not in self._read:
            self._read[place] = None
            self._background.run(
                lambda: _excerpt(path, number, files), lambda e: self._read.update({place: e})
            )
        return self._read[place]


def _excerpt(path: Path, number: int, files: Sequence[Path]) -> Excerpt | None:
    if not any(path.resolve().is_relative_to(file.resolve().parent) for file in files) or not path.is_file():
        return None
    first = max(1, number - AROUND)
    lines = [line.rstrip().expandtabs(4) for line in islice(read_lines(path), first - 1, number + AROUND)]
    shown = dict(enumerate(textwrap.dedent("\n".join(lines)).split("\n"), first))
    return Excerpt(number, shown) if lines and number in shown else None
