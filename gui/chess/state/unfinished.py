"""All that it takes to go on with a game."""

import datetime
import math
import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

import chess
import chess.pgn

from agentchess.chess.formats.pgn import game_text, parse_games
from agentchess.core.support.errors import InputError
from agentchess.core.support.text import read_text

from ...toolkit.documents import filled
from .game import STAMP, LoadedGame, side, stamp
from .setup import HUMAN, Setup


@dataclass(frozen=True)
class Unfinished:
    """The fields are those of version 2 of its file."""

    began: str = ""
    played: str = ""
    """When it was last on a board."""
    move: int = 1
    offer: bool = True
    """Whether the next start asks about it."""
    setup: Setup = field(default_factory=Setup)
    clocks: list[float] = field(default_factory=list)
    """The seconds that White and Black have left, if there is a clock."""
    pgn: str = ""

    @classmethod
    def of(cls, game: LoadedGame) -> Self:
        assert game.setup is not None
        clocks = [round(game.clocks.left(color), 3) for color in chess.COLORS] if game.clocks else []
        began, now = game.began.isoformat(), datetime.datetime.now().isoformat()
        move, text = game.board.fullmove_number, game_text(game.record)
        offer = bool(game.humans and game.board.move_stack)
        return cls(began, now, move, offer, game.setup, clocks, text)

    @classmethod
    def read(cls, saved: dict[str, Any]) -> Self:
        if missing := vars(cls()).keys() - saved.keys():
            raise KeyError(min(missing))
        found = filled(cls(), saved)
        _ = found.name
        if len(found.clocks) not in (0, 2) or not all(map(_is_seconds, found.clocks)):
            raise InputError("its clocks cannot be read")
        return found

    @classmethod
    def read_version_1(cls, saved: dict[str, Any]) -> Self:
        """It had no clocks but those of the moves, and no folder for the players' files."""
        old = cls(began=str(saved["began"]), setup=filled(Setup(), saved["setup"]), pgn=str(saved["pgn"]))
        return replace(cls.of(old.game()), played=old.began, pgn=old.pgn)

    @classmethod
    def from_record(cls, path: Path) -> Self | None:
        """Version 1 left only the PGN of all but the last game. It names a mind, but no engine's command."""
        text = read_text(path)
        if '[Result "*"]' not in text:
            return None
        began, record = datetime.datetime.strptime(path.stem, STAMP).isoformat(), _record(text)
        white, black = (_player(record.headers[side(color)]) for color in chess.COLORS)
        if not white or not black:
            return None
        pace = re.fullmatch(r"([0-9.]+)\+([0-9.]+)", record.headers.get("TimeControl", ""))
        clock = f"{float(pace[1]) / 60:g}+{pace[2]}" if pace else ""
        board = record.board()
        setup = Setup(white, black, False, clock, "", board.chess960, record.headers.get("FEN", ""))
        game = cls(began=began, setup=setup, pgn=text).game()
        return replace(cls.of(game), played=began, offer=False, pgn=text) if game.begun else None

    @property
    def date(self) -> datetime.datetime:
        return datetime.datetime.fromisoformat(self.began)

    @property
    def name(self) -> str:
        return stamp(self.date)

    def game(self) -> LoadedGame:
        game = LoadedGame(_record(self.pgn), self.setup)
        game.began, game.kept = self.date, True
        if game.clocks:
            for color, seconds in zip(chess.COLORS, self.clocks, strict=False):
                game.clocks.set(color, seconds)
        return game


def _is_seconds(value: Any) -> bool:
    return type(value) in (int, float) and 0 <= float(value) < math.inf


def _record(text: str) -> chess.pgn.Game:
    records = list(parse_games(text))
    if len(records) != 1:
        raise InputError("it does not hold one game")
    return records[0]


def _player(tag: str) -> str | None:
    if tag.startswith("AgentChess "):
        return re.sub(r", level (\d+)$", r":level=\1", tag.removeprefix("AgentChess "))
    return HUMAN if tag == "Human" else None
