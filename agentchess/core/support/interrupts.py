"""Stopping work. Ctrl-C is for the process that the user started, which then ends its own workers."""

import ctypes
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing import resource_tracker

_lock = threading.Lock()


@contextmanager
def deaf_to_ctrl_c() -> Iterator[None]:
    """A process that is started inside this never hears Ctrl-C, nor do those that it starts."""
    if sys.platform == "win32":
        with _lock:  # Here the setting is the whole process's, and not one thread's.
            ctypes.windll.kernel32.SetConsoleCtrlHandler(None, True)
            try:
                yield
            finally:
                ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
    else:
        resource_tracker.ensure_running()  # Its start would lift the mask.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def stay_deaf() -> None:
    """For a worker that starts processes in its turn: on Windows, leaving `deaf_to_ctrl_c` would cure it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def raise_in(thread: threading.Thread, error: type[BaseException]) -> None:
    """Raises it there when the thread next runs Python code."""
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread.ident or 0), ctypes.py_object(error))
