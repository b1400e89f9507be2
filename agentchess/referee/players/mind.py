"""One of our own minds. It thinks in a `host` process, the only thing that can be stopped if it hangs."""

import contextlib
import json
import os
import signal
import sys
import time
from collections.abc import Callable
from typing import Any

import chess
import chess.engine

from agentchess.actors.messages import Failed
from agentchess.engine import Engine
from agentchess.errors import AgentChessError, InputError
from agentchess.referee.entrant import Entrant
from agentchess.referee.job import Job
from agentchess.referee.players.player import Forfeit
from agentchess.referee.players.program import START_SECONDS, Program
from agentchess.referee.record import CRASH, Ply

PREPARE_SECONDS = 600.0
"""On another machine, a mind may have to compile first."""


def prepare(entrant: Entrant, notify: Callable[[str], None]) -> None:
    """Checks a mind and does its slow set-up here, once, so that the hosts find it done."""
    with contextlib.redirect_stdout(sys.stderr):
        try:
            Engine(entrant.target, actors=entrant.actors, on_status=notify).close()
        except AgentChessError:
            raise
        except Exception as error:
            raise InputError(f"{entrant.name} did not start: {Failed.because(error).error}") from None


class MindPlayer(Program):
    farewell = "null"
    last_signal = signal.SIGTERM  # Python's resource tracker ignores it, and tidies up after the actors.

    def start(self) -> None:
        env = os.environ | {
            "PYTHONPATH": os.pathsep.join(os.path.abspath(entry) for entry in sys.path),  # noqa: PTH100
            "PYTHONHASHSEED": "0",  # The order of a set must not change a game.
            "PYTHONWARNINGS": "ignore:resource_tracker",
        }
        self.launch([sys.executable, "-P", "-m", f"{__package__}.host"], quiet=False, env=env)
        self._request(
            time.monotonic() + PREPARE_SECONDS, mind=self.entrant.target, actors=self.entrant.actors
        )

    def begin(self, job: Job, color: chess.Color) -> None:
        self.ensure_started()
        self._told = len(job.opening.moves)
        # Inline, mustering takes milliseconds, so a mind that is slow about it has hung.
        inline = self.entrant.actors == "inline"
        seconds = min(job.rules.timeout + 5, START_SECONDS) if job.rules.timeout and inline else START_SECONDS
        with self.waiting_for("army"):
            self._request(
                time.monotonic() + seconds, opening=job.opening, color=color, seed=job.seed_for(color)
            )

    def play(self, board: chess.Board, limit: chess.engine.Limit, deadline: float) -> Ply:
        moves, self._told = [move.uci() for move in board.move_stack[self._told :]], len(board.move_stack)
        limits = {key: value for key, value in vars(limit).items() if value is not None}
        return Ply(seconds=0.0, **self._request(deadline, moves=moves, limit=limits))

    def _request(self, deadline: float, **request: object) -> dict[str, Any]:
        self.send(json.dumps(request))
        reply: dict[str, Any] = json.loads(self.receive(deadline))
        if "refusal" in reply:
            self.kill()
            raise InputError(reply["refusal"])
        if "error" in reply:
            raise Forfeit(CRASH, reply["error"])
        return reply
