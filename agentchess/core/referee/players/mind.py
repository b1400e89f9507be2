"""One of our own minds. It thinks in a `host` process, the only thing that can be stopped if it hangs."""

import contextlib
import json
import sys
import time
from collections.abc import Callable
from typing import Any

import chess
import chess.engine

from agentchess.chess.engine import Engine
from agentchess.core.actors.messages import Failed
from agentchess.core.referee.entrant import Entrant
from agentchess.core.referee.job import Job
from agentchess.core.referee.players.player import Forfeit
from agentchess.core.referee.players.program import Program
from agentchess.core.referee.record import CRASH, Ply
from agentchess.core.support.errors import AgentChessError, InputError
from agentchess.core.support.mistakes import describe
from agentchess.core.support.programs import module_command

PREPARE_SECONDS = 600.0
"""On another machine, a mind may have to compile first."""
MUSTER_SECONDS = {"inline": 2.0, "processes": 60.0}


def prepare(entrant: Entrant, notify: Callable[[str], None]) -> None:
    """Checks a mind and does its slow set-up here, once, so that the hosts find it done."""
    with contextlib.redirect_stdout(sys.stderr):
        try:
            Engine(entrant.target, actors=entrant.actors, on_status=notify).close()
        except AgentChessError:
            raise
        except Exception as error:
            raise InputError(f"{entrant.name} did not start: {Failed(describe(error)).error}") from None


class MindPlayer(Program):
    farewell = "null"
    start_seconds = PREPARE_SECONDS

    def start(self, deadline: float) -> None:
        command, env = module_command(f"{__package__}.host")
        env["PYTHONHASHSEED"] = "0"  # The order of a set must not change a game.
        env["PYTHONWARNINGS"] = "ignore:resource_tracker"
        self.launch(command, quiet=False, env=env)
        self._request(deadline, mind=self.entrant.target, actors=self.entrant.actors)

    def begin(self, job: Job, color: chess.Color) -> None:
        seconds = self.sit_down(job.rules) + MUSTER_SECONDS[self.entrant.actors]
        self._told = len(job.opening.moves)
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
