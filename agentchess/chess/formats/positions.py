"""Positions from a file of either kind, PGN or EPD."""

import itertools
import re
from collections.abc import Iterable, Iterator

import chess

from agentchess.chess.formats.addresses import ADDRESS, local_lines
from agentchess.chess.formats.epd import holds_position, positions_in
from agentchess.chess.formats.fen import find_fen, read_fen
from agentchess.chess.formats.pgn.parser import build_game
from agentchess.chess.formats.pgn.splitter import begins_game, begins_with_numbered_move, split_games
from agentchess.core.support.errors import InputError
from agentchess.core.support.text import AnyPath, file_name

MAX_TITLE_LINES = 10_000
_OPERATIONS = re.compile(r"\s+(?:bm|am|dm)\s")


def read_positions(path: AnyPath) -> Iterator[chess.Board]:
    """Streams each line of an EPD file, or the end of each game's main line with the moves that led there."""
    name = file_name(path)
    is_pgn, lines = kind_of(local_lines(path), name)
    if is_pgn:
        yield from (build_game(raw).end().board() for raw in split_games(lines, name))
    else:
        yield from (position.board for position in positions_in(lines, name))


def pasted_position(text: str) -> chess.Board | None:
    """The position, if the text is a FEN or a web address, with or without a label, and has no moves."""
    if ADDRESS.fullmatch(text.strip()):
        return read_fen(text)
    lines = text.splitlines()
    if not any(map(holds_position, lines)) or kind_of(lines, "the text")[0]:
        return None
    first, *others = positions_in(lines, "the text")
    if others:
        raise InputError(f"the text holds {len(others) + 1} positions: paste one, or open them as a file")
    return first.board


def kind_of(lines: Iterable[str], name: str) -> tuple[bool, Iterator[str]]:
    """Whether the lines are games and not positions, and all of them again: a pipe is read only once."""
    ahead, lines = itertools.tee(lines)
    has_position = False
    for line in itertools.islice(ahead, MAX_TITLE_LINES):
        fen = find_fen(line) if holds_position(line) else None
        if line.lstrip().startswith("[") or not fen:
            if begins_game(line):
                return True, lines
        elif has_position:
            break
        elif _OPERATIONS.match(line, fen.end()):
            return False, lines
        elif begins_with_numbered_move(line[fen.end() :]):  # Without a number, c1 may be an operation.
            return True, lines
        has_position = has_position or fen is not None
    if not has_position:
        raise InputError(f"{name} holds no games (PGN) and no positions (EPD or FEN)")
    return False, lines
