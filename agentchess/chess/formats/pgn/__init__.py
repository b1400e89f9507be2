"""Games in PGN: reading them as they were really saved, and adding to a file without harming it."""

import contextlib
import dataclasses
import itertools
import os
import re
import shutil
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import chess.pgn

from agentchess.chess.formats.pgn.check import check_pgn
from agentchess.chess.formats.pgn.draft import Draft
from agentchess.chess.formats.pgn.export import game_text
from agentchess.chess.formats.pgn.parser import build_game, read_record
from agentchess.chess.formats.pgn.splice import splice
from agentchess.chess.formats.pgn.splitter import Record, split_games
from agentchess.core.support import files
from agentchess.core.support.errors import AgentChessError, InputError
from agentchess.core.support.locks import locked
from agentchess.core.support.style import Style
from agentchess.core.support.text import AnyPath, encode, exact_lines, file_name, read_lines, tidy_line

__all__ = [
    "GameSummary",
    "append_game",
    "check_pgn",
    "game_text",
    "list_games",
    "parse_games",
    "read_game",
    "read_games",
    "replace_game",
]


class GameSummary(NamedTuple):
    number: int
    tags: dict[str, str]


def read_games(path: AnyPath) -> Iterator[chess.pgn.Game]:
    """Streams the games of a file. A file without any is refused."""
    return map(build_game, _records(path))


def read_game(path: AnyPath, number: int = 1) -> chess.pgn.Game:
    """One game, counted from 1. The moves of the games before it are not played, so they may be faulty."""
    return build_game(_find(_records(path), number, path))


def parse_games(text: str) -> Iterator[chess.pgn.Game]:
    """The games in pasted text."""
    return map(build_game, split_games(map(tidy_line, re.split(r"\r\n?|\n", text)), ""))


def list_games(path: AnyPath) -> Iterator[GameSummary]:
    """Streams the number and the tags of each game, as they stand in the file."""
    return (GameSummary(record.number, record.tags) for record in _records(path))


def append_game(path: AnyPath, game: chess.pgn.Game) -> None:
    """Adds a game to a file, new or not, and returns once it is on the disk."""
    text = game_text(game) + "\n"
    files.check_writable(path)
    with files.reporting_failure(path):
        if files.is_stream(path):
            files.write_to_stream(path, text.encode())
            return
        with locked(path), Path(path).open("ab+", buffering=0) as stream:
            style = Style.of(path)
            size = stream.seek(0, os.SEEK_END)
            stream.seek(max(size - 16, 0))
            data = style.gap_after(stream.read(16), size) + style.encode(text)
            try:
                while data:
                    data = data[stream.write(data) :]
            except BaseException:
                stream.truncate(size)  # Half a game would be worse than none.
                raise
            os.fsync(stream.fileno())


def replace_game(path: AnyPath, number: int, game: chess.pgn.Game) -> None:
    """Puts a game in the place of another, atomically. All that has not changed stays byte for byte."""
    if files.is_stream(path) and not Path(path).is_dir():
        raise InputError(f"cannot replace a game in {file_name(path)}: it is not a file on a disk")
    with files.replacing(path) as new_file, new_file.open("wb") as output:
        style = Style.of(path)
        old = _find(
            split_games((tidy_line(line.text) for line in exact_lines(path)), file_name(path)), number, path
        )
        lines = exact_lines(path)
        output.writelines(encode(*line) for line in itertools.islice(lines, old.start[0] - 1))
        own = list(itertools.islice(lines, old.end[0] - old.start[0] + 1))
        del lines  # Windows cannot replace a file that is open.
        rest = output.tell() + sum(len(encode(*line)) for line in own)

        draft = Draft(own, old.start[0], style.encoding_for(game_text(game)), style.line_end)
        splice(draft, old, read_record(old), game)
        if not _reads_back(draft, old, game):
            raise AgentChessError(f"{old.name} cannot be changed safely as it is laid out: use another file")
        output.write(draft.data())
        with Path(path).open("rb") as original:
            original.seek(rest)
            shutil.copyfileobj(original, output)


def _reads_back(draft: Draft, old: Record, game: chess.pgn.Game) -> bool:
    """Whether the draft holds the game. Its first and last lines may hold parts of other games too."""

    def essence(game: chess.pgn.Game) -> tuple[list[str], str]:
        tags, _, moves = game_text(game).partition("\n\n")
        return sorted(tags.split("\n")), re.sub(r"[\s{}]", "", moves)

    lines = draft.lines()
    lines[0] = lines[0][old.start[1] :]
    with contextlib.suppress(InputError), warnings.catch_warnings(action="ignore"):
        record = dataclasses.replace(next(split_games(lines, "")), fen=old.fen)
        return essence(read_record(record).game) == essence(game)
    return False


def _records(path: AnyPath) -> Iterator[Record]:
    return split_games(read_lines(path), file_name(path))


def _find(records: Iterable[Record], number: int, path: AnyPath) -> Record:
    if number < 1:
        raise InputError(f"there is no game {number}: games count from 1")
    count = 0
    for record in records:
        if record.number == number:
            return record
        count += 1
    raise InputError(f"there is no game {number}: {file_name(path)} has {count} game{'s' * (count != 1)}")
