"""Shows a game in the terminal: by the keys, at a pace, or all at once."""

import sys
import time

import chess
import chess.pgn
from rich.console import Console, Group
from rich.live import Live
from rich.text import Text

from agentchess.chess.pictures.scenes import Scene, player, scenes_of
from agentchess.cli.chess.board import board_text

STEPS = {
    **dict.fromkeys(["KEY_RIGHT", "KEY_ENTER", " ", "n", "l"], 1),
    **dict.fromkeys(["KEY_LEFT", "KEY_BACKSPACE", "p", "h"], -1),
    "KEY_PGDOWN": 10,
    "KEY_PGUP": -10,
    **dict.fromkeys(["KEY_END", "KEY_SELECT", "KEY_DOWN", "G"], sys.maxsize),
    **dict.fromkeys(["KEY_HOME", "KEY_FIND", "KEY_UP", "g"], -sys.maxsize),
}
"""Some terminals send End and Home as Select and Find."""
QUIT = ("q", "Q", "KEY_ESCAPE", "KEY_CTRL_D", "")
KEY_HELP = "Left/Right: step   Home/End: first/last   f: flip   q: quit"


class Viewer:
    def __init__(self, game: chess.pgn.Game, *, flipped: bool) -> None:
        self.title = Text(f"{player(game, chess.WHITE)} - {player(game, chess.BLACK)}", "bold")
        self.scenes = scenes_of(game)
        self.flipped = flipped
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
        from blessed import Terminal  # Slow to import.

        ply, last = 0, len(self.scenes) - 1
        terminal = Terminal()
        with terminal.cbreak(), self.console.screen() as screen:
            while True:
                keys = Text(f"{ply}/{last}   {KEY_HELP}", "dim")
                screen.update(Group(self.title, keys, "", *self._parts(self.scenes[ply])))
                pressed = terminal.inkey()
                key = pressed.name or str(pressed)
                if key in QUIT:
                    return
                self.flipped ^= key == "f"
                ply = min(max(ply + STEPS.get(key, 0), 0), last)

    def _parts(self, scene: Scene) -> list[Text]:
        parts = [board_text(scene.board, flipped=self.flipped), Text(scene.move, "bold")]
        return parts + [Text(words) for words in (scene.comment, scene.result) if words]
