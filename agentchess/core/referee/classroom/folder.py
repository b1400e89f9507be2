"""Finds the agents in a folder of what was handed in. None of them is run."""

import hashlib
import os
import re
import unicodedata
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple

from agentchess.core.plugins.sources import with_neighbours
from agentchess.core.referee.entrant import LeftOut
from agentchess.core.support.errors import InputError
from agentchess.core.support.text import file_name, printable, read_text, unreadable

MOST_ENTRIES = 1000
MOST_MODULES = 200
"""In one student's folder."""

_CLUTTER = {"__macosx", "__pycache__", "__init__.py", "thumbs.db", "desktop.ini"}
_SUBCLASS = re.compile(r"^[ \t]*class\s+(\w+)\s*\(([^)]{1,500})\)", re.MULTILINE)
_BASES = {"Agent", "CountryAgent", "Council", "Mind", "TeamMind"}
_COPY = re.compile(r"(\s*\(\d+\)|[ _-]+copy( \(?\d+\)?)?)$", re.IGNORECASE)
_ADVICE = {
    **dict.fromkeys((".zip", ".tar", ".gz", ".tgz", ".rar", ".7z"), "it is an archive: unpack it"),
    ".ipynb": "it is a notebook: save the agent as a .py file",
}


class Submission(NamedTuple):
    name: str
    path: Path
    """The file that defines the agent."""


class Contents(NamedTuple):
    submissions: list[Submission]
    left_out: list[LeftOut]
    notes: list[str]
    """For the teacher alone."""


def read_folder(folder: Path, outputs: Collection[Path] = ()) -> Contents:
    """Each .py file is a player, and so is each subfolder. The tournament's own `outputs` are passed over."""
    try:
        entries = sorted(folder.iterdir(), key=lambda each: (name_of(each).casefold(), each.name))
    except OSError as error:
        raise unreadable(folder, error) from None
    if len(entries) > MOST_ENTRIES:
        raise InputError(f"{file_name(folder)} has {len(entries):,} entries: the limit is {MOST_ENTRIES:,}")
    ours, found = set(map(os.path.realpath, outputs)), Contents([], [], [])
    for entry in (each for each in entries if os.path.realpath(each) not in ours):
        if _is_clutter(entry.name):
            found.left_out.append(LeftOut("", file_name(entry), "it is hidden, or the system's"))
        elif entry.name.lower().startswith("readme") and entry.suffix != ".py":
            found.left_out.append(LeftOut("", file_name(entry), "it is not a Python file"))
        else:
            try:
                found.submissions.append(Submission(name_of(entry), agent_file(entry)))
            except InputError as error:
                found.left_out.append(LeftOut(name_of(entry), file_name(entry), str(error)))
    _drop_borrowers(found, folder)
    _drop_copies(found)
    return found


def name_of(entry: Path) -> str:
    """A Mac stores an accent apart from its letter."""
    name = entry.stem if entry.suffix.lower() == ".py" else entry.name
    return printable(unicodedata.normalize("NFC", name)).strip() or printable(entry.name)


def agent_file(entry: Path) -> Path:
    """Of a student's file or folder. The `InputError` says why there is none."""
    if os.path.isdir(entry):  # noqa: PTH112 (Path raises if it may not look)
        return _main_file(entry)
    if entry.suffix.lower() != ".py":
        raise InputError(
            _ADVICE.get(entry.suffix.lower(), "it is not a Python file: its name must end in .py")
        )
    if not os.path.isfile(entry):  # noqa: PTH113
        raise InputError("it is a broken link, or no ordinary file")
    return entry


def _main_file(folder: Path) -> Path:
    modules = list(_modules_in(folder))
    if len(modules) == 1:
        return modules[0]
    agents = list(filter(_defines_agent, modules))
    parts = {each: with_neighbours(each) for each in agents}

    def uses(one: Path, other: Path) -> bool:
        return one != other and any(map(other.samefile, parts[one]))

    mains = [one for one in agents if not any(uses(other, one) and not uses(one, other) for other in agents)]
    for choice in (mains, [each for each in agents if each.name.lower() == "agent.py"]):
        if len(choice) == 1:
            return choice[0]
    if not mains:
        raise InputError("none of its files defines an agent" if modules else "it has no .py file")
    names = ", ".join(file_name(each.relative_to(folder)) for each in mains[:5]) + ", …" * (len(mains) > 5)
    raise InputError(f"several of its files define an agent ({names}): call the one that plays agent.py")


def _modules_in(folder: Path) -> Iterator[Path]:
    count = 0
    for parent, folders, files in os.walk(folder):
        if "pyvenv.cfg" in files:  # A virtual environment.
            folders.clear()
            continue
        folders[:] = sorted(name for name in folders if not _is_clutter(name))
        for path in (Path(parent, name) for name in sorted(files) if not _is_clutter(name)):
            if path.suffix.lower() == ".py" and os.path.isfile(path):  # noqa: PTH113
                if (count := count + 1) > MOST_MODULES:
                    raise InputError(f"it has more than {MOST_MODULES} .py files")
                yield path


def _drop_borrowers(found: Contents, folder: Path) -> None:
    """Such a file would play with another student's code, and have that code in its log."""
    agents = {each.path.resolve(): each for each in found.submissions if _defines_agent(each.path)}
    for each in list(found.submissions):
        others = (agents.get(part.resolve()) for part in with_neighbours(each.path)[1:])
        if other := next((other for other in others if other and other != each), None):
            _drop(found, each, f"it imports {file_name(other.path.relative_to(folder))}, another player")


def _drop_copies(found: Contents) -> None:
    """One student's second copy is left out. Two students with the same code both play."""
    alike: dict[bytes, list[Submission]] = {}
    for each in sorted(found.submissions, key=lambda each: len(each.name)):
        if not _defines_agent(each.path):
            continue
        code = "\0".join(map(_text, with_neighbours(each.path)))
        twins = alike.setdefault(hashlib.sha256(code.encode(errors="replace")).digest(), [])
        names = each.name.casefold(), _COPY.sub("", each.name).casefold()
        if first := next((twin for twin in twins if twin.name.casefold() in names), None):
            _drop(found, each, f"it is a copy of {file_name(first.path)}")
        else:
            twins.append(each)
    groups = (sorted(each.name for each in twins) for twins in alike.values() if len(twins) > 1)
    found.notes.extend(f"these players have the same code: {', '.join(names)}" for names in groups)


def _drop(found: Contents, submission: Submission, cause: str) -> None:
    found.submissions.remove(submission)
    found.left_out.append(LeftOut(submission.name, file_name(submission.path), cause))


def _is_clutter(name: str) -> bool:
    return name.startswith((".", "~$")) or name.endswith("~") or name.lower() in _CLUTTER


def _defines_agent(path: Path) -> bool:
    """It goes by the text, so that a file with a syntax error is still found, and that error reported."""
    own, *others = (_SUBCLASS.findall(_text(each)) for each in with_neighbours(path))
    classes = [(name, set(re.findall(r"\w+", bases))) for some in (own, *others) for name, bases in some]
    agents = set(_BASES)
    while new := {name for name, bases in classes if bases & agents} - agents:
        agents |= new
    return any(bases & agents for _, bases in classes[: len(own)])


def _text(path: Path) -> str:
    try:
        return read_text(path)
    except InputError:
        return ""  # Loading it names the cause.
