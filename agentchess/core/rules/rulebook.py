"""A mind's rule files: the built-in ones, a user's folder in their place, and copies to edit."""

from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import NamedTuple

from agentchess.core.rules.source import Construct, check_fact_names, constructs_in
from agentchess.core.support.errors import InputError, suggestion
from agentchess.core.support.files import reporting_failure, write_atomically
from agentchess.core.support.paths import at_home
from agentchess.core.support.text import file_name, read_text

VOCABULARY, COMMON = "vocabulary.clp", "common.clp"


class RuleFile(NamedTuple):
    name: str
    text: str


class Rulebook(NamedTuple):
    built_in: Path
    """The folder with the vocabulary, the common rules, and a file for each kind of piece."""
    kinds: tuple[str, ...]
    given: Collection[str] = ()
    """The names of the facts that have no template, and that no rule needs to assert."""

    @property
    def names(self) -> tuple[str, ...]:
        """Those that a user may replace."""
        return COMMON, *(f"{kind}.clp" for kind in self.kinds)

    def files_for(self, kind: str, folder: str) -> tuple[RuleFile, ...]:
        """What one kind of piece goes by, in the order of loading. What the folder lacks is built in."""
        own = _files_in(at_home(folder), self.names) if folder else {}
        names = VOCABULARY, COMMON, f"{kind}.clp"
        return tuple(_read(own[name]) if name in own else _built_in(self.built_in / name) for name in names)

    def constructs(self, folder: str) -> list[Construct]:
        """Of all files together, as a common rule may wait for a fact that only one kind of piece asserts."""
        files = dict.fromkeys(file for kind in self.kinds for file in self.files_for(kind, folder))
        return [construct for file in files for construct in constructs_in(*file)]

    def check(self, folder: str) -> None:
        check_fact_names(self.constructs(folder), self.given)

    def copy_to(self, folder: Path) -> list[Path]:
        """Puts the built-in files in the folder, unless that would overwrite one."""
        copies = [folder / name for name in self.names]
        if folder.exists() and not folder.is_dir():
            raise InputError(f"{file_name(folder)} is a file, not a folder")
        if taken := [path for path in copies if path.exists()]:
            raise InputError(f"{file_name(taken[0])} exists already, so nothing was copied")
        with reporting_failure(folder):
            folder.mkdir(parents=True, exist_ok=True)
        for path in copies:
            write_atomically(path, read_text(self.built_in / path.name))
        return copies


def _read(path: Path) -> RuleFile:
    return RuleFile(file_name(path), read_text(path))


@cache
def _built_in(path: Path) -> RuleFile:
    """Read once, as every piece of every game asks for three."""
    return _read(path)


def _files_in(folder: Path, names: tuple[str, ...]) -> dict[str, Path]:
    try:
        if not folder.is_dir():
            raise InputError(f"there is no folder {file_name(folder)} to read rule files from")
        paths = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    except OSError as error:
        raise InputError(f"cannot read {file_name(folder)}: {str(error.strerror).lower()}") from None
    found: dict[str, Path] = {}
    # A misnamed file must not be passed over: its author would be playing the built-in rules unawares.
    for path in paths:
        name = path.name.lower().removesuffix(".txt")
        if not name.endswith(".clp"):
            continue
        if name not in names:
            raise InputError(f"{file_name(path)} is not the name of a rule file; {suggestion(name, names)}")
        if name in found:
            raise InputError(f"{file_name(found[name])} and {file_name(path)} are for the same piece")
        found[name] = path
    if not found:
        raise InputError(f"{file_name(folder)} holds none of the rule files: {', '.join(names)}")
    return found
