"""Every player meets every other, or the first meets all the rest."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from agentchess.core.referee.contest import Contest
from agentchess.core.referee.entrant import NETWORK
from agentchess.core.referee.schedule import Pairing, pairings
from agentchess.core.referee.standings import Standing, standings
from agentchess.core.support.errors import InputError


@dataclass
class Tournament(Contest):
    """Ratings are for games of two sides. In others the players are given their places."""

    event = "tournament"

    gauntlet: bool = field(default=False, kw_only=True)

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(self.entrants) < (sides := len(self.game.sides)):
            raise InputError(f"a tournament needs at least {'two' if sides == 2 else sides} players")
        if any(entrant.kind == NETWORK for entrant in self.entrants):
            raise InputError(
                "@network plays matches, not tournaments: both sides have to expect the same games"
            )

    def pairings(self) -> Sequence[Pairing]:
        return pairings(self.entrants, len(self.game.sides), self.games, gauntlet=self.gauntlet)

    def standings(self) -> tuple[str, list[Standing]]:
        """The player whose rating is 0, and all the players, best first."""
        return standings(self.names, self.tally)

    def to_dict(self) -> dict[str, Any]:
        if len(self.game.sides) != 2:
            return super().to_dict()
        anchor, table = self.standings()
        return (
            {"anchor": anchor} | super().to_dict() | {"players": [standing.to_dict() for standing in table]}
        )
