"""Saving a game into a PGN file that may hold others."""

import contextlib
import hashlib
import re
import shutil
from pathlib import Path
from typing import NamedTuple

import chess.pgn

from agentchess.chess.formats.pgn import (
    append_game,
    check_pgn,
    game_text,
    list_games,
    parse_games,
    read_game,
    replace_game,
)
from agentchess.core.support.compression import is_compressed
from agentchess.core.support.errors import InputError
from agentchess.core.support.files import has_contents, replacing, write_atomically
from agentchess.core.support.locks import locked
from agentchess.core.support.outputs import Output, check_outputs


class Origin(NamedTuple):
    """Where a game stands in a file, and how it read there."""

    path: Path
    number: int
    text: str


def fingerprint(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:10]


def analysis_name(moment: str, origin: Origin | None) -> str:
    """That of the file for unsaved analysis. By it the edits find their way back to where they belong."""
    source = f"-{fingerprint(str(origin.path))}-{origin.number}-{fingerprint(origin.text)}" if origin else ""
    return f"{moment}{source}-analysis"


def origin_in_name(name: str, path: Path) -> tuple[int, str]:
    """Which game of this file an analysis is of, or 0, and the fingerprint of the text that it had."""
    found = re.search(rf"-{fingerprint(str(path.resolve()))}-(\d+)-(\w+)-analysis$", name)
    return (int(found[1]), found[2]) if found else (0, "")


def read_with_origin(path: Path, number: int) -> tuple[chess.pgn.Game, Origin]:
    game = read_game(path, number)
    return game, Origin(path.resolve(), number, game_text(game))


def copy_of(game: chess.pgn.Game) -> chess.pgn.Game:
    """A copy that another thread may read while this one changes."""
    return next(parse_games(game_text(game)))


def save_into(path: Path, text: str, origin: Origin | None) -> Origin:
    """Puts a game where it came from, if it still stands there untouched, and otherwise after the others."""
    check_outputs(Output("Save", path, check_pgn))
    path, game = path.resolve(), next(parse_games(text))
    with locked(path):
        if not has_contents(path):
            write_atomically(path, text)
            return read_with_origin(path, 1)[1]
        if origin and origin.path == path and _is_untouched(origin):
            replace_game(path, origin.number, game)
            return read_with_origin(path, origin.number)[1]
        count = sum(1 for _ in list_games(path))
        append_game(path, game)
        return read_with_origin(path, count + 1)[1]


def copy_into(path: Path, source: Path) -> bool:
    """Makes a file with all the games of another, byte for byte, unless it has some of its own."""
    check_outputs(Output("Save", path, check_pgn))
    with locked(path.resolve()):
        if has_contents(path) or not source.is_file() or is_compressed(source):
            return False
        with replacing(path) as new_file:
            shutil.copyfile(source, new_file)
    return True


def _is_untouched(origin: Origin) -> bool:
    with contextlib.suppress(InputError):
        return read_with_origin(origin.path, origin.number)[1] == origin
    return False
