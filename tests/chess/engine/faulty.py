"""The classic mind, with one agent that fails on cue."""

import os
import signal
import time
from dataclasses import dataclass
from pathlib import Path

from agentchess.chess.minds.classic import Classic
from agentchess.chess.minds.classic.opinion import Appraise, Appraiser


@dataclass
class Faulty(Classic):
    cue: str = ""
    """A file with a line for each fault to come, such as `white.king-e1 hang`. It outlives the actors."""

    def recruit(self, me):
        piece = Saboteur(me, self.values)
        piece.cue = self.cue
        return piece

    def deliberate(self, army, question):
        act_on_cue(self.cue, "supervisor")
        return super().deliberate(army, question)


class Saboteur(Appraiser):
    def answer(self, question):
        if isinstance(question, Appraise):
            act_on_cue(self.cue, self.me.name)
        return super().answer(question)


def act_on_cue(cue, name):
    first, _, rest = Path(cue).read_text().partition("\n")
    if not first.startswith(name):
        return
    Path(cue).write_text(rest)
    match first.split()[1]:
        case "raise":
            raise RuntimeError("out of temper")
        case "exit":
            raise SystemExit
        case "hang":
            time.sleep(600)
        case "sign":
            Path(cue).with_suffix(".pid").write_text(str(os.getpid()))
        case "die":
            os.kill(os.getpid(), signal.SIGKILL)
