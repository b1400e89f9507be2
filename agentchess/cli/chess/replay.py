"""`agentchess replay`: step through a saved game, or export it as pictures."""

from functools import partial
from pathlib import Path

import chess.pgn
import click

from agentchess.chess.formats.pgn import read_game
from agentchess.cli.chess.options import game_option
from agentchess.cli.chess.viewer import Viewer
from agentchess.cli.options import FILE, Seconds, force_option
from agentchess.core.support.errors import InputError
from agentchess.core.support.outputs import Output, check_outputs
from agentchess.core.support.progress import track
from agentchess.core.support.text import file_name


@click.command("replay")
@click.argument("file", type=FILE)
@game_option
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
        Viewer(game, flipped=flip).run(delay)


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
    from agentchess.chess.pictures.replay import pictures_of

    if (gif or video) and not export.SHORTEST_DELAY <= delay <= export.LONGEST_DELAY:
        limits = f"from {export.SHORTEST_DELAY:g} to {export.LONGEST_DELAY:g} seconds"
        raise InputError(f"--delay must be {limits} for a GIF or a video")

    positions = 1 + sum(1 for _ in game.mainline())
    for label, path, save in (
        ("Frames", frames, export.save_frames),
        ("GIF", gif, partial(export.save_gif, delay=delay)),
        ("Video", video, partial(export.save_video, delay=delay)),
    ):
        if path:
            save(pictures_of(game, flipped=flipped, track=partial(track, label=label)), path)
            click.echo(f"Saved {positions} position{'s' * (positions != 1)} in {file_name(path)}", err=True)
