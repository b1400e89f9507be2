"""What chess keeps in the data folder: its settings, the games, and unsaved analysis."""

import contextlib
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from agentchess.chess.formats.pgn import list_games
from agentchess.core.support.errors import AgentChessError, InputError
from agentchess.core.support.files import write_atomically
from agentchess.core.support.locks import InUse, locked
from agentchess.core.support.text import read_text

from ...toolkit.data_folder import DataFolder, WindowSettings, settings_format
from ...toolkit.documents import Format, set_aside
from ...toolkit.paths import is_folder
from .game import LoadedGame
from .setup import Setup
from .unfinished import Unfinished, UnfinishedVersion1

UNFINISHED = "unfinished"
LOCK_WAIT = 0.05
"""Seconds for which another window may hold a game's lock only to see whether it is free."""


@dataclass
class Settings(WindowSettings):
    setup: Setup = field(default_factory=Setup)
    name: str = ""
    other_names: str = ""
    """Such as accounts on chess sites, with semicolons between them."""
    coach: bool = False

    @property
    def names(self) -> list[str]:
        return [name.strip() for name in (self.name, *self.other_names.split(";")) if name.strip()]


SETTINGS_1 = settings_format(Settings)
UNFINISHED_1 = Format("agentchess-unfinished", 1, UnfinishedVersion1)
UNFINISHED_3 = Format("agentchess-unfinished", 3, Unfinished, also_reads=(2,))


class Store(DataFolder[Settings]):
    """A game goes by a name, which is that of its files. The window that writes them holds its lock."""

    def __init__(self, folder: Path, complain: Callable[[str], object]) -> None:
        super().__init__(folder, SETTINGS_1, complain)
        self.games = folder / "games"
        self._held: dict[str, contextlib.ExitStack] = {}
        self._written: dict[str, str] = {}
        """The PGN that this window has left under each name."""

    def save_game(self, game: LoadedGame) -> None:
        game.kept = True
        self._later(partial(self._save_game, Unfinished.of(game), game.live and game.begun))

    def unfinished_games(self) -> list[Unfinished]:
        """Those that no window is playing, the one that was last on a board first."""
        self._later(self._migrate)
        return self._in_turn(self._unfinished_games)

    def resume(self, name: str) -> LoadedGame:
        """The game as it stands now, which is this window's from here on."""
        return self._in_turn(partial(self._resume, name))

    def stop_offering(self, name: str) -> None:
        self._later(partial(self._stop_offering, name))

    def keep_analysis(self, name: str, text: str) -> None:
        self._later(partial(self._write_record, name, text))

    def drop_analysis(self, name: str, text: str) -> None:
        """This text has been saved elsewhere. Whatever else the file may hold by now stays."""
        self._later(partial(self._drop_record, name, text))

    def analyses(self) -> list[Path]:
        """The latest first."""
        return self._in_turn(lambda: _files(self.games, "*-analysis.pgn")[::-1])

    def adopt(self, name: str) -> bool:
        """Takes over a kept analysis, unless another window has it."""
        return self._in_turn(partial(self._adopt, name))

    def release(self, *, but: tuple[str | None, ...] = ()) -> None:
        """Leaves this window's games to any other, once they are written."""

        def release() -> None:
            for name in self._held.keys() - but:
                self._release(name)

        self._later(release)

    def close(self) -> None:
        self.release()
        super().close()

    def _lock(self, name: str) -> contextlib.AbstractContextManager[None]:
        (self.folder / UNFINISHED).mkdir(parents=True, exist_ok=True)
        return locked(self.folder / UNFINISHED / name, LOCK_WAIT)

    def _hold(self, name: str) -> None:
        if name not in self._held:
            stack = contextlib.ExitStack()
            stack.enter_context(self._lock(name))
            self._held[name] = stack

    def _release(self, name: str) -> None:
        self._held.pop(name).close()
        self._written.pop(name, None)

    def _record(self, name: str) -> Path:
        return self.games / f"{name}.pgn"

    def _write_record(self, name: str, text: str) -> None:
        self._hold(name)
        self.games.mkdir(exist_ok=True)
        with locked(path := self._record(name)):
            if path.exists() and not _holds(path, self._written.get(name)):
                kept = set_aside(path, "edited")
                self._complain(f"This game’s file had been edited, so that was kept as {kept.name}.")
            write_atomically(path, text)
            self._written[name] = text

    def _drop_record(self, name: str, text: str) -> None:
        with locked(path := self._record(name)):
            if _holds(path, text):
                path.unlink()

    def _adopt(self, name: str) -> bool:
        try:
            if sum(1 for _ in list_games(self._record(name))) != 1:
                return False  # Someone has added to it.
            self._hold(name)
            self._written[name] = read_text(self._record(name))
        except (OSError, AgentChessError):
            return False
        return True

    def _path(self, name: str) -> Path:
        return self.folder / UNFINISHED / f"{name}.json"

    def _read(self, name: str) -> Unfinished | None:
        return UNFINISHED_3.read(self._path(name), self._complain)

    def _write(self, saved: Unfinished) -> None:
        UNFINISHED_3.write(self._path(saved.name), saved)

    def _save_game(self, saved: Unfinished, goes_on: bool) -> None:
        self._write_record(saved.name, saved.pgn)
        if goes_on:
            self._write(saved)
        else:
            self._path(saved.name).unlink(missing_ok=True)

    def _unfinished_games(self) -> list[Unfinished]:
        found = []
        for path in _files(self.folder / UNFINISHED, "*[0-9].json"):
            if "." not in path.stem and path.stem not in self._held:
                with contextlib.suppress(OSError, InUse), self._lock(path.stem):
                    found.append(self._read(path.stem))
        return sorted(filter(None, found), key=lambda saved: saved.played, reverse=True)

    def _resume(self, name: str) -> LoadedGame:
        try:
            self._hold(name)
        except InUse:
            raise AgentChessError("another window is playing it") from None
        try:
            return self._game(name)
        except AgentChessError:
            self._release(name)
            raise

    def _game(self, name: str) -> LoadedGame:
        if saved := self._read(name):
            game, text = saved.game(), saved.pgn
            # The record is written first, so after a kill it may be a move ahead. It may also have new notes.
            with contextlib.suppress(InputError):
                if (later := read_text(self._record(name))) != text:
                    game, text = replace(saved, pgn=later, clocks=[]).game(), later
            if game.live:
                self._written[name] = text
                return game
            self._path(name).unlink()
        raise AgentChessError("it has been finished meanwhile")

    def _stop_offering(self, name: str) -> None:
        with contextlib.suppress(InUse), self._lock(name):
            if saved := self._read(name):
                self._write(replace(saved, offer=False))

    def _migrate(self) -> None:
        """Version 1 kept one game in `unfinished.json`, and of the others only their PGN."""
        old, done = self.folder / f"{UNFINISHED}.json", self.folder / UNFINISHED / "migrated"
        if not is_folder(self.folder):
            return
        done.parent.mkdir(exist_ok=True)
        with locked(old):
            if last := UNFINISHED_1.read(old, self._complain):
                self._write(last.upgraded())
                old.unlink()
            if not done.exists():
                for path in _files(self.games, "*.pgn"):
                    with contextlib.suppress(ValueError, InUse), self._lock(path.stem):
                        if not self._path(path.stem).exists() and (saved := Unfinished.from_record(path)):
                            self._write(saved)
                done.touch()


def _files(folder: Path, pattern: str) -> list[Path]:
    with contextlib.suppress(OSError):
        return sorted(folder.glob(pattern))
    return []


def _holds(path: Path, text: str | None) -> bool:
    with contextlib.suppress(InputError):
        return read_text(path) == text
    return False
