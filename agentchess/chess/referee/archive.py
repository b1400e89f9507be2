"""The PGN file that receives the games."""

import warnings
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

import chess.pgn

from agentchess.chess.formats.pgn import append_game, check_pgn
from agentchess.chess.formats.pgn.parser import build_game
from agentchess.chess.formats.pgn.splitter import split_games
from agentchess.chess.referee.pgn import to_pgn
from agentchess.chess.referee.record import ChessRecord
from agentchess.core.support.errors import InputError, InputWarning
from agentchess.core.support.files import has_contents
from agentchess.core.support.outputs import Output
from agentchess.core.support.text import file_name, read_lines

_TAGS = ("White", "Black", "Round", "Date", "Result")

Times = int | None
"""Stands for the times of a game's moves, if it has any."""


class PgnArchive:
    def __init__(self, path: Path, event: str) -> None:
        self._path, self._event = path, event

    @property
    def output(self) -> Output:
        return Output("--pgn", self._path, check_pgn)

    def add(self, record: ChessRecord) -> None:
        append_game(self._path, to_pgn(record, self._event))

    def catch_up(self, records: Iterable[ChessRecord]) -> None:
        """Adds those that the file lacks, as it does after a kill between the writing of the two files.

        Another match may have left games with the same tags, and even the same moves, but hardly with the
        same times. The records are gone through twice.
        """
        tags = {
            (each.players[0], each.players[1], str(each.number), each.date, each.result) for each in records
        }
        present = self._games_with(tags) if has_contents(self._path) else {}
        for record in records:
            game = to_pgn(record, self._event)
            found = present.get(_identity(game), set())
            if not found & {_times(game), None}:  # Another program may have stripped the comments.
                append_game(self._path, game)

    def _games_with(self, tags: set[tuple[str, str, str, str, str]]) -> dict[int, set[Times]]:
        found = defaultdict(set)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", InputWarning)
            for text in split_games(read_lines(self._path), file_name(self._path)):
                if tuple(text.tags.get(tag) for tag in _TAGS) in tags:
                    try:
                        game = build_game(text)
                    except InputError:
                        continue  # It was cut short, and is written again.
                    found[_identity(game)].add(_times(game))
        return found


def _identity(game: chess.pgn.Game) -> int:
    moves = (move.uci() for move in game.mainline_moves())
    return hash((*(game.headers.get(tag) for tag in _TAGS), game.board().epd(), *moves))


def _times(game: chess.pgn.Game) -> Times:
    times = tuple(seconds for node in game.mainline() if (seconds := node.emt()) is not None)
    return hash(times) if times else None
