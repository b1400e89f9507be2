"""The files that players are made of, and digests by which a change in one is noticed."""

import hashlib
import os
import re
from collections.abc import Iterable
from pathlib import Path

from agentchess.core.game import Game
from agentchess.core.plugins.specs import Given, is_file
from agentchess.core.referee.entrant import MIND, Entrant
from agentchess.core.support.errors import AgentChessError
from agentchess.core.support.paths import at_home
from agentchess.core.support.programs import find_program
from agentchess.core.support.text import file_name, unreadable

Fingerprints = dict[str, dict[str, str]]
"""By player, and then by file."""

SET_OF_FILES = "set of files"

_LOG = re.compile(r"(?<![a-z])log(?![io])|debug", re.IGNORECASE)


def player_files(game: Game, entrant: Entrant) -> dict[str, Path]:
    """A mind's files, or an engine's program and whatever files its command and options name."""
    if entrant.attended:
        return {}
    if entrant.kind == MIND:
        return {path.as_posix(): path for path in game.minds.files_of(entrant.target)}
    folder = at_home(entrant.folder)
    program, *arguments = entrant.words()
    beside = folder / at_home(program)
    # On Windows, a path may leave out `.exe`.
    on_path = find_program(program if Path(program).name == program else f"{beside.absolute()}.exe")
    found = {program: Path(on_path) if on_path else beside}
    words = zip(["", *arguments], arguments, strict=False)
    for label, text in [*words, *entrant.options]:
        flag, _, name = text.partition("=") if text.startswith("-") else ("", "", text)
        # What an engine writes is no part of it.
        if not _LOG.search(f"{Path(label).name} {flag} {Path(name).suffix}"):
            found[name] = folder / at_home(name)
    return {name: path for name, path in found.items() if os.path.isfile(path)}  # noqa: PTH113


def fingerprints(game: Game, entrants: Iterable[Entrant]) -> Fingerprints:
    found: Fingerprints = {}
    for entrant in entrants:
        digests = {name: digest_of(game, path) for name, path in player_files(game, entrant).items()}
        if entrant.kind == MIND:  # A new rule file changes a mind, though all the old ones are the same.
            digests[SET_OF_FILES] = str(len(digests))
        if isinstance(entrant.target, Given):
            digests["its code"] = entrant.target.contents.digest()
        found[entrant.name] = found.get(entrant.name, {}) | digests
    return found


def change(old: Fingerprints, new: Fingerprints) -> str | None:
    """The first difference, in words."""
    for player, digests in old.items():
        for name, digest in digests.items():
            if new.get(player, {}).get(name) != digest:
                what = f"its {name}" if name == SET_OF_FILES else name
                return f"{player} is another player now, since {what} has changed"
    return None


class MindFiles:
    """A mind's files are read anew for each game, so an edit would put another player under its name."""

    def __init__(self, game: Game, entrants: Iterable[Entrant]) -> None:
        self._game = game
        # A user's own code may write to a file that one of its options names.
        self._known = {
            path: (path.stat().st_mtime_ns, digest_of(game, path))
            for entrant in entrants
            if entrant.kind == MIND
            for path in player_files(game, entrant).values()
            if path.suffix == ".py" or not is_file(entrant.target)
        }

    def check_unchanged(self) -> None:
        for path, (written, digest) in self._known.items():
            if path.is_file() and path.stat().st_mtime_ns == written:
                continue
            if not path.is_file() or digest_of(self._game, path) != digest:
                raise AgentChessError(
                    f"{file_name(path)} has changed, so further games would be another player's"
                )


def digest_of(game: Game, path: Path) -> str:
    try:
        if path.suffix in game.huge_files:
            return str(path.stat().st_size)
        with path.open("rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()[:16]
    except OSError as error:
        raise unreadable(path, error) from None
