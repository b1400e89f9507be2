"""What makes a result mean less than it seems to."""

import os
from collections.abc import Iterator, Sequence

from agentchess.core.referee.entrant import Entrant
from agentchess.core.referee.limits import Limits
from agentchess.core.referee.players.program import DEFAULT_MOVETIME
from agentchess.core.referee.tally import Tally
from agentchess.core.traces.words import counted


def of_limits(entrants: Sequence[Entrant], common: Limits, concurrency: int) -> Iterator[str]:
    given = {entrant.name: entrant.limits.over(common) for entrant in entrants if not entrant.attended}
    words = {name: _in_words(limits) for name, limits in given.items()}
    if len(set(words.values())) > 1:
        yield "the limits differ: " + "; ".join(f"{name} has {text}" for name, text in words.items())
    timed = any(limits.tc or limits.movetime for limits in given.values())
    if timed and concurrency > (cores := os.cpu_count() or concurrency):
        yield f"{concurrency} timed games at once shared {cores} cores, so each player had less than its time"


def of_conduct(entrants: Sequence[Entrant], common: Limits, tally: Tally) -> Iterator[str]:
    for entrant in entrants:
        limits = entrant.limits.over(common)
        allowed = DEFAULT_MOVETIME if limits == Limits() and entrant.is_engine else limits.movetime
        taken = tally.conduct[entrant.name].to_dict()["median_seconds"]
        if allowed and taken and taken > 1.5 * allowed + 0.05 and not entrant.attended:
            yield f"{entrant.name} took {taken:.2f} s a move, and not the {allowed:g} s that it was given"
        for kind, (number, detail) in sorted(tally.conduct[entrant.name].first_faults.items()):
            yield f"the first {kind} of {entrant.name}, in game {number}: {detail}"


def of_idleness(names: Sequence[str], tally: Tally) -> Iterator[str]:
    for name in names:
        never, idle = tally.moved.get(name) is False, tally.idle_games[name]
        if never and tally.must_move:
            yield f"{name} never made a move of its own, and so has no points"
        elif idle and tally.must_move:
            yield f"{name} made no move of its own in {counted(idle, 'game')}, and has no points for that"
        elif never and tally.conduct[name].places[1]:
            yield f"{name} never made a move of its own, which in a tournament would earn no points"


def of_repeats(games: int, distinct: int, counted: int) -> Iterator[str]:
    if distinct < games:
        rest = f", and the statistics rest on the {counted} in pairs without a repeat"
        yield f"only {distinct} of the {games} games are distinct{rest if counted < games else ''}"


def _in_words(limits: Limits) -> str:
    seconds = DEFAULT_MOVETIME if limits == Limits() else limits.movetime
    parts = (
        limits.tc and f"a clock of {limits.tc}",
        seconds and f"up to {seconds:g} s a move",
        limits.nodes and f"{limits.nodes} nodes",
        limits.depth and f"depth {limits.depth}",
    )
    return ", ".join(part for part in parts if part)
