"""Games in PGN: reading them as they were really saved, and adding to a file without harming it."""

import codecs
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import chess.pgn

from agentchess.errors import InputError
from agentchess.formats import files
from agentchess.formats.locks import locked
from agentchess.formats.pgn_export import game_text
from agentchess.formats.pgn_moves import build_game
from agentchess.formats.pgn_split import Record, split_games
from agentchess.formats.text import (
    HEAD_BYTES,
    AnyPath,
    detect_encoding,
    encode,
    exact_lines,
    file_name,
    read_lines,
    tidy_line,
    unreadable,
)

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


def check_pgn(path: AnyPath) -> None:
    """Refuses a file that is not one of games."""
    next(list_games(path))


def append_game(path: AnyPath, game: chess.pgn.Game) -> None:
    """Adds a game to a file, new or not, and returns once it is on the disk."""
    text = game_text(game) + "\n"
    files.check_writable(path)
    with files.reporting_failure(path):
        if files.is_stream(path):
            files.write_to_stream(path, text.encode())
            return
        with locked(path), Path(path).open("ab+", buffering=0) as stream:
            stream.seek(0)
            style = _Style.of(stream.read(HEAD_BYTES), path)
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
    """Puts a game in the place of another, atomically. All else in the file stays byte for byte."""
    try:
        if files.is_stream(path) and not Path(path).is_dir():
            raise InputError(f"cannot replace a game in {file_name(path)}: it is not a file on a disk")
        with Path(path).open("rb") as stream:
            style = _Style.of(stream.read(HEAD_BYTES), path)
    except OSError as error:
        raise unreadable(path, error) from None
    old = _find(split_games(map(tidy_line, exact_lines(path)), file_name(path)), number, path)
    (first, start), (last, end) = old.start, old.end

    with files.replacing(path) as draft, draft.open("wb") as output:
        for line_number, line in enumerate(exact_lines(path), 1):
            if not first <= line_number <= last:
                output.write(encode(line, style.encoding))
            if line_number == first:
                output.write(encode(line[:start], style.encoding))
                output.write(style.encode(game_text(game).removesuffix("\n")))
            if line_number == last:
                if tidy_line(line[end:]).strip():
                    output.write(style.encode("\n\n"))
                output.write(encode(line[end:], style.encoding))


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


class _Style(NamedTuple):
    """How a file was saved, so that what is added to it matches."""

    encoding: str
    latin: bool
    line_end: str

    @classmethod
    def of(cls, head: bytes, path: AnyPath) -> "_Style":
        encoding = detect_encoding(head, file_name(path))
        text = codecs.getincrementaldecoder(encoding)("replace").decode(head)
        latin = encoding == "utf-8" and "\ufffd" in text and "\ufffd".encode() not in head
        line_end = re.search(r"\r\n?|\n", text)
        return cls(encoding, latin, line_end[0] if line_end else "\n")

    def encode(self, text: str) -> bytes:
        text = text.replace("\n", self.line_end)
        # What Latin-1 cannot hold is written in UTF-8: our reader takes a mixture, and no name is lost.
        if self.latin:
            data = text.encode("cp1252", "ignore")
            if tidy_line(data.decode("utf-8", "surrogateescape")) == tidy_line(text):
                return data
        return text.encode(self.encoding)

    def gap_after(self, tail: bytes, size: int) -> bytes:
        """What must follow a file's last bytes for it to end in a blank line."""
        line_end = self.encode("\n")
        if tail in (b"", "\ufeff".encode(self.encoding)) or tail.endswith(line_end * 2):
            return b""
        if tail.endswith(line_end):
            return line_end
        half_a_character = -size % len(" ".encode(self.encoding))
        return b" " * half_a_character + line_end * 2
