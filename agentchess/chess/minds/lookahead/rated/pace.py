"""How long a person would take over a move. These are rules of thumb: the fitted games had no clocks."""

import math
import random
from collections.abc import Sequence
from typing import Protocol

import chess

from agentchess.chess.army.ranking import Candidate

UNTIMED_SECONDS = 3.0
"""The usual time for a move without a clock. Nobody wants to wait as long as for a person."""
QUICKEST, LONGEST = 0.3, 30.0
MOST_OF_CLOCK = 0.15
OPENING_MOVES = 10
SPREAD = 0.5
"""Of the time's logarithm."""
USUAL_DOUBT = 0.5


class Decided(Protocol):
    """A `Decision`, which lies in a layer above."""

    @property
    def board(self) -> chess.Board: ...

    @property
    def ranking(self) -> Sequence[Candidate]: ...


def thinking_seconds(decision: Decided, clock: float | None, increment: float = 0.0, seed: int = 0) -> float:
    """The whole time for the decision's move, with `clock` seconds left. It is never much of those."""
    board = decision.board
    usual = UNTIMED_SECONDS if clock is None else clock / _moves_to_plan_for(board) + 0.8 * increment
    familiarity = min(0.15 + 0.85 * (board.fullmove_number - 1) / OPENING_MOVES, 1)
    dice = random.Random(f"{seed} {board.fen()}")
    luck = dice.lognormvariate(-(SPREAD**2) / 2, SPREAD)
    seconds = min(usual, LONGEST / 2) * familiarity * (0.15 + 1.7 * _doubt(board, decision.ranking)) * luck
    seconds = min(max(seconds, QUICKEST), LONGEST)
    return seconds if clock is None else min(seconds, MOST_OF_CLOCK * max(clock - 1, 0))


def _moves_to_plan_for(board: chess.Board) -> float:
    return 14 + 0.6 * board.occupied.bit_count()


def _doubt(board: chess.Board, ranking: Sequence[Candidate]) -> float:
    """From 0 for an obvious move towards 1: the chance that two draws would give different moves."""
    if board.legal_moves.count() <= 1 or not ranking:
        return 0.0
    chances = [each.reasons().get("chance") for each in ranking]
    if None not in chances:
        return max(1 - math.fsum(chance**2 for chance in chances if chance), 0.0)
    recaptures = bool(board.move_stack) and board.peek().to_square == ranking[0].move.to_square
    return USUAL_DOUBT / 4 if recaptures else USUAL_DOUBT
