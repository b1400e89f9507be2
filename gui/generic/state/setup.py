"""Which game is to be played, and by whom."""

import random
import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from agentchess.core.game import Game
from agentchess.core.plugins.specs import is_file, split_spec
from agentchess.core.record import Record, Seat
from agentchess.core.referee.entrant import HUMAN, MIND, PROGRAM, read_entrant
from agentchess.core.support.errors import InputError
from agentchess.core.support.paths import at_home
from agentchess.core.support.text import printable, quoted

from ...toolkit.paths import is_file as exists

UNKNOWN = "?"
"""A player of a game that is known only from its trace."""


def new_seed() -> int:
    return random.getrandbits(31)


@dataclass(frozen=True)
class Setup:
    game: Game
    players: tuple[str, ...]
    """By side, as in a match. A person is `@human`, which `human` becomes."""
    opening: Any = None
    seed: int = field(default_factory=new_seed)

    def __post_init__(self) -> None:
        players = (
            HUMAN if each.strip().lower() in (HUMAN, HUMAN[1:]) else each.strip() for each in self.players
        )
        object.__setattr__(self, "players", tuple(players))

    @classmethod
    def of(cls, game: Game, record: Record) -> Self:
        """A match numbers players who share a name."""
        return cls(
            game, tuple(re.sub(r" #\d+$", "", name) for name in record.players), record.opening, record.seed
        )

    @property
    def people(self) -> frozenset[Seat]:
        return frozenset(seat for seat, side in enumerate(self.game.seats) if self.players[side] == HUMAN)

    @property
    def foreign(self) -> list[str]:
        """The players that are files, programs or other packages' minds. These run only when asked for."""
        known = HUMAN, *self.game.minds.built_in
        return [player for player in dict.fromkeys(self.players) if split_spec(player)[0] not in known]

    def files(self) -> list[Path]:
        return [Path(split_spec(player)[0]) for player in self.players if is_file(player)]

    def located(self, folder: Path) -> Self:
        """With the players' files found from this folder."""

        def locate(player: str) -> str:
            name = split_spec(player)[0]
            return player.replace(name, str(folder / at_home(name)), 1) if is_file(player) else player

        return replace(self, players=tuple(map(locate, self.players)))

    def check(self) -> None:
        """Raises `InputError` for what is wrong at a glance. It runs no code of a user's."""
        self.game.start(0, self.opening)
        if UNKNOWN in self.players:
            raise InputError("a trace does not say who the players were")
        for player in self.players:
            entrant = read_entrant(self.game, player) if player != HUMAN else None
            if entrant and entrant.attended:
                raise InputError(f"the window cannot play {quoted(player)}, but a match can")
            if entrant is None or entrant.kind != MIND:
                continue
            name = split_spec(entrant.target)[0]
            if is_file(name) and not exists(at_home(name)):
                raise InputError(f"there is no file {quoted(name)}")
            if name in self.game.minds.built_in or not (is_file(name) or name in self.game.minds.names()):
                self.game.minds.make(entrant.target)


def without_folder(player: str) -> str:
    """A game that is passed on should not tell of the user's folders."""
    name = split_spec(player)[0]
    return player.replace(name, Path(name).name, 1) if is_file(player) else player


def title(player: str) -> str:
    if player.startswith(f"{PROGRAM}:"):
        return printable(re.sub(r"\S*[/\\]", "", player.partition(":")[2]))
    return "You" if player == HUMAN else printable(without_folder(player))
