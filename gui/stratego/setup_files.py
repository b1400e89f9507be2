"""Setups coming from files, and going to them."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from agentchess.core.support.text import read_lines
from agentchess.stratego.setup_files import read_setups, write_setup
from agentchess.stratego.setups import Setup

from ..toolkit.dialogs.dialog import Dialog
from ..toolkit.dialogs.files import OpenDialog
from ..toolkit.dialogs.games import GamesDialog
from ..toolkit.exporting import last_folder, write_dialog
from .session import Session

SUFFIXES = ".txt", ".csv", ".log"


def holds_games(path: Path) -> bool:
    """Whether it is JSON or a manager's log, whatever its name."""
    first = next(filter(None, map(str.strip, read_lines(path))), "")
    return first.startswith("{") or first.split()[-2:] == ["RED", "SETUP"]


class SetupFiles:
    def __init__(self, session: Session, show: Callable[[Dialog], object]) -> None:
        self.session, self._show = session, show

    def browse(self) -> None:
        self._show(OpenDialog("Load a setup", last_folder(self.session), SUFFIXES, self.load))

    def load(self, path: Path) -> None:
        session = self.session

        def take(setup: Setup) -> None:
            session.draft.take(setup)
            if not session.arranging:
                session.tell("Your next game starts from this setup.")

        def offer(setups: list[Setup]) -> None:
            if len(setups) == 1:
                take(setups[0])
            else:
                rows = [(f"Setup {number}", str(setup), "") for number, setup in enumerate(setups, 1)]
                self._show(GamesDialog(f"Setups in {path.name}", rows, lambda index: take(setups[index])))

        session.settings.folder = str(path.absolute().parent)
        session.background.run(partial(read_setups, path), offer, session.complain)

    def save(self) -> None:
        session, draft = self.session, self.session.draft
        if draft.objection:
            session.complain(draft.objection)
            return

        def done(path: Path) -> None:
            session.tell(f"Saved as {path.name}.")

        write = partial(write_setup, setup=draft.setup)
        self._show(write_dialog(session, "Save the setup", "setup", SUFFIXES[:1], write, done))
