"""The choices that make a new game."""

import random
import re
from dataclasses import dataclass, replace
from typing import Self

import chess

from agentchess.errors import InputError
from agentchess.formats.fen import repair_fen
from agentchess.formats.text import printable
from agentchess.minds.book import open_book
from agentchess.minds.catalogue import make_mind, split_spec
from agentchess.referee.entrant import read_entrant

from .clocks import read_clock
from .outsider import UCI, read_outsider

HUMAN = "human"


@dataclass(frozen=True)
class Setup:
    """A player is `human`, a mind with its options, or `uci:COMMAND`."""

    white: str = HUMAN
    black: str = "classic"
    draw_colors: bool = False
    """Whether chance may swap the two."""
    clock: str = ""
    book: str = ""
    chess960: bool = False
    fen: str = ""

    def player(self, color: chess.Color) -> str:
        return self.white if color == chess.WHITE else self.black

    @property
    def humans(self) -> list[chess.Color]:
        return [color for color in chess.COLORS if self.player(color) == HUMAN]

    def swapped(self) -> Self:
        return replace(self, white=self.black, black=self.white)

    def drawn(self, dice: random.Random) -> Self:
        """The same with nothing left to chance."""
        setup = self.swapped() if self.draw_colors and dice.random() < 0.5 else self
        if self.chess960 and not self.fen:
            setup = replace(setup, fen=chess.Board.from_chess960_pos(dice.randrange(960)).fen())
        return replace(setup, draw_colors=False)

    def start(self) -> tuple[chess.Board, list[str]]:
        """The first position, and what had to be repaired in its FEN."""
        return repair_fen(self.fen or chess.STARTING_FEN, chess960=self.chess960)

    def check(self) -> None:
        """Refuses what cannot be played, naming the cause."""
        for player in (self.white, self.black):
            if player.startswith(UCI):
                read_outsider(player)
            elif player != HUMAN:
                make_mind(player).check_files()
        read_clock(self.clock)
        self.start()
        if "," in self.book:
            raise InputError("the path of a book cannot have a comma in it")
        if self.book:
            open_book(self.book).close()


def is_mind(player: str) -> bool:
    return player != HUMAN and not player.startswith(UCI)


def title(player: str) -> str:
    """How a player is named on the screen and in PGN."""
    if player == HUMAN:
        return "Human"
    if player.startswith(UCI):
        return read_entrant(player).name
    name, options = split_spec(player)
    level = re.fullmatch(r"level=(\d+)", options)
    return printable(f"{name}, level {level[1]}" if level else player)
