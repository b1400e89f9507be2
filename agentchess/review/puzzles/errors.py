"""The positions in which a move has just thrown the game away. A glance is enough to find them."""

import itertools
import random
from collections.abc import Iterable, Iterator, Sequence

import chess
import chess.pgn
from chess.engine import Cp

from agentchess.chess.endings import ending
from agentchess.chess.engine import Engine
from agentchess.chess.kernel.notation import encode, game_of
from agentchess.chess.kernel.searcher import Searcher
from agentchess.review.phases import phase_of
from agentchess.review.puzzles.proof import BESIDE_MATE, WON
from agentchess.review.reasons.geometry import after
from agentchess.review.reasons.probe import TABLE_BYTES, Outlook, Probe

NODES = 3_000
MOST_PLIES, OPENING_PLIES = 110, 10
LOST, HOPELESS = 200, 600
"""In centipawns. A side that is already so far behind has nothing to throw away, and its game no puzzles."""
TEMPTING, MOST_TEMPTATIONS = 150, 4
"""A move that seems to be within so many centipawns of the best, and how many of a position are tried."""
OPEN = 60
"""A move that leaves its side further behind is taken back, so that the game stays open to the end."""
HASTY, CAREFUL = 1, 11
"""Depths of search. A shallower second one would miss the sacrifices and quiet moves of harder puzzles."""


def errors_in(game: chess.pgn.Game, probe: Probe) -> Iterator[chess.Board]:
    """Those that were played."""
    board = game.board()
    before = probe.search(board, NODES)
    for move in game.mainline_moves():
        board = after(board, move)
        now = probe.search(board, NODES)
        if move and _is_thrown_away(before, now):
            yield board
        before = now


def errors_of_engines(
    minds: Sequence[str], seed: int, probe: Probe, endgames: bool = True
) -> Iterator[Iterable[chess.Board]]:
    """For game after game, without end, in which one of the minds plays itself."""
    dice, searcher = random.Random(seed), Searcher(bytearray(TABLE_BYTES))
    for mind in itertools.cycle(minds):
        with Engine(mind, seed=dice.getrandbits(32)) as engine:
            yield _errors_of(engine, probe, searcher, dice, endgames)


def _errors_of(
    engine: Engine, probe: Probe, searcher: Searcher, dice: random.Random, endgames: bool
) -> Iterator[chess.Board]:
    """Those that it makes, and those that tempt a hasty player beside them, which are many more."""
    board, punished = chess.Board(), set[tuple[chess.Move, ...]]()
    while board.ply() < MOST_PLIES and not ending(board, claim_draw=True):
        if not endgames and phase_of(board) == "endgame":
            return
        move, before = engine.decide(board).move, probe.search(board, NODES)
        assert move is not None
        if abs(before.centipawns) > HOPELESS:
            return
        asked = _Questions(board, before.centipawns, searcher)
        others = [each for each in board.legal_moves if each != move and board.ply() >= OPENING_PLIES]
        dice.shuffle(others)
        errors = filter(asked.loses, itertools.chain([move], filter(asked.tempts, others)))
        for error in itertools.islice(errors, MOST_TEMPTATIONS):
            now = probe.search(following := after(board, error), NODES)
            if _is_thrown_away(before, now) and now.line[:1] not in punished:
                punished.add(now.line[:1])
                yield following
        board = after(board, move if asked.holds(move) else before.line[0])


class _Questions:
    """Quick questions about the moves of one position, whose best move has this score."""

    def __init__(self, board: chess.Board, score: int, searcher: Searcher) -> None:
        self._board, self._score, self._searcher = board, score, searcher
        searcher.set_up(game_of(board))
        searcher.begin()

    def tempts(self, move: chess.Move) -> bool:
        return self._beats(move, HASTY, self._score - TEMPTING)

    def loses(self, move: chess.Move) -> bool:
        return not self._beats(move, CAREFUL, min(-WON, self._score - WON))

    def holds(self, move: chess.Move) -> bool:
        return self._beats(move, CAREFUL, -OPEN)

    def _beats(self, move: chess.Move, depth: int, score: int) -> bool:
        return (self._searcher.search(encode(self._board, move), depth, score, score + 1) or 0) > score


def _is_thrown_away(before: Outlook, now: Outlook) -> bool:
    """`before` is the view of the side that moved, and `now` that of the other."""
    return now.score >= Cp(WON) and -before.score <= Cp(BESIDE_MATE if now.score.is_mate() else LOST)
