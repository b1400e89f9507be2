"""Saves a row of pictures as numbered frames, an animated GIF or a video."""

import contextlib
import itertools
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from PIL import GifImagePlugin, Image, ImageChops

from agentchess.core.support.errors import AgentChessError, InputError
from agentchess.core.support.files import replacing, reporting_failure
from agentchess.core.support.text import file_name, printable

# The last position stays this many times as long as the others.
FINAL_HOLD = 3
# Browsers slow down a GIF that is quicker than this, and the format has no room for much slower.
SHORTEST_DELAY, LONGEST_DELAY = 0.02, 60.0
VIDEO_FORMATS = {".mp4": "mp4", ".mov": "mov", ".mkv": "matroska", ".webm": "webm", "": "mp4"}


def frame_files(folder: Path, plies: int) -> list[Path]:
    """All that `save_frames` would write or remove. Of folders that it would make, only the outermost."""
    if missing := [path for path in (folder, *folder.parents) if not path.exists()]:
        return missing[-1:]
    if not folder.is_dir():
        raise InputError(f"cannot put frames in {file_name(folder)}: it is not a folder")
    return sorted(_frames_in(folder) | {_frame(folder, ply) for ply in range(plies + 1)})


def check_video(path: Path) -> None:
    if path.suffix.lower() not in VIDEO_FORMATS:
        kinds = ", ".join(filter(None, VIDEO_FORMATS))
        raise InputError(f"cannot write {file_name(path)}: a video's name must end in one of {kinds}")
    if not shutil.which("ffmpeg"):
        raise AgentChessError("a video needs ffmpeg, which is not on the PATH: install it, or use --gif")


def save_frames(pictures: Iterable[Image.Image], folder: Path) -> None:
    """An earlier game's frames are replaced as a whole, or a longer one would show as this one's end."""
    with reporting_failure(folder):
        folder.mkdir(parents=True, exist_ok=True)
        older = _frames_in(folder)
        for ply, picture in enumerate(pictures):
            with replacing(_frame(folder, ply)) as draft:
                picture.save(draft, "PNG", compress_level=3)
            older.discard(_frame(folder, ply))
        for path in older:
            path.unlink()


def save_gif(
    pictures: Iterable[Image.Image], path: Path, delay: float, palette: Image.Image | None = None
) -> None:
    """Frame by frame, since `Image.save` holds them all in memory."""
    # Each frame stores only what has changed. With one palette for all of them, nothing flickers.
    shown = None
    with replacing(path) as draft, draft.open("wb") as file:
        for picture, times in _with_holds(pictures):
            changed = (shown and ImageChops.difference(shown, picture).getbbox()) or (0, 0, *picture.size)
            frame = picture.crop(changed).quantize(palette=palette, dither=Image.Dither.NONE)
            if shown is None:
                file.writelines(GifImagePlugin.getheader(frame, info={"loop": 0})[0])
            settings = {"duration": round(1000 * delay * times), "include_color_table": palette is None}
            file.writelines(GifImagePlugin.getdata(frame, changed[:2], **settings))
            shown = picture
        file.write(b";")  # The trailer.


def save_video(pictures: Iterable[Image.Image], path: Path, delay: float) -> None:
    first = next(rest := iter(pictures))
    with replacing(path) as draft, tempfile.TemporaryFile() as log:
        command = [
            *("ffmpeg", "-y", "-loglevel", "error"),
            *("-f", "rawvideo", "-pixel_format", "rgb24", "-video_size", f"{first.width}x{first.height}"),
            *("-framerate", f"{1 / delay:.6f}", "-i", "pipe:"),
            # Players stumble over very low frame rates, and over odd sizes and other pixel formats.
            *("-vf", f"pad=ceil(iw/2)*2:ceil(ih/2)*2,format=yuv420p,fps={max(10, 1 / delay):.6f}"),
            *("-f", VIDEO_FORMATS[path.suffix.lower()], f"file:{draft}"),
        ]
        ffmpeg = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=log, stderr=log)
        try:
            assert ffmpeg.stdin
            with contextlib.suppress(BrokenPipeError), ffmpeg.stdin:  # Its log says why it left.
                for picture, times in _with_holds(itertools.chain([first], rest)):
                    ffmpeg.stdin.write(picture.tobytes() * times)
            status = ffmpeg.wait()
        finally:
            ffmpeg.kill()
            ffmpeg.wait()
        if status or not draft.stat().st_size:
            log.seek(0)
            cause = log.readline(300).decode(errors="replace").strip() or f"exit status {status}"
            raise AgentChessError(f"ffmpeg could not write {file_name(path)}: {printable(cause)}")


def _frame(folder: Path, ply: int) -> Path:
    return folder / f"ply-{ply:04}.png"


def _frames_in(folder: Path) -> set[Path]:
    return {path for path in folder.iterdir() if re.fullmatch(r"ply-\d{4,}\.png", path.name)}


def _with_holds(pictures: Iterable[Image.Image]) -> Iterator[tuple[Image.Image, int]]:
    """Each picture, and for how many delays it is shown."""
    for picture, following in itertools.pairwise(itertools.chain(pictures, [None])):
        assert picture is not None
        yield picture.convert("RGB"), FINAL_HOLD if following is None else 1
