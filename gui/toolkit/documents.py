"""The JSON files of the data folder, each of which names its format and version."""

import itertools
import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec

from agentchess.core.support.errors import InputError
from agentchess.core.support.files import write_atomically
from agentchess.core.support.text import read_text

from .paths import is_file

T = TypeVar("T")


@dataclass(frozen=True)
class _Header:
    format: str
    version: int


@dataclass(frozen=True)
class Format(Generic[T]):
    """msgspec checks the content. The text is `json`'s, which alone keeps a path that is not Unicode."""

    name: str
    version: int
    content: type[T]
    also_reads: tuple[int, ...] = ()
    """Earlier versions, which lack only fields that have defaults."""

    def write(self, path: Path, content: T) -> None:
        self._write(path, msgspec.to_builtins(content))

    def update(self, path: Path, changes: dict[str, Any], complain: Callable[[str], object]) -> None:
        """Keeps the other fields, even those that only another game's window knows."""
        content = self.read(path, complain)
        others = json.loads(read_text(path)) if content else {}
        self._write(
            path, others | msgspec.to_builtins(content or self.content()) | msgspec.to_builtins(changes)
        )

    def read(self, path: Path, complain: Callable[[str], object]) -> T | None:
        """Gives None for a file that is not there, and for a damaged one, which it sets aside."""
        if not is_file(path):
            return None
        try:
            saved = json.loads(read_text(path))
            header = msgspec.convert(saved, _Header)
            if header.format != self.name or header.version not in (self.version, *self.also_reads):
                raise InputError(f"it is not version {self.version} of {self.name}")
            return msgspec.convert(saved, self.content)
        except (ValueError, msgspec.ValidationError, RecursionError) as error:
            try:
                outcome = f"It was set aside as {set_aside(path, 'damaged').name}"
            except FileNotFoundError:
                return None  # Another window has just removed it.
            except OSError:
                outcome = "It was left out"
            complain(f"{path.name} could not be used: {error}. {outcome}.")
            return None

    def _write(self, path: Path, fields: dict[str, Any]) -> None:
        saved = {"format": self.name, "version": self.version, **fields}
        write_atomically(path, json.dumps(saved, indent=2) + "\n")


def set_aside(path: Path, word: str) -> Path:
    names = (path.with_suffix(f".{word}-{number}{path.suffix}") for number in itertools.count(1))
    return path.rename(next(name for name in names if not name.exists()))
