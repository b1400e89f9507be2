"""What `match` and `tournament` share: their options, and the running of their games."""

import contextlib
import itertools
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import click

from agentchess.chess.formats.fen import read_fen
from agentchess.chess.formats.pgn import check_pgn, game_text
from agentchess.chess.referee.archive import Archive
from agentchess.cli.chess.options import limit_options
from agentchess.cli.chess.spectator import Spectator
from agentchess.cli.options import FILE, F, Seconds, actors_option, force_option, json_option, together
from agentchess.cli.scoreboard import Scoreboard
from agentchess.core.referee import caveats, schedule
from agentchess.core.referee.arena import Arena
from agentchess.core.referee.entrant import HUMAN, Entrant
from agentchess.core.referee.evidence import Evidence
from agentchess.core.referee.fingerprints import fingerprints, player_files
from agentchess.core.referee.job import Opening, Rules, Threshold
from agentchess.core.referee.limits import Limits, TimeControl
from agentchess.core.referee.record import Record
from agentchess.core.referee.results import Results, check_unused, read_header
from agentchess.core.referee.tally import Tally
from agentchess.core.support.errors import AgentChessError, InputError
from agentchess.core.support.outputs import Output, check_outputs
from agentchess.core.support.text import file_name, printable

RETRIES = 3
IDLE_PAIRS = 10
"""Nothing more is to be learnt once this many pairs in a row, and one of each opening, have had a repeat."""
GAMES = click.IntRange(1, 10**9)

PLAYERS = """\b
A player is one of:
  MIND                  classic, lookahead:level=3, random, path/to/mine.py, ...
  uci:COMMAND           an engine, such as uci:stockfish
  xboard:COMMAND        such as "xboard:phalanx -b- -l-"
  @human                you, in the terminal
  @network              waits for another copy of this program
  @network:HOST[:PORT]  joins one

\b
Settings for one player follow it, each after an @:
  name=  tc=  movetime=  nodes=  depth=  dir=  init=  listen=  option.NAME=
  as in "uci:stockfish@nodes=1000@option.Skill Level=3@name=Fish"
"""


def contest_options(command: F) -> F:
    """Adds the fields of `Contest`, all but `games`."""
    count = click.IntRange(1)
    return together(
        click.option("--openings", type=FILE, metavar="FILE", help="PGN or EPD.  [default: a built-in set]"),
        click.option("--shuffle", is_flag=True, help="Draw from all of --openings, by the seed."),
        click.option("--fen", metavar="FEN", help="Start every game from this position."),
        click.option("--tc", metavar="[MOVES/]SECONDS[+INC]", help="The time control, such as 10+0.1."),
        limit_options,
        click.option("--timeout", type=Seconds(), help="A longer move is a hang.  [without a clock: 60]"),
        click.option("--margin", type=Seconds(zero=True), default=0.0, help="How far a clock may run over."),
        click.option("--max-plies", type=count, metavar="N", help="Draw this long after the opening."),
        click.option(
            "--on-illegal",
            type=click.Choice(["lose", "retry"]),
            default="lose",
            help=f"An illegal move loses (the default), or is asked for again up to {RETRIES} times.",
        ),
        click.option(
            "--adjudicate-win",
            type=(count, count),
            metavar="CP MOVES",
            help="End a game when both players see such a lead for so many moves.",
        ),
        click.option(
            "--adjudicate-draw",
            type=(click.IntRange(0), count, count),
            metavar="CP MOVES FROM",
            help="Draw when both see no greater lead for so many moves, from that move on.",
        ),
        click.option(
            "--concurrency", type=click.IntRange(1, 1024), default=1, metavar="N", help="Games at once."
        ),
        click.option("--cluster", metavar="ADDRESS", help="Play on the workers of this Dask scheduler."),
        click.option(
            "--seed", default=0, show_default=True, help="Decides the openings and the minds' luck."
        ),
        actors_option,
        click.option("--pgn", type=FILE, metavar="FILE", help="Add each game to this file as it ends."),
        click.option("--results", type=FILE, metavar="FILE", help="Keep the results here, for --resume."),
        click.option("--resume", is_flag=True, help="Go on from the games in the results file."),
        force_option,
        click.option("--print", "print_board", is_flag=True, help="Show the board after each move."),
        click.option("--delay", type=Seconds(zero=True), help="Pause after each move.  [--watch: 0.5]"),
        click.option("--step", is_flag=True, help="Show the board, and wait for Enter after each move."),
        click.option("--watch", is_flag=True, help="Show the games in the window."),
        json_option,
    )(command)


def check_files(
    entrants: Iterable[Entrant],
    openings: Path | None,
    results: Path | None,
    *outputs: Output,
    resume: bool,
    force: bool,
) -> None:
    if resume and results is None:
        raise InputError("--resume needs --results FILE")
    check_outputs(
        Output("--results", results, None if force and not resume else read_header),
        *outputs,
        inputs=[openings, *(path for entrant in entrants for path in player_files(entrant).values())],
        force=force,
    )
    if results is not None:
        check_unused(results, resume or force)


def notes(doubts: Iterable[str]) -> list[str]:
    """Caveats as lines of a result."""
    return [f"Note: {printable(doubt)}" for doubt in doubts]


class Report(NamedTuple):
    tally: Tally
    summaries: list[dict[str, Any]]
    caveats: list[str]

    def shared_keys(self) -> dict[str, Any]:
        counts = {"distinct_games": self.tally.distinct_games, "counted_games": self.tally.counted_games}
        return counts | {"caveats": self.caveats}


@dataclass(frozen=True)
class Contest:
    games: int
    """For each pairing."""
    openings: Path | None
    shuffle: bool
    fen: str | None
    tc: str | None
    movetime: float | None
    depth: int | None
    nodes: int | None
    timeout: float | None
    margin: float
    max_plies: int | None
    on_illegal: str
    adjudicate_win: tuple[int, int] | None
    adjudicate_draw: tuple[int, int, int] | None
    concurrency: int
    cluster: str | None
    seed: int
    actors: str
    pgn: Path | None
    results: Path | None
    resume: bool
    force: bool
    print_board: bool
    delay: float | None
    step: bool
    watch: bool
    as_json: bool

    def __post_init__(self) -> None:
        if self.fen is not None and self.openings is not None:
            raise InputError("give either --fen or --openings, not both")
        if self._watched and (self.concurrency > 1 or self.cluster is not None):
            raise InputError("games are watched one at a time: leave out --concurrency and --cluster")

    @cached_property
    def rules(self) -> Rules:
        return Rules(
            Limits(
                None if self.tc is None else TimeControl.read(self.tc), self.movetime, self.nodes, self.depth
            ),
            self.timeout,
            self.margin,
            self.max_plies,
            RETRIES if self.on_illegal == "retry" else 0,
            self.adjudicate_win and Threshold(*self.adjudicate_win),
            self.adjudicate_draw and Threshold(*self.adjudicate_draw),
        )

    def run(
        self,
        event: str,
        entrants: Sequence[Entrant],
        pairs: Sequence[schedule.Pairing],
        report: Callable[[Report], None],
        *,
        plot: Path | None = None,
        status: Callable[[Tally], str] = lambda tally: "",
        settled: Callable[[Tally], bool] = lambda tally: False,
    ) -> Tally:
        """Plays until all is played or `settled`. However it ends, the games so far are reported."""
        outputs = Output("--pgn", self.pgn, check_pgn), Output("--plot", plot)
        check_files(entrants, self.openings, self.results, *outputs, resume=self.resume, force=self.force)
        openings, limits = self._openings(), self.rules.limits
        attended = any(entrant.attended for entrant in entrants)
        board = Scoreboard(len(pairs) * self.games, as_json=self.as_json, bar=not (self._watched or attended))
        spectator = Spectator(
            board,
            show=self.print_board or self.step or any(entrant.kind == HUMAN for entrant in entrants),
            delay=self.delay,
            step=self.step,
            window=self.watch,
            humans={entrant.name for entrant in entrants if entrant.kind == HUMAN},
        )
        tally = Tally()
        archive = Archive(self.pgn, f"AgentChess {event}") if self.pgn is not None else None

        with contextlib.ExitStack() as stack:
            arena = stack.enter_context(Arena(self.concurrency, self.cluster))
            doubts = arena.admit(entrants, limits)
            results = None
            if self.results is not None:
                results = stack.enter_context(self._open(self.results, event, entrants, pairs))
                entrants = [results.as_begun(entrant, limits) for entrant in entrants]
                pairs = [(results.as_begun(a, limits), results.as_begun(b, limits)) for a, b in pairs]
                if self.resume and not len(results):
                    board.warn(f"{file_name(self.results)} has no games to resume, so all are played")
                for record in results:
                    tally.add(record)
                    board.recall(record)
                if archive is not None and len(results):
                    archive.catch_up(results)
            jobs = schedule.rounds(pairs, self.games, openings, self.rules, self.seed)
            jobs = jobs if results is None else results.unplayed(jobs)
            doubts += caveats.of_limits(entrants, limits, self.concurrency if self.cluster is None else 1)

            def play() -> None:
                for record in () if settled(tally) else arena.play(jobs, spectator.observer):
                    try:
                        _keep(record, results, archive)
                    finally:
                        tally.add(record)
                        board.announce(record, status(tally))
                    if settled(tally):
                        break

            def sum_up() -> None:
                repeats = caveats.of_repeats(tally.games, tally.distinct_games, tally.counted_games)
                conduct = caveats.of_conduct(entrants, limits, tally)
                report(Report(tally, board.summaries, [*repeats, *doubts, *conduct]))

            try:
                with board:
                    spectator.attend(play, stop=arena.close)
            except (KeyboardInterrupt, AgentChessError):
                if tally.games:
                    sum_up()
                raise
            sum_up()
        return tally

    def is_exhausted(self, evidence: Evidence) -> bool:
        """Whether the players only repeat themselves. The built-in openings never run out."""
        return bool(self._chosen) and evidence.idle_pairs >= max(len(self._chosen), IDLE_PAIRS)

    @property
    def _watched(self) -> bool:
        return self.print_board or self.step or self.watch or bool(self.delay)

    @cached_property
    def _chosen(self) -> list[Opening]:
        """The openings, or none for the built-in set."""
        if self.openings is not None:
            wanted = (self.games + 1) // 2
            return schedule.read_openings(self.openings, wanted, self.seed if self.shuffle else None)
        if self.fen is not None:
            return [schedule.opening_from(read_fen(self.fen))]
        return [Opening()] if self.games == 1 else []

    def _openings(self) -> Iterator[Opening]:
        return itertools.cycle(self._chosen) if self._chosen else schedule.builtin_openings(self.seed)

    def _open(
        self, path: Path, event: str, entrants: Sequence[Entrant], pairs: Sequence[schedule.Pairing]
    ) -> Results:
        settings = {
            "event": event,
            "players": list(entrants),
            "pairings": len(pairs),
            "games": self.games,
            "openings": schedule.digest(self._chosen) if self._chosen else "built-in",
            "rules": self.rules,
            "seed": self.seed,
        }
        belongs = schedule.membership(pairs, self.games, self._openings())
        return Results(
            path, settings, fingerprints(entrants), resume=self.resume, force=self.force, belongs=belongs
        )


def _keep(record: Record, results: Results | None, archive: Archive | None) -> None:
    """The results come first, since the PGN can be caught up from them."""
    kept = False
    try:
        if results is not None:
            results.add(record)
            kept = True
        if archive is not None:
            archive.add(record)
    except AgentChessError:
        if not kept:  # No file has the game, so the terminal must.
            print(game_text(record.to_pgn()), file=sys.stderr)
        raise
