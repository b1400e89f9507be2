"""Rates the levels. Each meets the one below, and some meet engines that have published ratings.

The engines play on a clock, so run nothing else meanwhile. A run goes on from the games that an earlier
one left, also with more --games. After changing the levels or the search, give another --results.
"""

import itertools
import sys
from pathlib import Path

import click

from agentchess import AgentChessError
from agentchess.chess.minds.lookahead.levels import LEVELS
from agentchess.chess.referee.rules import Chess
from agentchess.cli.options import FILE
from agentchess.core.referee.arena import Arena
from agentchess.core.referee.entrant import read_entrant
from agentchess.core.referee.fixture import Conditions
from agentchess.core.referee.ratings import rate
from agentchess.core.referee.results import Results
from agentchess.core.referee.schedule import Schedule
from agentchess.core.referee.tally import Tally
from agentchess.core.referee.tuning.search import share_interval
from agentchess.core.support.progress import track

PLAYERS = {f"level {level}": f"lookahead:level={level}" for level in LEVELS} | {
    "classic": "classic",
    "HoiChess": "xboard:hoichess -x@init=book close@tc=4+0.05",
    "Phalanx": "xboard:phalanx -b- -l-@tc=4+0.05",
    "Glaurung": "uci:glaurung@tc=4+0.05",
}
PUBLISHED = {"HoiChess": 1798, "Phalanx": 2644, "Glaurung": 2900}
"""By CCRL, for HoiChess 0.22, Phalanx XXV and Glaurung 2.2. The last is rough, and was on several cores."""
PAIRS = [
    ("level 1", "classic"),
    *((f"level {level}", f"level {level - 1}") for level in LEVELS if level > 1),
    ("level 4", "HoiChess"),
    ("level 5", "HoiChess"),
    ("level 6", "Phalanx"),
    ("level 7", "Glaurung"),
]


def play(path: Path, games: int, concurrency: int, seed: int) -> Tally:
    entrants = {name: read_entrant(Chess(), f"{player}@name={name}") for name, player in PLAYERS.items()}
    openings = list(itertools.islice(Chess().openings(seed), games))
    settings = {"event": "levels", "players": list(PLAYERS.values()), "seed": seed}
    schedule = Schedule(Chess(), seed=seed)
    with Arena(concurrency) as arena, Results(Chess(), path, settings, resume=True) as results:
        arena.admit(Chess(), entrants.values(), Conditions().limits)
        played = {record.key for record in results}
        fixtures = [
            fixture
            for first, second in PAIRS
            for fixture in schedule.series((entrants[first], entrants[second]), games, openings)
        ]
        for record in arena.play(
            track([fixture for fixture in fixtures if fixture.key not in played], "games")
        ):
            results.add(record)
        tally = Tally(Chess())
        for record in results:
            tally.add(record)
    return tally


def report(tally: Tally) -> None:
    for first, second in PAIRS:
        score = tally.evidence[first, second].score
        low, high = share_interval(score)
        counts = f"+{score.wins} ={score.draws} -{score.losses}"
        print(f"{first} against {second}: {counts}, {score.share:.0%} ({low:.0%} to {high:.0%})")
    for name, elo in rate(list(PLAYERS), tally.counted, PUBLISHED)[1].items():
        value, low, high = ("?" if each is None else f"{each:.0f}" for each in elo)
        faults = sum(tally.conduct[name].to_dict()["faults"].values())
        rating = "as published" if name in PUBLISHED else f"{low} to {high}"
        print(f"{name}: {value} ({rating}), {faults} faults")


@click.command(help=__doc__)
@click.option("--results", type=FILE, metavar="FILE", required=True, help="Keeps the games.")
@click.option("--games", type=click.IntRange(2, 10_000), default=40, show_default=True, help="For each pair.")
@click.option("--concurrency", type=click.IntRange(1, 1024), default=1, help="Games at once.")
@click.option("--seed", default=0, show_default=True)
def main(results: Path, games: int, concurrency: int, seed: int) -> None:
    try:
        report(play(results, games, concurrency, seed))
    except (AgentChessError, OSError) as error:
        sys.exit(f"levels: {error}")


if __name__ == "__main__":
    main()
