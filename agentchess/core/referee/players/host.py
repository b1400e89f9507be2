"""The process in which a mind plays. It answers each line from `HostedMind` with one of JSON."""

import base64
import contextlib
import json
import os
import pickle
import random
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from agentchess.core.record import Reason
from agentchess.core.referee.players.mind import mind_player
from agentchess.core.referee.players.player import Forfeit
from agentchess.core.support.errors import InputError, InputWarning
from agentchess.core.support.interrupts import stay_deaf
from agentchess.core.support.lifeline import take_stdin
from agentchess.core.support.mistakes import describe
from agentchess.core.traces.event import Event
from agentchess.core.traces.file import event_line

LONGEST_ERROR = 1000
TRACE_PIECE = 30_000
"""Quoted once more, this many characters still fit a line."""


class Unfetched:
    """The events that the referee has not fetched yet. It does so while no clock runs."""

    def __init__(self) -> None:
        self._events: list[Event] = []
        self._began: float | None = None

    def add(self, event: Event) -> None:
        if self._began is None:  # The first is the listener's own, which is heard at once.
            self._began = time.perf_counter() - event.time
        self._events.append(event)

    def take(self) -> Iterator[dict[str, Any]]:
        events, self._events = self._events, []
        text = "".join(event_line(replace(each, time=each.time + (self._began or 0))) for each in events)
        return _pieces("trace", text)


def _pieces(key: str, text: str) -> Iterator[dict[str, Any]]:
    return ({key: text[start : start + TRACE_PIECE]} for start in range(0, len(text), TRACE_PIECE))


def serve(
    requests: Iterator[Any], notes: Unfetched, on_hang: Callable[[float], None]
) -> Iterator[dict[str, Any]]:
    """The first request is the game, the entrant and whether to trace. Each later one is a list of calls."""
    if (greeting := next(requests, None)) is None:
        return
    game, entrant, traced = greeting
    with contextlib.closing(mind_player(game, entrant)) as player:
        player.trace, player.on_hang = notes.add if traced else None, on_hang
        try:
            player.check(player.entrant.limits, lambda line: None)
        except InputError as error:
            yield {"refusal": str(error)[:LONGEST_ERROR]}
            return
        yield {"result": None}
        for calls in requests:
            for method, *arguments in calls:
                if method == "take_trace":
                    yield from notes.take()
                if method == "begin":
                    random.seed(arguments[0].seed)  # For a user's agent that rolls its own dice.
                result = getattr(player, method)(*arguments)
                if method == "end" and player.memory is not None:
                    yield from _pieces("memory", base64.b64encode(player.memory).decode())
            slips, player.slips = player.slips, []
            yield {"result": result, "slips": [(kind, detail[:LONGEST_ERROR]) for kind, detail in slips]}


def main() -> None:
    stay_deaf()
    # The pipes are moved out of the way of an agent that prints or reads.
    source, sink = take_stdin(), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    warnings.simplefilter("ignore", InputWarning)  # The referee has shown them.

    def say(reply: dict[str, Any]) -> None:
        with contextlib.suppress(OSError):
            sink.write(json.dumps(reply).encode() + b"\n")
            sink.flush()

    pickles = iter(lambda: base64.b64decode(source.readline()), b"")
    notes = Unfetched()
    try:
        for reply in serve(map(pickle.loads, pickles), notes, lambda seconds: say({"lost": seconds})):
            say(reply)
    except Exception as error:
        for piece in notes.take():  # This is where one looks for the cause.
            say(piece)
        kind, detail = (
            (error.reason, error.detail) if isinstance(error, Forfeit) else (Reason.CRASH, describe(error))
        )
        say({"error": detail[:LONGEST_ERROR], "kind": kind})


if __name__ == "__main__":
    main()
