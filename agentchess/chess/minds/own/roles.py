"""Which of a user's classes plays which kind of piece."""

from collections.abc import Collection, Sequence
from typing import Any

import chess

from agentchess.chess.minds.own.agent import Agent
from agentchess.core.plugins.checks import able_agents
from agentchess.core.plugins.classes import share_out
from agentchess.core.support.errors import InputError
from agentchess.core.support.mistakes import place_of


def cast(classes: Sequence[type[Agent]]) -> dict[chess.PieceType, type[Agent]]:
    able = able_agents(
        classes, Agent, {"opinion": "self, view", "observe": "self, view", "confer": "self, view"}
    )
    names = {kind: chess.piece_name(kind) for kind in chess.PIECE_TYPES}
    return share_out(able, names, _kinds, "kinds = [chess.KNIGHT]")


def _kinds(role: type[Agent]) -> Collection[chess.PieceType]:
    kinds: Any = [role.kinds] if isinstance(role.kinds, int) else role.kinds
    if not isinstance(kinds, Collection) or not all(kind in chess.PIECE_TYPES for kind in kinds):
        raise InputError(f"{place_of(role)}: kinds must be like [chess.KNIGHT, chess.BISHOP], not {kinds!r}")
    return kinds
