"""Every player meets every other, or the first meets all the rest."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from agentchess.core.record import Record
from agentchess.core.referee.classroom.logs import Logbook
from agentchess.core.referee.classroom.roll import Roll
from agentchess.core.referee.contest import Audience, Contest
from agentchess.core.referee.entrant import NETWORK
from agentchess.core.referee.schedule import Pairing, pairings
from agentchess.core.referee.standings import Standing, standings
from agentchess.core.referee.statistics import Elo
from agentchess.core.referee.tally import Tally, faults_text
from agentchess.core.support.errors import InputError
from agentchess.core.support.text import quoted
from agentchess.core.traces.words import counted


@dataclass
class Tournament(Contest):
    event = "tournament"

    gauntlet: bool = field(default=False, kw_only=True)
    scheme: str | None = field(default=None, kw_only=True)
    """One of the game's own ways to give points. It changes the table, and not the games or the ratings."""
    logs: Logbook | None = field(default=None, kw_only=True)
    roll: Roll = field(default_factory=Roll, kw_only=True)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.scheme is not None and self.scheme not in self.game.schemes:
            raise InputError(f"{self.game.name} has no scheme of points called {quoted(self.scheme)}")
        self.tally = Tally(self.game, must_move=True, scheme=self.game.schemes.get(self.scheme or ""))
        self.classroom = self.schedule.conditions.caps.classroom
        self._rated: dict[int, tuple[str, list[Standing]]] = {}
        """For the latest number of games, as rating sixty players takes seconds."""
        if len(self.entrants) < (sides := len(self.game.sides)):
            raise InputError(f"a tournament needs at least {'two' if sides == 2 else sides} players")
        if any(entrant.kind == NETWORK for entrant in self.entrants):
            raise InputError(
                "@network plays matches, not tournaments: both sides have to expect the same games"
            )

    def run(self, audience: Audience = Audience()) -> None:  # noqa: B008
        try:
            super().run(audience)
        finally:
            if self.logs is not None and self.tally.games:
                self._sign(self.logs)

    def caveats(self) -> list[str]:
        return [*super().caveats(), *self.roll.notes]

    def pairings(self) -> Sequence[Pairing]:
        return pairings(self.entrants, len(self.game.sides), self.games, gauntlet=self.gauntlet)

    def standings(self) -> tuple[str, list[Standing]]:
        """The player whose rating is 0, and all the players, best first."""
        if (games := self.tally.games) not in self._rated:
            anchor, table = standings(self.names, self.tally)
            if self.classroom and not self.gauntlet:
                table.sort(key=lambda standing: self._order(standing.name, standing.points))
            self._rated = {games: (anchor, table)}
        return self._rated[games]

    def ratings(self) -> tuple[str, dict[str, Elo]]:
        """What stands at 0, and the ratings, best first."""
        if len(self.game.sides) > 2:
            from agentchess.core.referee.plackett_luce import rate_rankings  # NumPy is slow to import.

            return "the mean", rate_rankings(self.names, self.tally.rankings)
        anchor, table = self.standings()
        return anchor, {standing.name: standing.elo for standing in table}

    def points(self, name: str) -> float:
        """By the scheme."""
        return round(sum(self.tally.earned[name].values()), 6)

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
        if self.scheme is not None or (self.classroom and not self.gauntlet):
            players.sort(key=lambda player: self._order(player["name"], _points_of(player)))
        return result | {"players": players, "left_out": [each._asdict() for each in self.roll.left_out]}

    def ranks(self, players: Sequence[dict[str, Any]]) -> list[int]:
        """For the players of `to_dict`. In a class, equal points share a rank."""
        if not self.classroom or self.gauntlet:
            return list(range(1, len(players) + 1))
        keys = [self._order(each["name"], _points_of(each)) for each in players]
        return [keys.index(key) + 1 for key in keys]

    def _order(self, name: str, points: float) -> tuple[float, bool]:
        """Of equal points, one that never moved comes last."""
        return -points, self.tally.moved.get(name) is False

    def _begin(self) -> None:
        if self.logs is not None:
            self.logs.open(self.game, self.roll, resume=self.venue.resume)

    def _sign(self, logs: Logbook) -> None:
        players = self.to_dict()["players"]
        for rank, player in zip(self.ranks(players), players, strict=True):
            games = counted(self.tally.conduct[name := player["name"]].places.total(), "game")
            score = f"points: {_points_of(player):g} in {games}; faults: {faults_text(player['faults'])}"
            idle = "; it never moved, so no game earns it anything" * (self.tally.moved.get(name) is False)
            logs.sign(name, f"rank {rank} of {len(players)}; {score}{idle}")

    def _settings(self) -> dict[str, Any]:
        return super()._settings() | ({"classroom": True} if self.classroom else {})

    def _remarks(self) -> dict[str, Any]:
        return {"left_out": self.roll.left_out, "notes": self.roll.notes, "scheme": self.scheme}

    def _count(self, record: Record) -> None:
        super()._count(record)
        if self.logs is not None:
            self.logs.add(record)


def _points_of(player: dict[str, Any]) -> float:
    return float(player["points"] if "points" in player else player["wins"])
