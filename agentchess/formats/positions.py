"""Positions from a file of either kind, PGN or EPD."""

import itertools
from collections.abc import Iterator

import chess

from agentchess.errors import InputError
from agentchess.formats.epd import holds_position, positions_in
from agentchess.formats.pgn_moves import build_game
from agentchess.formats.pgn_split import begins_game, split_games
from agentchess.formats.text import AnyPath, file_name, read_lines

MAX_TITLE_LINES = 10_000


def read_positions(path: AnyPath) -> Iterator[chess.Board]:
    """Streams each line of an EPD file, or the end of each game's main line with the moves that led there."""
    name = file_name(path)
    lines = read_lines(path)
    # The file is read only once, since it may be a pipe.
    seen = []
    for line in itertools.islice(lines, MAX_TITLE_LINES):
        seen.append(line)
        if begins_game(line):
            for record in split_games(itertools.chain(seen, lines), name):
                yield build_game(record).end().board()
            return
        if holds_position(line):
            for position in positions_in(itertools.chain(seen, lines), name):
                yield position.board
            return
    raise InputError(f"{name} holds no games (PGN) and no positions (EPD or FEN)")
