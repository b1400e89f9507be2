"""The rule files: the built-in ones, a user's folder in their place, and copies to edit."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import chess

from agentchess.core.support.errors import InputError, suggestion
from agentchess.core.support.files import reporting_failure, write_atomically
from agentchess.core.support.paths import at_home
from agentchess.core.support.text import file_name, read_text

BUILT_IN = Path(__file__).parent
COMMON = "common.clp"
NAMES = (COMMON, *(f"{chess.piece_name(kind)}.clp" for kind in chess.PIECE_TYPES))


class RuleFile(NamedTuple):
    name: str
    text: str


def files_for(kind: chess.PieceType, folder: str) -> tuple[RuleFile, ...]:
    """What one kind of piece goes by, in the order of loading. What the folder lacks is built in."""
    own = _files_in(at_home(folder)) if folder else {}
    names = "vocabulary.clp", COMMON, f"{chess.piece_name(kind)}.clp"
    return tuple(_read(own[name]) if name in own else _built_in(name) for name in names)


def copy_rules(folder: Path) -> list[Path]:
    """Puts the built-in files in the folder, unless that would overwrite one."""
    copies = [folder / name for name in NAMES]
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{file_name(folder)} is a file, not a folder")
    if taken := [path for path in copies if path.exists()]:
        raise InputError(f"{file_name(taken[0])} exists already, so nothing was copied")
    with reporting_failure(folder):
        folder.mkdir(parents=True, exist_ok=True)
    for path in copies:
        write_atomically(path, read_text(BUILT_IN / path.name))
    return copies


def _read(path: Path) -> RuleFile:
    return RuleFile(file_name(path), read_text(path))


@cache
def _built_in(name: str) -> RuleFile:
    """Read once, as every piece of every game asks for three."""
    return _read(BUILT_IN / name)


def _files_in(folder: Path) -> dict[str, Path]:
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
        if name not in NAMES:
            raise InputError(f"{file_name(path)} is not the name of a rule file; {suggestion(name, NAMES)}")
        if name in found:
            raise InputError(f"{file_name(found[name])} and {file_name(path)} are for the same piece")
        found[name] = path
    if not found:
        raise InputError(f"{file_name(folder)} holds none of the rule files: {', '.join(NAMES)}")
    return found
