"""Progress of long work, on standard error: a bar on a terminal, and elsewhere a line now and then."""

import sys
import time
from collections.abc import Iterator, Sequence
from typing import Self, TypeVar

from rich import progress
from rich.console import Console
from rich.text import Text

T = TypeVar("T")

SECONDS_BETWEEN_FRAMES = 0.1
SECONDS_BETWEEN_LINES = 10


class Progress:
    """The bar is drawn as the work advances, and not by a thread, which would disturb timings."""

    def __init__(self, label: str, total: int, *, done: int = 0, quiet: bool = False) -> None:
        """With `quiet`, only `print` shows anything."""
        self._label, self._total, self._done, self._quiet = label, total, done, quiet
        self._console = Console(stderr=True, highlight=False, soft_wrap=True)
        self._has_bar = self._console.is_terminal and not quiet
        self._bar = progress.Progress(
            progress.TextColumn(label, markup=False),
            progress.BarColumn(),
            progress.MofNCompleteColumn(),
            progress.TimeRemainingColumn(),
            progress.TextColumn("{task.description}", markup=False),
            console=self._console,
            transient=True,
            auto_refresh=False,
            redirect_stdout=False,
        )
        self._task = self._bar.add_task("", total=total, completed=done)
        self._shown = time.monotonic()

    def __enter__(self) -> Self:
        if self._has_bar:
            self._bar.start()
        return self

    def __exit__(self, *exception: object) -> None:
        if self._has_bar:
            self._bar.stop()

    def advance(self, status: str = "") -> None:
        """Counts one more step. The status stands beside the bar."""
        self._done += 1
        self.show(status)

    def show(self, status: str) -> None:
        """For a step that takes long: how far it has come."""
        self._bar.update(self._task, completed=self._done, description=status)
        pause = SECONDS_BETWEEN_FRAMES if self._has_bar else SECONDS_BETWEEN_LINES
        if self._quiet or time.monotonic() - self._shown < pause:
            return
        self._shown = time.monotonic()
        if self._has_bar:
            self._bar.refresh()
        else:
            self.print(f"{self._label}: {self._done} of {self._total}  {status}".rstrip(), err=True)

    def print(self, line: str, *, err: bool = False) -> None:
        """Writes a line to standard output or error. On a terminal it lands above the bar."""
        if err or (self._has_bar and sys.stdout.isatty()):
            self._console.print(Text(line))
        else:
            print(line, flush=True)


def track(items: Sequence[T], label: str) -> Iterator[T]:
    with Progress(label, len(items)) as shown:
        for item in items:
            yield item
            shown.advance()
