"""Puzzles at the terminal, and the mistakes that a review retries."""

import itertools
import sys
from collections.abc import Callable

import chess
import click
from rich.console import Console

from agentchess.chess.formats.puzzles import Puzzle
from agentchess.chess.referee.human import typed_move
from agentchess.cli.chess.board import board_text
from agentchess.cli.chess.reasons import reason_lines
from agentchess.core.support.status import say
from agentchess.core.support.text import printable
from agentchess.review.mistakes import Mistake
from agentchess.review.puzzles import words
from agentchess.review.puzzles.attempt import Attempt
from agentchess.review.puzzles.own import puzzle_of
from agentchess.review.puzzles.store import Outcome
from agentchess.review.puzzles.trainer import MISTAKES, Choice, Result, Trainer
from agentchess.review.reasons.geometry import after

HELP = "Type a move such as Nf3 or g1f3, or `hint`, `solution`, `skip` or `quit`."
LINE_PLIES = 5
ENDINGS = {"solved": "Solved!", "helped": "Solved, with a hint.", "missed": "Found, after a miss."}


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
            _prepare()
        click.echo(f"\nPuzzle {number}")
        if not _solve_counted(trainer, choice, puzzle):
            return


def retry(errors: list[tuple[str, Mistake]]) -> None:
    """Each comes with the name of its game. Nothing is kept."""
    if not errors:
        click.echo("\nThere is no mistake to retry.")
        return
    _prepare()
    outcomes = list[Outcome]()
    for number, (game, mistake) in enumerate(errors, 1):
        click.echo(f"\n{number} of {len(errors)}: {printable(game)}")
        if not _Sitting(Attempt(puzzle_of(mistake)), outcomes.append).run():
            break
    if outcomes:
        click.echo(f"\n{words.found(outcomes.count('solved'), len(outcomes))}")


def _prepare() -> None:
    from agentchess.chess.kernel.searcher import load  # Numba is slow to load.

    load(say)
    say(HELP)


def _solve_counted(trainer: Trainer, choice: Choice, puzzle: Puzzle) -> bool:
    """Tells whether the user stays."""
    attempt, results = Attempt(puzzle), list[Result]()
    stays = _Sitting(attempt, lambda outcome: results.append(trainer.record(puzzle, choice, outcome))).run()
    if attempt.finished:
        standing, change, returns_in = results[0]
        back = "" if returns_in is None else f" It comes back {words.wait(returns_in)}."
        _print(words.about(puzzle, choice.source) + back)
        rating = f"{standing.rating}" + ("" if change is None else f" ({change:+})")
        _print(f"Your rating is {rating}, and your streak {standing.streak}.")
    return stays


class _Sitting:
    def __init__(self, attempt: Attempt, count: Callable[[Outcome], object]) -> None:
        """`count` is called once, as soon as the outcome is settled."""
        self.attempt, self._count = attempt, count
        self.hints: list[str] = []

    def run(self) -> bool:
        """Tells whether the user stays."""
        attempt = self.attempt
        self._show_board()
        _print(words.task(attempt.puzzle))
        while not attempt.finished:
            text, was_settled = _ask(), attempt.outcome is not None
            if text.lower() in ("skip", "quit", "exit"):
                return text.lower() == "skip"
            if text.lower() == "hint":
                self._hint()
            elif text.lower() == "solution":
                attempt.give_up()
            elif move := typed_move(attempt.board, text):
                self._try(move)
            if attempt.outcome and not was_settled:
                self._count(attempt.outcome)
        self._conclude(shown=text.lower() == "solution")
        return True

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
            if len(tried.refutation) > 1:
                _print(f"  {after(self.attempt.board, move).variation_san(tried.refutation[:LINE_PLIES])}")
        elif not self.attempt.finished:
            self.hints = []
            self._show_board()
            _print(f"That is right. {words.last_move(self.attempt.board)} Keep going.")
        elif tried.words:
            _print(tried.words)

    def _conclude(self, *, shown: bool) -> None:
        attempt, puzzle = self.attempt, self.attempt.puzzle
        assert attempt.outcome
        ending = "Not solved this time." if shown else ENDINGS[attempt.outcome]
        _print(f"{ending} {puzzle.board.variation_san(attempt.line)}")
        for later, why in enumerate(attempt.explanation()):
            if later:
                click.echo(f"Then {why.board.variation_san([why.move])}")
            click.echo("\n".join(reason_lines(why.board, why.reasons)) or f"  {why.summary}")
        if puzzle.played and puzzle.remark:
            _print(f"In the game, {puzzle.board.san(puzzle.played)}: {puzzle.remark}")


def _ask() -> str:
    while True:
        say("> ", end="")
        line = sys.stdin.buffer.readline(1000).decode(sys.stdin.encoding, "replace")
        text = "".join(line.lstrip("\ufeff").split())
        if not line:
            say("")
            return "quit"
        if text.lower() not in ("", "help", "?"):
            return text
        say(HELP)


def _print(line: str) -> None:
    click.echo(printable(line))
