"""A stored game, whether a results file holds it or a manager's log."""

import contextlib
import math
from pathlib import Path

from agentchess.core.record import Fault, Penalty, Reason, Record, Step
from agentchess.core.referee.stored import place_in_file, read_game
from agentchess.core.support.errors import InputError
from agentchess.core.support.text import file_name, read_lines
from agentchess.stratego.game import Stratego
from agentchess.stratego.manager.log import Log, read_log
from agentchess.stratego.protocol import SURRENDER
from agentchess.stratego.state import Action


def read_any_game(path: Path, number: int = 1) -> tuple[Stratego, Record]:
    with contextlib.closing(read_lines(path)) as lines:  # type: ignore[type-var]
        first = next(filter(None, map(str.strip, lines)), "")
    if first.startswith("{"):
        return read_game(path, Stratego, place_in_file(path, Stratego, number))
    log = read_log(path)
    if number != 1:
        raise InputError(f"there is no game {number} in {file_name(path)}: a log has one")
    if not log.setups:
        raise InputError(f"{file_name(path)} has no game to show: it ended with the setups")
    return _as_record(log)


def _as_record(log: Log) -> tuple[Stratego, Record]:
    turns = log.rules.max_turns
    max_turns = max(int(turns), 1) if math.isfinite(turns) else 0
    game = Stratego(log.rules.two_square, max_turns, log.rules.forgiving)
    state = game.start()
    steps: list[Step] = []
    penalties: list[Penalty] = []
    faults: list[Fault] = []

    # The manager plays on for a moment where a side is blocked.
    def play(action: Action) -> None:
        if state.to_act is not None:
            steps.append(Step(state.to_act, str(action)))
            state.apply(action)

    def penalize(reason: Reason, detail: str) -> None:
        if (seat := state.to_act) is not None:
            penalties.append(Penalty(len(steps), seat, reason))
            if reason is not Reason.RESIGNATION:
                faults.append(Fault(seat, reason, detail, len(steps), seat))
            state.penalize(seat, reason)

    for setup in log.setups:
        play(setup)
    for ruling in log.rulings:
        if ruling.moved is not None:
            play(ruling.moved.move)
        elif ruling.fault:
            penalize(Reason.ILLEGAL, ruling.fault)
    if reason := _penalty(log):
        penalize(reason, log.reason)
    played = tuple(steps), tuple(penalties), tuple(faults), str(state), state.outcome
    return game, Record("log", 1, log.names, None, 0, *played, ("-", "-"), "")


def _penalty(log: Log) -> Reason | None:
    """For a side that gave up, or gave no answer."""
    word = log.result.split()[-4] if log.result else ""
    if word == SURRENDER:
        return Reason.RESIGNATION
    if word != "ILLEGAL" or not log.derived:
        return None
    return Reason.HANG if log.reason.startswith("Response timeout") else Reason.CRASH
