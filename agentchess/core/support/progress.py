"""Progress of long work, on standard error."""

import time
from collections.abc import Iterator, Sequence
from typing import TypeVar

from rich import progress
from rich.console import Console

T = TypeVar("T")

SECONDS_BETWEEN_LINES = 10


def track(items: Sequence[T], label: str) -> Iterator[T]:
    """A bar on a terminal, and elsewhere a line now and then.

    The bar is drawn between items rather than by a thread, which would disturb timings.
    """
    console = Console(stderr=True)
    if console.is_terminal:
        yield from progress.track(items, label, console=console, transient=True, auto_refresh=False)
        return
    said = time.monotonic()
    for done, item in enumerate(items):
        if time.monotonic() - said > SECONDS_BETWEEN_LINES:
            console.out(f"{label}: {done} of {len(items)}", highlight=False)
            said = time.monotonic()
        yield item
