"""All that it takes to go on with a game."""

import datetime
import re
import sys
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Self

import chess
import chess.pgn
from msgspec import Meta

from agentchess.chess.formats.pgn import parse_games
from agentchess.core.support.errors import InputError
from agentchess.core.support.text import read_text

from .game import STAMP, LoadedGame, side, stamp
from .naming import HUMAN
from .setup import Setup

Moment = Annotated[datetime.datetime, Meta(tz=False)]
Seconds = Annotated[float, Meta(ge=0, le=sys.float_info.max)]


@dataclass(frozen=True)
class Unfinished:
    """The fields are those of version 3 of its file. Version 2 had no rated games."""

    began: Moment
    played: Moment
    """When it was last on a board."""
    move: int
    offer: bool
    """Whether the next start asks about it."""
    setup: Setup
    clocks: list[Seconds]
    """What White and Black have left, if there is a clock."""
    pgn: str

    def __post_init__(self) -> None:
        if len(self.clocks) not in (0, 2):
            raise InputError("it does not have a clock for each side")

    @classmethod
    def of(cls, game: LoadedGame) -> Self:
        assert game.setup is not None
        clocks = [round(game.clocks.left(color), 3) for color in chess.COLORS] if game.clocks else []
        move, text = game.board.fullmove_number, game.text(game.review)
        offer = bool(game.humans and game.board.move_stack)
        return cls(game.began, datetime.datetime.now(), move, offer, game.setup, clocks, text)

    @staticmethod
    def from_record(path: Path) -> "Unfinished | None":
        """Version 1 left only the PGN of all but the last game. It names a mind, but no engine's command."""
        text = read_text(path)
        if '[Result "*"]' not in text:
            return None
        began, record = datetime.datetime.strptime(path.stem, STAMP), _record(text)
        white, black = (_player(record.headers[side(color)]) for color in chess.COLORS)
        if not white or not black:
            return None
        pace = re.fullmatch(r"([0-9.]+)\+([0-9.]+)", record.headers.get("TimeControl", ""))
        clock = f"{float(pace[1]) / 60:g}+{pace[2]}" if pace else ""
        board = record.board()
        setup = Setup(white, black, False, clock, "", board.chess960, record.headers.get("FEN", ""))
        saved = UnfinishedVersion1(began, setup, text).upgraded()
        return replace(saved, offer=False) if saved.game().begun else None

    @property
    def name(self) -> str:
        return stamp(self.began)

    def game(self) -> LoadedGame:
        game = LoadedGame(_record(self.pgn), self.setup)
        game.began, game.kept = self.began, True
        if game.clocks:
            for color, seconds in zip(chess.COLORS, self.clocks, strict=False):
                game.clocks.set(color, seconds)
        return game


@dataclass(frozen=True)
class UnfinishedVersion1:
    """It had no clocks but those of the moves, and no folder for the players' files."""

    began: Moment
    setup: Setup
    pgn: str

    def __post_init__(self) -> None:
        self.upgraded()  # A game that cannot be replayed is damaged.

    def upgraded(self) -> Unfinished:
        game = LoadedGame(_record(self.pgn), self.setup)
        return replace(Unfinished.of(game), began=self.began, played=self.began, pgn=self.pgn)


def _record(text: str) -> chess.pgn.Game:
    records = list(parse_games(text))
    if len(records) != 1:
        raise InputError("it does not hold one game")
    return records[0]


def _player(tag: str) -> str | None:
    if tag.startswith("AgentChess "):
        return re.sub(r", level (\d+)$", r":level=\1", tag.removeprefix("AgentChess "))
    return HUMAN if tag == "Human" else None
