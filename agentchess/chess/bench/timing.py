"""Plays on from each position, and times every decision."""

import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import chess
import chess.engine

from agentchess.chess.army.ranking import Effort
from agentchess.chess.bench.plain import plain_move
from agentchess.chess.engine import Decision, Engine
from agentchess.chess.formats.endings import ending

BUILT_IN_POSITIONS = Path(__file__).with_name("positions.epd")

STAGES = ("opening", "middlegame", "endgame")


class Sample(NamedTuple):
    stage: str
    seconds: float
    """The whole call, as a program that uses the engine sees it."""
    plain_seconds: float
    phases: dict[str, float]
    messages: int
    effort: Effort


def time_game(
    engine: Engine, start: chess.Board, moves: int, limit: chess.engine.Limit | None
) -> Iterator[Sample]:
    """Mustering is left out. Hearing the enemy's move and announcing one's own are part of a decision."""
    board = start.copy()
    engine.new_game()
    engine.muster(board)
    for _ in range(moves):
        began = time.perf_counter()
        decision = engine.decide(board, limit)
        decided = time.perf_counter()
        plain_move(board)
        plain = time.perf_counter() - decided
        if decision.move is None:
            return
        yield Sample(
            stage_of(start), decided - began, plain, decision.phases, decision.messages, decision.effort
        )
        board.push(decision.move)
        if (reply := _reply(board, decision)) is None:
            return
        board.push(reply)
        if ending(board):
            return


def stage_of(board: chess.Board) -> str:
    officers = chess.popcount(board.occupied & ~board.pawns & ~board.kings)
    if officers <= 6:
        return "endgame"
    at_home = chess.popcount(board.occupied & chess.BB_BACKRANKS)
    return "opening" if officers >= 12 and at_home >= 10 and board.fullmove_number <= 10 else "middlegame"


def _reply(board: chess.Board, decision: Decision) -> chess.Move | None:
    """The answer that the mind expects, if it looks that far, and otherwise the classic rule's."""
    line = decision.choice.line if decision.choice else ()
    return line[1] if len(line) > 1 and board.is_legal(line[1]) else plain_move(board)
