"""The results of matches and tournaments."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from agentchess.core.actors.learning import read_memory
from agentchess.core.game import Game
from agentchess.core.record import Record, Side
from agentchess.core.referee import chart
from agentchess.core.referee.contest import Contest
from agentchess.core.referee.entrant import LeftOut
from agentchess.core.referee.match import Match
from agentchess.core.referee.reports import layout
from agentchess.core.referee.reports.tables import games_table, moves_table, standings_table, tournament_table
from agentchess.core.referee.statistics import Elo, share_interval, wilson_interval
from agentchess.core.referee.tournament import Tournament
from agentchess.core.support.report import Block, Report
from agentchess.core.support.table import Table

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class GamesResult(Report):
    """What all results of games have."""

    def __init__(self, game: Game, records: Sequence[Record], caveats: list[str], complete: bool) -> None:
        self._game, self._records = game, records
        self.game = game.name
        self.caveats = caveats
        """What makes the result mean less than it seems to."""
        self.complete = complete
        """Whether all the games were played that were meant to be."""

    @cached_property
    def games(self) -> Table:
        """A row for each player of each game."""
        return games_table(self._game, self._records, self._points)

    @cached_property
    def moves(self) -> Table:
        """A row for each action."""
        return moves_table(self._game, self._records)

    def _points(self, record: Record, side: Side) -> float:
        return record.points(side)

    def _notes(self) -> list[str]:
        return [f"Note: {caveat}" for caveat in self.caveats]


class ContestResult(GamesResult):
    def __init__(self, contest: Contest) -> None:
        records = sorted(contest.records, key=lambda record: (record.number, record.series, record.players))
        complete = contest.settled() or contest.tally.games >= len(contest.pairings()) * contest.games
        super().__init__(contest.game, records, contest.caveats(), complete)
        self._contest = contest
        self.players = contest.names

    @cached_property
    def memories(self) -> dict[str, dict[Any, Any]]:
        """By name, what each player that learns has learned."""
        return {name: read_memory(data) for name, data in self._contest.memories.items()}

    def to_dict(self) -> dict[str, Any]:
        return self._contest.to_dict()


class MatchResult(ContestResult):
    """The figures are those of the first player."""

    tables = "games", "moves", "standings"
    _shows_plot = False

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self._match, first, games = match, match.placings()[0], match.tally.games
        self.wins: int = first["wins"]
        self.draws: int = first["draws"]
        self.losses = games - self.wins - self.draws
        is_duel = len(match.names) == 2
        self.score: float = match.score.share if is_duel else self.wins / max(games, 1)
        """Its share of the points or, among more than two sides, of the wins."""

    @cached_property
    def interval(self) -> tuple[float, float]:
        """Of `score`, at 95%."""
        if len(self.players) == 2:
            return share_interval(self._match.evidence.score)
        return wilson_interval(self.wins, self._match.tally.games)

    @cached_property
    def elo(self) -> Elo | None:
        """Its lead, if there are two sides."""
        return self._match.evidence.score.elo() if len(self.players) == 2 else None

    @cached_property
    def standings(self) -> Table:
        players = sorted(
            self._match.placings(), key=lambda each: (each["wins"], each["places"]), reverse=True
        )
        return standings_table(self._match, players)

    def _blocks(self) -> Iterable[Block]:
        body = layout.of_match(self._match) if len(self.players) == 2 else layout.of_placings(self._match)
        return [*body, *self._notes()]

    def _figure(self) -> "Figure":
        tally = self._match.tally
        if self.elo is None:
            from agentchess.core.referee.plackett_luce import rate_rankings  # NumPy is slow to import.

            return chart.draw("the mean", rate_rankings(self.players, tally.rankings), tally.counted_games)
        return chart.draw(self.players[1], {self.players[0]: self.elo}, tally.counted_games)


class TournamentResult(ContestResult):
    tables = "standings", "games", "moves"

    def __init__(self, tournament: Tournament) -> None:
        super().__init__(tournament)
        self._tournament = tournament

    @cached_property
    def ratings(self) -> dict[str, Elo]:
        """By name, best first."""
        return self._tournament.ratings()[1]

    @cached_property
    def standings(self) -> Table:
        return tournament_table(self._tournament)

    @cached_property
    def left_out(self) -> Table:
        """A row for each file that did not play."""
        return Table(LeftOut._fields, (each._asdict() for each in self._tournament.roll.left_out))

    def _points(self, record: Record, side: Side) -> float:
        return self._tournament.tally.worth(record, side)

    def _blocks(self) -> Iterable[Block]:
        body = layout.of_tournament if len(self._game.sides) == 2 else layout.of_placings
        return [*body(self._tournament), *layout.of_left_out(self._tournament.roll.left_out), *self._notes()]

    def _figure(self) -> "Figure":
        return chart.draw(*self._tournament.ratings(), self._tournament.tally.counted_games)
