"""One game in a results file: saved by a window, or picked from a contest to be seen again."""

import dataclasses
from collections.abc import Iterator
from pathlib import Path
from typing import TypeVar

import msgspec

from agentchess.core.game import Game, check_record, replay
from agentchess.core.record import Record
from agentchess.core.referee.results import RESULTS, Header, reporting_damage
from agentchess.core.support.errors import InputError
from agentchess.core.support.files import write_atomically
from agentchess.core.support.jsonl import Reader, json_line
from agentchess.core.support.text import file_name, quoted

G = TypeVar("G", bound=Game)


def write_game(path: Path, game: Game, record: Record) -> None:
    """It need not be finished."""
    if not record.position:
        record = dataclasses.replace(record, position=str(replay(game, record)))
    header = RESULTS.header(settings={"event": "game", "rules": msgspec.to_builtins(game.settings())})
    write_atomically(path, (header + json_line(record.to_json())).encode())


def read_game(path: Path, rules: type[G], number: int = 1) -> tuple[G, Record]:
    """Games count from 1, in the order of the file. Its moves are checked."""
    game, reader = _open(path, rules)
    count = 0
    for count, fields in enumerate(reader.lines(object), 1):
        if count == number:
            with reporting_damage(reader):
                record = game.record_class.from_json(fields)
                check_record(game, record, finished=False)
            return game, record
    raise InputError(f"there is no game {number} in {file_name(path)}, which has {count}")


def place_in_file(path: Path, rules: type[Game], number: int) -> int:
    """Where a match's game of this number stands, as games that are played at once end in any order."""
    reader = Reader(path, RESULTS)
    if reader.checked(reader.header, Header).settings.get("event") != "match":
        return number
    for place, record in enumerate(list_games(path, rules), 1):
        if record.number == number:
            return place
    raise InputError(f"there is no game {number} in {file_name(path)}")


def list_games(path: Path, rules: type[Game]) -> Iterator[Record]:
    """Their moves are not checked."""
    game, reader = _open(path, rules)
    for fields in reader.lines(object):
        with reporting_damage(reader):
            record = game.record_class.from_json(fields)
        yield record


def _open(path: Path, rules: type[G]) -> tuple[G, Reader]:
    reader = Reader(path, RESULTS)
    settings = reader.checked(reader.checked(reader.header, Header).settings.get("rules"), dict[str, object])
    if (name := str(settings.get("game", "chess"))) != rules.name:
        raise InputError(f"{file_name(path)} holds games of {quoted(name)}, not of {rules.name}")
    with reporting_damage(reader):
        return rules.from_settings(settings), reader
