"""What the main loop needs of whatever a window holds. Nothing here draws or imports pygame."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import NamedTuple

from .background import Background
from .data_folder import WindowSettings


class Notice(NamedTuple):
    text: str
    trouble: bool
    until: float


class Prompt(NamedTuple):
    """Something to ask the user. Enter gives the first answer, and Escape the last, or else `dismiss`."""

    title: str
    text: str
    answers: Sequence[tuple[str, Callable[[], object]]]
    dismiss: Callable[[], object] | None = None


class BaseSession(ABC):
    settings: WindowSettings

    def __init__(self) -> None:
        self.background = Background()
        self.notice: Notice | None = None
        self.prompt: Prompt | None = None
        self.sound: str | None = None
        """The one that is due to be played."""

    @abstractmethod
    def tick(self) -> float:
        """Lets time go on, before each frame. Returns the seconds until it is next due."""

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def save_settings(self) -> None: ...

    def tell(self, text: str, *, trouble: bool = False) -> None:
        seconds = 2 + len(text) / 18 + 3 * trouble
        self.notice = Notice(text, trouble, time.monotonic() + seconds)

    def complain(self, text: str) -> None:
        self.tell(text, trouble=True)

    def complain_later(self, text: str) -> None:
        """For any thread but the window's."""
        self.background.post(lambda: self.complain(text))
