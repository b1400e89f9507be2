"""Puzzles at the terminal."""

import itertools
import sys

import chess
import click
from rich.console import Console

from agentchess.chess.referee.human import typed_move
from agentchess.cli.chess.board import board_text
from agentchess.cli.chess.reasons import reason_lines
from agentchess.core.support.status import say
from agentchess.core.support.text import printable
from agentchess.review.puzzles import words
from agentchess.review.puzzles.attempt import Attempt
from agentchess.review.puzzles.trainer import MISTAKES, Choice, Result, Trainer

HELP = "Type a move such as Nf3 or g1f3, or `hint`, `solution`, `skip` or `quit`."
ENDINGS = {"solved": "Solved!", "helped": "Solved, with a hint.", "missed": "Not solved this time."}


class _Left(Exception):
    pass


def solve_puzzles(trainer: Trainer, choice: Choice, count: int | None) -> None:
    for number in itertools.islice(itertools.count(1), count):
        if not (puzzle := trainer.next(choice)):
            standing = trainer.standing()
            has_more = not choice.again and (choice.source != MISTAKES or standing.mistakes)
            _print(
                words.none_left(choice, standing) + " --again goes through them once more." * bool(has_more)
            )
            return
        if number == 1:
            from agentchess.chess.kernel.searcher import load  # Numba is slow to load.

            load(say)
            say(HELP)
        try:
            _Sitting(trainer, choice, Attempt(puzzle)).run(number)
        except _Left:
            return


class _Sitting:
    def __init__(self, trainer: Trainer, choice: Choice, attempt: Attempt) -> None:
        self.trainer, self.choice, self.attempt = trainer, choice, attempt
        self.result: Result | None = None
        self.hints: list[str] = []

    def run(self, number: int) -> None:
        attempt, puzzle = self.attempt, self.attempt.puzzle
        click.echo(f"\nPuzzle {number}")
        self._show_board()
        _print(words.task(puzzle))
        while not attempt.finished:
            text = _ask()
            if text.lower() == "skip":
                return
            if text.lower() == "hint":
                self._hint()
            elif text.lower() == "solution":
                attempt.give_up()
            elif move := typed_move(attempt.board, text):
                self._try(move)
            if attempt.outcome and not self.result:
                self.result = self.trainer.record(puzzle, self.choice, attempt.outcome)
        self._conclude()

    def _show_board(self) -> None:
        board = self.attempt.board
        Console(highlight=False).print(board_text(board, flipped=board.turn == chess.BLACK))

    def _hint(self) -> None:
        self.attempt.hinted = True
        self.hints = self.hints or list(self.attempt.hints())
        _print(self.hints.pop(0) if len(self.hints) > 1 else self.hints[0])

    def _try(self, move: chess.Move) -> None:
        tried = self.attempt.judge(move)
        if not self.attempt.take(tried):
            _print(f"{tried.words} Try again.")
        elif not self.attempt.finished:
            self.hints = []
            self._show_board()
            _print(f"That is right. {words.last_move(self.attempt.board)} Keep going.")
        elif tried.words:
            _print(tried.words)

    def _conclude(self) -> None:
        attempt, puzzle, result = self.attempt, self.attempt.puzzle, self.result
        assert attempt.outcome and result
        _print(f"{ENDINGS[attempt.outcome]} {puzzle.board.variation_san(attempt.line)}")
        for later, why in enumerate(attempt.explanation()):
            if later:
                click.echo(f"Then {why.board.variation_san([why.move])}")
            click.echo("\n".join(reason_lines(why.board, why.reasons)) or f"  {why.summary}")
        if puzzle.played and puzzle.remark:
            _print(f"In the game, {puzzle.board.san(puzzle.played)}: {puzzle.remark}")
        change = "" if result.change is None else f" ({result.change:+})"
        back = "" if result.returns_in is None else f" It comes back {words.wait(result.returns_in)}."
        _print(words.about(puzzle, self.choice.source) + back)
        _print(f"Your rating is {result.standing.rating}{change}, and your streak {result.standing.streak}.")


def _ask() -> str:
    while True:
        say("> ", end="")
        line = sys.stdin.buffer.readline(1000).decode(sys.stdin.encoding, "replace")
        text = "".join(line.lstrip("\ufeff").split())
        if not line or text.lower() in ("quit", "exit"):
            say("")
            raise _Left
        if text.lower() not in ("", "help", "?"):
            return text
        say(HELP)


def _print(line: str) -> None:
    click.echo(printable(line))
