"""Shows a game in the terminal: by the keys, at a pace, or all at once."""

import sys
import time
from functools import partial

import chess
import chess.pgn
from rich.console import Console, Group
from rich.live import Live
from rich.text import Text

from agentchess.chess.pictures.scenes import Scene, player, scenes_of
from agentchess.cli.chess.board import board_text

STEPS = {
    1: ["right", "enter", "c-j", "space", "n", "l"],
    -1: ["left", "backspace", "p", "h"],
    10: ["pagedown"],
    -10: ["pageup"],
    sys.maxsize: ["end", "down", "G"],
    -sys.maxsize: ["home", "up", "g"],
}
QUIT = ["q", "Q", "escape", "c-d"]
KEY_HELP = "Left/Right: step   Home/End: first/last   f: flip   q: quit"


class Viewer:
    def __init__(self, game: chess.pgn.Game, *, flipped: bool) -> None:
        self.title = Text(f"{player(game, chess.WHITE)} - {player(game, chess.BLACK)}", "bold")
        self.scenes = scenes_of(game)
        self.ply, self.flipped = 0, flipped
        self.console = Console()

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
        for ply, scene in enumerate(self.scenes):
            time.sleep(delay if ply else 0)
            self.console.print()
            for part in self._parts(scene):
                self.console.print(part, soft_wrap=True)

    def _play(self, delay: float) -> None:
        with Live(console=self.console, auto_refresh=False) as live:
            for ply, scene in enumerate(self.scenes):
                time.sleep(delay if ply else 0)
                live.update(Group(self.title, "", *self._parts(scene)), refresh=True)

    def _step(self) -> None:
        from agentchess.cli.keyboard import read_keys  # Slow to import.

        actions = {key: partial(self._go, plies) for plies, keys in STEPS.items() for key in keys}
        with self.console.screen() as screen:
            read_keys({**actions, "f": self._flip}, QUIT, draw=lambda: screen.update(self._page()))

    def _go(self, plies: int) -> None:
        self.ply = min(max(self.ply + plies, 0), len(self.scenes) - 1)

    def _flip(self) -> None:
        self.flipped = not self.flipped

    def _page(self) -> Group:
        keys = Text(f"{self.ply}/{len(self.scenes) - 1}   {KEY_HELP}", "dim")
        return Group(self.title, keys, "", *self._parts(self.scenes[self.ply]))

    def _parts(self, scene: Scene) -> list[Text]:
        parts = [board_text(scene.board, flipped=self.flipped), Text(scene.move, "bold")]
        return parts + [Text(words) for words in (scene.comment, scene.result) if words]
