"""`agentchess GAME trace`: every message between the actors."""

from collections.abc import Iterable, Iterator
from typing import Any

import click

from agentchess.cli.frontend import Frontend
from agentchess.cli.lineup import inputs_of, lineup_options, take_lineup
from agentchess.cli.traces import Viewing, view_options
from agentchess.core.referee.entrant import MIND
from agentchess.core.referee.live import LiveGame
from agentchess.core.support.errors import InputError
from agentchess.core.support.progress import track
from agentchess.core.support.text import printable
from agentchess.core.traces.event import Event
from agentchess.core.traces.file import read_trace


def trace_command(kind: type[Frontend]) -> click.Command:
    @click.command("trace", epilog=kind.players_help)
    @lineup_options(kind)
    @click.option(
        "--plies",
        type=click.IntRange(1),
        default=kind.trace_plies,
        show_default=True,
        metavar="N",
        help="Play this many actions.",
    )
    @view_options
    def command(plies: int, force: bool, **options: Any) -> None:
        """Show what the actors say to each other: each decision's phases, their rounds, or every message."""
        frontend, players = take_lineup(kind, options)
        viewing = Viewing(force=force, **options)
        viewing.check(inputs_of(frontend, players))
        if viewing.load is not None:
            viewing.show(read_trace(viewing.load, game=kind.rules.name), kind.rules.name, kind.legend())
            return
        entrants = frontend.entrants(players)
        if any(each.attended for each in entrants) or not any(each.kind == MIND for each in entrants):
            raise InputError("a trace is of what minds say, so it needs one, and takes no person")

        # On a terminal, the trace itself shows the progress.
        turns = track(range(plies), "Tracing") if plies > 1 and viewing.out is not None else range(plies)
        (opening,) = frontend.first_openings(1)
        with LiveGame(
            frontend.game(), players, opening, seed=frontend.seed, actors=frontend.actors, traced=True
        ) as live:
            viewing.show(_events(live, turns), kind.rules.name, kind.legend())
        for side, fault, detail in dict.fromkeys(each[:3] for each in live.faults):
            click.echo(printable(f"Fault of {players[side]} ({fault}): {detail}"), err=True)
        if live.outcome is not None:
            click.echo(printable(f"The game is over: {live.record().headline()}."), err=True)

    return command


def _events(live: LiveGame, turns: Iterable[int]) -> Iterator[Event]:
    for _ in turns:
        if live.outcome is None:
            live.step()
        yield from live.take_trace()
        if live.outcome is not None:
            return
