"""What the user can ask for, by button or by key."""

import enum
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import chess

from agentchess.chess.minds.catalogue import MINDS
from agentchess.core.support.errors import InputError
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
from .state.board_input import typed_move
from .state.game import RESIGNATION, LoadedGame
from .state.helping import Kind
from .state.naming import HUMAN
from .state.premoves import typed_premove
from .state.session import Focus, Session, Tab
from .state.setup import Setup
from .state.solving import Solving
from .study import Study


class Runs(enum.Enum):
    ACTIVITY, MESSAGES, GAME = enum.auto(), enum.auto(), enum.auto()


class Space(NamedTuple):
    """What the space bar does now."""

    runs: Runs
    meaning: str
    press: Callable[[], object]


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
        self.show(NewGameDialog(session, session.line.board, from_position=here))

    def welcome(self) -> None:
        def play() -> None:
            settings = self.session.settings
            settings.setup = Setup(black=f"lookahead:rating={self.session.profile.suggestion}")
            settings.show_agents = False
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

    def play_typed(self) -> None:
        session = self.session
        text, session.typed, board = session.typed, "", session.line.board
        try:
            if not text:
                self._step_by(1)
            elif session.movable == board.turn:
                session.move(typed_move(board, text))
            elif session.at_present and session.movable is not None:
                session.board_input.premove = typed_premove(board, text)
            elif session.game.live and not session.at_present:
                session.complain("Press End to return to the game.")
            else:
                session.complain("It is not your turn.")
        except InputError as error:
            session.complain(str(error))

    def backspace(self) -> None:
        if not self.session.typed:
            self._step_by(-1)
        self.session.typed = self.session.typed[:-1]

    def hint(self) -> None:
        session = self.session
        if session.activity:
            session.activity.hint()
        elif self._may_help():
            session.helping.hint()

    def why_not(self) -> None:
        """About the move that is typed, or else the next that is made."""
        if self._may_help():
            self.session.helping.why_not()
            if self.session.typed and self.session.helping.of(Kind.WHY_NOT):
                self.play_typed()

    def toggle_coach(self) -> None:
        session = self.session
        if self._may_help():
            session.settings.coach ^= True
            session.save_settings()
            if session.settings.coach:
                session.tell("The coach will stop you after a blunder, and offer it back.")
            elif session.helping.of(Kind.COACH):
                session.helping.dismiss()

    def space(self) -> Space:
        """Until another view or game is chosen, Space starts and stops the same thing."""
        session, game = self.session, self.session.game
        if session.activity:
            return Space(Runs.ACTIVITY, *(session.activity.space() or ("", lambda: None)))
        if session.helping.of(Kind.COACH):
            return Space(Runs.ACTIVITY, "plays on", session.helping.dismiss)
        if session.at_stake and not session.engines.paused:
            return Space(Runs.ACTIVITY, "", partial(session.tell, "A rated game cannot be paused."))
        if session.shows(Tab.MESSAGES) and (playback := session.playback):
            return Space(
                Runs.MESSAGES, f"{'pauses' if playback.playing else 'plays'} the messages", playback.toggle
            )
        if game.live:
            meaning = "goes on with the game" if session.engines.paused else "pauses the game"
        else:
            meaning = "replays the game" if session.autoplay is None else "pauses the replay"
        return Space(Runs.GAME, meaning, self.pause_game)

    def pause_game(self) -> None:
        session = self.session
        if not session.game.live:
            session.play_through()
        elif session.engines.paused:
            session.engines.resume()
        else:
            session.engines.pause()

    def single_step(self) -> None:
        if self.session.game.live and not self.session.game.humans:
            self.go_to_end()
            self.session.engines.step()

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

    def step_in_tab(self, step: int) -> None:
        """Goes to the next candidate, or the next step of the messages."""
        session, report = self.session, self.session.report
        if session.playback:
            session.playback.go(session.playback.index + step)
        elif not session.shows(Tab.AGENTS):
            self.study.to_alternative(step)
        elif report and report.decision.ranking:
            moves, pinned = list(report.sans), session.focus.pinned
            index = moves.index(pinned) + step if pinned in moves else 0
            session.focus = Focus(pinned=moves[min(index, len(moves) - 1)] if index >= 0 else None)

    def next_tab(self, step: int) -> None:
        tabs = list(Tab)
        if not self.session.unaided:
            self.session.open_tab(tabs[(tabs.index(self.session.tab) + step) % len(tabs)])

    def cancel(self) -> None:
        session = self.session
        if session.playback and session.playback.narrowed:
            session.playback.choose(agent="", type="", search="")
        elif not session.board_input.cancel() and not session.typed:
            session.helping.dismiss()
            idle = session.focus == Focus() and not session.board_input.marks
            session.return_to_game()
            session.board_input.marks.clear()
            if session.activity and idle:
                session.activity.escape()
        session.typed, session.notice, session.ended = "", None, 0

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
        if self._may_help():
            self.session.settings.show_agents ^= True
            self.session.focus = Focus()
            self.session.save_settings()

    def toggle_sound(self) -> None:
        self.session.settings.sound ^= True
        self.session.save_settings()

    def _may_help(self) -> bool:
        if self.session.unaided and not self.session.activity:
            self.session.tell("A rated game has no help until it has ended.")
        return not self.session.unaided

    def _step_by(self, finer: int) -> None:
        if playback := self.session.playback:
            playback.step_by(playback.choices.level + finer)
