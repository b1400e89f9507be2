"""What a game's commands share: their options, and what a game adds to them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Self

import click
from rich.console import RenderableType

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
from agentchess.core.record import Record
from agentchess.core.referee.contest import Contest
from agentchess.core.referee.entrant import Entrant, read_entrants
from agentchess.core.referee.fixture import Conditions
from agentchess.core.referee.limits import CLASS_LOAD_SECONDS, CLASS_MEMORY, Caps, Limits, TimeControl
from agentchess.core.referee.referee import Archive, Venue
from agentchess.core.referee.schedule import Schedule
from agentchess.core.referee.stored import place_in_file, read_game
from agentchess.core.support.errors import InputError
from agentchess.core.support.outputs import Output
from agentchess.core.traces.legend import Legend
from agentchess.core.traces.played import PlayedNotation

if TYPE_CHECKING:
    from PIL.Image import Image

RETRIES = 3

CAPS = together(
    click.option(
        "--memory",
        type=click.IntRange(0, 2**24),
        metavar="MB",
        help="For each player of your own Python code. 0 is no limit.  [in a class: 1024]",
    ),
    click.option(
        "--load-timeout",
        type=Seconds(),
        help="For a .py file to load.  [default: 20; in chess outside a class, 600, or in a tournament 60]",
    ),
)
_SHARED = together(
    click.option("--tc", metavar="[MOVES/]SECONDS[+INC]", help="The time control, such as 10+0.1."),
    limit_options,
    click.option("--timeout", type=Seconds(), help="A longer move is a hang.  [without a clock: 60]"),
    CAPS,
    click.option("--margin", type=Seconds(zero=True), default=0.0, help="How far a clock may run over."),
    click.option(
        "--max-plies", type=click.IntRange(1), metavar="N", help="Stop this long after the opening."
    ),
    click.option(
        "--on-illegal",
        type=click.Choice(["lose", "retry"]),
        default="lose",
        help=f"An illegal move is penalized (the default), or is asked for again up to {RETRIES} times.",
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
_REPORTS = click.option("--reports", is_flag=True, help="Keep the minds' reasons in the results, for replay.")


@dataclass(frozen=True, kw_only=True)
class Frontend:
    """The options of one command. A game's subclass has to write `game`, and may add options as fields."""

    rules: ClassVar[type[Game]]
    default_mind: ClassVar[str] = ""
    """For `trace` and `bench`. Without it, the first of the catalogue."""
    trace_plies: ClassVar[int] = 1
    """How many actions `trace` plays, unless the user says."""
    side_counts: ClassVar[range] = range(0)
    """How many sides a game may have, if that is up to the user. `game` then reads `side_count`."""
    window: ClassVar[str | None] = None
    """The entry point that `replay --watch` calls with a `game` and a `record`."""
    spectator_class: ClassVar[type[Spectator]] = Spectator
    has_reports: ClassVar[bool] = True
    sparring: ClassVar[str] = "random"
    """The opponent in `check`."""
    check_plies: ClassVar[int] = 400
    class_timeout: ClassVar[float] = 2.0
    """The seconds for a move in a class's tournament, unless a clock or the user says."""
    players_help: ClassVar[str] = "A player is a mind, a .py file of your own, or program:COMMAND."

    side_count: int = 0
    tc: str | None = None
    movetime: float | None = None
    depth: int | None = None
    nodes: int | None = None
    timeout: float | None = None
    memory: int | None = None
    load_timeout: float | None = None
    classroom: bool = False
    logs: Path | None = None
    margin: float = 0.0
    max_plies: int | None = None
    on_illegal: str = "lose"
    concurrency: int = 1
    cluster: str | None = None
    seed: int = 0
    actors: str = "inline"
    results: Path | None = None
    resume: bool = False
    force: bool = False
    as_json: bool = False
    show: bool = False
    delay: float | None = None
    step: bool = False
    trace: Path | None = None
    reports: bool = False

    def game(self) -> Game:
        raise NotImplementedError

    @classmethod
    def game_options(cls) -> Callable[[F], F]:
        """Its own flags, for every command that plays."""
        return together()

    @classmethod
    def options(cls, *, tuning: bool = False) -> Callable[[F], F]:
        watching: list[Callable[[F], F]] = [] if tuning else [_WATCHING, *[_REPORTS] * cls.has_reports]
        return together(cls.game_options(), _SHARED, *watching)

    @classmethod
    def sides_option(cls, default: str) -> Callable[[F], F]:
        """Adds `side_count`, if the game leaves that open."""
        if not (counts := cls.side_counts):
            return together()
        help = f"Players in each game.  [default: {default}]"
        return click.option(
            "--sides", "side_count", type=click.IntRange(counts[0], counts[-1]), metavar="N", help=help
        )

    @classmethod
    def legend(cls) -> Legend:
        """The game's words and board, for the views of a trace."""
        return Legend(notation=PlayedNotation)

    @classmethod
    def board(cls, game: Any, state: Any) -> RenderableType:
        """The position, for the terminal."""
        return str(state)

    @classmethod
    def picture(cls, game: Any, state: Any, caption: str) -> "Image":
        """The position, always of one size. If a game writes this, `replay` saves frames, GIFs and videos."""
        raise NotImplementedError

    @classmethod
    def stored_game(cls, file: Path, number: int) -> tuple[Game, Record]:
        """For `replay`. A game may read formats of its own as well."""
        return read_game(file, cls.rules, place_in_file(file, cls.rules, number))

    def tournament_games(self) -> int:
        """For each pairing, unless the user says."""
        return len(self.game().sides)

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
        board = partial(self.board, contest.game)
        return self.spectator_class(
            contest, as_json=self.as_json, show=self.show, delay=self.delay, step=self.step, board=board
        )

    @property
    def watched(self) -> bool:
        return self.show or self.step or bool(self.delay)

    def __post_init__(self) -> None:
        if counts := self.side_counts:
            object.__setattr__(self, "side_count", self.side_count or counts[-1])
            if self.side_count not in counts:
                wanted = f"{counts[0]} to {counts[-1]} players"
                raise InputError(f"a game of {self.rules.name} takes {wanted}, not {self.side_count}")
        if self.trace is not None and self.trace.suffix.lower() != ".jsonl":
            raise InputError("--trace writes JSON Lines, so name a file that ends in .jsonl")
        if self.watched and (self.concurrency > 1 or self.cluster is not None):
            raise InputError("games are watched one at a time: leave out --concurrency and --cluster")

    @classmethod
    def take(cls, options: dict[str, Any]) -> Self:
        """Removes its own from a command's options."""
        return cls(**{each.name: options.pop(each.name) for each in fields(cls) if each.name in options})

    def entrants(self, players: Sequence[str]) -> list[Entrant]:
        self.check_entrants(entrants := read_entrants(self.game(), players, self.actors))
        return entrants

    def check_entrants(self, entrants: Sequence[Entrant]) -> None:
        """Raises `InputError` if they cannot play together."""

    def first_openings(self, count: int) -> list[Any]:
        """For games outside a contest."""
        chosen = self.contest_openings(count * len(self.game().sides))
        return list(islice(cycle(chosen) if chosen else self.game().openings(self.seed), count))

    def schedule(self) -> Schedule:
        tc = None if self.tc is None else TimeControl.read(self.tc)
        limits = Limits(tc, self.movetime, self.nodes, self.depth)
        retries = RETRIES if self.on_illegal == "retry" else 0
        timeout = self.timeout
        if self.classroom and timeout is None and tc is None:
            timeout = self.class_timeout + (self.movetime or 0)
        conditions = Conditions(limits, timeout, self.margin, self.max_plies, retries, self.caps())
        return Schedule(self.game(), conditions, self.seed)

    def caps(self) -> Caps:
        """Outside a class, users run their own files, which may use the whole machine."""
        if not self.classroom:
            return Caps(self.memory or 0, self.load_timeout, logged=self.logs is not None)
        memory = CLASS_MEMORY if self.memory is None else self.memory
        return Caps(memory, self.load_timeout or CLASS_LOAD_SECONDS, classroom=True, logged=True)

    def venue(self, event: str, outputs: Sequence[Output] = ()) -> Venue:
        kept = self.results, self.resume, self.force, self.archive(event)
        return Venue(
            self.concurrency,
            self.cluster,
            *kept,
            self.inputs(),
            tuple(outputs),
            self.trace,
            self.reports,
        )
