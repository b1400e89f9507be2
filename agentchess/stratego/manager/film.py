"""The game as numbered pictures, or as a video."""

import re
from pathlib import Path

from PIL import Image

from agentchess.core.pictures.export import check_video, save_video
from agentchess.core.support.errors import InputError
from agentchess.core.support.files import reporting_failure
from agentchess.core.support.text import file_name
from agentchess.stratego.manager.screens import Scene
from agentchess.stratego.pictures import draw_board
from agentchess.stratego.pieces import SIDES

VIDEO_DELAY = 0.1


def picture_of(scene: Scene, selected: int | None = None) -> Image.Image:
    turn = "" if scene.side is None else f"Turn {scene.turn}, {SIDES[scene.side].title()} to move.  "
    return draw_board(scene.board, turn + scene.caption, () if selected is None else [selected])


class Frames:
    def __init__(self, folder: Path, *, force: bool) -> None:
        """An earlier game's pictures go as a whole, or a longer one would show as this one's end."""
        if folder.exists() and not folder.is_dir():
            raise InputError(f"cannot put pictures in {file_name(folder)}: it is not a folder")
        self._older = [path for path in folder.glob("*.bmp") if re.fullmatch("[0-9]+", path.stem)]
        if self._older and not force:
            advice = "give -I another folder, or add --force to replace them"
            raise InputError(f"{file_name(folder)} holds pictures already: {advice}")
        self._folder, self._count = folder, 0

    def __call__(self, scene: Scene) -> None:
        with reporting_failure(self._folder):
            self._folder.mkdir(parents=True, exist_ok=True)
            while self._older:
                self._older.pop().unlink(missing_ok=True)
            picture_of(scene).save(self._folder / f"{self._count}.bmp")
        self._count += 1


class Video:
    def __init__(self, path: Path) -> None:
        check_video(path)
        self._path = path
        self._scenes: list[Scene] = []

    def __call__(self, scene: Scene) -> None:
        self._scenes.append(scene)
        if scene.side is None:
            save_video(map(picture_of, self._scenes), self._path, VIDEO_DELAY)
