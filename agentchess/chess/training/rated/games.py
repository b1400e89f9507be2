"""People's games with their ratings, in three parts that share no game."""

import re
import zlib
from collections.abc import Iterator, Sequence
from itertools import islice, zip_longest
from pathlib import Path
from typing import NamedTuple

import chess
import chess.pgn

from agentchess.chess.formats.pgn import read_games
from agentchess.core.support.errors import InputError
from agentchess.core.support.progress import Progress

FITTED, CALIBRATION, TEST = "fitted", "calibration", "test"
PARTS = (TEST, CALIBRATION, *[FITTED] * 8)
LEAST_GAMES, MOST_GAMES = 50, 30_000
BLITZ = 0
SPEEDS = {"ultrabullet": -2, "bullet": -1, "blitz": BLITZ, "rapid": 1, "classical": 2, "correspondence": 2}
SECONDS_BELOW = {30: -2, 180: -1, 480: BLITZ, 1500: 1}
"""Lichess's classes, by the seconds that a side has for forty moves."""


class RatedGame(NamedTuple):
    start: chess.Board
    moves: list[chess.Move]
    ratings: tuple[int, int]
    """Black's and White's, so that a colour is an index. 0 for a side that has none, or is a program."""
    speed: int
    part: str


def read_rated(paths: Sequence[Path]) -> list[RatedGame]:
    """Takes a game from each file in turn, up to `MOST_GAMES`. The order of the files does not matter."""
    files = (read_games(path) for path in sorted(paths, key=lambda path: path.name))
    found: dict[int, RatedGame] = {}
    with Progress("Games read, of the most that are used", MOST_GAMES) as progress:
        for game in islice(_rated(game for row in zip_longest(*files) for game in row if game), MOST_GAMES):
            found.setdefault(hash((game.start.board_fen(), game.ratings, *game.moves)), game)
            progress.advance()
    if len(found) < LEAST_GAMES:
        raise InputError(
            f"{LEAST_GAMES} distinct games with WhiteElo or BlackElo are needed, and there are {len(found)}"
        )
    return list(found.values())


def speed_of(tags: chess.pgn.Headers) -> int:
    """By the time control, or else by the name of the event. Blitz if neither tells."""
    if control := re.fullmatch(
        r"(?:\d{1,3}/)?(\d{1,7})(?:\+(\d{1,5}))?(?::.*)?", tags.get("TimeControl", "")
    ):
        seconds = int(control[1]) + 40 * int(control[2] or 0)
        return next((speed for below, speed in SECONDS_BELOW.items() if seconds < below), SPEEDS["classical"])
    return next((SPEEDS[word] for word in tags.get("Event", "").lower().split() if word in SPEEDS), BLITZ)


def _rated(games: Iterator[chess.pgn.Game]) -> Iterator[RatedGame]:
    for game in games:
        ratings = _rating(game.headers, "Black"), _rating(game.headers, "White")
        moves = list(game.mainline_moves())
        if any(ratings) and moves and all(moves):
            # By the moves alone, so that a game stays in its part whatever else is read.
            part = PARTS[zlib.crc32(" ".join(map(chess.Move.uci, moves)).encode()) % len(PARTS)]
            yield RatedGame(game.board(), moves, ratings, speed_of(game.headers), part)


def _rating(tags: chess.pgn.Headers, side: str) -> int:
    written = re.fullmatch(r"([1-9]\d{2}|[1-3]\d{3})\??", tags.get(f"{side}Elo", "").strip())
    return int(written[1]) if written and tags.get(f"{side}Title") != "BOT" else 0
