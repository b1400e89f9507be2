"""One game to be played: all that a worker anywhere needs to know."""

import dataclasses
import random
from dataclasses import dataclass
from typing import Any

from agentchess.core.game import Game
from agentchess.core.record import Side
from agentchess.core.referee.entrant import Entrant
from agentchess.core.referee.limits import Caps, Limits

Key = tuple[str, int, tuple[str, ...]]
"""A game's series, number and players."""


@dataclass(frozen=True)
class Conditions:
    """What the referee holds the players to, beyond the rules of the game."""

    limits: Limits = Limits()  # noqa: RUF009
    timeout: float | None = None
    """Seconds after which a player who has not moved is taken to have hung."""
    margin: float = 0.0
    """Seconds by which a clock may be overdrawn."""
    max_plies: int | None = None
    retries: int = 0
    """How often a player is asked again after an illegal move, in one turn."""
    caps: Caps = Caps()  # noqa: RUF009

    def with_game(self, game: Game) -> dict[str, Any]:
        """The `rules` of a results file."""
        rules = dataclasses.asdict(self)
        del rules["caps"]  # They may change between runs, as the machine may.
        return rules | game.settings()


@dataclass(frozen=True)
class Fixture:
    game: Game
    series: str
    """Names the games that are counted together, such as one pairing of a tournament."""
    number: int
    """Counts from 1 within the series."""
    entrants: tuple[Entrant, ...]
    """By side."""
    opening: Any
    conditions: Conditions = Conditions()
    seed: int = 0
    traced_as: int | None = None
    """The game's number in a trace, if what its minds say is wanted."""
    explained: bool = False
    """Whether the players' reasons are wanted in full."""
    memories: tuple[bytes | None, ...] = dataclasses.field(default=(), repr=False)
    """By side, what a player that learns has learned so far."""
    stage: str | None = None
    """Games of one stage and number have the same luck, whoever plays. With None, each series has its own."""

    @property
    def key(self) -> Key:
        return self.series, self.number, tuple(entrant.name for entrant in self.entrants)

    @property
    def limits(self) -> tuple[Limits, ...]:
        return tuple(entrant.limits.over(self.conditions.limits) for entrant in self.entrants)

    @property
    def game_seed(self) -> int:
        return self._seed("chance") if self.game.has_chance else 0

    def seed_for(self, side: Side) -> int:
        return self._seed(self.game.seed_word(side))

    def _seed(self, word: str) -> int:
        """It does not depend on where or when the game is played."""
        luck = self.series if self.stage is None else self.stage
        return random.Random(f"{self.seed} {luck} {self.number} {word}").getrandbits(31)
