"""Adding a game to a file, or changing one in it, without harming the rest."""

import contextlib
import dataclasses
import itertools
import os
import re
import shutil
import warnings
from pathlib import Path

import chess.pgn

from agentchess.chess.formats.pgn.draft import Draft
from agentchess.chess.formats.pgn.export import game_text
from agentchess.chess.formats.pgn.parser import parse
from agentchess.chess.formats.pgn.reading import find_game
from agentchess.chess.formats.pgn.splice import splice
from agentchess.chess.formats.pgn.splitter import GameText, split_games
from agentchess.core.support import files
from agentchess.core.support.encoding import Style, encode
from agentchess.core.support.errors import AgentChessError, InputError
from agentchess.core.support.locks import locked
from agentchess.core.support.text import AnyPath, exact_lines, file_name, style_of, tidy_line


def append_game(path: AnyPath, game: chess.pgn.Game) -> None:
    """Adds a game to a file, new or not, and returns once it is on the disk."""
    text = game_text(game) + "\n"
    files.check_writable(path)
    with files.reporting_failure(path):
        if files.is_stream(path):
            files.write_to_stream(path, text.encode())
            return
        with locked(path), Path(path).open("ab+", buffering=0) as stream:
            style = style_of(path)
            size = stream.seek(0, os.SEEK_END)
            stream.seek(max(size - 16, 0))
            data = _gap_after(style, stream.read(16), size) + style.encode(text)
            try:
                while data:
                    data = data[stream.write(data) :]
            except BaseException:
                stream.truncate(size)  # Half a game would be worse than none.
                raise
            os.fsync(stream.fileno())


def _gap_after(style: Style, tail: bytes, size: int) -> bytes:
    """What must follow a file's last bytes for it to end in a blank line."""
    line_end = style.encode("\n")
    if tail in (b"", style.encode("\ufeff")) or tail.endswith(line_end * 2):
        return b""
    if tail.endswith(line_end):
        return line_end
    half_a_character = -size % len(style.encode(" "))
    return b" " * half_a_character + line_end * 2


def replace_game(path: AnyPath, number: int, game: chess.pgn.Game) -> None:
    """Puts a game in the place of another, atomically. All that has not changed stays byte for byte."""
    if files.is_stream(path) and not Path(path).is_dir():
        raise InputError(f"cannot replace a game in {file_name(path)}: it is not a file on a disk")
    with files.replacing(path) as new_file, new_file.open("wb") as output:
        style = style_of(path)
        old = find_game(
            split_games((tidy_line(line.text) for line in exact_lines(path)), file_name(path)), number, path
        )
        lines = exact_lines(path)
        output.writelines(encode(*line) for line in itertools.islice(lines, old.start[0] - 1))
        own = list(itertools.islice(lines, old.end[0] - old.start[0] + 1))
        del lines  # Windows cannot replace a file that is open.
        rest = output.tell() + sum(len(encode(*line)) for line in own)

        draft = Draft(own, old.start[0], style.encoding_for(game_text(game)), style.line_end)
        splice(draft, old, parse(old), game)
        if not _reads_back(draft, old, game):
            raise AgentChessError(f"{old.name} cannot be changed safely as it is laid out: use another file")
        output.write(draft.data())
        with Path(path).open("rb") as original:
            original.seek(rest)
            shutil.copyfileobj(original, output)


def _reads_back(draft: Draft, old: GameText, game: chess.pgn.Game) -> bool:
    """Whether the draft holds the game. Its first and last lines may hold parts of other games too."""

    def contents(game: chess.pgn.Game) -> tuple[list[str], str]:
        tags, _, moves = game_text(game).partition("\n\n")
        return sorted(tags.split("\n")), re.sub(r"[\s{}]", "", moves)

    lines = draft.lines()
    lines[0] = lines[0][old.start[1] :]
    with contextlib.suppress(InputError), warnings.catch_warnings(action="ignore"):
        raw = dataclasses.replace(next(split_games(lines, "")), fen=old.fen)
        return contents(parse(raw).game) == contents(game)
    return False
