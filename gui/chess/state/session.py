"""All that one window holds: a game, the place in it, and what is being looked at."""

import math
import random
from dataclasses import replace
from functools import partial
from pathlib import Path

import chess
import chess.pgn
from chess.pgn import GameNode

from agentchess.core.support.errors import InputError

from ...toolkit.paths import working_folder
from ...toolkit.session import BaseSession
from . import help_taken
from .activity import Activity, Waiting
from .analyzers import Analyzers
from .board_input import BoardInput
from .engines import Engines
from .explaining import Explaining
from .following import Following
from .game import RATED, LoadedGame, stamp
from .helping import Helping
from .keeping import Keeping
from .line import Line
from .mind_player import EngineOptions
from .moving import Moving
from .playback import DecisionPlayback
from .playing import Playing
from .profile import Profile
from .report import MoveReport
from .reviewing import Reviewing
from .setup import Setup
from .store import Settings, Store
from .tabs import Focus, Tab
from .touring import Touring


class Session(BaseSession):
    settings: Settings

    def __init__(self, folder: Path, options: EngineOptions) -> None:
        super().__init__()
        self.store = Store(folder, self.complain_later)
        self.settings = self.store.settings()
        self.options = options
        self.analyzers = Analyzers(options.seed, self.background)
        self.explaining = Explaining(self.background, self.complain)
        self.helping, self.moving, self.keeping = Helping(self), Moving(self), Keeping(self)
        self.profile = Profile(folder, self.background, self.complain)
        self.tab = Tab.AGENTS
        self.tabs_on = self.settings.show_agents
        """A tab that is opened against the setting, as for a review, stays only until the next game."""
        self.flipped = False
        self.typed = ""
        self.reviewing: Reviewing | None = None
        self.playback: DecisionPlayback | None = None
        self.activity: Activity | None = None
        self._waiting: Waiting | None = None
        self.ended = -math.inf
        """When the game ended before the user's eyes."""
        self._rng = random.Random(options.seed)
        self._take_up(Playing(self, LoadedGame(chess.pgn.Game())))

    def start(self, setup: Setup) -> None:
        """Begins a new game."""
        setup = replace(setup, folder=setup.folder or working_folder())
        self.settings.setup = replace(setup, fen="", opening="")
        self.save_settings()
        self.load(LoadedGame.new(setup.drawn(self._rng), self.settings.name))
        if repairs := setup.start()[1]:
            self.complain("; ".join(repairs))

    def load(self, game: LoadedGame, *, at_start: bool = False) -> None:
        self.end_activity()
        if self.game.analysis:
            self.tell("Your analysis is kept. Resume opens it again.")
        self._leave()
        self.store.release(but=(stamp(game.began), game.analysis))
        self._take_up(Playing(self, game))
        self.reviewing = None if game.live else Reviewing.kept_in(game.record, self.background)
        if game.setup or self.player_side is not None:
            self.flipped = self.player_side == chess.BLACK
        if game.setup:
            self.tabs_on = self.settings.show_agents
            self.tab = self.tab if self.tab == Tab.MESSAGES else Tab.AGENTS
        if game.rated:
            self.profile.refresh()
        self.line.go(0 if at_start else self.line.end)
        if game.is_bare_position and not self.shows(Tab.ANALYSIS):
            self.helping.hint()

    def begin(self, activity: Activity) -> None:
        """Gives the window to an activity, in the place of any other."""
        if self.at_stake:
            activity.close()
            self.tell("Finish your rated game first.")
            return
        board = self.position
        self.end_activity()
        self.playing.suspend()
        self._waiting = Waiting.of(self)
        self.activity, self.reviewing, self.notice = activity, None, None
        self.visit(LoadedGame(chess.pgn.Game.from_board(board.copy(stack=False))))
        activity.start()

    def visit(self, game: LoadedGame) -> None:
        """Shows an activity's game, at its start."""
        assert self.activity and not game.setup
        self._take_up(Playing(self, game))

    def end_activity(self) -> None:
        activity, waiting = self.activity, self._waiting
        if not activity or not waiting:
            return
        self.activity = self._waiting = None
        activity.close()
        self.drop_review()
        playing, line, self.reviewing, self.tab, self.flipped, self.tabs_on = waiting
        self._take_up(playing, line)
        if self.game.live and self.game.clocks and self.game.begun:
            self.engines.pause()

    def start_tour(self) -> None:
        self.begin(Touring(self))

    def save_settings(self) -> None:
        self.store.save_settings(self.settings)

    def tick(self) -> float:
        due = self.activity.tick() if self.activity else math.inf
        self.helping.tick()
        due = min(due, self.playing.tick(), self.following.replay())
        if self.game.live and self.game.humans and self.game.begun and self.shows(self.tab):
            help_taken.note(self.game.record, f"{self.tab} tab")
        agents, messages = self.shows(Tab.AGENTS), self.shows(Tab.MESSAGES)
        self.following.analyze(lines=self.shows(Tab.ANALYSIS), opinion=agents or messages, bar=agents)
        self.playback = self.following.playback(shown=messages)
        return due

    def close(self) -> None:
        self.end_activity()
        self._leave()
        self.analyzers.close()
        self.explaining.close()
        self.helping.close()
        self.save_settings()
        self.store.close()

    # What is shown

    @property
    def game(self) -> LoadedGame:
        return self.playing.game

    @property
    def engines(self) -> Engines:
        return self.playing.engines

    @property
    def tour(self) -> Touring | None:
        return self.activity if isinstance(self.activity, Touring) else None

    @property
    def unaided(self) -> bool:
        """Whether the user is to find moves alone. Then nothing may show a score, a line or a reply."""
        return not self.activity.tabs if self.activity else self.sealed

    @property
    def sealed(self) -> bool:
        """Whether the game is a rated one that has not ended. Nothing may take it to where it is analysed."""
        game = self.game
        stored = game.origin is not None and game.origin.path.parent.name == self.store.games.name
        return game.record.headers.get("Event") == RATED and not game.ending and (game.rated or stored)

    @property
    def position(self) -> chess.Board:
        """The one shown, for the editor or a new game to begin from."""
        return chess.Board() if self.sealed else self.line.board

    @property
    def at_stake(self) -> bool:
        """Whether a rated game is under way, which is left only by ending it."""
        return self.game.rated and self.game.live and self.game.begun

    @property
    def player_side(self) -> chess.Color | None:
        """The user's own in the game shown, whether it is played here or was opened."""
        return self.game.side_of(self.settings.names)

    @property
    def shows_tabs(self) -> bool:
        return self.tabs_on and not self.unaided

    def shows(self, *tabs: Tab) -> bool:
        return self.shows_tabs and self.tab in tabs and not self.helping.shown

    @property
    def analyzing(self) -> bool:
        """Whether the tab is one in which moves are tried beside a game that goes on."""
        return self.shows(Tab.ANALYSIS, Tab.EXPLORER)

    @property
    def at_present(self) -> bool:
        """Whether the board shows the position that the players are at."""
        return self.game.live and self.line.node is self.game.last

    @property
    def awaiting_person(self) -> bool:
        return self.at_present and self.game.board.turn in self.game.humans

    @property
    def can_review(self) -> bool:
        return (
            not self.game.live and not (self.activity or self.unaided) and self.game.record.next() is not None
        )

    @property
    def awaiting_engine(self) -> bool:
        """Whether the position shown is one that an engine is about to answer."""
        return self.at_present and self.engines.mover is not None

    @property
    def report(self) -> MoveReport | None:
        """The decision under way, or else the one behind the move shown."""
        self._read_report()
        engine = self.engines.mover
        progress = engine.progress if engine and self.at_present else None
        return progress or self.game.reports.get(self.line.node)

    def go(self, ply: int) -> None:
        self.following.stop_replay()
        self.line.go(ply)
        self._reset_view()

    def show(self, node: GameNode) -> None:
        self.line.show(node)
        self.go(self.line.ply)

    def follow_game(self) -> None:
        """Shows the move that was just played. A piece that is held stays in the hand."""
        self.line.show(self.game.last)
        self.board_input.keep_selection(self.line.board)
        self.focus = Focus()

    def show_tabs(self, shown: bool) -> None:
        """In the next games too."""
        self.tabs_on = self.settings.show_agents = shown
        self.focus = Focus()

    def open_tab(self, tab: Tab) -> None:
        self.tab, self.tabs_on = tab, True
        self.helping.dismiss()
        self._reset_view()

    def return_to_game(self) -> None:
        """Puts the game back on the board, in the place of a candidate or a playback."""
        self.focus = Focus()
        if self.playback:
            self.tab = Tab.AGENTS

    def start_review(self) -> None:
        self.drop_review()
        keep = partial(self.keeping.keep_review, self.game)
        self.reviewing = Reviewing(self.game.record, self.background, keep)

    def drop_review(self) -> None:
        if self.reviewing:
            self.reviewing.close()
        self.reviewing = None

    def _leave(self) -> None:
        self.playing.close()
        self.drop_review()

    def _take_up(self, playing: Playing, line: Line | None = None) -> None:
        self.playing, self.line = playing, line or Line(playing.game.record)
        self.playback, self.following = None, Following(self)
        self.helping.dismiss()
        self.board_input, self.focus, self.typed = BoardInput(), Focus(), ""
        self.ended, self.prompt = -math.inf, None
        for analyzer in self.analyzers.all:
            analyzer.stop()

    def _reset_view(self) -> None:
        self.board_input.cancel()
        self.board_input.marks.clear()
        self.focus, self.ended = Focus(), -math.inf

    def _read_report(self) -> None:
        if read := self.game.unread.pop(self.line.node, None):
            try:
                self.game.reports[self.line.node] = read()
            except InputError as error:
                self.complain(str(error))
