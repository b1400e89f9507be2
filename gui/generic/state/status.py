"""How the game stands, in words."""

import time
from typing import NamedTuple

from agentchess.core.record import Outcome

from .session import PATIENCE, GameSession


class Status(NamedTuple):
    headline: str
    detail: str = ""


def status_of(session: GameSession) -> Status:
    course, runner = session.course, session.course.runner
    if not course.at_end:
        return Status("Replaying" if course.running else "Looking back", "End goes to the last position.")
    if outcome := course.history.outcome:
        return Status(_result(session, outcome), session.ending_text(outcome))
    if runner is None:
        return Status("Unfinished", "Play on lets the players go on with it.")
    if course.awaited is not None:
        return Status(f"Your turn: {session.seat_name(course.awaited)}", session.prompt_text())
    if runner.busy and (seconds := time.monotonic() - runner.since) > PATIENCE:
        if not runner.ready:
            return Status("Getting ready", f"The players have been starting for {seconds:.0f} s.")
        seat = course.history.present.to_act
        return Status(
            f"Waiting for {session.seat_name(seat)}", f"{session.player_name(seat)} has had {seconds:.0f} s."
        )
    if course.running:
        return Status("Running", "Pause it to look around.")
    return Status("Paused", f"Run it, or go through it {session.unit} by {session.unit}.")


def _result(session: GameSession, outcome: Outcome) -> str:
    places = zip(session.course.setup.game.sides, outcome.places, strict=True)
    winners = [name for name, place in places if place == 1]
    return f"{winners[0].capitalize()} wins" if len(winners) == 1 else "A draw"
