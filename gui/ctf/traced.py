"""The game behind a trace."""

from collections.abc import Sequence

from agentchess.core.traces.event import BOARD, Event
from agentchess.ctf.game import CaptureTheFlag
from agentchess.ctf.grid import WAIT
from agentchess.ctf.maps.map import Map
from agentchess.ctf.rules import Field

from ..generic.state.setup import UNKNOWN, Setup


def setup_of(decisions: Sequence[Sequence[Event]]) -> Setup:
    """A trace has the board, and not the rules. Those are taken that give the same game."""
    played = [each.content for events in decisions for each in events if each.receiver == BOARD]
    first = played[0]["before"]
    board, team_size = Map("traced", tuple(first["rows"])), len(first["agents"]) // 2
    field, score = Field(board, team_size, len(played)), 1
    for action in played:
        score = max(field.score) + 1 if field.to_act == field.lead else score
        for _ in field.places:
            if field.to_act not in (action["seat"], None):
                field.apply(WAIT)
        field.apply(action["action"])
    talk = any(
        ".agent-" in each.sender and ".agent-" in each.receiver for events in decisions for each in events
    )
    return Setup(CaptureTheFlag(team_size, score, talk), (UNKNOWN, UNKNOWN), board)
