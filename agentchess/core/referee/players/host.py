"""The process in which a mind plays. It answers each line of JSON from `MindPlayer` with another."""

import contextlib
import json
import os
import random
import sys
import warnings
from collections.abc import Iterator
from typing import Any

import chess.engine

from agentchess.chess.engine import Decision, Engine
from agentchess.core.actors.messages import Failed
from agentchess.core.referee.job import Opening
from agentchess.core.support.errors import InputError, InputWarning
from agentchess.core.support.interrupts import stay_deaf
from agentchess.core.support.lifeline import take_stdin
from agentchess.core.support.mistakes import describe

LONGEST_ERROR = 1000


def serve(requests: Iterator[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    greeting = next(requests, None)
    if greeting is None:
        return
    try:
        engine = Engine(greeting["mind"], actors=greeting["actors"], on_status=lambda line: None)
    except InputError as error:
        yield {"refusal": str(error)[:LONGEST_ERROR]}
        return

    with engine:
        yield {}
        board = chess.Board()
        for request in requests:
            if "opening" in request:
                board = Opening(*request["opening"]).board()
                engine.seed = request["seed"]
                random.seed(engine.seed)  # For a user's agent that rolls its own dice.
                engine.new_game()
                engine.muster(board, request["color"])
                yield {}
            else:
                for move in request["moves"]:
                    board.push(chess.Move.from_uci(move))
                limit = chess.engine.Limit(**request["limit"]) if request["limit"] else None
                yield _reply(engine.decide(board, limit))


def _reply(decision: Decision) -> dict[str, Any]:
    choice = decision.choice
    assert choice is not None
    reply: dict[str, Any] = {"move": choice.move.uci(), "messages": decision.messages}
    if choice.mate is not None:
        reply["mate"] = int(choice.mate)
    elif abs(choice.score) < 1e6:
        reply["centipawns"] = round(100 * float(choice.score))
    return reply if choice.depth is None else reply | {"depth": int(choice.depth)}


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

    try:
        for reply in serve(iter(lambda: json.loads(source.readline() or "null"), None)):
            say(reply)
    except Exception as error:
        say({"error": Failed(describe(error)).error[:LONGEST_ERROR]})


if __name__ == "__main__":
    main()
