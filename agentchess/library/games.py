"""The player's own games: all that is in the data folder's `games`."""

import enum
import hashlib
import json
import os
import re
from array import array
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import chess
import chess.pgn

from agentchess.chess.formats.pgn import game_text
from agentchess.core.support.errors import InputError
from agentchess.core.support.files import reporting_failure, write_atomically
from agentchess.core.support.text import read_text
from agentchess.library.index import ADDED, Index
from agentchess.library.openings import Opening, catalogue, searchable
from agentchess.review.names import side_of
from agentchess.review.reading import review_in
from agentchess.review.saving import save_review

_STAMP = re.compile(r"(\d{4}-\d\d-\d\d)-(\d\d)(\d\d)\d\d-\d{6}(.*)\.pgn")


def shown_name(tag: str, rating: int = 0) -> str:
    name = re.sub(r"^lookahead:rating=(\d+)$", r"AgentChess (\1)", tag.removeprefix("AgentChess "))
    return f"{name} ({rating})" if rating and str(rating) not in name else name


class Kind(enum.Enum):
    PLAYED, ADDED, ANALYSIS = enum.auto(), enum.auto(), enum.auto()


@dataclass(frozen=True)
class OwnGame:
    id: int
    """In the index."""
    path: str
    number: int
    kind: Kind
    white: str
    black: str
    side: chess.Color | None
    """The player's, if they had just one."""
    rating: int
    """The opponent's, or 0."""
    result: str
    date: str
    event: str
    plies: int
    opening: Opening | None
    accuracy: float | None
    motifs: tuple[str, ...]
    """One for each error of the player's that missed a tactic or allowed one."""

    @property
    def counts(self) -> bool:
        """Whether it is a game that the player has finished."""
        return self.side is not None and self.result != "*" and self.kind != Kind.ANALYSIS

    @cached_property
    def opponent(self) -> str:
        """Or both players, if neither is the player."""
        if self.side is None:
            return f"{shown_name(self.white) or 'White'} – {shown_name(self.black) or 'Black'}"
        return shown_name((self.black if self.side else self.white) or "Unknown", self.rating)

    @cached_property
    def outcome(self) -> str:
        if self.kind == Kind.ANALYSIS or self.result == "*":
            return "Analysis" if self.kind == Kind.ANALYSIS else "Unfinished"
        if self.side is None or self.result == "1/2-1/2":
            return "Drawn" if self.result == "1/2-1/2" else self.result
        return "Won" if (self.result == "1-0") == self.side else "Lost"

    @cached_property
    def words(self) -> str:
        parts = self.opponent, self.outcome, str(self.opening or ""), self.event
        return f" {self.date} {' '.join(map(searchable, parts))}"


_OUTCOMES = ["Analysis", "Unfinished", "0-1", "1-0", "Lost", "Drawn", "Won"]
ORDERS: dict[str, Callable[[OwnGame], Any]] = {
    "Opponent": lambda game: game.opponent.casefold(),
    "Result": lambda game: _OUTCOMES.index(game.outcome),
    "Opening": lambda game: game.opening and game.opening.name.casefold(),
    "Moves": lambda game: game.plies,
    "Date": lambda game: game.date or None,
    "Accuracy": lambda game: game.accuracy,
}


def own_games(folder: Path) -> list[OwnGame]:
    """As the index has them, the latest first."""
    query = """SELECT games.id, path, number, white, black, side, white_rating, black_rating, result, date,
        event, plies, keys, reviews FROM games JOIN own USING (file, number) JOIN files ON files.id = file"""
    openings, names = catalogue(folder), player_names(folder)
    side_by_name = cache(lambda white, black: side_of({"White": white, "Black": black}, names))
    twins: dict[tuple[object, ...], list[OwnGame]] = {}
    with Index(folder).database.reading() as connection:
        for row in connection.execute(query):
            path = os.fsdecode(row["path"])
            side = side_by_name(row["white"], row["black"]) if row["side"] is None else bool(row["side"])
            kind, date = Kind.ADDED, row["date"]
            if stamp := _STAMP.fullmatch(path.rpartition(os.sep)[2]):
                kind, date = Kind.ANALYSIS if stamp[4] else Kind.PLAYED, f"{stamp[1]} {stamp[2]}:{stamp[3]}"
            is_reviewed = row["reviews"] and side is not None
            accuracy, motifs = json.loads(row["reviews"])[side] if is_reviewed else (None, ())
            game = OwnGame(
                *(row["id"], path, row["number"], kind, row["white"], row["black"], side),
                *(row["black_rating" if side else "white_rating"], row["result"], date, row["event"]),
                *(row["plies"], openings.along(array("Q", row["keys"])), accuracy, tuple(motifs)),
            )
            identity = row["white"], row["black"], row["date"], row["result"], row["plies"], row["keys"]
            twins.setdefault(identity, []).append(game)
    games = [game for same in twins.values() for game in _once(same)]
    return sorted(games, key=lambda game: (game.date, game.path, game.number), reverse=True)


def _once(twins: list[OwnGame]) -> list[OwnGame]:
    """A copy of a game lends it its review, and is not counted beside it."""
    if len(twins) == 1:
        return twins
    twins.sort(key=lambda game: (game.kind != Kind.PLAYED, game.accuracy is None, game.side is None))
    originals = [game for game in twins if game.kind == Kind.PLAYED]
    originals = originals or [game for game in twins if game.kind == Kind.ADDED][:1]
    reviewed = next((game for game in twins if game.accuracy is not None), None)
    if reviewed and originals and originals[0].accuracy is None and originals[0].side == reviewed.side:
        originals[0] = replace(originals[0], accuracy=reviewed.accuracy, motifs=reviewed.motifs)
    return originals + [game for game in twins if game.kind == Kind.ANALYSIS]


def matching(games: Iterable[OwnGame], query: str) -> list[OwnGame]:
    """Each word is the player's colour, or begins a word of the opponent, result, opening, event or date."""
    dates = re.findall(pattern := r"\b\d{4}[-./][-./\d]*", query)
    words = [*searchable(re.sub(pattern, " ", query)).split(), *(re.sub("[./]", "-", day) for day in dates)]
    found = list(games)
    for word in words:
        if word in ("white", "black"):
            found = [game for game in found if game.side == (word == "white")]
        else:
            found = [game for game in found if f" {word}" in game.words]
    return found


def ordered(games: Iterable[OwnGame], column: str, descending: bool) -> list[OwnGame]:
    """Those that have nothing in the column come last either way."""
    games, key = list(games), ORDERS[column]
    known = sorted((game for game in games if key(game) is not None), key=key, reverse=descending)
    return known + [game for game in games if key(game) is None]


def player_names(folder: Path) -> list[str]:
    """As they were given in the window. They find the player's side in games from elsewhere."""
    try:
        settings = json.loads(read_text(folder / "settings.json"))
        names = [
            name.strip() for name in (settings.get("name", ""), *settings.get("other_names", "").split(";"))
        ]
    except (InputError, ValueError, AttributeError):
        return []
    return [name for name in names if name]


def keep_game(folder: Path, game: chess.pgn.Game, side: chess.Color) -> Path:
    """Adds a game from elsewhere to the player's own. Keeping it again only adds a deeper review."""
    tags = [game.headers.get(name, "") for name in ("White", "Black", "Date", "UTCTime", "Site", "FEN")]
    identity = json.dumps([tags, [move.uci() for move in game.mainline_moves()]])
    path = folder / "games" / f"{ADDED}{hashlib.sha256(identity.encode()).hexdigest()[:16]}.pgn"
    with reporting_failure(path):
        path.parent.mkdir(parents=True, exist_ok=True)
    if path.exists():
        if (review := review_in(game)) and not review.shallow:
            save_review(path, game, review)
        return path
    headers = game.headers
    game.headers = chess.pgn.Headers(headers, Orientation=chess.COLOR_NAMES[side])
    try:
        write_atomically(path, game_text(game))
    finally:
        game.headers = headers
    return path
