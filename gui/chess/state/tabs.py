"""The tabs beside the game, and what one of them puts on the board."""

import enum
from dataclasses import dataclass

import chess

from .explaining import Demonstration


class Tab(enum.StrEnum):
    AGENTS = "Agents"
    MESSAGES = "Messages"
    ANALYSIS = "Analysis"
    REVIEW = "Review"
    EXPLORER = "Explorer"
    NOTES = "Notes"


@dataclass
class Focus:
    """What the agents' view has been asked to show in place of the game."""

    pointed: chess.Move | None = None
    pinned: chess.Move | None = None
    bids: bool = False
    reason: Demonstration | None = None
    """The one that is pointed at, whose line the board plays."""
