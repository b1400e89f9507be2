"""Shows a game in the terminal: by the keys, at a pace, or all at once."""

import sys
import time
from collections.abc import Callable, Sequence
from functools import partial

from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.text import Text

STEPS = {
    1: ["right", "enter", "c-j", "space", "n", "l"],
    -1: ["left", "backspace", "p", "h"],
    10: ["pagedown"],
    -10: ["pageup"],
    sys.maxsize: ["end", "down", "G"],
    -sys.maxsize: ["home", "up", "g"],
}
QUIT = ["q", "Q", "escape", "c-d"]


class Viewer:
    def __init__(self, title: str, positions: int) -> None:
        self.title, self.positions, self.ply = Text(title, "bold"), positions, 0
        self.keys: dict[str, tuple[str, Callable[[], None]]] = {}
        """The game's own, each with a word for what it does."""
        self.console = Console()

    def parts(self, ply: int) -> Sequence[RenderableType]:
        """What is shown of a position."""
        raise NotImplementedError

    def run(self, delay: float | None) -> None:
        if not sys.stdout.isatty() or self.console.is_dumb_terminal:
            self._print_all(delay or 0)
        elif delay is not None:
            self._play(delay)
        elif sys.stdin.isatty():
            self._step()
        else:
            self._print_all(0)

    def _print_all(self, delay: float) -> None:
        self.console.print(self.title, soft_wrap=True)
        for ply in range(self.positions):
            time.sleep(delay if ply else 0)
            self.console.print()
            for part in self.parts(ply):
                self.console.print(part, soft_wrap=True)

    def _play(self, delay: float) -> None:
        with Live(console=self.console, auto_refresh=False) as live:
            for ply in range(self.positions):
                time.sleep(delay if ply else 0)
                live.update(Group(self.title, "", *self.parts(ply)), refresh=True)

    def _step(self) -> None:
        from agentchess.cli.keyboard import read_keys  # Slow to import.

        actions = {key: partial(self._go, plies) for plies, keys in STEPS.items() for key in keys}
        own = {key: deed for key, (_, deed) in self.keys.items()}
        with self.console.screen() as screen:
            read_keys({**actions, **own}, QUIT, draw=lambda: screen.update(self._page()))

    def _go(self, plies: int) -> None:
        self.ply = min(max(self.ply + plies, 0), self.positions - 1)

    def _page(self) -> Group:
        own = "".join(f"{key}: {word}   " for key, (word, _) in self.keys.items())
        keys = f"{self.ply}/{self.positions - 1}   Left/Right: step   Home/End: first/last   {own}q: quit"
        return Group(self.title, Text(keys, "dim"), "", *self.parts(self.ply))
