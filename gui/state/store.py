"""The user's data folder: the settings, every game played, and the game to go on with."""

import dataclasses
import itertools
import json
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

import platformdirs

from agentchess.errors import AgentChessError, InputError
from agentchess.formats.files import write_atomically
from agentchess.formats.pgn import game_text, parse_games
from agentchess.formats.text import read_text

from .game import Game
from .setup import Setup

T = TypeVar("T")

SETTINGS, UNFINISHED = "settings", "unfinished"
VERSION = 1


@dataclass
class Settings:
    sound: bool = True
    show_agents: bool = True
    width: int = 0
    height: int = 0
    """Both are 0 until a window has been open."""
    folder: str = ""
    """Where a file was last opened or saved."""
    setup: Setup = field(default_factory=Setup)


def data_folder() -> Path:
    chosen = os.environ.get("AGENTCHESS_DATA")
    return Path(chosen) if chosen else platformdirs.user_data_path("agentchess", appauthor=False)


class Store:
    """Writes on a thread of its own, in order. `complain` may be called on that thread."""

    def __init__(self, folder: Path, complain: Callable[[str], object]) -> None:
        self.folder = folder
        self._complain = complain
        self._complained = False
        self._writer = ThreadPoolExecutor(1)

    def settings(self) -> Settings:
        return self._read(SETTINGS, lambda saved: _filled(Settings(), saved)) or Settings()

    def unfinished_game(self) -> Game | None:
        game = self._read(UNFINISHED, _game_from)
        return game if game and game.live and game.board.move_stack else None

    def save_settings(self, settings: Settings) -> None:
        self._write(self._path(SETTINGS), _document(SETTINGS, dataclasses.asdict(settings)))

    def save_game(self, game: Game) -> None:
        assert game.setup is not None
        text = game_text(game.record)
        began = f"{game.began:%Y-%m-%d-%H%M%S-%f}"
        self._write(self.folder / "games" / f"{began}.pgn", text)
        saved = {"began": game.began.isoformat(), "setup": dataclasses.asdict(game.setup), "pgn": text}
        self._write(self._path(UNFINISHED), _document(UNFINISHED, saved) if game.live else None)

    def forget_unfinished_game(self) -> None:
        self._write(self._path(UNFINISHED), None)

    def close(self) -> None:
        """Returns when all is on the disk."""
        self._writer.shutdown()

    def _path(self, name: str) -> Path:
        return self.folder / f"{name}.json"

    def _write(self, path: Path, text: str | None) -> None:
        def write() -> None:
            try:
                if text is None:
                    path.unlink(missing_ok=True)
                else:
                    path.parent.mkdir(parents=True, exist_ok=True)
                    write_atomically(path, text)
            except (OSError, AgentChessError) as error:
                if not self._complained:
                    self._complained = True
                    why = error.strerror if isinstance(error, OSError) else error
                    self._complain(f"Games and settings cannot be kept in {self.folder}: {why}")

        self._writer.submit(write)

    def _read(self, name: str, build: Callable[[dict[str, Any]], T]) -> T | None:
        path = self._path(name)
        if not os.path.isfile(path):  # noqa: PTH113 (it takes a folder that cannot be read for empty)
            return None
        try:
            saved = json.loads(read_text(path))
            if not isinstance(saved, dict) or saved.get("format") != f"agentchess-{name}":
                raise InputError("it does not name its format")
            if saved.get("version") != VERSION:
                raise InputError(f"it is not of version {VERSION}")
            return build(saved)
        except (ValueError, KeyError, OverflowError, RecursionError) as error:
            self._set_aside(path, _damage(error))
            return None

    def _set_aside(self, path: Path, why: str) -> None:
        names = (path.with_suffix(f".damaged-{number}.json") for number in itertools.count(1))
        try:
            outcome = f"It was set aside as {path.rename(next(n for n in names if not n.exists())).name}"
        except OSError:
            outcome = "It was left out"
        self._complain(f"{path.name} could not be used: {why}. {outcome}.")


def _damage(error: Exception) -> str:
    match error:
        case InputError():
            return str(error)
        case json.JSONDecodeError():
            return f"it stops being JSON in line {error.lineno}"
        case KeyError():
            return f"it lacks {error}"
    return "a value in it cannot be read"


def _document(name: str, content: dict[str, Any]) -> str:
    return json.dumps({"format": f"agentchess-{name}", "version": VERSION} | content, indent=2) + "\n"


def _filled(defaults: T, saved: object) -> T:
    """A dataclass with the values that were saved, each of the same type as its default."""
    if not isinstance(saved, dict):
        raise InputError("it is damaged")
    values = dict(vars(defaults))
    for name, default in values.items():
        value = saved.get(name, default)
        if isinstance(default, Setup) and name in saved:
            value = _filled(default, value)
        if type(value) is not type(default):
            raise InputError(f"its {name} is of the wrong type")
        values[name] = value
    return type(defaults)(**values)


def _game_from(saved: dict[str, Any]) -> Game:
    records = list(parse_games(str(saved["pgn"])))
    if len(records) != 1:
        raise InputError("it does not hold one game")
    game = Game(records[0], _filled(Setup(), saved["setup"]))
    game.began = game.began.fromisoformat(str(saved["began"]))
    return game
