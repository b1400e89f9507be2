"""Times a game's minds with actors, beside the same minds in a plain loop."""

import math
import time
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from agentchess.core.actors.plain import PLAIN
from agentchess.core.bench.run import Run, Sample
from agentchess.core.game import Game, replay
from agentchess.core.referee.entrant import MIND, read_entrant
from agentchess.core.referee.live import LiveGame
from agentchess.core.referee.players.mind import mind_player
from agentchess.core.support.errors import AgentChessError, InputError

TICK = 1e-6
"""A step's time is kept no finer."""


def benchmark(
    game: Game,
    minds: Sequence[str],
    openings: Sequence[Any],
    moves: int | None = None,
    *,
    actors: str = "inline",
    seed: int = 0,
    track: Callable[[Sequence[Any]], Iterable[Any]] = iter,
) -> Run:
    """A mind for each side plays a game from each opening, of at most so many steps."""
    for text in minds:
        if read_entrant(game, text).kind != MIND:
            raise InputError(f"only minds are timed, and {text} is not one")
    samples: list[Sample] = []
    totals: dict[str, float] = dict.fromkeys(("actors", "plain", "rules"), 0.0)
    startup = None
    for number, opening in enumerate(track(openings)):
        began = time.perf_counter()
        with LiveGame(
            game, minds, opening, seed=seed + number, actors=actors, explained=False, hire=mind_player
        ) as live:
            startup = startup or time.perf_counter() - began
            _refuse_faults(live)
            with LiveGame(
                game, minds, opening, seed=seed + number, actors=PLAIN, explained=False, hire=mind_player
            ) as plain:
                while live.outcome is None and len(live.steps) < (moves or math.inf):
                    if (sample := _time_step(live, plain, totals)) is None:
                        break
                    samples.append(sample._replace(position=number + 1))
            record, began = live.record(), time.perf_counter()
            replay(game, record)
            totals["rules"] += time.perf_counter() - began
    if not samples:
        raise InputError("the games are over before their first step")
    rates = {name: round(len(samples) / seconds) for name, seconds in totals.items()}
    names = " - ".join(dict.fromkeys(minds))
    return Run(names, actors, len(openings), startup or 0.0, samples, (), "same mind", steps_per_second=rates)


def _time_step(live: LiveGame, plain: LiveGame, totals: dict[str, float]) -> Sample | None:
    """The two games take turns, so that a busy machine slows both, and play the same actions."""
    began = time.perf_counter()
    live.step()
    totals["actors"] += time.perf_counter() - began
    _refuse_faults(live)
    if len(live.steps) == len(plain.steps):
        return None  # It has resigned.
    step, began = live.steps[-1], time.perf_counter()
    plain.step(step.action, ask=True)
    totals["plain"] += time.perf_counter() - began
    _refuse_faults(plain)
    player = live.players[live.game.seats[step.seat]]
    seconds, plain_seconds = max(step.seconds, TICK), max(plain.steps[-1].seconds, TICK)
    sample = Sample("", seconds, plain_seconds, getattr(player, "phases", {}), step.messages or 0)
    return sample._replace(action=step.action, mind=str(player.entrant.target))


def _refuse_faults(live: LiveGame) -> None:
    for fault in live.faults:
        name = live.players[fault.side].entrant.name
        raise AgentChessError(f"{name} cannot be timed, as it fails ({fault.kind}): {fault.detail}")
