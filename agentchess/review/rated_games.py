"""The player's rated games, and the rating that they give."""

import datetime
import sqlite3
from pathlib import Path
from typing import NamedTuple

from agentchess.core.support.database import Tables, progress_database
from agentchess.review.glicko import SUREST, Rating

TABLES = Tables(
    "rating",
    (
        """CREATE TABLE rated_games (
            number INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, ended REAL NOT NULL,
            opponent INTEGER NOT NULL, score REAL NOT NULL, rating REAL NOT NULL, deviation REAL NOT NULL
        )""",
    ),
)


class RatedGame(NamedTuple):
    name: str
    """That of its file in the data folder."""
    ended: datetime.datetime
    opponent: int
    score: float
    rating: Rating
    """The player's, after it."""


def history(folder: Path) -> list[RatedGame]:
    """The oldest first."""
    with progress_database(folder, TABLES).reading() as database:
        return _games(database)


def count(folder: Path, name: str, ended: datetime.datetime, opponent: int, score: float) -> list[RatedGame]:
    """Returns the history with this game in it. A game counts once, with the first result that it had."""
    with progress_database(folder, TABLES).writing() as database:
        rating = rating_after(rating_at(_games(database), ended), opponent, score)
        row = name, ended.timestamp(), opponent, score, *rating
        database.execute("INSERT OR IGNORE INTO rated_games VALUES (NULL, ?, ?, ?, ?, ?, ?)", row)
        return _games(database)


def rating_at(games: list[RatedGame], moment: datetime.datetime) -> Rating:
    """It grows less sure while no game is played."""
    if not games:
        return Rating()
    return games[-1].rating.aged((moment - games[-1].ended) / datetime.timedelta(days=1))


def rating_after(rating: Rating, opponent: int, score: float) -> Rating:
    return rating.after((Rating(opponent, SUREST), score))


def _games(database: sqlite3.Connection) -> list[RatedGame]:
    rows = database.execute("SELECT * FROM rated_games ORDER BY number")
    return [
        RatedGame(name, datetime.datetime.fromtimestamp(ended), opponent, score, Rating(*rating))
        for _, name, ended, opponent, score, *rating in rows
    ]
