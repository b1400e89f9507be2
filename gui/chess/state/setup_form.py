"""The choices for a new game while they are being made."""

import enum
from dataclasses import dataclass, replace
from typing import Self

import chess

from agentchess.chess.minds.book import BUILTIN
from agentchess.core.plugins.specs import split_spec

from .naming import HUMAN, Kind, kind_of
from .setup import Setup, rating_of


class Pairing(enum.StrEnum):
    ENGINE = "You against an engine"
    PEOPLE = "Two people"
    ENGINES = "Two engines"


class Start(enum.StrEnum):
    STANDARD = "Standard"
    CHESS960 = "Chess960"
    POSITION = "Position"


class Color(enum.StrEnum):
    WHITE = "White"
    RANDOM = "Random"
    BLACK = "Black"


@dataclass
class EngineChoice:
    """An engine: a mind with its options, or `uci` with a command."""

    name: str = "classic"
    details: str = ""

    @classmethod
    def of(cls, player: str) -> Self:
        return cls() if kind_of(player) == Kind.HUMAN else cls(*split_spec(player))

    @property
    def rating(self) -> int:
        return rating_of(self.player)

    @property
    def player(self) -> str:
        return (
            f"{self.name}:{self.details.strip()}" if self.details.strip() or self.name == "uci" else self.name
        )


class SetupForm:
    def __init__(self, setup: Setup, position: chess.Board, opening: str = "") -> None:
        """It begins as `setup`. `position` is offered as the one to start from, and `opening` leads to it."""
        setup = setup.located()
        humans = setup.humans
        self.pairing = [Pairing.ENGINES, Pairing.ENGINE, Pairing.PEOPLE][len(humans)]
        self.color = (
            Color.RANDOM if setup.draw_colors else Color.BLACK if humans == [chess.BLACK] else Color.WHITE
        )
        if humans == [chess.BLACK]:
            setup = setup.swapped()
        # Black's engine is also the opponent of a person, whichever colour that person takes.
        self.engines = {color: EngineChoice.of(setup.player(color)) for color in chess.COLORS}
        self.editing = chess.BLACK
        self.clock, self.book, self.rated = setup.clock, setup.book, setup.rated
        self.start = Start.CHESS960 if setup.chess960 else Start.STANDARD
        self.fen = position.fen()
        self._chess960_fen = self.fen if position.chess960 else None
        self._openings = {self.fen: opening} if opening else {}

    @property
    def engine(self) -> EngineChoice:
        """The engine that is being chosen."""
        return self.engines[self.editing if self.pairing == Pairing.ENGINES else chess.BLACK]

    @property
    def book_file(self) -> str:
        return "" if self.book == BUILTIN else self.book

    @property
    def is_rated(self) -> bool:
        return self.rated and self.pairing == Pairing.ENGINE and bool(self.engine.rating)

    def setup(self) -> Setup:
        setup = Setup(
            white=self.engines[chess.WHITE].player if self.pairing == Pairing.ENGINES else HUMAN,
            black=HUMAN if self.pairing == Pairing.PEOPLE else self.engines[chess.BLACK].player,
            draw_colors=self.pairing == Pairing.ENGINE and self.color == Color.RANDOM,
            clock=self.clock.strip(),
            book="" if self.pairing == Pairing.PEOPLE else self.book.strip(),
            chess960=self.fen == self._chess960_fen
            if self.start == Start.POSITION
            else self.start == Start.CHESS960,
            fen=self.fen.strip() if self.start == Start.POSITION else "",
        )
        if self.is_rated:
            setup = replace(setup, book="", chess960=False, fen="", rated=True)
        elif setup.fen in self._openings:
            setup = replace(setup, fen="", opening=self._openings[setup.fen])
        setup.check()
        return setup.swapped() if self.pairing == Pairing.ENGINE and self.color == Color.BLACK else setup
