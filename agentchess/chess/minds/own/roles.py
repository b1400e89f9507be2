"""Which of a user's classes plays which kind of piece."""

from collections.abc import Collection, Sequence
from typing import Any

import chess

from agentchess.chess.minds.own.agent import Agent
from agentchess.core.plugins.checks import able_agents
from agentchess.core.plugins.classes import most_derived
from agentchess.core.support.errors import InputError
from agentchess.core.support.mistakes import place_of


def cast(classes: Sequence[type[Agent]]) -> dict[chess.PieceType, type[Agent]]:
    """A class that names a kind goes before one that names none, and a subclass before its base."""
    able = able_agents(classes, Agent, {"opinion": "self, view", "observe": "self, view"})
    roles = {}
    for kind in chess.PIECE_TYPES:
        willing = [role for role in able if kind in _kinds(role)] or [
            role for role in able if not _kinds(role)
        ]
        if len(rivals := most_derived(willing)) > 1:
            raise InputError(
                f"{place_of(rivals[1])}: {rivals[0].__name__} and {rivals[1].__name__} both want to be the "
                f"{chess.piece_name(kind)}; give each its own pieces, as in `kinds = [chess.KNIGHT]`"
            )
        if rivals:
            roles[kind] = rivals[0]
    return roles


def _kinds(role: type[Agent]) -> Collection[chess.PieceType]:
    kinds: Any = [role.kinds] if isinstance(role.kinds, int) else role.kinds
    if not isinstance(kinds, Collection) or not all(kind in chess.PIECE_TYPES for kind in kinds):
        raise InputError(f"{place_of(role)}: kinds must be like [chess.KNIGHT, chess.BISHOP], not {kinds!r}")
    return kinds
