"""Saves a row of pictures as numbered frames, an animated GIF or a video."""

import contextlib
import re
import shutil
import subprocess
import tempfile
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path

from PIL import Image

from agentchess.errors import AgentChessError, InputError, InputWarning
from agentchess.formats.files import check_writable, replacing, reporting_failure
from agentchess.formats.text import file_name, printable
from agentchess.pictures import drawing

# The last position stays this many times as long as the others.
FINAL_HOLD = 3
# Browsers slow down a GIF that is quicker than this, and the format has no room for much slower.
SHORTEST_DELAY, LONGEST_DELAY = 0.02, 60.0
VIDEO_FORMATS = {".mp4": "mp4", ".mov": "mov", ".mkv": "matroska", ".webm": "webm", "": "mp4"}


def check_frames(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise InputError(f"cannot put frames in {file_name(folder)}: it is not a folder")
    missing = [path for path in (folder, *folder.parents) if not path.exists()]
    check_writable(missing[-1] if missing else folder / _frame_name(0))


def check_video(path: Path) -> None:
    if path.suffix.lower() not in VIDEO_FORMATS:
        kinds = ", ".join(filter(None, VIDEO_FORMATS))
        raise InputError(f"cannot write {file_name(path)}: a video's name must end in one of {kinds}")
    check_writable(path)
    if not shutil.which("ffmpeg"):
        raise AgentChessError("a video needs ffmpeg, which is not on the PATH: install it, or use --gif")


def save_frames(pictures: Iterable[Image.Image], folder: Path) -> None:
    with reporting_failure(folder):
        folder.mkdir(parents=True, exist_ok=True)
        older = {path.name for path in folder.iterdir() if re.fullmatch(r"ply-\d+\.png", path.name)}
    for ply, picture in enumerate(pictures):
        with replacing(folder / _frame_name(ply)) as draft:
            picture.save(draft, "PNG", compress_level=3)
        older.discard(_frame_name(ply))
    if older:
        message = f"{file_name(folder)} still holds frames of a longer game, from {min(older)} on"
        warnings.warn(message, InputWarning, stacklevel=2)


def save_gif(pictures: Iterable[Image.Image], path: Path, delay: float) -> None:
    # With one palette for all frames nothing flickers, and each frame stores only what has changed.
    palette = _palette()
    frames = [picture.quantize(palette=palette, dither=Image.Dither.NONE) for picture in pictures]
    durations = [1000 * delay] * (len(frames) - 1) + [1000 * delay * FINAL_HOLD]
    with replacing(path) as draft:
        frames[0].save(draft, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0)


def save_video(pictures: Iterable[Image.Image], path: Path, delay: float) -> None:
    with replacing(path) as draft, tempfile.TemporaryFile() as log:
        command = [
            *("ffmpeg", "-y", "-loglevel", "error"),
            *("-f", "rawvideo", "-pixel_format", "rgb24", "-video_size", f"{drawing.WIDTH}x{drawing.HEIGHT}"),
            *("-framerate", f"{1 / delay:.6f}", "-i", "pipe:"),
            # Players stumble over very low frame rates, and over other pixel formats.
            *("-vf", f"format=yuv420p,fps={max(10, 1 / delay):.6f}"),
            *("-f", VIDEO_FORMATS[path.suffix.lower()], f"file:{draft}"),
        ]
        ffmpeg = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=log, stderr=log)
        try:
            assert ffmpeg.stdin
            with contextlib.suppress(BrokenPipeError), ffmpeg.stdin:  # Its log says why it left.
                for picture in _holding_the_last(pictures):
                    ffmpeg.stdin.write(picture.tobytes())
            status = ffmpeg.wait()
        finally:
            ffmpeg.kill()
            ffmpeg.wait()
        if status or not draft.stat().st_size:
            log.seek(0)
            cause = log.readline(300).decode(errors="replace").strip() or f"exit status {status}"
            raise AgentChessError(f"ffmpeg could not write {file_name(path)}: {printable(cause)}")


def _frame_name(ply: int) -> str:
    return f"ply-{ply:04}.png"


def _holding_the_last(pictures: Iterable[Image.Image]) -> Iterator[Image.Image]:
    last = []
    for picture in pictures:
        last = [picture]
        yield picture
    yield from last * (FINAL_HOLD - 1)


def _palette() -> Image.Image:
    """The colours of every kind of square under both armies, and the shades of the lettering."""
    grounds = drawing.LIGHT, drawing.DARK, drawing.LIGHT_MOVED, drawing.DARK_MOVED
    tiles = [drawing.tile(ground, symbol) for ground in grounds for symbol in "Qq"]
    tiles += [drawing.tile(ground, symbol, True) for ground in grounds[:2] for symbol in "Kk"]
    lettering = drawing.tile(drawing.BACKGROUND, None).copy()
    lettering.paste(drawing.TEXT, mask=Image.linear_gradient("L").resize(lettering.size))
    sample = Image.new("RGB", (drawing.SQUARE * (len(tiles) + 2), drawing.SQUARE), drawing.BACKGROUND)
    for index, image in enumerate([*tiles, lettering]):
        sample.paste(image, (index * drawing.SQUARE, 0))
    return sample.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=1)
