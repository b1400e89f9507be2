"""Reading the games of a file or of pasted text."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import chess.pgn

from agentchess.chess.formats.addresses import local_lines
from agentchess.chess.formats.pgn.parser import build_game
from agentchess.chess.formats.pgn.splitter import GameText, split_games
from agentchess.core.support.errors import InputError
from agentchess.core.support.text import AnyPath, file_name, tidy_lines


class GameSummary(NamedTuple):
    number: int
    tags: dict[str, str]


def read_games(path: AnyPath) -> Iterator[chess.pgn.Game]:
    """Streams the games of a file. A file without any is refused."""
    return map(build_game, _texts(path))


def read_game(path: AnyPath, number: int = 1) -> chess.pgn.Game:
    """One game, counted from 1. The moves of the games before it are not played, so they may be faulty."""
    return build_game(find_game(_texts(path), number, path))


def parse_games(text: str) -> Iterator[chess.pgn.Game]:
    """The games in pasted text."""
    return map(build_game, split_games(tidy_lines(text), ""))


def list_games(path: AnyPath) -> Iterator[GameSummary]:
    """Streams the number and the tags of each game, as they stand in the file."""
    return (GameSummary(raw.number, raw.tags) for raw in _texts(path))


def _texts(path: AnyPath) -> Iterator[GameText]:
    return split_games(local_lines(path), file_name(path))


def find_game(texts: Iterable[GameText], number: int, path: AnyPath) -> GameText:
    if number < 1:
        raise InputError(f"there is no game {number}: games count from 1")
    count = 0
    for raw in texts:
        if raw.number == number:
            return raw
        count += 1
    raise InputError(f"there is no game {number}: {file_name(path)} has {count} game{'s' * (count != 1)}")
