"""Progress of long work, as a bar on a terminal or in a notebook, and elsewhere as a line now and then."""

import html
import sys
import time
from collections.abc import Iterator, Sequence
from typing import Any, Self, TypeVar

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
        self._console = Console(stderr=True, highlight=False, soft_wrap=True, force_jupyter=False)
        self._in_notebook = _in_notebook() and not quiet
        self._has_bar = self._console.is_terminal and not quiet and not self._in_notebook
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
        if self._in_notebook:
            self._display: Any = sys.modules["IPython.display"].display(
                self._as_html(""), raw=True, display_id=True
            )
        return self

    def __exit__(self, *exception: object) -> None:
        if self._has_bar:
            self._bar.stop()
        if self._in_notebook:
            self._display.update({"text/plain": "", "text/html": ""}, raw=True)

    def advance(self, status: str = "") -> None:
        """Counts one more step. The status stands beside the bar."""
        self._done += 1
        self.show(status)

    def show(self, status: str) -> None:
        """For a step that takes long: how far it has come."""
        self._bar.update(self._task, completed=self._done, description=status)
        pause = SECONDS_BETWEEN_FRAMES if self._has_bar or self._in_notebook else SECONDS_BETWEEN_LINES
        if self._quiet or time.monotonic() - self._shown < pause:
            return
        self._shown = time.monotonic()
        if self._has_bar:
            self._bar.refresh()
        elif self._in_notebook:
            self._display.update(self._as_html(status), raw=True)
        else:
            self.print(f"{self._label}: {self._done} of {self._total}  {status}".rstrip(), err=True)

    def print(self, line: str, *, err: bool = False) -> None:
        """Writes a line to standard output or error. On a terminal it lands above the bar."""
        if err or (self._has_bar and sys.stdout.isatty()):
            self._console.print(Text(line))
        else:
            print(line, flush=True)

    def _as_html(self, status: str) -> dict[str, str]:
        words = f"{self._label}: {self._done} of {self._total}  {status}".rstrip()
        bar = f'<progress value="{self._done}" max="{self._total}"></progress>'
        return {"text/plain": words, "text/html": f"{bar} {html.escape(words)}"}


def _in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return (
        "IPython.display" in sys.modules and ipython is not None and hasattr(ipython.get_ipython(), "kernel")
    )


def track(items: Sequence[T], label: str) -> Iterator[T]:
    with Progress(label, len(items)) as shown:
        for item in items:
            yield item
            shown.advance()
