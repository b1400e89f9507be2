"""The process in which a mind plays. It answers each line from `HostedMind` with one of JSON."""

import base64
import contextlib
import json
import os
import pickle
import random
import sys
import warnings
from collections.abc import Iterator
from typing import Any

from agentchess.core.referee.players.mind import mind_player
from agentchess.core.support.errors import InputError, InputWarning
from agentchess.core.support.interrupts import stay_deaf
from agentchess.core.support.lifeline import take_stdin
from agentchess.core.support.mistakes import describe

LONGEST_ERROR = 1000


def serve(requests: Iterator[Any]) -> Iterator[dict[str, Any]]:
    """The first request is the game and the entrant. Each later one is a list of calls of the player."""
    if (greeting := next(requests, None)) is None:
        return
    with contextlib.closing(mind_player(*greeting)) as player:
        try:
            player.check(player.entrant.limits, lambda line: None)
        except InputError as error:
            yield {"refusal": str(error)[:LONGEST_ERROR]}
            return
        yield {"result": None}
        for calls in requests:
            for method, *arguments in calls:
                if method == "begin":
                    random.seed(arguments[0].seed)  # For a user's agent that rolls its own dice.
                result = getattr(player, method)(*arguments)
            yield {"result": result}


def main() -> None:
    stay_deaf()
    # The pipes are moved out of the way of an agent that prints or reads.
    source, sink = take_stdin(), os.dup(1)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    warnings.simplefilter("ignore", InputWarning)  # The referee has shown them.

    def say(reply: dict[str, Any]) -> None:
        with contextlib.suppress(OSError):
            os.write(sink, json.dumps(reply).encode() + b"\n")

    pickles = iter(lambda: base64.b64decode(source.readline()), b"")
    try:
        for reply in serve(map(pickle.loads, pickles)):
            say(reply)
    except Exception as error:
        say({"error": describe(error)[:LONGEST_ERROR]})


if __name__ == "__main__":
    main()
