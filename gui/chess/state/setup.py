"""The choices that make a new game."""

import random
import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

import chess

from agentchess.chess.formats.fen import repair_fen
from agentchess.chess.formats.notation import read_move
from agentchess.chess.minds.book import BUILTIN, open_book
from agentchess.chess.minds.catalogue import MINDS
from agentchess.chess.minds.lookahead.rated import HIGHEST, LOWEST
from agentchess.core.plugins.specs import split_options
from agentchess.core.support.errors import InputError
from agentchess.core.support.paths import at_home

from ...toolkit import paths
from .clocks import read_clock
from .locations import located_engine, located_mind, located_path
from .naming import HUMAN, Kind, check_player, entrant_of, kind_of
from .uci_player import command_of


def rating_of(player: str) -> int:
    """That of the people whom it plays like, or 0. Any other option could make it untrue."""
    found = re.fullmatch(r"\s*lookahead\s*:\s*rating\s*=\s*([0-9]{3,4})\s*", player)
    return int(found[1]) if found and LOWEST <= int(found[1]) <= HIGHEST else 0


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
    folder: str = field(default="", compare=False)
    """Where the paths in the other choices start from. Without one, it is the working folder."""
    rated: bool = False
    opening: str = ""
    """Moves in SAN that stand on the board when the players begin."""

    def __post_init__(self) -> None:
        if self.rated and not (len(self.humans) == 1 and self.rating(not self.humans[0])):
            opponent = f"lookahead:rating=N, from {LOWEST} to {HIGHEST} and with no other option"
            raise InputError(f"a rated game is one person's, against {opponent}")
        if self.rated and (self.fen or self.opening or self.chess960 or self.book):
            raise InputError("a rated game starts from the standard position, and has no opening book")

    def player(self, color: chess.Color) -> str:
        return self.white if color == chess.WHITE else self.black

    @property
    def humans(self) -> list[chess.Color]:
        return [color for color in chess.COLORS if kind_of(self.player(color)) == Kind.HUMAN]

    def rating(self, color: chess.Color) -> int:
        return rating_of(self.player(color))

    def swapped(self) -> Self:
        return replace(self, white=self.black, black=self.white)

    def drawn(self, rng: random.Random) -> Self:
        """The same with nothing left to chance."""
        setup = self.swapped() if self.draw_colors and rng.random() < 0.5 else self
        if self.chess960 and not self.fen:
            setup = replace(setup, fen=chess.Board.from_chess960_pos(rng.randrange(960)).fen())
        return replace(setup, draw_colors=False)

    def located(self) -> Self:
        """The same players and book, named as they must be from the working folder."""
        if self.folder in ("", paths.working_folder()):
            return self
        folder = Path(self.folder)

        def locate(player: str) -> str:
            return (located_engine if kind_of(player) == Kind.UCI else located_mind)(player, folder)

        white, black, book = locate(self.white), locate(self.black), located_path(self.book, folder)
        return replace(self, white=white, black=black, book=book)

    def files(self) -> list[Path]:
        """Those that the players are made of."""
        found = [at_home(self.book)] if self.book not in ("", BUILTIN) else []
        for player in (self.white, self.black):
            if kind_of(player) == Kind.UCI:
                entrant = entrant_of(player)
                words = [*command_of(player), *entrant.words(), *(value for _, value in entrant.options)]
                found += [at_home(entrant.folder) / at_home(word) for word in words]
            else:
                found += MINDS.files_of(player)
        return found

    def unlocated_files(self) -> list[Path]:
        """The files that only the working folder decides on, as in choices that were saved without theirs."""
        relative = [] if self.folder else [path for path in self.files() if not path.is_absolute()]
        return [path.absolute() for path in relative if paths.is_file(path)]

    def start(self) -> tuple[chess.Board, list[str]]:
        """The position that the players begin from, and what had to be repaired in its FEN."""
        board, repairs = repair_fen(self.fen or chess.STARTING_FEN, chess960=self.chess960)
        for san in self.opening.split():
            board.push(read_move(board, san))
        return board, repairs

    def check(self) -> None:
        """Refuses what cannot be played, naming the cause."""
        for player in (self.white, self.black):
            check_player(player)
            if kind_of(player) == Kind.UCI:
                command_of(player)
            elif kind_of(player) == Kind.MIND:
                MINDS.make(player).check_files()
        read_clock(self.clock)
        self.start()
        if len(split_options(self.book)) > 1:
            raise InputError("the path of a book cannot have a comma and an = in it")
        if self.book:
            open_book(self.book).close()
