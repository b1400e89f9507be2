"""The points of the 2012 competition."""

from agentchess.core.record import FAULTS, Reason, Record, Side
from agentchess.stratego.state import Ending


def competition_points(record: Record, side: Side) -> float:
    """A side that cannot move has to surrender there, and a bad setup earns nobody anything."""
    reason, lost = record.reason, record.places[side] > 1
    if reason in FAULTS:
        return 0.0 if len(record.steps) < len(record.players) else -0.1 if lost else 0.2
    if record.places == (1, 1):
        return 0.2 if reason == Ending.ATTRITION else 0.1
    if lost:
        return 0.0 if reason in (Reason.RESIGNATION, Reason.LEFT, Ending.BLOCKED) else 0.1
    return 0.3
