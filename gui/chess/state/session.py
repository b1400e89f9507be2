"""All that one window holds: a game, the place in it, and what is being looked at."""

import datetime
import enum
import math
import random
import time
from dataclasses import dataclass, replace
from pathlib import Path

import chess
import chess.pgn
from chess.pgn import GameNode

from agentchess.chess.endings import Ending
from agentchess.core.support.errors import InputError
from agentchess.review import Review

from ...toolkit.paths import working_folder
from ...toolkit.session import BaseSession, Prompt
from .analyzers import LINES, Analyzers
from .board_input import BoardInput
from .draws import claims_draw
from .engines import Engines
from .explaining import Demonstration, Explaining
from .game import LoadedGame, stamp
from .line import Line
from .mind_player import EngineOptions
from .playback import DecisionPlayback
from .report import MoveReport
from .reviewing import Reviewing
from .setup import Setup
from .store import Settings, Store
from .touring import Touring

AUTOPLAY = 1.0


class Tab(enum.StrEnum):
    AGENTS = "Agents"
    MESSAGES = "Messages"
    ANALYSIS = "Analysis"
    REVIEW = "Review"


@dataclass
class Focus:
    """What the agents' view has been asked to show in place of the game."""

    pointed: chess.Move | None = None
    pinned: chess.Move | None = None
    bids: bool = False
    reason: Demonstration | None = None
    """The one that is pointed at, whose line the board plays."""


class Session(BaseSession):
    settings: Settings

    def __init__(self, folder: Path, options: EngineOptions) -> None:
        super().__init__()
        self.store = Store(folder, self.complain_later)
        self.settings = self.store.settings()
        self.options = options
        self.analyzers = Analyzers(options.seed, self.background)
        self.explaining = Explaining(self.background, self.complain)
        self.tab = Tab.AGENTS
        self.flipped = False
        self.typed = ""
        self.reviewing: Reviewing | None = None
        self.playback: DecisionPlayback | None = None
        self._last_playback: DecisionPlayback | None = None
        """It keeps its place while another tab is shown."""
        self.tour: Touring | None = None
        self.autoplay: float | None = None
        """When the next move is to be shown, while a game plays through by itself."""
        self.ended = -math.inf
        """When the game ended before the user's eyes."""
        self._rng = random.Random(options.seed)
        self._set_game(LoadedGame(chess.pgn.Game()))

    def start(self, setup: Setup) -> None:
        """Begins a new game."""
        setup = replace(setup, folder=setup.folder or working_folder())
        self.settings.setup = replace(setup, fen="")
        self.save_settings()
        self.load(LoadedGame.new(setup.drawn(self._rng)))
        if repairs := setup.start()[1]:
            self.complain("; ".join(repairs))

    def load(self, game: LoadedGame, *, at_start: bool = False) -> None:
        if self.game.analysis:
            self.tell("Your analysis is kept. Resume opens it again.")
        self.drop_tour()
        self._leave()
        self.store.release(but=(stamp(game.began), game.analysis))
        self._set_game(game)
        if game.setup:
            self.flipped = game.humans == [chess.BLACK]
            if self.tab in (Tab.ANALYSIS, Tab.REVIEW):
                self.tab = Tab.AGENTS
        self.line.go(0 if at_start else self.line.end)

    def visit(self, game: LoadedGame) -> None:
        """Shows another game for a while. The one that is left stays this window's."""
        if self.game.clocks:
            self.game.clocks.run(None)
        self._leave()
        self._set_game(game)

    def start_tour(self) -> None:
        self.tour = self.tour or Touring(self)
        self.tour.step(-self.tour.index)

    def drop_tour(self) -> None:
        if self.tour:
            self.tour.analyzer.close()
        self.tour = None

    def save_settings(self) -> None:
        self.store.save_settings(self.settings)

    def tick(self) -> float:
        if self.tour:
            self.tour.tick()
        due = min(self._run_game(), self._run_autoplay())
        self._run_analyzers()
        self._run_playback()
        return due

    def close(self) -> None:
        self.drop_tour()
        self._leave()
        self.analyzers.close()
        self.explaining.close()
        self.save_settings()
        self.store.close()

    # What is shown

    def shows(self, *tabs: Tab) -> bool:
        return self.settings.show_agents and self.tab in tabs

    @property
    def at_present(self) -> bool:
        """Whether the board shows the position that the players are at."""
        return self.game.live and self.line.node is self.game.last

    @property
    def awaiting_person(self) -> bool:
        return self.at_present and self.game.board.turn in self.game.humans

    @property
    def claiming_move(self) -> chess.Move | None:
        return self.game.claiming_move if self.awaiting_person else None

    @property
    def can_review(self) -> bool:
        return not self.game.live and not self.tour and self.game.record.next() is not None

    @property
    def awaiting_engine(self) -> bool:
        """Whether the position shown is one that an engine is about to answer."""
        return self.at_present and self.engines.mover is not None

    @property
    def report(self) -> MoveReport | None:
        """The decision under way, or else the one behind the move shown."""
        self._read_report()
        mover = self.engines.mover
        progress = mover.progress if mover and self.at_present else None
        return progress or self.game.reports.get(self.line.node)

    @property
    def movable(self) -> chess.Color | None:
        """Whose pieces can be picked up. It may be the side that is waiting, which then premoves."""
        turn, humans = self.line.board.turn, self.game.humans
        if self.at_present:
            return turn if turn in humans else next(iter(humans), None)
        if self.tour:
            return None
        if self.game.setup and not self.game.board.move_stack:
            return None  # PGN has no variation without a move of the game to stand beside.
        if self.game.watched and not self.game.ending and self.line.node is self.game.last:
            return None
        return turn if not self.game.live or self.shows(Tab.ANALYSIS) else None

    def go(self, ply: int) -> None:
        self.autoplay = None
        self.line.go(ply)
        self._reset_view()

    def show(self, node: GameNode) -> None:
        self.line.show(node)
        self.go(self.line.ply)

    def play_through(self, delay: float = 0.0) -> None:
        """Starts to show the moves one after another, or stops."""
        if self.autoplay is None and self.line.ply == self.line.end:
            self.go(0)
            delay = AUTOPLAY
        self.autoplay = time.monotonic() + delay if self.autoplay is None else None

    def open_tab(self, tab: Tab) -> None:
        self.tab, self.settings.show_agents = tab, True
        self._reset_view()

    def open_agents(self, *, messages: bool) -> None:
        self.open_tab(Tab.MESSAGES if messages else Tab.AGENTS)

    def return_to_game(self) -> None:
        """Puts the game back on the board, in the place of a candidate or a playback."""
        self.focus = Focus()
        if self.playback:
            self.tab = Tab.AGENTS

    # What changes the game

    def move(self, move: chess.Move | None) -> None:
        """A person's move in the position shown: part of the game, or a try beside it."""
        if move is None or self.movable != self.line.board.turn or not self.line.board.is_legal(move):
            return
        self.notice = None  # It may be the refusal of the move that this one corrects.
        if self.at_present:
            if self.engines.paused:
                self.engines.resume()
            self.board_input.cancel()
            self._play(move, None)
        else:
            self.sound = _sound(self.line.board, move)
            self.show(self.game.explore(self.line.node, move))
            if self.game.live:
                self.store.save_game(self.game)
            else:
                self._keep_analysis()

    def promote(self, kind: chess.PieceType) -> None:
        self.move(self.board_input.promote(kind))

    def take_back(self) -> None:
        if self.game.plies_to_take_back:
            if self.game.live and self.game.takes_back_variations:
                self._keep_analysis()
            self.game.take_back()
            self.drop_review()
            self.show(self.game.last)
            if not self.game.humans:
                self.engines.pause()
            self._game_changed("move")

    def finish(self, end: Ending) -> None:
        if self.game.live:
            self.game.finish(end)
            self._game_changed("end")

    def start_review(self) -> None:
        self.drop_review()
        self.reviewing = Reviewing(self.game.record, self.background, self._reviewed)

    def drop_review(self) -> None:
        if self.reviewing:
            self.reviewing.close()
        self.reviewing = None

    def _leave(self) -> None:
        if self.game.live and self.game.begun:
            self.store.save_game(self.game)  # With the time that has gone since the last move.
        self.engines.close()
        self.drop_review()

    def _reviewed(self, review: Review) -> None:
        self.game.review = review
        self._keep_analysis()

    def _keep_analysis(self) -> None:
        game = self.game
        game.analysis = game.analysis or f"{stamp(datetime.datetime.now())}-analysis"
        self.store.keep_analysis(game.analysis, game.text(game.review))

    def _set_game(self, game: LoadedGame) -> None:
        self.game, self._last_playback = game, None
        self.line = Line(game.record)
        self.engines = Engines(game, self.options, self.background, self._engine_moved)
        self.board_input, self.focus, self.typed = BoardInput(), Focus(), ""
        self.autoplay, self.ended, self.prompt = None, -math.inf, None
        for analyzer in self.analyzers.all:
            analyzer.stop()

    def _reset_view(self) -> None:
        self.board_input.cancel()
        self.board_input.marks, self.focus, self.ended = [], Focus(), -math.inf

    def _engine_moved(self, report: MoveReport) -> None:
        assert report.decision.move is not None
        claims = claims_draw(self.game, report)
        if claims and (claim := self.game.claim):
            self.finish(claim)
            return
        self._play(report.decision.move, report)
        if claims and (claim := self.game.claim):
            self.finish(claim)
        if self.at_present and (premove := self.board_input.take_premove(self.game.board)):
            self._play(premove, None)

    def _play(self, move: chess.Move, report: MoveReport | None) -> None:
        if self.game.check_time():
            self._game_changed("end")
            return
        sound, following = _sound(self.game.board, move), self.at_present
        self.game.play(move, report)
        if following:
            self.line.show(self.game.last)
            self.board_input.keep_selection(self.line.board)
            self.focus = Focus()
        else:
            self.line.extend()
        self._game_changed("end" if self.game.ending else sound)

    def _game_changed(self, sound: str) -> None:
        self.sound = sound
        self.engines.position_changed()
        if self.game.begun or self.game.ending or self.game.kept:
            self.store.save_game(self.game)
        if self.game.ending:
            self.board_input.cancel()
            self.ended = time.monotonic()

    # What goes on by itself

    def _run_game(self) -> float:
        if self.game.check_time():
            self._game_changed("end")
        if self.engines.running and (color := self.engines.failed) is not None:
            self._report_failure(color)
        return self.engines.advance(LINES if self.settings.show_agents else 1)

    def _report_failure(self, color: chess.Color) -> None:
        self.engines.pause()
        why = f"{self.engines.threads[color].failure}".rstrip(".")
        answers = ("Start it again", self.engines.resume), ("Stay paused", lambda: None)
        self.prompt = Prompt(f"{self.game.name(color)} has stopped", f"{why}. The game is paused.", answers)

    def _run_autoplay(self) -> float:
        if self.autoplay is not None and time.monotonic() >= self.autoplay:
            before, ply = self.line.board, self.line.ply
            self.go(ply + 1)
            if self.line.ply > ply and self.line.node.move:
                self.sound = _sound(before, self.line.node.move)
            if self.line.ply < self.line.end:
                self.autoplay = time.monotonic() + AUTOPLAY
        return math.inf if self.autoplay is None else self.autoplay - time.monotonic()

    def _run_analyzers(self) -> None:
        self.analyzers.follow(
            self.game,
            self.line,
            lines=self.shows(Tab.ANALYSIS),
            opinion=self.shows(Tab.AGENTS, Tab.MESSAGES) and not self.awaiting_engine,
            bar=self.shows(Tab.AGENTS) and self._has_scores,
        )
        hints = self.analyzers.hints
        if hints.thread and hints.thread.failure:
            self.complain(f"There is no hint: {hints.thread.failure}")
            hints.stop()

    @property
    def _has_scores(self) -> bool:
        """Whether a search has had its say in this game. A game with `classic` needs no compiled mind."""
        return any(each and each.searched for each in (self.report, *self.game.reports.values()))

    def _run_playback(self) -> None:
        report, last = self.report, self._last_playback
        if not (self.shows(Tab.MESSAGES) and report and report.events):
            self.playback = None
            if last:
                last.playing = False
            return
        if last is None or last.report is not report:
            last = self._last_playback = DecisionPlayback(report, last.choices if last else None)
        self.playback = last
        last.tick()

    def _read_report(self) -> None:
        if read := self.game.unread.pop(self.line.node, None):
            try:
                self.game.reports[self.line.node] = read()
            except InputError as error:
                self.complain(str(error))


def _sound(board: chess.Board, move: chess.Move) -> str:
    return "check" if board.gives_check(move) else "capture" if board.is_capture(move) else "move"
