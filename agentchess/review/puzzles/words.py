"""What the window and the terminal both say about puzzles."""

import chess

from agentchess.chess.formats.puzzles import Puzzle
from agentchess.review.puzzles.own import DAY, MINUTE
from agentchess.review.puzzles.store import Standing
from agentchess.review.puzzles.themes import title
from agentchess.review.puzzles.trainer import BUILTIN, MISTAKES, Choice

LICHESS = "lichess_db_puzzle"
"""The name that its file is imported under."""


def source_title(name: str) -> str:
    return {BUILTIN: "Built-in puzzles", MISTAKES: "My mistakes", LICHESS: "Lichess’s puzzles"}.get(
        name, name
    )


def task(puzzle: Puzzle) -> str:
    side = chess.COLOR_NAMES[puzzle.board.turn].capitalize()
    if puzzle.played:
        return f"In the game, {side} played {puzzle.board.san(puzzle.played)} here. Find a better move."
    return f"{last_move(puzzle.board)} Find the best move for {side}."


def found(solved: int, tried: int) -> str:
    return f"You found {solved} of {tried} at the first try, unaided."


def last_move(board: chess.Board) -> str:
    before = board.copy(stack=1)
    move = before.pop()
    return f"{chess.COLOR_NAMES[before.turn].capitalize()} has played {before.san(move)}."


def about(puzzle: Puzzle, source: str) -> str:
    """For when it is over, as the themes give much away."""
    themes = ", ".join(title(theme).lower() for theme in puzzle.themes).capitalize()
    rating = f"Rated {'about ' * (source == BUILTIN)}{puzzle.rating}" if puzzle.rating else ""
    return " ".join(f"{part}." for part in (rating, themes) if part)


def wait(seconds: float) -> str:
    """Such as `in 3 days`."""
    units = ("day", DAY), ("hour", 60 * MINUTE)
    unit, length = next((each for each in units if seconds >= 0.95 * each[1]), ("minute", MINUTE))
    count = max(1, round(seconds / length))
    return f"in {count} {unit}{'s' * (count > 1)}"


def none_left(choice: Choice, standing: Standing) -> str:
    with_theme = f" with the theme {title(choice.theme).lower()}" if choice.theme else ""
    if choice.source != MISTAKES:
        return f"There is no {'other' if choice.again else 'new'} puzzle{with_theme} here."
    if not standing.mistakes:
        return "No mistakes are kept yet. Review a game of yours, and its mistakes and blunders come here."
    later = f" The next comes back {wait(standing.next_due)}." if standing.next_due else ""
    return f"No other mistake{with_theme} is due.{later}"
