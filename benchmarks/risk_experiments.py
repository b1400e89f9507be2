"""Repeats the experiments of the MARS thesis, and prints its figures beside ours.

The games are kept in FOLDER. Stop at any time: the same command goes on from there.
"""

import random
import statistics
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import click

from agentchess.core.record import Record
from agentchess.core.referee.contest import Audience, Contest
from agentchess.core.referee.entrant import read_entrants
from agentchess.core.referee.referee import Venue
from agentchess.core.referee.schedule import Pairing, Schedule, pairings
from agentchess.core.referee.statistics import wilson_interval
from agentchess.core.support.errors import AgentChessError
from agentchess.core.support.progress import Progress
from agentchess.core.support.table import columns
from agentchess.risk.minds.catalogue import OPPONENTS
from agentchess.risk.rules import Risk

GAME = Risk()
STRONGEST = "boscoe", "bort", "quo", "evilpixie", "yakool"

# The share of its games that each player won, in per cent, from the thesis's tables 5.3, 5.5, 5.7 and 5.8.
THESIS = {
    "1": "mars 42.7 bort 26.0 evilpixie 25.9 boscoe 23.2 quo 22.3 yakool 17.0 pixie 14.9 shaft 14.8 "
    "cluster 12.6 nefarious 10.6 communist 2.0 stinky 0.9 angry 0.8",
    "2": "mars 28.6 boscoe 19.2 bort 18.7 quo 13.2 evilpixie 12.5 yakool 6.7",
    "3a": "mars 61.0 bort 21.0 boscoe 18.3 shaft 14.0 evilpixie 11.8 quo 10.1 yakool 8.6 cluster 8.2 "
    "pixie 8.0 communist 6.1 nefarious 5.4 angry 1.2 stinky 0.6",
    "3b": "mars 70.6 boscoe 24.4 bort 19.5 shaft 15.1 quo 12.5 pixie 11.4 communist 8.5 evilpixie 7.5 "
    "nefarious 7.4 yakool 3.4 cluster 3.1 angry 0.8 stinky 0.0",
}
TITLES = {"1": "every six of the thirteen", "2": "the strongest five", "3a": "two mars", "3b": "three mars"}


@dataclass
class Experiment(Contest):
    event = "experiment"

    tables: Sequence[Pairing] = field(kw_only=True)
    """In an order of chance, so that the games so far are always a fair sample."""
    share: float = field(kw_only=True)

    def pairings(self) -> Sequence[Pairing]:
        return self.tables

    @property
    def wanted(self) -> int:
        return round(self.share * len(self.tables) * self.games)

    def settled(self) -> bool:
        return self.tally.games >= self.wanted


class Bar(Audience):
    def __init__(self, experiment: Experiment, label: str) -> None:
        self._experiment, self._label = experiment, label

    def attend(self, play, stop) -> None:
        with Progress(
            self._label, self._experiment.wanted, done=self._experiment.tally.games
        ) as self._progress:
            play()

    def hear(self, record: Record) -> None:
        self._progress.advance()


def design(name: str, share: float, venue: Venue) -> Experiment:
    copies, dice = {"3a": 2, "3b": 3}.get(name, 1), random.Random(name)
    entrants = read_entrants(GAME, ["mars"] * copies + list(STRONGEST if name == "2" else OPPONENTS))
    if name == "1":
        tables = pairings(entrants, 6, 1)
        dice.shuffle(tables)
    elif name == "2":
        tables = [tuple(entrants)]
    else:
        drawn: dict[Pairing, None] = {}
        while len(drawn) < 500:
            drawn[tuple(dice.sample(entrants[:copies] + dice.sample(entrants[copies:], 6 - copies), 6))] = (
                None
            )
        tables = list(drawn)
    games = 1000 if name == "2" else 1
    return Experiment(
        Schedule(GAME), entrants, games, venue=venue, keep_summaries=False, tables=tables, share=share
    )


def table(name: str, experiment: Experiment) -> list[str]:
    """The copies of mars count as one player, as in the thesis. Survivors of a stalemate get no place."""
    words, rows = THESIS[name].split(), []
    for mind, theirs in zip(words[::2], words[1::2], strict=True):
        seats = [each for each in experiment.placings() if each["name"].partition(" #")[0] == mind]
        games, wins = sum(seats[0]["places"]), sum(each["wins"] for each in seats)
        if games:
            places = [sum(column) for column in zip(*(each["places"] for each in seats), strict=True)]
            low, high = wilson_interval(wins, games)
            faults = sum(sum(each["faults"].values()) for each in seats)
            seconds = statistics.fmean(each["seconds_per_move"] * each["moves"] for each in seats) / games
            figures = f"{wins / games:.1%}", f"{low:.1%} to {high:.1%}", f"{theirs}%", wins, *places[1:]
            rows.append((-wins / games, [mind, games, *figures, places[0] - wins, faults, f"{seconds:.3f}"]))
    head = [
        "player",
        "games",
        "won",
        "95% interval",
        "thesis",
        "1st",
        "2nd",
        "3rd",
        "4th",
        "5th",
        "6th",
        "stalemates",
        "faults",
        "s/game",
    ]
    return columns(
        [head, *(list(map(str, row)) for _, row in sorted(rows, key=lambda row: row[0]))], left={0}
    )


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.argument("names", nargs=-1, type=click.Choice(list(THESIS)))
@click.option(
    "--share", type=click.FloatRange(0, 1), default=1.0, help="Stop at this share of the thesis's games."
)
@click.option("--concurrency", type=click.IntRange(1), default=1, help="Games at once.")
def main(folder: Path, names: tuple[str, ...], share: float, concurrency: int) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name in names or THESIS:
        results = folder / f"experiment-{name}.jsonl"
        experiment = design(name, share, Venue(concurrency, results=results, resume=results.exists()))
        try:
            experiment.run(Bar(experiment, f"Experiment {name}"))
        except AgentChessError as error:
            raise click.ClickException(str(error)) from None
        tally = experiment.tally
        print(f"Experiment {name}, {TITLES[name]}: {tally.games} games, {tally.stalemates} stalemates")
        print(*table(name, experiment), "", sep="\n", flush=True)


if __name__ == "__main__":
    main()
