"""What a game keeps in its part of the data folder: the last choices, and the games that people played."""

import contextlib
import datetime
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from agentchess.core.game import Game
from agentchess.core.referee.stored import write_game

from ...toolkit.data_folder import DataFolder, WindowSettings, settings_format
from ...toolkit.documents import Format
from .history import Snapshot
from .setup import Setup

SUFFIX = ".jsonl"


@dataclass(frozen=True)
class Choices:
    game: dict[str, Any]
    players: tuple[str, ...]
    opening: Any


CHOICES = Format("agentchess-choices", 1, Choices)


def new_name() -> str:
    return f"{datetime.datetime.now():%Y-%m-%d-%H%M%S-%f}"


class GameStore(DataFolder[WindowSettings]):
    """A window writes a game only under a name of its own, so that none needs a lock."""

    def __init__(self, folder: Path, rules: type[Game], complain: Callable[[str], object]) -> None:
        super().__init__(folder, settings_format(WindowSettings), complain)
        self._rules, self._choices = rules, folder / rules.name / "choices.json"
        self.games, self.unfinished = folder / rules.name / "games", folder / rules.name / "unfinished"
        self._due: dict[str, Callable[[], object]] = {}

    def last_setup(self) -> Setup | None:
        if saved := CHOICES.read(self._choices, self._complain):
            with contextlib.suppress(ValueError, TypeError, LookupError, msgspec.ValidationError):
                setup = Setup(self._rules.from_settings(saved.game), saved.players, _tuples(saved.opening))
                setup.game.start(0, setup.opening)
                return setup if len(setup.players) == len(setup.game.sides) else None
        return None

    def save_setup(self, setup: Setup) -> None:
        def write() -> None:
            self._choices.parent.mkdir(parents=True, exist_ok=True)
            CHOICES.write(self._choices, Choices(setup.game.settings(), setup.players, setup.opening))

        self._later(write)

    def keep(self, name: str, game: Game, snapshot: Snapshot, *, reports: bool) -> None:
        """If actions come faster than the disk takes them, only the latest state is written."""

        def write() -> None:
            over = snapshot.frame.outcome is not None
            folder = self.games if over else self.unfinished
            folder.mkdir(parents=True, exist_ok=True)
            write_game(folder / f"{name}{SUFFIX}", game, snapshot.record(reports=reports))
            if over:
                (self.unfinished / f"{name}{SUFFIX}").unlink(missing_ok=True)

        self._due[name] = write
        self._later(lambda: self._due.pop(name, lambda: None)())

    def adopt(self, path: Path, name: str) -> None:
        """Renames an unfinished game. A window that still plays it writes it anew, and both go on."""
        self._later(partial(_rename, path, self.unfinished / f"{name}{SUFFIX}"))

    def unfinished_games(self) -> list[Path]:
        """The latest first."""
        return self._in_turn(lambda: sorted(self.unfinished.glob(f"[0-9]*{SUFFIX}"), reverse=True))


def _rename(path: Path, target: Path) -> None:
    with contextlib.suppress(FileNotFoundError):
        path.rename(target)


def _tuples(value: Any) -> Any:
    return tuple(map(_tuples, value)) if isinstance(value, list) else value
