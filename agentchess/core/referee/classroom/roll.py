"""Who plays in a tournament, and who is left out."""

import os
from collections.abc import Collection, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from agentchess.core.game import Game
from agentchess.core.plugins.catalogue import Catalogue
from agentchess.core.plugins.specs import Given, is_file
from agentchess.core.record import Log
from agentchess.core.referee.classroom.folder import read_folder
from agentchess.core.referee.entrant import MIND, Entrant, LeftOut, read_entrant, with_own_names
from agentchess.core.referee.limits import Caps
from agentchess.core.referee.pool import PlayerPool, Verdict
from agentchess.core.referee.results import read_header
from agentchess.core.support.errors import InputError
from agentchess.core.support.paths import at_home
from agentchess.core.support.progress import Progress
from agentchess.core.support.status import say
from agentchess.core.support.text import file_name, printable

AT_ONCE = 4
"""How many files are loaded side by side, so that one that hangs does not hold up the rest."""


@dataclass
class Roll:
    entrants: list[Entrant] = field(default_factory=list)
    left_out: list[LeftOut] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    vetted: dict[Entrant, Verdict] = field(default_factory=dict)
    logs: dict[str, Log] = field(default_factory=dict)
    """By name, of the files that did not load."""

    def vet(self, game: Game, caps: Caps, *, begun: Path | None = None, quiet: bool = False) -> None:
        """Leaves out the files that do not load. A tournament that has `begun` keeps its players."""
        was_begun = begun is not None and self._go_on_from(begun)
        files = [each for each in self.entrants if _may_be_left_out(each)]
        self.vetted = _verdicts(game, files, caps, quiet)
        for each in () if was_begun else files:
            if (verdict := self.vetted[each]).refusal:
                self._leave_out(each, verdict.refusal)
                self.logs[each.name] = verdict.log

    def require(self, count: int) -> None:
        if len(self.entrants) >= count or not self.left_out:
            return
        failed = [each for each in self.left_out if each.name in self.logs]
        first = (failed or self.left_out)[0]
        more = f", like {len(self.left_out) - 1} more" if len(self.left_out) > 1 else ""
        raise InputError(f"{first}. It is left out{more}, and a tournament needs {count} players")

    def _go_on_from(self, results: Path) -> bool:
        header = read_header(results)
        if not isinstance(players := header.settings.get("players"), list):
            return False
        names = {str(each.get("name")) for each in players if isinstance(each, dict)}
        files = {each.file for each in header.left_out}
        self.left_out = [*header.left_out, *(each for each in self.left_out if each.file not in files)]
        for each in [each for each in self.entrants if each.name not in names and each.is_file]:
            if file_name(each.target) in files:
                self.entrants.remove(each)
            elif header.settings.get("classroom"):
                self._leave_out(each, "it came after the tournament had begun")
        return True

    def _leave_out(self, entrant: Entrant, cause: str) -> None:
        self.entrants.remove(entrant)
        self.left_out.append(LeftOut(entrant.name, file_name(entrant.target), printable(cause)))


def is_folder(minds: Catalogue[Any], player: str) -> bool:
    """A mind's name goes before a folder's, which can be written `./NAME`."""
    if isinstance(player, Given) or not player or not os.path.isdir(at_home(player)):  # noqa: PTH112
        return False
    return player not in minds.names()


def read_roll(game: Game, players: Sequence[str], actors: str, outputs: Collection[Path] = ()) -> Roll:
    """A folder stands for all the agents in it. One that is also named alone plays once, as named."""
    roll = Roll()
    named = {text: read_entrant(game, text, actors) for text in players if not is_folder(game.minds, text)}
    taken = {at_home(each.target).resolve() for each in named.values() if _may_be_left_out(each)}
    for text in players:
        if text in named:
            roll.entrants.append(named[text])
            continue
        contents = read_folder(at_home(text), outputs)
        if not contents.submissions and not contents.left_out:
            raise InputError(f"the folder {file_name(text)} is empty")
        roll.left_out += contents.left_out
        roll.notes += contents.notes
        for name, path in contents.submissions:
            if path.resolve() not in taken:
                roll.entrants.append(file_entrant(path, name, actors))
        taken |= {path.resolve() for _, path in contents.submissions}
    roll.entrants = with_own_names(roll.entrants)
    return roll


def file_entrant(path: Path, name: str, actors: str = "inline") -> Entrant:
    """Nothing in its path is read as a setting, a mind's name or the home folder."""
    target = str(path)
    if not is_file(target) or target[0] in " ~":
        target = os.path.join(os.curdir, target)  # noqa: PTH118 (Path would drop the dot)
    return Entrant(MIND, target, name, actors=actors)


def _may_be_left_out(entrant: Entrant) -> bool:
    """A wrong path or option is the mistake of whoever gave the command."""
    return entrant.is_file and os.path.isfile(at_home(entrant.target))  # noqa: PTH113


def _verdicts(game: Game, files: Sequence[Entrant], caps: Caps, quiet: bool) -> dict[Entrant, Verdict]:
    pool = PlayerPool()
    with ThreadPoolExecutor(AT_ONCE) as threads, Progress("Loading", len(files), quiet=quiet) as progress:
        try:
            tasks = {threads.submit(pool.vet, game, each, caps, say): each for each in files}
            for _ in as_completed(tasks):
                progress.advance()
            return {each: task.result() for task, each in tasks.items()}
        finally:
            pool.close()
