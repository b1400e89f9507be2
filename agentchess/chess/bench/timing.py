"""Plays on from each position, and times every decision."""

import itertools
import time
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

import chess
import chess.engine

from agentchess.chess.bench.plain import plain_move
from agentchess.chess.endings import ending
from agentchess.chess.engine import Decision, Engine
from agentchess.chess.formats.positions import read_positions
from agentchess.chess.minds.catalogue import MINDS
from agentchess.core.bench.run import Run, Sample
from agentchess.core.support.errors import InputError, InputWarning

BUILT_IN_POSITIONS = Path(__file__).with_name("positions.epd")

STAGES = ("opening", "middlegame", "endgame")

DEFAULT_LIMIT = chess.engine.Limit(depth=10)
MOST_POSITIONS = 100_000


def playable_positions(path: Path) -> list[chess.Board]:
    boards = list(itertools.islice(read_positions(path), MOST_POSITIONS + 1))
    if len(boards) > MOST_POSITIONS:
        raise InputError(f"{path} has too many positions: the limit is {MOST_POSITIONS:,}")
    playable = [board for board in boards if any(board.legal_moves)]
    if not playable:
        raise InputError(f"no position in {path} has a legal move")
    if over := len(boards) - len(playable):
        warnings.warn(
            f"left out for having no legal move: {over} of {len(boards)} positions", InputWarning, 2
        )
    return playable


def benchmark(
    mind: str,
    boards: Sequence[chess.Board],
    moves: int,
    limit: chess.engine.Limit = DEFAULT_LIMIT,
    *,
    actors: str = "inline",
    seed: int = 0,
    track: Callable[[Sequence[chess.Board]], Iterable[chess.Board]] = iter,
) -> Run:
    """Times up to `moves` decisions from each position. `track` may show the progress."""
    began = time.perf_counter()
    with Engine(mind, actors=actors, seed=seed) as engine:
        engine.muster(boards[0])
        startup = time.perf_counter() - began
        samples = [
            each._replace(position=number)
            for number, board in enumerate(track(boards), 1)
            for each in _time_game(engine, board, moves, limit)
        ]
    reproducible = limit.time is None and getattr(MINDS.make(mind), "threads", 1) == 1
    return Run(engine.mind, actors, len(boards), startup, samples, STAGES, "classic rule", reproducible)


def _time_game(engine: Engine, start: chess.Board, moves: int, limit: chess.engine.Limit) -> Iterator[Sample]:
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
        counts = decision.messages, decision.effort.nodes, decision.effort.depth
        yield Sample(
            stage_of(start), decided - began, plain, decision.phases, *counts, action=decision.move.uci()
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
