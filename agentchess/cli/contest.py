"""What `match` and `tournament` share: their options, and the running of their games."""

import contextlib
import hashlib
import itertools
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import click

from agentchess.cli.options import FILE, F, Seconds, actors_option, json_option, limit_options, together
from agentchess.cli.scoreboard import Scoreboard
from agentchess.cli.spectator import Spectator
from agentchess.errors import AgentChessError, InputError
from agentchess.formats.fen import read_fen
from agentchess.formats.files import check_writable
from agentchess.formats.text import file_name
from agentchess.referee import schedule
from agentchess.referee.archive import Archive
from agentchess.referee.arena import Arena
from agentchess.referee.entrant import HUMAN, Entrant
from agentchess.referee.job import Job, Opening, Rules, Threshold
from agentchess.referee.limits import Limits, TimeControl
from agentchess.referee.record import Record
from agentchess.referee.results import Results
from agentchess.referee.tally import Tally

RETRIES = 3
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
        click.option("--print", "print_board", is_flag=True, help="Show the board after each move."),
        click.option("--delay", type=Seconds(zero=True), help="Pause after each move.  [--watch: 0.5]"),
        click.option("--step", is_flag=True, help="Show the board, and wait for Enter after each move."),
        click.option("--watch", is_flag=True, help="Show the games in the window."),
        json_option,
    )(command)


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
    print_board: bool
    delay: float | None
    step: bool
    watch: bool
    as_json: bool

    def __post_init__(self) -> None:
        if self.fen is not None and self.openings is not None:
            raise InputError("give either --fen or --openings, not both")
        if self.resume and self.results is None:
            raise InputError("--resume needs --results FILE")
        if self._watched and (self.concurrency > 1 or self.cluster is not None):
            raise InputError("games are watched one at a time: leave out --concurrency and --cluster")
        paths = [path.resolve() for path in (self.pgn, self.results, self.openings) if path is not None]
        if len(set(paths)) < len(paths):
            raise InputError("--pgn, --results and --openings must be different files")
        for path in (self.pgn, self.results):
            if path is not None:
                check_writable(path)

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
        report: Callable[[Tally, list[dict[str, Any]]], None],
        *,
        status: Callable[[Tally], str] = lambda tally: "",
        settled: Callable[[Tally], bool] = lambda tally: False,
    ) -> None:
        """Plays until all is played or `settled`. However it ends, the games so far are reported."""
        openings = itertools.cycle(self._chosen) if self._chosen else schedule.builtin_openings(self.seed)
        jobs: Iterable[Job] = schedule.rounds(pairs, self.games, openings, self.rules, self.seed)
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
            arena.admit(entrants, self.rules.limits)
            results = None
            if self.results is not None:
                settings = self._settings(event, entrants, pairs)
                results = stack.enter_context(Results(self.results, settings, resume=self.resume))
                jobs = results.unplayed(jobs)
                if self.resume and not len(results):
                    board.warn(f"{file_name(self.results)} has no games to resume, so all are played")
                for record in self._earlier(results, pairs):
                    tally.add(record)
                    board.recall(record)
                if archive is not None and len(results):
                    archive.catch_up(results.records())

            def play() -> None:
                for record in () if settled(tally) else arena.play(jobs, spectator.observer):
                    # The results come first. The PGN can be caught up from them.
                    if results is not None:
                        results.add(record)
                    if archive is not None:
                        archive.add(record)
                    tally.add(record)
                    board.announce(record, status(tally))
                    if settled(tally):
                        break

            try:
                with board:
                    spectator.attend(play, stop=arena.close)
            except (KeyboardInterrupt, AgentChessError):
                if tally.games:
                    report(tally, board.summaries)
                raise
        report(tally, board.summaries)
        for doubt in self._doubts(entrants, tally):
            board.warn(doubt)

    def _doubts(self, entrants: Sequence[Entrant], tally: Tally) -> Iterator[str]:
        """What makes the result mean less than it seems to."""
        if tally.repeats:
            yield f"{tally.repeats} of the games repeat an earlier one, so the intervals are too narrow"
        for entrant in entrants:
            allowed = entrant.limits.over(self.rules.limits).movetime
            taken = tally.conduct[entrant.name].to_dict()["median_seconds"]
            if allowed and taken and taken > 1.5 * allowed + 0.05 and not entrant.attended:
                yield f"{entrant.name} took {taken:.2f} s a move, and not the {allowed:g} s that it was given"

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

    def _settings(
        self, event: str, entrants: Sequence[Entrant], pairs: Sequence[schedule.Pairing]
    ) -> dict[str, Any]:
        starts = json.dumps([opening[:3] for opening in self._chosen]).encode()
        return {
            "event": event,
            "players": list(entrants),
            "pairings": len(pairs),
            "games": self.games,
            "openings": hashlib.sha256(starts).hexdigest()[:16] if self._chosen else "built-in",
            "rules": self.rules,
            "seed": self.seed,
        }

    def _earlier(self, results: Results, pairs: Sequence[schedule.Pairing]) -> Iterator[Record]:
        names = {schedule.series_name(*pair): [entrant.name for entrant in pair] for pair in pairs}
        for record in results.records():
            players = [record.white, record.black][:: 1 if record.number % 2 else -1]
            if names.get(record.series) != players or record.number > self.games:
                where = file_name(self.results or "")
                raise InputError(
                    f"{where} holds a game that does not belong: {record.series}, {record.number}"
                )
            yield record
