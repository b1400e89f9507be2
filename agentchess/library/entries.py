"""What an index keeps of one game."""

import re
import zlib
from array import array
from itertools import islice
from typing import NamedTuple

import chess.pgn
import msgspec

from agentchess.chess.formats.pgn.parser import build_game, parse
from agentchess.chess.formats.pgn.results import RESULTS, plain_result
from agentchess.chess.formats.pgn.splitter import GameText
from agentchess.core.support.text import printable
from agentchess.library.replay import Trail, quick_trail, trail_of, written

PLIES = 50
"""A game is found by the positions in which its first so many moves were played."""
NO_MOVE = 0

_COMMENT = re.compile(r"\{[^{}]*+\}")
_VARIATION = re.compile(r"\([^()]*+\)")
_NUMBER = re.compile(r"[0-9]++\.++|\$[0-9]++")
_POSITION = re.compile(r"\{[^}]*?(?:/\w{1,8}){7}")
_DATE = re.compile(r"(\d{4})(?:[-./](\d\d?)(?:[-./](\d\d?))?)?", re.ASCII)


class Entry(NamedTuple):
    number: int
    white: str
    black: str
    white_rating: int
    black_rating: int
    """0 if it is not known."""
    result: str
    date: str
    """As much as is known of `2025-03-31 18:05`."""
    event: str
    plies: int
    keys: bytes
    moves: bytes
    """The one played in each of those positions, or `NO_MOVE` where the game ends."""
    text: bytes
    """The game itself, as finding it in a large file would take long."""


def entry_of(raw: GameText) -> Entry:
    """Refuses a game that cannot be read."""
    tags = {name.lower(): value.strip() for name, value in raw.tags.items()}
    trail, plies, result = _quickly(raw, tags) or _in_full(raw)
    return Entry(
        raw.number,
        *(_known(tags, "white"), _known(tags, "black"), _rating(tags, "whiteelo"), _rating(tags, "blackelo")),
        *(result, _date(tags), _known(tags, "event"), plies),
        array("Q", trail.keys[:PLIES]).tobytes(),
        array("H", [*trail.moves, NO_MOVE][:PLIES]).tobytes(),
        zlib.compress(msgspec.json.encode([raw.tags, raw.fen, raw.movetext]), 1),
    )


def game_in(text: bytes, source: str, number: int) -> chess.pgn.Game:
    tags, fen, movetext = msgspec.json.decode(zlib.decompress(text))
    return build_game(GameText(source, number, (0, 0), (0, 0), tags, movetext, fen=fen))


def _quickly(raw: GameText, tags: dict[str, str]) -> tuple[Trail, int, str] | None:
    if raw.damage or raw.fen or "fen" in tags or tags.get("setup") == "1":
        return None
    text = " ".join(raw.movetext)
    if tags.get("variant", "Standard") != "Standard" or _POSITION.match(text):
        return None
    text = _COMMENT.sub(" ", text)
    while "(" in text:
        text, count = _VARIATION.subn(" ", text)
        if not count:
            return None
    words = _NUMBER.sub(" ", text).split()
    closing = words.pop() if words and words[-1] in RESULTS else "*"
    moves = list(map(written, words))
    if not all(moves) or not (trail := quick_trail(moves[:PLIES])):
        return None
    tagged = plain_result(tags.get("result", "*"))
    return trail, len(moves), tagged if tagged in RESULTS[:3] else closing


def _in_full(raw: GameText) -> tuple[Trail, int, str]:
    game = parse(raw).game
    moves, result = list(game.mainline_moves()), game.headers["Result"]
    return trail_of(game.board(), islice(moves, PLIES)), len(moves), result if result in RESULTS else "*"


def _known(tags: dict[str, str], name: str) -> str:
    return printable(tags.get(name, "").strip("?"))


def _rating(tags: dict[str, str], name: str) -> int:
    text = tags.get(name, "").rstrip("?")
    return int(text) if text.isdecimal() and len(text) < 5 else 0


def _date(tags: dict[str, str]) -> str:
    if not (found := _DATE.match(tags.get("date", "")) or _DATE.match(tags.get("utcdate", ""))):
        return ""
    day = "-".join(part.zfill(2) for part in found.groups() if part)
    time = found[3] and re.match(r"\d\d:\d\d", tags.get("time") or tags.get("utctime", ""))
    return f"{day} {time[0]}" if time else day
