"""What `match`, `tournament` and `tune` share: their options, and what a game adds to them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, ClassVar, Self

import click

from agentchess.cli.options import (
    FILE,
    F,
    Seconds,
    actors_option,
    force_option,
    json_option,
    limit_options,
    together,
)
from agentchess.cli.spectator import Spectator
from agentchess.core.game import Game
from agentchess.core.referee.contest import Contest
from agentchess.core.referee.entrant import Entrant, read_entrants
from agentchess.core.referee.fixture import Conditions
from agentchess.core.referee.limits import Limits, TimeControl
from agentchess.core.referee.referee import Archive, Venue
from agentchess.core.referee.schedule import Schedule
from agentchess.core.support.errors import InputError
from agentchess.core.support.outputs import Output

RETRIES = 3

_SHARED = together(
    click.option("--tc", metavar="[MOVES/]SECONDS[+INC]", help="The time control, such as 10+0.1."),
    limit_options,
    click.option("--timeout", type=Seconds(), help="A longer move is a hang.  [without a clock: 60]"),
    click.option("--margin", type=Seconds(zero=True), default=0.0, help="How far a clock may run over."),
    click.option(
        "--max-plies", type=click.IntRange(1), metavar="N", help="Stop this long after the opening."
    ),
    click.option(
        "--on-illegal",
        type=click.Choice(["lose", "retry"]),
        default="lose",
        help=f"An illegal move loses (the default), or is asked for again up to {RETRIES} times.",
    ),
    click.option(
        "--concurrency", type=click.IntRange(1, 1024), default=1, metavar="N", help="Games at once."
    ),
    click.option("--cluster", metavar="ADDRESS", help="Play on the workers of this Dask scheduler."),
    click.option("--seed", default=0, show_default=True, help="Decides the openings and the minds' luck."),
    actors_option,
    click.option("--results", type=FILE, metavar="FILE", help="Keep the results here, for --resume."),
    click.option("--resume", is_flag=True, help="Go on from the games in the results file."),
    force_option,
    json_option,
)
_WATCHING = together(
    click.option("--trace", type=FILE, metavar="FILE", help="Keep what the minds' agents say here."),
    click.option("--print", "show", is_flag=True, help="Show the position after each move."),
    click.option("--delay", type=Seconds(zero=True), help="Pause after each move."),
    click.option("--step", is_flag=True, help="Show the position, and wait for Enter after each move."),
)


@dataclass(frozen=True, kw_only=True)
class Frontend:
    """The options of one command. A game's subclass has to write `game`, and may add options as fields."""

    players_help: ClassVar[str] = "A player is a mind, or a file of your own."

    tc: str | None
    movetime: float | None
    depth: int | None
    nodes: int | None
    timeout: float | None
    margin: float
    max_plies: int | None
    on_illegal: str
    concurrency: int
    cluster: str | None
    seed: int
    actors: str
    results: Path | None
    resume: bool
    force: bool
    as_json: bool
    show: bool = False
    delay: float | None = None
    step: bool = False
    trace: Path | None = None

    def game(self) -> Game:
        raise NotImplementedError

    @classmethod
    def options(cls, *, tuning: bool = False) -> Callable[[F], F]:
        return _SHARED if tuning else together(_SHARED, _WATCHING)

    def contest_openings(self, games: int) -> Sequence[Any]:
        """For a series of this many games. With none, the game's own are played."""
        return ()

    def tuning_openings(self, count: int) -> Sequence[Any]:
        """Just this many, or none for the game's own."""
        return ()

    def inputs(self) -> tuple[Path, ...]:
        return ()

    def archive(self, event: str) -> Archive | None:
        return None

    def spectator(self, contest: Contest) -> Spectator:
        return Spectator(contest, as_json=self.as_json, show=self.show, delay=self.delay, step=self.step)

    @property
    def watched(self) -> bool:
        return self.show or self.step or bool(self.delay)

    def __post_init__(self) -> None:
        if self.trace is not None and self.trace.suffix.lower() != ".jsonl":
            raise InputError("--trace writes JSON Lines, so name a file that ends in .jsonl")
        if self.watched and (self.concurrency > 1 or self.cluster is not None):
            raise InputError("games are watched one at a time: leave out --concurrency and --cluster")

    @classmethod
    def take(cls, options: dict[str, Any]) -> Self:
        """Removes its own from a command's options."""
        return cls(**{each.name: options.pop(each.name) for each in fields(cls) if each.name in options})

    def entrants(self, players: Sequence[str]) -> list[Entrant]:
        return read_entrants(self.game(), players, self.actors)

    def schedule(self) -> Schedule:
        tc = None if self.tc is None else TimeControl.read(self.tc)
        limits = Limits(tc, self.movetime, self.nodes, self.depth)
        retries = RETRIES if self.on_illegal == "retry" else 0
        conditions = Conditions(limits, self.timeout, self.margin, self.max_plies, retries)
        return Schedule(self.game(), conditions, self.seed)

    def venue(self, event: str, plot: Path | None = None) -> Venue:
        kept = self.results, self.resume, self.force, self.archive(event)
        return Venue(
            self.concurrency, self.cluster, *kept, self.inputs(), (Output("--plot", plot),), self.trace
        )
