"""A log for each student. Of an opponent, it has only the name."""

import re
import textwrap
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from agentchess.core.game import Game
from agentchess.core.record import Log, Record, Side
from agentchess.core.referee.classroom.roll import Roll
from agentchess.core.support import files
from agentchess.core.support.errors import InputError
from agentchess.core.support.outputs import Output, check_outputs
from agentchess.core.support.text import file_name, printable, read_lines, read_text
from agentchess.core.traces.words import counted

HEAD = "AgentChess log of "
MOST_PRINTED = MOST_FAULTS = 100_000
"""Characters in one log. Its games are always listed."""
FAULTS_SHOWN = 5
"""Of one game."""

_STANDING = "\nStanding: "
_PRINTED, _FAULT = "    | ", "    "


class Logbook:
    """A game is in the logs as soon as it has ended."""

    def __init__(self, folder: Path, names: Iterable[str]) -> None:
        self.folder = folder
        self._paths: dict[str, Path] = {}
        taken = Counter[str]()
        for name in dict.fromkeys(names):
            stem = re.sub(r'[<>:"/\\|?*]|^\.', "_", name).encode()[:150].decode(errors="ignore")
            taken[key := stem.casefold()] += 1
            self._paths[name] = folder / f"{stem}{f' ~{taken[key]}' if taken[key] > 1 else ''}.log"
        self._earlier = dict.fromkeys(self._paths, "")
        self._printed, self._faults = Counter[str](), Counter[str]()
        self._tracebacks: set[tuple[str, str]] = set()

    def check(self, *, resume: bool, force: bool) -> None:
        """Refuses logs that could not be written, or that would replace others."""
        if self.folder.is_dir():
            kind = _check_is_log if resume else None
            check_outputs(*(Output("--logs", path, kind) for path in self._paths.values()), force=force)
        elif self.folder.exists():
            raise InputError(f"--logs needs a folder, which {file_name(self.folder)} is not")
        else:
            files.check_writable(self.folder)

    def open(self, game: Game, roll: Roll, *, resume: bool) -> None:
        self._game = game
        with files.reporting_failure(self.folder):
            self.folder.mkdir(exist_ok=True)
        causes = {each.name: each.cause for each in roll.left_out}
        for each in roll.entrants:
            causes.pop(each.name, None)
        for name, path in self._paths.items():
            if resume and files.has_contents(path):
                self._earlier[name] = text = read_text(path).partition(_STANDING)[0]
                indented = [line for line in text.splitlines() if line.startswith(_FAULT)]
                self._printed[name] = sum(len(line) for line in indented if line.startswith(_PRINTED))
                self._faults[name] = sum(map(len, indented)) - self._printed[name]
            else:
                text = f"{HEAD}{name}, in a tournament of {self._game.name}\n\n"
                if name in causes:
                    text += f"Left out: {causes[name]}\n{self._details(name, [], roll.logs.get(name, Log()))}"
            files.write_atomically(path, text)

    def add(self, record: Record) -> None:
        """A game that a log has already is passed over."""
        for side, name in enumerate(record.players):
            title = self._title(record, side)
            if name in self._paths and f"\n{title}" not in self._earlier[name]:
                log = record.logs[side] if record.logs else Log()
                text = (
                    f"{title}{result_of(record, side)}\n{self._details(name, faults_of(record, side), log)}"
                )
                self._append(name, text)

    def sign(self, name: str, standing: str) -> None:
        if name in self._paths:
            self._append(name, f"{_STANDING}{standing}\n")

    def _title(self, record: Record, side: Side) -> str:
        others = ", ".join(name for at, name in enumerate(record.players) if at != side)
        return f"Game {record.number} against {others}, as {self._game.sides[side]}: "

    def _details(self, name: str, faults: Sequence[str], log: Log) -> str:
        new = [each for each in log.tracebacks if (name, each) not in self._tracebacks]
        self._tracebacks.update((name, each) for each in new)
        mistakes = indented("\n".join([*faults, *(each.rstrip() for each in new)]), _FAULT)
        return _within(self._faults, name, mistakes, MOST_FAULTS, _FAULT) + _within(
            self._printed, name, indented(log.printed, _PRINTED), MOST_PRINTED, _PRINTED
        )

    def _append(self, name: str, text: str) -> None:
        with files.reporting_failure(path := self._paths[name]), path.open("ab") as stream:
            stream.write(text.encode(errors="replace"))


def result_of(record: Record, side: Side) -> str:
    """Without the record's `detail`, which may quote the opponent."""
    if len(record.players) == 2:
        result = {1: "won", 0.5: "drew", 0: "lost"}[record.points(side)]
    else:
        result = f"place {record.places[side]} of {len(record.players)}"
    remarks = {True: "", False: ", and no points, as it never moved", None: ", before its first turn"}
    return (
        f"{result} ({record.reason}, {counted(len(record.steps), 'action')}){remarks[record.has_moved(side)]}"
    )


def faults_of(record: Record, side: Side) -> list[str]:
    """A line for each different one, whichever of the side's agents made it."""
    faults = Counter(
        f"{each.kind}: {re.sub(r'^[a-z]+[.][^ :]+: ', '', each.detail)}"
        for each in record.faults
        if each.side == side
    )
    lines = [line + f" ({count} times)" * (count > 1) for line, count in faults.items()]
    rest = len(lines) - FAULTS_SHOWN
    return lines[:FAULTS_SHOWN] + [f"and {counted(rest, 'other fault')}"] * (rest > 0)


def indented(text: str, prefix: str) -> str:
    lines = "".join(f"{printable(line.expandtabs(4))}\n" for line in text.splitlines())
    return textwrap.indent(lines, prefix, lambda line: True)


def _within(used: Counter[str], name: str, text: str, most: int, prefix: str) -> str:
    if used[name] > most:
        return ""
    used[name] += len(text) - text.count("\n")
    return text + f"{prefix}[no more of this is kept, after {most:,} characters]\n" * (used[name] > most)


def _check_is_log(path: Path) -> None:
    if not next(read_lines(path), "").startswith(HEAD):
        raise InputError(f"{file_name(path)} is not a student's log")
