"""Games coming in and going out: opening, saving and resuming."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from agentchess.core.referee.stored import write_game
from agentchess.core.support.errors import AgentChessError

from ..toolkit.dialogs.dialog import Dialog
from ..toolkit.dialogs.files import OpenDialog
from ..toolkit.dialogs.games import GamesDialog
from ..toolkit.exporting import last_folder, write_dialog
from ..toolkit.paths import is_folder
from ..toolkit.session import Prompt
from .state.course import Course
from .state.session import GameSession
from .state.setup import new_seed, without_folder
from .state.sources import Listing, games_in
from .state.store import SUFFIX


class Files:
    def __init__(self, session: GameSession, show: Callable[[Dialog], object]) -> None:
        self.session, self._show = session, show

    def browse(self, suffixes: tuple[str, ...], take: Callable[[Path], None]) -> None:
        dialog = OpenDialog("Open", last_folder(self.session), suffixes, take)
        if is_folder(self.session.store.games):
            dialog.places["My games"] = self.session.store.games
        self._show(dialog)

    def open(self, path: Path) -> None:
        session = self.session
        session.settings.folder = str(path.absolute().parent)
        session.background.run(partial(games_in, path, type(session)), self.offer, session.complain)

    def offer(self, listings: list[Listing]) -> None:
        """Shows the only game, or lets the user choose."""
        if len(listings) == 1:
            self._look_at(listings[0])
        else:
            self._choose(f"Games in {listings[0].path.name}", listings, self._look_at)

    def resume(self) -> None:
        session, own = self.session, self.session.course.name

        def listed() -> list[Listing]:
            found = []
            for path in session.store.unfinished_games():
                try:
                    found += games_in(path, type(session)) if path.stem != own else []
                except AgentChessError as error:
                    session.complain_later(str(error))
            return found

        def offer(listings: list[Listing]) -> None:
            if listings:
                self._choose("Unfinished games", listings, self._resume)
            else:
                session.tell("There is no other unfinished game.")

        session.background.run(listed, offer, session.complain)

    def save(self) -> None:
        session, course = self.session, self.session.course
        snapshot = course.history.snapshot([without_folder(player) for player in course.setup.players])

        def write(path: Path) -> None:
            write_game(path, course.setup.game, snapshot.record(reports=True))

        def done(path: Path) -> None:
            session.tell(
                f"Saved as {path.name}{'' if snapshot.reports_fit else ', without its long reports'}."
            )

        stem = f"{session.rules.name}-{course.name[:15]}"
        self._show(write_dialog(session, "Save the game", stem, (SUFFIX,), write, done))

    def play_on(self) -> None:
        course = self.session.course
        if not course.state.outcome:
            self._if_trusted(partial(self.session.play_on, paused=not course.people))

    def restart(self) -> None:
        """The same players and start, with new chance."""
        session = self.session

        def start() -> None:
            steered = session.course.steered
            try:
                session.start(replace(session.course.setup, seed=new_seed()))
            except AgentChessError as error:  # A file has gone while the question stood.
                session.complain(str(error))
            session.course.steer(steered)

        self._if_trusted(start)

    def _if_trusted(self, go: Callable[[], object]) -> None:
        """A stored game could name any file or program."""
        session, setup = self.session, self.session.course.setup
        try:
            setup.check()
        except AgentChessError as error:
            session.complain(f"The game cannot go on: {error}")
            return
        if strangers := [player for player in setup.foreign if player not in session.asked_for]:
            text = f"Go on only if you trust them: {', '.join(strangers)}"
            answers = ("Cancel", lambda: None), ("Run them", go)
            session.prompt = Prompt("Run this game’s players?", text, answers, lambda: None)
        else:
            go()

    def _choose(self, heading: str, listings: list[Listing], take: Callable[[Listing], object]) -> None:
        self._show(GamesDialog(heading, [each.row for each in listings], lambda index: take(listings[index])))

    def _look_at(self, listing: Listing) -> None:
        self.session.background.run(listing.read, self.session.show, self.session.complain)

    def _resume(self, listing: Listing) -> None:
        session = self.session

        def go_on(course: Course) -> None:
            session.show(course)
            session.store.adopt(listing.path, course.name)
            course.position, course.kept = len(course.history), True
            session.asked_for |= set(course.setup.players)
            self.play_on()

        session.background.run(listing.read, go_on, session.complain)
