"""What the user can ask for, by button or by key."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import chess

from agentchess.chess.minds.catalogue import MINDS
from agentchess.review.mistakes import Mistake

from ..toolkit.dialogs.dialog import Dialog
from ..toolkit.dialogs.menu import Menu
from ..toolkit.dialogs.reading import ReadingDialog
from ..toolkit.presenting import switches
from ..toolkit.session import Prompt
from .dialogs.keys import keys_dialog
from .dialogs.new_game import NewGameDialog
from .dialogs.welcome import WelcomeDialog
from .import_export import ImportExport
from .offers import PLAY_ON
from .state.game import RESIGNATION, LoadedGame
from .state.helping import Kind
from .state.naming import HUMAN
from .state.session import Session
from .state.setup import Setup
from .state.solving import Solving
from .state.tabs import Tab
from .study import Study


class Commands:
    """Each may be called at any time, and does nothing where it makes no sense."""

    def __init__(self, session: Session, show: Callable[[Dialog], None], export: Callable[[], None]) -> None:
        self.session = session
        self.import_export = ImportExport(session, show)
        self.study = Study(session, show, self.import_export)
        self.show, self.export = show, export

    # The game

    def leaving(self, action: Callable[[], object]) -> Callable[[], object]:
        """The action, for which a rated game that is under way has to be resigned first."""

        def resign() -> None:
            self.session.playing.lose(self.session.game.humans[0], RESIGNATION)
            self.session.playing.suspend()
            action()

        def ask() -> None:
            if not self.session.at_stake:
                action()
                return
            text = "To leave it now is to resign. If you only close the window, it goes on at the next start."
            answers = PLAY_ON, ("Resign and leave", resign)
            self.session.prompt = Prompt("You are playing a rated game", text, answers, lambda: None)

        return ask

    def new_game(self, *, here: bool = False) -> None:
        session = self.session
        self.show(NewGameDialog(session, session.position, from_position=here))

    def welcome(self) -> None:
        def play() -> None:
            self.session.settings.setup = Setup(black=f"lookahead:rating={self.session.profile.suggestion}")
            self.session.show_tabs(False)
            self.new_game()

        self.show(WelcomeDialog(play, self.session.start_tour))

    def rematch(self) -> None:
        session, game = self.session, self.session.game
        if game.setup and game.ending:
            session.load(LoadedGame.new(game.setup.swapped(), session.settings.name))

    def next_opponent(self) -> None:
        """Another rated game, against the opponent that suits the new rating."""
        session, setup = self.session, self.session.game.setup
        if setup and setup.rated and session.game.ending:
            opponent = f"lookahead:rating={session.profile.suggestion}"
            again = replace(setup, white=HUMAN, black=opponent)
            session.start(again.swapped() if setup.humans == [chess.WHITE] else again)

    def hint(self) -> None:
        session = self.session
        if session.activity:
            session.activity.hint()
        elif self.may_help():
            session.helping.hint()

    def toggle_coach(self) -> None:
        session = self.session
        if self.may_help():
            session.settings.coach ^= True
            session.save_settings()
            if session.settings.coach:
                session.tell("The coach will stop you after a blunder, and offer it back.")
            elif session.helping.of(Kind.COACH):
                session.helping.dismiss()

    def review(self) -> None:
        session = self.session
        if session.unaided:
            return
        session.open_tab(Tab.REVIEW)
        former = session.reviewing
        if session.can_review and not (former and former.suffices(session.game.last)):
            session.start_review()

    def puzzles(self, theme: str | None = None) -> None:
        if theme or not isinstance(self.session.activity, Solving):
            self.session.begin(Solving(self.session, theme))

    def retry(self, mistakes: Sequence[Mistake]) -> None:
        self.session.begin(Solving(self.session, mistakes=mistakes))

    def clipboard(self) -> None:
        import_export = self.import_export
        items = [
            ("Copy the position as FEN", "Ctrl+C", import_export.copy_fen),
            ("Copy the game as PGN", "Ctrl+Shift+C", import_export.copy_pgn),
            ("Paste a FEN or a PGN", "Ctrl+V", self.leaving(import_export.paste)),
        ]
        self.show(Menu(items))

    # Looking around

    def step(self, plies: int) -> None:
        self.session.go(self.session.line.ply + plies)

    def go_to_end(self) -> None:
        self.session.show(self.session.game.last)

    def choose_second_mind(self) -> None:
        ask = partial(self.session.analyzers.ask_instead, game=self.session.game)
        self.show(Menu([(name, "", partial(ask, name)) for name in MINDS.names()]))

    def read(self, heading: str, *paragraphs: str) -> None:
        self.show(ReadingDialog(heading, paragraphs))

    def keys(self) -> None:
        self.show(keys_dialog())

    def present(self) -> None:
        self.show(
            Menu([*switches(self.session).values(), ("Tour of the minds", "F2", self.session.start_tour)])
        )

    def flip(self) -> None:
        self.session.flipped ^= True

    def toggle_agents(self) -> None:
        if self.may_help():
            self.session.show_tabs(not self.session.tabs_on)
            self.session.save_settings()

    def toggle_sound(self) -> None:
        self.session.settings.sound ^= True
        self.session.save_settings()

    def may_help(self) -> bool:
        if self.session.sealed:
            self.session.tell("A rated game has no help until it has ended.")
        return not self.session.unaided
