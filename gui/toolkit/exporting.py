"""Saving what the window shows in a file of its own."""

import io
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import pygame

from agentchess.core.support.files import write_atomically

from .dialogs.dialog import Dialog
from .dialogs.files import SaveDialog
from .loop import MainLoop
from .paths import is_file, is_folder
from .session import BaseSession, Prompt


class WriteDialog(SaveDialog):
    """For a file that is written whole."""

    def _refusal(self) -> str:
        return "" if self._suits(self.path.name) else f"The name must end in {' or '.join(self.suffixes)}"


def last_folder(session: BaseSession) -> Path:
    folder = Path(session.settings.folder)
    return folder.absolute() if is_folder(folder) else Path.home()


def export_dialog(
    session: BaseSession, what: str, stem: str, suffixes: tuple[str, ...], write: Callable[[Path], object]
) -> Dialog:
    def done(path: Path) -> None:
        session.tell(f"Exported as {path.name}.")

    dialog = write_dialog(session, f"Export: {what}", stem, suffixes, write, done)
    dialog.verb = "Export"
    return dialog


def write_dialog(
    session: BaseSession,
    title: str,
    stem: str,
    suffixes: tuple[str, ...],
    write: Callable[[Path], object],
    done: Callable[[Path], object],
) -> WriteDialog:
    """`write` runs in the background. A file that is there is replaced only if the user says so."""

    def written(path: Path) -> None:
        session.settings.folder = str(path.parent)
        done(path)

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
    return WriteDialog(title, path, suffixes, take, lambda _: "There is a file of this name.")


def picture_items(
    window: MainLoop[Any], parts: Mapping[str, pygame.FRect]
) -> list[tuple[str, str, Callable[[], object]]]:
    """For a menu: a picture of each of these parts of the screen."""

    def ask(name: str) -> None:
        write = partial(save_picture, window.picture(parts[name]))
        window.show(export_dialog(window.session, f"picture of the {name}", name, (".png",), write))

    return [(f"Picture of the {name}", ".png", partial(ask, name)) for name in parts]


def save_picture(picture: pygame.Surface, path: Path) -> None:
    pygame.image.save(picture, png := io.BytesIO(), "png")
    write_atomically(path, png.getvalue())
