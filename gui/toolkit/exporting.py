"""Saving what the window shows in a file of its own."""

import io
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame

from agentchess.core.support.files import write_atomically

from .dialogs.dialog import Dialog
from .dialogs.files import SaveDialog
from .paths import is_file, is_folder
from .session import BaseSession, Prompt


class ExportDialog(SaveDialog):
    verb = "Export"

    def _refusal(self) -> str:
        return "" if self._suits(self.path.name) else f"The name must end in {' or '.join(self.suffixes)}"


def last_folder(session: BaseSession) -> Path:
    folder = Path(session.settings.folder)
    return folder.absolute() if is_folder(folder) else Path.home()


def export_dialog(
    session: BaseSession, what: str, stem: str, suffixes: tuple[str, ...], write: Callable[[Path], object]
) -> Dialog:
    """`write` runs in the background. A file that is there is replaced only if the user says so."""

    def written(path: Path) -> None:
        session.settings.folder = str(path.parent)
        session.tell(f"Exported as {path.name}.")

    def start(path: Path) -> None:
        session.background.run(
            partial(write, path), lambda _: written(path), session.complain, must_finish=True
        )

    def take(path: Path) -> None:
        if is_file(path):
            answers = ("Keep it", lambda: None), ("Replace it", partial(start, path))
            text = f"{path} is there already. If you replace it, what it holds is lost."
            session.prompt = Prompt("Replace this file?", text, answers, lambda: None)
        else:
            start(path)

    path = last_folder(session) / f"{stem}{suffixes[0]}"
    return ExportDialog(f"Export: {what}", path, suffixes, take, lambda _: "There is a file of this name.")


def save_picture(picture: pygame.Surface, path: Path) -> None:
    pygame.image.save(picture, png := io.BytesIO(), "png")
    write_atomically(path, png.getvalue())
