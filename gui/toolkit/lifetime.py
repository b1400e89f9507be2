"""What holds in the process for as long as a window is open."""

import contextlib
import functools
import gc
import signal
import sys
import threading
import warnings
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from agentchess.core.support.errors import InputWarning

from .display import Display
from .loop import MainLoop
from .session import BaseSession

NOTICES = InputWarning, RuntimeWarning
"""A team warns with the second when it has replaced an agent."""

S = TypeVar("S", bound=BaseSession)
Loop = TypeVar("Loop", bound=MainLoop[Any])


@contextlib.contextmanager
def opened(window: Callable[[Display, S], Loop], session: S, size: tuple[int, int] | None) -> Iterator[Loop]:
    """Without a size, the window is as large as it last was."""
    remembered = session.settings.width, session.settings.height
    with contextlib.ExitStack() as stack:
        display = Display(size or remembered, session.settings, fit=size is None)
        stack.callback(display.close)
        loop = window(display, session)
        stack.enter_context(_quitting_on_signals(loop.quit))
        stack.enter_context(_warnings_as_notices(session))
        stack.callback(loop.close)
        # An agent that thinks in Python must give the interpreter back well within a frame.
        stack.callback(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(0.0005)
        _freeze_imports()
        yield loop


@functools.cache
def _freeze_imports() -> None:
    """None of what is loaded by now will be garbage, and each look through it would cost several frames."""
    gc.freeze()


@contextlib.contextmanager
def _quitting_on_signals(quit: Callable[[], object]) -> Iterator[None]:
    names = ("SIGINT", "SIGTERM", "SIGHUP") if threading.current_thread() is threading.main_thread() else ()
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
    former = [signal.signal(number, lambda *_: quit()) for number in numbers]
    try:
        yield
    finally:
        for number, handler in zip(numbers, former, strict=True):
            signal.signal(number, handler)


@contextlib.contextmanager
def _warnings_as_notices(session: BaseSession) -> Iterator[None]:
    with warnings.catch_warnings():
        others = warnings.showwarning

        def show(message: Warning | str, category: type[Warning], *place: Any, **more: Any) -> None:
            if issubclass(category, NOTICES):
                session.complain_later(str(message))
            else:
                others(message, category, *place, **more)

        warnings.showwarning = show
        for category in NOTICES:
            warnings.simplefilter("always", category)
        warnings.filterwarnings("ignore", module="pygame_gui")  # It warns of any text that it will not paste.
        yield
