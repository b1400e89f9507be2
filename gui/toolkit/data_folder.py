"""The user's data folder, which several windows may share, and the settings in it."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, Generic, TypeVar

from agentchess.core.support.errors import AgentChessError
from agentchess.core.support.locks import locked

from .background import Job
from .documents import Format


@dataclass
class WindowSettings:
    """A game adds its own."""

    sound: bool = True
    show_agents: bool = True
    width: int = 0
    height: int = 0
    """Both are 0 until a window has been open."""
    full_screen: bool = False
    large_text: bool = False
    light: bool = False
    folder: str = ""
    """Where a file was last opened or saved."""


S = TypeVar("S", bound=WindowSettings)
T = TypeVar("T")


def settings_format(content: type[S]) -> Format[S]:
    """All games share the one file."""
    return Format("agentchess-settings", 1, content)


class DataFolder(Generic[S]):
    """Works on a thread of its own, in order. `complain` may be called on that thread."""

    def __init__(self, folder: Path, settings: Format[S], complain: Callable[[str], object]) -> None:
        self.folder = folder
        self._format, self._complain = settings, complain
        self._complained = False
        self._writer = ThreadPoolExecutor(1)
        self._settings = settings.content()
        """As this window last read or saved them."""

    def settings(self) -> S:
        self._settings = (
            self._format.read(self.folder / "settings.json", self._complain) or self._format.content()
        )
        return replace(self._settings)

    def save_settings(self, settings: S) -> None:
        """Writes only those that this window has changed, since another may have changed the rest."""
        before = asdict(self._settings)
        changes = {key: getattr(settings, key) for key, now in asdict(settings).items() if now != before[key]}
        self._settings = replace(settings)
        if changes:
            self._later(partial(self._change_settings, changes))

    def close(self) -> None:
        """Returns when all is on the disk."""
        self._writer.shutdown()

    def _in_turn(self, job: Job[T]) -> T:
        """Waits for it, and so for all that came before it."""
        return self._writer.submit(job).result()

    def _later(self, job: Job[object]) -> None:
        def work() -> None:
            try:
                job()
            except (OSError, AgentChessError) as error:
                if not self._complained:
                    self._complained = True
                    why = error.strerror if isinstance(error, OSError) else error
                    self._complain(f"Games and settings cannot be kept in {self.folder}: {why}")

        self._writer.submit(work)

    def _change_settings(self, changes: dict[str, Any]) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        with locked(path := self.folder / "settings.json"):
            self._format.update(path, changes, self._complain)
