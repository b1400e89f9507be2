"""A game so far, for someone who watches it."""

from collections.abc import Sequence
from typing import NamedTuple

import chess.pgn

from agentchess.core.traces.event import Event


class Snapshot(NamedTuple):
    game: chess.pgn.Game
    events: Sequence[Event] = ()
    """What the players' agents have said since the snapshot before."""
