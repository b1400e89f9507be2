"""`agentchess replay`: step through a saved game, or export it as pictures."""

import contextlib
import os
import re
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import chess
import chess.pgn
import click
from rich.console import Console, Group
from rich.live import Live
from rich.text import Text

from agentchess.chess.formats.pgn import read_game
from agentchess.chess.pictures.scenes import Scene, player, scenes_of
from agentchess.cli.chess.board import board_text
from agentchess.cli.options import FILE, Seconds, force_option
from agentchess.core.support.errors import InputError
from agentchess.core.support.outputs import Output, check_outputs
from agentchess.core.support.progress import track
from agentchess.core.support.text import file_name

if TYPE_CHECKING:
    from PIL.Image import Image

FAR = sys.maxsize
# Each key by what a Unix terminal sends for it, and then by what Windows does.
STEPS = {
    **dict.fromkeys(["\x1b[C", "\x1bOC", "\xe0M", " ", "\n", "\r", "n", "l"], 1),
    **dict.fromkeys(["\x1b[D", "\x1bOD", "\xe0K", "\x7f", "\b", "p", "h"], -1),
    **dict.fromkeys(["\x1b[6~", "\xe0Q"], 10),
    **dict.fromkeys(["\x1b[5~", "\xe0I"], -10),
    **dict.fromkeys(["\x1b[B", "\x1bOB", "\x1b[F", "\x1bOF", "\x1b[4~", "\xe0P", "\xe0O", "G"], FAR),
    **dict.fromkeys(["\x1b[A", "\x1bOA", "\x1b[H", "\x1bOH", "\x1b[1~", "\xe0H", "\xe0G", "g"], -FAR),
}
QUIT = ("q", "Q", "\x1b", "\x04")
KEY_HELP = "Left/Right: step   Home/End: first/last   f: flip   q: quit"


@click.command("replay")
@click.argument("file", type=FILE)
@click.option(
    "--game", "number", type=click.IntRange(1), default=1, metavar="N", help="Which game.  [default: 1]"
)
@click.option("--flip", is_flag=True, help="Look from Black's side.")
@click.option("--delay", type=Seconds(zero=True), help="Play by itself at this pace.  [GIF and video: 1]")
@click.option("--frames", type=FILE, metavar="DIR", help="Save a PNG picture of each position.")
@click.option("--gif", type=FILE, metavar="FILE", help="Save an animated GIF.")
@click.option("--video", type=FILE, metavar="FILE.mp4", help="Save a video (needs ffmpeg).")
@click.option("--watch", is_flag=True, help="Show the game in the window.")
@force_option
def command(
    file: Path,
    number: int,
    flip: bool,
    delay: float | None,
    frames: Path | None,
    gif: Path | None,
    video: Path | None,
    watch: bool,
    force: bool,
) -> None:
    """Step through a game of a PGN file with the arrow keys, or export it as pictures."""
    exporting = frames or gif or video
    if watch and not exporting and (flip or delay is not None):
        raise InputError("--flip and --delay do not apply to --watch: the window has its own controls")

    game = read_game(file, number)
    if exporting:
        _check_files(file, frames, gif, video, plies=sum(1 for _ in game.mainline()), force=force)
        _export(game, frames, gif, video, flipped=flip, delay=1.0 if delay is None else delay)
    if watch:
        from agentchess.cli.chess import window

        window.watch([game])
    elif not exporting:
        _Viewer(game, flipped=flip).run(delay)


def _check_files(
    file: Path, frames: Path | None, gif: Path | None, video: Path | None, *, plies: int, force: bool
) -> None:
    from agentchess.chess.pictures import export

    if video:
        export.check_video(video)
    outputs = [Output("--frames", path) for path in export.frame_files(frames, plies)] if frames else []
    check_outputs(*outputs, Output("--gif", gif), Output("--video", video), inputs=[file], force=force)


def _export(
    game: chess.pgn.Game,
    frames: Path | None,
    gif: Path | None,
    video: Path | None,
    *,
    flipped: bool,
    delay: float,
) -> None:
    from agentchess.chess.pictures import export
    from agentchess.chess.pictures.drawing import draw_scene

    if (gif or video) and not export.SHORTEST_DELAY <= delay <= export.LONGEST_DELAY:
        limits = f"from {export.SHORTEST_DELAY:g} to {export.LONGEST_DELAY:g} seconds"
        raise InputError(f"--delay must be {limits} for a GIF or a video")

    scenes = scenes_of(game)
    white, black = player(game, chess.WHITE), player(game, chess.BLACK)

    def pictures(label: str) -> Iterator["Image"]:
        for scene in track(scenes, label):
            yield draw_scene(scene, white=white, black=black, flipped=flipped)

    def report(path: Path) -> None:
        click.echo(f"Saved {len(scenes)} position{'s' * (len(scenes) != 1)} in {file_name(path)}", err=True)

    if frames:
        export.save_frames(pictures("Frames"), frames)
        report(frames)
    if gif:
        export.save_gif(pictures("GIF"), gif, delay)
        report(gif)
    if video:
        export.save_video(pictures("Video"), video, delay)
        report(video)


class _Viewer:
    """Shows a game in the terminal."""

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
        ply, last = 0, len(self.scenes) - 1
        with _keyboard() as read_keys, self.console.screen() as screen:
            while True:
                keys = Text(f"{ply}/{last}   {KEY_HELP}", "dim")
                screen.update(Group(self.title, keys, "", *self._parts(self.scenes[ply])))
                for key in read_keys():
                    if key in QUIT:
                        return
                    self.flipped ^= key == "f"
                    ply = min(max(ply + STEPS.get(key, 0), 0), last)

    def _parts(self, scene: Scene) -> list[Text]:
        parts = [board_text(scene.board, flipped=self.flipped), Text(scene.move, "bold")]
        return parts + [Text(words) for words in (scene.comment, scene.result) if words]


@contextlib.contextmanager
def _keyboard() -> Iterator[Callable[[], list[str]]]:
    """Yields a function that waits for keys and returns them."""
    if sys.platform == "win32":
        yield lambda: [click.getchar()]
        return
    import termios
    import tty

    def read_keys() -> list[str]:
        typed = os.read(sys.stdin.fileno(), 4096) or b"q"  # Nothing to read: the terminal has gone.
        return re.findall(r"(?s)\x1b[\[O][0-9;]*.|.", typed.decode("ascii", "ignore"))

    # click.getchar would drop the keys that arrive while the board is being drawn.
    settings = termios.tcgetattr(sys.stdin)
    tty.setcbreak(sys.stdin)
    try:
        yield read_keys
    finally:
        termios.tcsetattr(sys.stdin, termios.TCSADRAIN, settings)
