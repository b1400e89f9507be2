"""What was played in a position, however it was reached, and how those games ended."""

import os
import sqlite3
from array import array
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import chess
import numpy as np
from numpy.typing import NDArray

from agentchess.chess.formats.pgn.results import RESULTS
from agentchess.core.support.errors import InputError
from agentchess.core.support.text import quoted
from agentchess.library.entries import NO_MOVE
from agentchess.library.games import own_games, shown_name
from agentchess.library.index import Index
from agentchess.library.openings import searchable
from agentchess.library.replay import key_of, unpacked
from agentchess.review.spellings import one_person, spellings


class Tally(NamedTuple):
    white: int
    black: int
    draws: int
    unfinished: int

    @property
    def games(self) -> int:
        return sum(self)

    @property
    def shares(self) -> tuple[float, float, float]:
        """White's wins, the draws and Black's wins, among the games that have a result."""
        decided = max(1, self.games - self.unfinished)
        return self.white / decided, self.draws / decided, self.black / decided


class Continuation(NamedTuple):
    move: chess.Move
    san: str
    tally: Tally


class Sighting(NamedTuple):
    """A game that reached the position."""

    path: Path
    number: int
    ply: int
    white: str
    black: str
    white_rating: int
    black_rating: int
    result: str
    date: str
    event: str

    @property
    def players(self) -> str:
        sides = (self.white or "White", self.white_rating), (self.black or "Black", self.black_rating)
        return " – ".join(shown_name(name, rating) for name, rating in sides)


@dataclass(frozen=True)
class Findings:
    tally: Tally
    continuations: list[Continuation]
    """The commonest first."""
    games: list[Sighting]
    """The first few: the player's latest, or a file's highest rated."""

    def to_dict(self) -> dict[str, Any]:
        moves = [{"san": e.san, "uci": e.move.uci(), **e.tally._asdict()} for e in self.continuations]
        games = [game._asdict() | {"path": str(game.path)} for game in self.games]
        return {**self.tally._asdict(), "moves": moves, "games": games}


@dataclass(frozen=True)
class Choice:
    """Which games count."""

    player: str = ""
    """One in a file."""
    color: chess.Color | None = None
    """The side that this player had, or the user in their own games."""


class Explorer:
    """Holds every position's key in one array, as a scan of millions takes only milliseconds."""

    def __init__(self, index: Index, choice: Choice) -> None:
        self.index = index
        order = self._own(choice) if index.file is None else None
        keys, moves, ids, starts, results, ranks = bytearray(), bytearray(), *(array("q") for _ in range(4))
        query = "SELECT id, white, black, white_rating + black_rating, result, keys, moves FROM games"
        with index.database.reading() as connection:
            names = _names_of(choice.player, connection) if choice.player else None
            for game, white, black, ratings, result, its_keys, its_moves in connection.execute(query):
                sides = (white, black) if choice.color is None else (white if choice.color else black,)
                if (names is None or not names.isdisjoint(sides)) if order is None else game in order:
                    ids.append(game)
                    starts.append(len(keys) // 8)
                    results.append(RESULTS.index(result))
                    ranks.append(-ratings if order is None else order[game])
                    keys += its_keys
                    moves += its_moves
        self._keys, self._moves = np.frombuffer(keys, np.uint64), np.frombuffer(moves, np.uint16)
        self._ids, self._starts, self._results, self._ranks = map(np.asarray, (ids, starts, results, ranks))

    def __len__(self) -> int:
        return len(self._ids)

    def find(self, board: chess.Board, most_games: int) -> Findings:
        places = np.flatnonzero(self._keys == np.uint64(key_of(board)))
        games = np.searchsorted(self._starts, places, "right") - 1
        first = np.diff(games, prepend=-1) > 0  # A game that comes back to the position counts once.
        places, games = places[first], games[first]
        codes, results = self._moves[places], self._results[games]

        # Chess960 spells castling otherwise, so two codes may be one move.
        codes_of: dict[chess.Move, list[int]] = {}
        for code in np.flatnonzero(np.bincount(codes)).tolist():
            if code != NO_MOVE and (move := _legal(board, unpacked(code))):
                codes_of.setdefault(move, []).append(code)
        continuations = [
            Continuation(move, board.san(move), _tally(results[np.isin(codes, its_codes)]))
            for move, its_codes in codes_of.items()
        ]
        continuations.sort(key=lambda each: (-each.tally.games, each.san))
        best = np.argsort(self._ranks[games], kind="stable")[:most_games]
        plies = (places - self._starts[games])[best].tolist()
        return Findings(
            _tally(results), continuations, self._sightings(self._ids[games[best]].tolist(), plies)
        )

    def _own(self, choice: Choice) -> dict[int, int]:
        games = enumerate(own_games(self.index.folder))
        return {game.id: rank for rank, game in games if game.counts and choice.color in (None, game.side)}

    def _sightings(self, ids: Collection[int], plies: list[int]) -> list[Sighting]:
        query = """SELECT path, number, white, black, white_rating, black_rating, result, date, event
            FROM games JOIN files ON files.id = file WHERE games.id = ?"""
        with self.index.database.reading() as connection:
            rows = [connection.execute(query, [game]).fetchone() for game in ids]
        return [
            Sighting(Path(os.fsdecode(row[0])), row[1], ply, *row[2:])
            for row, ply in zip(rows, plies, strict=True)
            if row
        ]


def _names_of(player: str, connection: sqlite3.Connection) -> set[str]:
    """How the file spells the player. The beginning of a name will do, if it is only one person's."""
    wanted = [f" {word}" for word in searchable(player).split()]
    everyone = connection.execute("SELECT white FROM games UNION SELECT black FROM games")
    words = {name: f" {searchable(name)}" for (name,) in everyone}
    near = [name for name, its in words.items() if not wanted or any(word in its for word in wanted)]
    begun = {name for name in near if wanted and all(word in words[name] for word in wanted)}
    if names := spellings(player, near) or one_person(player, begun):
        return names
    raise InputError(f"no game in the file has a player {quoted(player)}")


def _legal(board: chess.Board, move: chess.Move) -> chess.Move | None:
    try:
        return board.find_move(move.from_square, move.to_square, move.promotion)
    except ValueError:
        return None


def _tally(results: NDArray[np.int64]) -> Tally:
    return Tally(*np.bincount(results, minlength=len(RESULTS)).tolist())
