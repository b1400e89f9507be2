"""Opening a game's window."""

import contextlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar

from ..messages.recorder import Recorder
from ..toolkit.display import Display
from ..toolkit.lifetime import opened
from .state.session import GameSession
from .window import GameWindow

S = TypeVar("S", bound=GameSession)
W = TypeVar("W", bound=GameWindow[Any])


@contextlib.contextmanager
def open_window(
    window: Callable[[Display, S], W], session: S, size: tuple[int, int] | None, trace: Path | None = None
) -> Iterator[W]:
    with contextlib.ExitStack() as recording, opened(window, session, size) as app:
        if trace:  # Its file is replaced only once there is a window, and closed after the players.
            recorder = Recorder(trace, session.rules.name)
            session.recorder = recording.enter_context(contextlib.closing(recorder))
        yield app
