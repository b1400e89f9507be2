"""Every player meets every other, or the first meets all the rest."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from agentchess.core.record import Record
from agentchess.core.referee.contest import Contest
from agentchess.core.referee.entrant import NETWORK
from agentchess.core.referee.plackett_luce import rate_rankings
from agentchess.core.referee.schedule import Pairing, pairings
from agentchess.core.referee.standings import Standing, standings
from agentchess.core.referee.statistics import Elo
from agentchess.core.support.errors import InputError


@dataclass
class Tournament(Contest):
    event = "tournament"

    gauntlet: bool = field(default=False, kw_only=True)
    scheme: str | None = field(default=None, kw_only=True)
    """One of the game's own ways to give points. It changes the table, and not the games or the ratings."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self.earned: dict[str, defaultdict[str, float]] = {name: defaultdict(float) for name in self.names}
        """The points by the scheme, for each player and its next opponent."""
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

    def ratings(self) -> tuple[str, dict[str, Elo]]:
        """What stands at 0, and the ratings, best first."""
        if len(self.game.sides) > 2:
            return "the mean", rate_rankings(self.names, self.tally.rankings)
        anchor, table = self.standings()
        return anchor, {standing.name: standing.elo for standing in table}

    def points(self, name: str) -> float:
        """By the scheme."""
        return round(sum(self.earned[name].values()), 6)

    def to_dict(self) -> dict[str, Any]:
        if len(self.game.sides) == 2:
            anchor, table = self.standings()
            result = {"anchor": anchor} | super().to_dict()
            players = [standing.to_dict() for standing in table]
        else:
            result = super().to_dict()
            placings = {player["name"]: player for player in result["players"]}
            players = [placings[name] | {"elo": elo.to_dict()} for name, elo in self.ratings()[1].items()]
        if self.scheme is not None:
            result["scheme"] = self.scheme
            players = [player | {"points": self.points(player["name"])} for player in players]
            players.sort(key=lambda player: -player["points"])
        return result | {"players": players}

    def _count(self, record: Record) -> None:
        super()._count(record)
        for side, name in enumerate(record.players if self.scheme else ()):
            opponent = record.players[(side + 1) % len(record.players)]
            self.earned[name][opponent] += self.game.schemes[self.scheme or ""](record, side)
