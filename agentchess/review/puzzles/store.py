"""What the player has tried, the puzzle rating, and the mistakes that are to come back."""

import datetime
import itertools
import sqlite3
import time
from collections import Counter
from collections.abc import Callable, Container, Iterable
from pathlib import Path
from typing import Literal, NamedTuple

import chess

from agentchess.chess.formats.puzzles import Puzzle
from agentchess.core.support.database import Tables, Unusable, progress_database
from agentchess.core.support.text import file_name
from agentchess.review.glicko import Rating
from agentchess.review.mistakes import Mistake
from agentchess.review.puzzles.own import DAY, puzzle_of, rescheduled

Outcome = Literal["solved", "helped", "missed"]
"""`helped` is solved with a hint."""

TABLES = Tables(
    "puzzles",
    (
        # The rating is the player's after the attempt, if that counted for it.
        """CREATE TABLE puzzle_attempts (
            number INTEGER PRIMARY KEY, puzzle TEXT NOT NULL, source TEXT NOT NULL, ended REAL NOT NULL,
            outcome TEXT NOT NULL, themes TEXT NOT NULL, rating REAL, deviation REAL
        )""",
        "CREATE INDEX puzzle_attempts_by_puzzle ON puzzle_attempts (puzzle)",
        # `moves` lead from `fen` to the position in which the mistake was made.
        """CREATE TABLE puzzle_mistakes (
            puzzle TEXT PRIMARY KEY, fen TEXT NOT NULL, chess960 INTEGER NOT NULL, moves TEXT NOT NULL,
            played TEXT NOT NULL, best TEXT NOT NULL, themes TEXT NOT NULL, remark TEXT NOT NULL,
            run INTEGER NOT NULL, due REAL NOT NULL
        )""",
    ),
)
PUZZLE_DEVIATION = 100


class Standing(NamedTuple):
    rating: Rating = Rating()
    streak: int = 0
    """The puzzles solved since the last miss. One that took a hint neither adds to it nor ends it."""
    best_streak: int = 0
    mistakes: int = 0
    due: int = 0
    next_due: float | None = None
    """In how many seconds the first of the other mistakes comes back."""


class PuzzleStore:
    """Every method uses the disk, and may raise `AgentChessError`."""

    def __init__(self, folder: Path, clock: Callable[[], float] = time.time) -> None:
        self._database, self._clock = progress_database(folder, TABLES), clock

    def keep(self, mistakes: Iterable[Mistake]) -> int:
        """Makes mistakes and blunders due now, and tells how many were new. Inaccuracies are left out."""
        rows = [_row(puzzle_of(each)) for each in mistakes if each.judgement != "inaccuracy"]
        if not rows:
            return 0
        with self._database.writing() as database:
            insert = "INSERT OR IGNORE INTO puzzle_mistakes VALUES (?, ?, ?, ?, ?, ?, ?, ?, 0, ?)"
            return database.executemany(insert, [(*row, self._clock()) for row in rows]).rowcount

    def forget(self, puzzle: Puzzle) -> None:
        with self._database.writing() as database:
            database.execute("DELETE FROM puzzle_mistakes WHERE puzzle = ?", [puzzle.name])

    def next_mistake(self, theme: str | None, but: Container[str], *, early: bool = False) -> Puzzle | None:
        """The one that has been due longest. If it may be `early`, it need not be due."""
        with self._database.reading() as database:
            query = "SELECT * FROM puzzle_mistakes WHERE due <= ? OR ? ORDER BY due, rowid"
            for row in database.execute(query, (self._clock(), early)):
                if row["puzzle"] not in but and theme in (None, *row["themes"].split()):
                    return self._puzzle(row)
        return None

    def mistake_themes(self) -> dict[str, int]:
        with self._database.reading() as database:
            rows = database.execute("SELECT themes FROM puzzle_mistakes")
            return Counter(theme for (themes,) in rows for theme in themes.split())

    def record(self, puzzle: Puzzle, source: str, outcome: Outcome) -> None:
        """Only the first try at a rated puzzle changes the rating, and not if it was solved with a hint."""
        now, solved = self._clock(), outcome == "solved"
        with self._database.writing() as database:
            rating: tuple[float | None, ...] = None, None
            is_known = database.execute("SELECT 1 FROM puzzle_attempts WHERE puzzle = ?", [puzzle.name])
            if puzzle.rating is not None and outcome != "helped" and not is_known.fetchone():
                rating = self._rating(database).after((Rating(puzzle.rating, PUZZLE_DEVIATION), solved))
            attempt = puzzle.name, source, now, outcome, " ".join(puzzle.themes), *rating
            database.execute("INSERT INTO puzzle_attempts VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", attempt)
            query = "SELECT run, due FROM puzzle_mistakes WHERE puzzle = ?"
            if kept := database.execute(query, [puzzle.name]).fetchone():
                change = *rescheduled(kept["run"], kept["due"], solved, now), puzzle.name
                database.execute("UPDATE puzzle_mistakes SET run = ?, due = ? WHERE puzzle = ?", change)

    def returns_in(self, puzzle: Puzzle) -> float | None:
        """In seconds, for a mistake that is kept."""
        with self._database.reading() as database:
            row = database.execute(
                "SELECT due FROM puzzle_mistakes WHERE puzzle = ?", [puzzle.name]
            ).fetchone()
            return row["due"] - self._clock() if row else None

    def tried(self) -> set[str]:
        with self._database.reading() as database:
            return {name for (name,) in database.execute("SELECT puzzle FROM puzzle_attempts")}

    def last_source(self) -> str | None:
        """That of the latest puzzle that counted for the rating."""
        with self._database.reading() as database:
            rated = _latest_rated(database)
            return rated["source"] if rated else None

    def standing(self) -> Standing:
        now = self._clock()
        with self._database.reading() as database:
            rows = database.execute(
                "SELECT outcome FROM puzzle_attempts WHERE outcome != 'helped' ORDER BY number"
            )
            groups = itertools.groupby(outcome for (outcome,) in rows)
            runs = [0, *(len(list(group)) * (outcome == "solved") for outcome, group in groups)]
            dues = [due - now for (due,) in database.execute("SELECT due FROM puzzle_mistakes")]
            later = [each for each in dues if each > 0]
            waiting = len(dues), len(dues) - len(later), min(later, default=None)
            return Standing(self._rating(database), runs[-1], max(runs), *waiting)

    def history(self) -> list[tuple[datetime.datetime, float]]:
        """The rating after each puzzle that counted, the oldest first."""
        with self._database.reading() as database:
            rows = database.execute(
                "SELECT ended, rating FROM puzzle_attempts WHERE rating NOT NULL ORDER BY number"
            )
            return [(datetime.datetime.fromtimestamp(ended), rating) for ended, rating in rows]

    def results(self) -> dict[str, tuple[int, int]]:
        """For each theme, how many were solved unaided, and how many tried."""
        solved, tried = Counter[str](), Counter[str]()
        with self._database.reading() as database:
            for themes, outcome in database.execute("SELECT themes, outcome FROM puzzle_attempts"):
                tried.update(themes.split())
                solved.update(themes.split() * (outcome == "solved"))
        return {theme: (solved[theme], count) for theme, count in tried.most_common()}

    def _rating(self, database: sqlite3.Connection) -> Rating:
        if not (row := _latest_rated(database)):
            return Rating()
        return Rating(row["rating"], row["deviation"]).aged((self._clock() - row["ended"]) / DAY)

    def _puzzle(self, row: sqlite3.Row) -> Puzzle:
        try:
            board = chess.Board(row["fen"], chess960=bool(row["chess960"]))
            for move in row["moves"].split():
                board.push_uci(move)
            best, played = board.parse_uci(row["best"]), board.parse_uci(row["played"])
        except ValueError:
            raise Unusable(f"a mistake in {file_name(self._database.path)} is damaged") from None
        return Puzzle(row["puzzle"], board, [best], None, row["themes"].split(), played, row["remark"])


def _latest_rated(database: sqlite3.Connection) -> sqlite3.Row | None:
    query = "SELECT * FROM puzzle_attempts WHERE rating NOT NULL ORDER BY number DESC LIMIT 1"
    row: sqlite3.Row | None = database.execute(query).fetchone()
    return row


def _row(puzzle: Puzzle) -> tuple[object, ...]:
    board, moves = puzzle.board, " ".join(move.uci() for move in puzzle.board.move_stack)
    position = board.root().fen(), board.chess960, moves
    answer = str(puzzle.played), str(puzzle.solution[0]), " ".join(puzzle.themes), puzzle.remark
    return puzzle.name, *position, *answer
