"""What the `replay` commands of all games share: a game as frames, a GIF or a video."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import click

from agentchess.cli.options import FILE, together
from agentchess.core.support.errors import InputError
from agentchess.core.support.outputs import Output, check_outputs
from agentchess.core.support.progress import track
from agentchess.core.support.text import file_name

picture_options = together(
    click.option("--frames", type=FILE, metavar="DIR", help="Save a PNG picture of each position."),
    click.option("--gif", type=FILE, metavar="FILE", help="Save an animated GIF."),
    click.option("--video", type=FILE, metavar="FILE.mp4", help="Save a video (needs ffmpeg)."),
)


@dataclass(frozen=True)
class Exports:
    frames: Path | None = None
    gif: Path | None = None
    video: Path | None = None
    force: bool = False

    def __bool__(self) -> bool:
        return bool(self.frames or self.gif or self.video)

    def save(
        self,
        source: Path,
        positions: int,
        draw: Callable[..., Iterable[Any]],
        delay: float,
        palette: Any = None,
    ) -> None:
        """`draw` gives the pictures, and takes a `track` that shows the progress."""
        from agentchess.core.pictures import export

        if self.video:
            export.check_video(self.video)
        frames = export.frame_files(self.frames, positions - 1) if self.frames else []
        outputs = (
            *(Output("--frames", path) for path in frames),
            Output("--gif", self.gif),
            Output("--video", self.video),
        )
        check_outputs(*outputs, inputs=[source], force=self.force)
        if (self.gif or self.video) and not export.SHORTEST_DELAY <= delay <= export.LONGEST_DELAY:
            limits = f"from {export.SHORTEST_DELAY:g} to {export.LONGEST_DELAY:g} seconds"
            raise InputError(f"--delay must be {limits} for a GIF or a video")

        for label, path, save in (
            ("Frames", self.frames, export.save_frames),
            ("GIF", self.gif, partial(export.save_gif, delay=delay, palette=palette)),
            ("Video", self.video, partial(export.save_video, delay=delay)),
        ):
            if path:
                save(draw(track=partial(track, label=label)), path)
                click.echo(
                    f"Saved {positions} position{'s' * (positions != 1)} in {file_name(path)}", err=True
                )
