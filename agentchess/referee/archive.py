"""The PGN file that receives the games."""

from collections.abc import Iterable
from pathlib import Path

from agentchess.errors import InputError
from agentchess.formats.files import is_stream
from agentchess.formats.pgn import append_game, list_games
from agentchess.formats.text import read_lines
from agentchess.referee.record import Record

_IDENTITY = ("White", "Black", "Round", "Date", "Result", "PlyCount")


class Archive:
    def __init__(self, path: Path, event: str) -> None:
        self._path, self._event = path, event
        if self._has_text():  # One that is not text is refused now, and not after the first game.
            next(read_lines(path))

    def add(self, record: Record) -> None:
        append_game(self._path, record.to_pgn(self._event))

    def catch_up(self, records: Iterable[Record]) -> None:
        """Adds those that the file lacks, as it does after a kill between the writing of the two files."""
        games = list_games(self._path) if self._has_text() else ()
        present = {tuple(game.tags.get(tag) for tag in _IDENTITY) for game in games}
        for record in records:
            identity = (record.white, record.black, record.number, record.date, record.result, record.length)
            if tuple(map(str, identity)) not in present:
                _check_moves(record)
                self.add(record)

    def _has_text(self) -> bool:
        return not is_stream(self._path) and self._path.exists() and self._path.stat().st_size > 0


def _check_moves(record: Record) -> None:
    try:
        board = record.opening.board()
        for ply in record.plies:
            board.push_uci(ply.move)
    except ValueError as error:
        raise InputError(f"game {record.number} of {record.series} is damaged: {error}") from None
