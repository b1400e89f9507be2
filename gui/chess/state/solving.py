"""Solving puzzles, one after another: from a collection, from the player's mistakes, or from one game."""

import copy
import math
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

import chess
import chess.pgn

from agentchess.chess.formats.puzzles import Puzzle
from agentchess.review.hints import STEPS
from agentchess.review.mistakes import Mistake
from agentchess.review.puzzles.attempt import Attempt, Try
from agentchess.review.puzzles.imported import Import
from agentchess.review.puzzles.own import puzzle_of
from agentchess.review.puzzles.store import Standing
from agentchess.review.puzzles.trainer import MISTAKES, Choice, Result, Trainer
from agentchess.review.reasons.geometry import after
from agentchess.review.reasons.reason import Why

from .activity import Activity
from .game import LoadedGame, side
from .playing import sound_of
from .puzzle_import import PuzzleImport
from .scene import Arrow, Scene
from .session import Session
from .tabs import Tab

T = TypeVar("T")

PAUSE = 0.6
"""Seconds before a move that is played for the user."""
REFUTED = 2.5
"""Seconds for which a wrong move stays on the board, with its answer."""


class Round:
    """What the window has of one puzzle. Work that ends late changes only its own round."""

    def __init__(self, puzzle: Puzzle, choice: Choice) -> None:
        self.attempt, self.choice = Attempt(puzzle), choice
        self.coming: list[chess.Move] = []
        """The moves that are yet to be played on the board."""
        self.due = math.inf
        """When the first of them is, or else when `trial` is taken back."""
        self.trial: chess.Move | None = None
        """A move that stands on the board, and is not part of the solution."""
        self.tried: Try | None = None
        """The verdict on the latest move, once it has one."""
        self.hints = 0
        """How many of `hint_words` have been asked for."""
        self.hint_words: Sequence[str] = ()
        self.explanation: Sequence[Why] = ()
        self.counted = False
        self.result: Result | None = None

    @property
    def judging(self) -> bool:
        return self.trial is not None and self.tried is None

    @property
    def over(self) -> bool:
        return self.attempt.finished and not self.coming


class Solving(Activity):
    def __init__(
        self, session: Session, theme: str | None = None, mistakes: Sequence[Mistake] | None = None
    ) -> None:
        """With `mistakes`, it goes through those, which are one game's."""
        super().__init__(session)
        self.trainer = Trainer(session.store.folder, session.complain_later)
        self.choice = Choice(theme=theme) if mistakes is None else Choice(MISTAKES, again=True)
        self.retries = None if mistakes is None else [puzzle_of(each) for each in mistakes]
        self.begun = self.solved = 0
        """How many puzzles, since the choice was made."""
        self.standing = Standing()
        self.round: Round | None = None
        self.importing: PuzzleImport | None = None
        self._fetch: object | None = None

    def start(self) -> None:
        if self.retries is None:
            self._find(lambda: self.choice._replace(source=self.trainer.usual_source()))
        else:
            self.next()

    def close(self) -> None:
        self.round = self._fetch = None

    @property
    def fetching(self) -> bool:
        return self._fetch is not None

    @property
    def is_last(self) -> bool:
        return self.retries is not None and self.begun >= len(self.retries)

    # From one puzzle to the next

    def choose(self, choice: Choice) -> None:
        self.retries, self.begun, self.solved = None, 0, 0
        if choice.again:
            self.trainer.start_afresh()
        self._find(lambda: choice)

    def next(self) -> None:
        if self.retries is not None:
            self._pose(None if self.is_last else self.retries[self.begun])
        elif not self.fetching:
            self._find(lambda: self.choice)

    def analyse(self) -> None:
        """Opens the tabs on a puzzle that is over, or closes them."""
        if self.round and self.round.over:
            self.tabs = not self.tabs
            if self.tabs:
                self.session.open_tab(Tab.ANALYSIS)
                self.session.go(self.session.line.end - len(self.round.attempt.line))
            else:
                self.session.show(self.session.game.last)

    def import_file(self, path: Path) -> None:
        """It goes on while puzzles are solved, and after they are left."""
        job = self.importing = PuzzleImport(path, self.session.store.folder)

        def done(result: Import | None) -> None:
            self.importing = None
            if result:
                self.session.tell(str(result))
                if self.session.activity is self and self.retries is None:
                    self.choice = Choice(result.name, rating=self.choice.rating, offset=self.choice.offset)
                    if not self.round or not (self.round.attempt.line or self.round.tried):
                        self.choose(self.choice)

        def failed(cause: str) -> None:
            self.importing = None
            self.session.complain(cause)

        self.session.background.run(job.run, done, failed)

    def _find(self, choose: Callable[[], Choice]) -> None:
        fetch = self._fetch = object()

        def find() -> tuple[Choice, Puzzle | None, Standing]:
            choice = choose()
            return choice, self.trainer.next(choice), self.trainer.standing()

        def found(result: tuple[Choice, Puzzle | None, Standing]) -> None:
            if self._fetch is fetch:
                self.choice, puzzle, self.standing = result
                self._pose(puzzle)

        def failed(cause: str) -> None:
            self.session.complain(cause)
            found((self.choice, None, self.standing))

        self.session.background.run(find, found, failed)

    def _pose(self, puzzle: Puzzle | None) -> None:
        self._fetch, self.tabs = None, False
        self.round = now = puzzle and Round(puzzle, self.choice)
        if not now:
            return
        self.begun += 1
        board, solver = now.attempt.board.copy(stack=1), now.attempt.solver
        record = chess.pgn.Game.from_board(board.root())
        record.headers.update({"Event": "Puzzle", side(solver): "You", side(not solver): "Opponent"})
        self.session.visit(LoadedGame(record))
        self.session.flipped = solver == chess.BLACK
        now.coming, now.due = list(board.move_stack), time.monotonic() + PAUSE

    # One puzzle

    @property
    def movable(self) -> chess.Color | None:
        session, now = self.session, self.round
        if self.tabs:
            return session.line.board.turn
        if not now or now.coming or now.judging or now.attempt.finished or self.fetching:
            return None
        return now.attempt.solver if session.line.node is session.game.last else None

    def move(self, move: chess.Move) -> None:
        if self.tabs:
            self.session.moving.explore(move)
        elif (now := self.round) and now.attempt.is_right(move):
            self._judged(now, Try(move, "right"))
        elif now:
            now.trial, now.tried, now.due = move, None, math.inf
            self.session.sound = sound_of(self.session.line.board, move)
            self._work(partial(now.attempt.judge, move), partial(self._judged, now), now)

    def take_back_trial(self) -> None:
        if (now := self.round) and now.trial and now.tried:
            now.trial, now.due = None, math.inf

    def hint(self) -> None:
        if not (now := self.round) or now.attempt.finished or now.coming or now.judging:
            return
        self.take_back_trial()
        self.session.show(self.session.game.last)
        attempt, plies = now.attempt, len(now.attempt.line)

        def found(words: Sequence[str]) -> None:
            if len(attempt.line) == plies:
                now.hint_words = words

        if not now.hints:
            self._work(copy.copy(attempt).hints, found, now)
        attempt.hinted, now.hints = True, min(now.hints + 1, len(STEPS))

    def show_solution(self) -> None:
        if (now := self.round) and not now.attempt.finished and not now.judging:
            now.trial = now.tried = None
            self._go_on(now, now.attempt.give_up(), PAUSE / 2)

    def forget(self) -> None:
        """Takes one of the player's mistakes out of those that come back."""
        if (now := self.round) and now.result:
            now.result, trainer = now.result._replace(returns_in=None), self.trainer

            def forget() -> Standing:
                trainer.store.forget(now.attempt.puzzle)
                return trainer.standing()

            done = partial(setattr, self, "standing")
            self.session.background.run(forget, done, self.session.complain, must_finish=True)

    def space(self) -> tuple[str, Callable[[], object]] | None:
        if self.round and self.round.over:
            return "ends the retries" if self.is_last else "goes to the next puzzle", self.next
        return None

    def escape(self) -> None:
        if self.tabs:
            self.analyse()
        elif self.round and self.round.trial:
            self.take_back_trial()
        else:
            self.session.end_activity()

    def tick(self) -> float:
        session, now = self.session, self.round
        if not now or now.due == math.inf:
            return math.inf
        if time.monotonic() >= now.due:
            if now.coming:
                move = now.coming.pop(0)
                session.sound = sound_of(session.game.board, move) if move else None
                session.game.play(move)
                session.follow_game()
            now.trial, now.due = None, time.monotonic() + PAUSE if now.coming else math.inf
        return now.due - time.monotonic()

    def scene(self, scene: Scene) -> Scene:
        now = self.round
        if not now or scene.caption or self.session.line.node is not self.session.game.last:
            return scene
        if now.trial:
            moves = [now.trial, *(now.tried.refutation[:1] if now.tried else ())]
            arrows = [Arrow(move.from_square, move.to_square, "red") for move in moves[1:]]
            return Scene(after(scene.board, now.trial), now.trial, arrows)
        if now.coming or now.attempt.finished:
            return scene
        if played := now.attempt.puzzle.played:
            scene.arrows.append(Arrow(played.from_square, played.to_square, "red", 0.6))
        if now.hints > 1:
            move = now.attempt.rest[0]
            head = move.to_square if now.hints == len(STEPS) else move.from_square
            scene.arrows.append(Arrow(move.from_square, head, "green"))
        return scene

    def _judged(self, now: Round, tried: Try) -> None:
        now.tried = tried
        if played := now.attempt.take(tried):
            now.trial = None
            self._go_on(now, played, 0)
        else:
            now.due = time.monotonic() + REFUTED
            self._count(now)

    def _go_on(self, now: Round, moves: list[chess.Move], delay: float) -> None:
        now.coming, now.due = now.coming + moves, time.monotonic() + delay
        now.hints, now.hint_words, attempt = 0, (), now.attempt
        self._count(now)
        if attempt.finished:
            self._work(attempt.explanation, partial(setattr, now, "explanation"), now)

    def _count(self, now: Round) -> None:
        """At once, so that a miss counts even if the puzzle is then left."""

        def counted(result: Result) -> None:
            now.result, self.standing = result, result.standing

        if (outcome := now.attempt.outcome) and not now.counted:
            now.counted, self.solved = True, self.solved + (outcome == "solved")
            record = partial(self.trainer.record, now.attempt.puzzle, now.choice, outcome)
            self.session.background.run(record, counted, self.session.complain, must_finish=True)

    def _work(self, job: Callable[[], T], done: Callable[[T], object], now: Round) -> None:
        def failed(cause: str) -> None:
            now.trial, now.hints = None, 0
            self.session.complain(cause)

        self.session.background.run(job, done, failed)
