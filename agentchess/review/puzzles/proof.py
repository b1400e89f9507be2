"""Finds the only way to win a position, by searches that are limited by nodes."""

import chess
from chess.engine import Cp, Mate

from agentchess.review.reasons.combination import PIECE
from agentchess.review.reasons.geometry import after
from agentchess.review.reasons.play import Play
from agentchess.review.reasons.probe import Outlook, Probe

NODES = 100_000
"""For each of the solver's moves, and as many again for all its rivals together."""
WON, NOT_WON, MARGIN = 300, 150, 250
"""In centipawns: the least for the solution, the most for any other move, and the least between them."""
BESIDE_MATE = 400
"""The most for any other move where the solution mates. An extra knight scores about 500."""
MOST_MOVES = 5


def prove(board: chess.Board, probe: Probe, nodes: int = NODES) -> list[chess.Move] | None:
    """The solver's moves with the best replies, up to mate or the win of material. None if there is no win,
    or more than one.

    Any mate in one counts as the same solution, and the one that ends a longer line needs no margin.
    """
    if board.legal_moves.count() < 2:
        return None
    line: list[chess.Move] = []
    for _ in range(MOST_MOVES):
        position = after(board, *line)
        best = probe.search(position, nodes)
        if not best.line or best.score < Cp(WON):
            return None
        mates = position.gives_checkmate(best.line[0])
        if not (mates and line) and not _stands_alone(position, best, probe, nodes):
            return None
        if mates or (not best.score.is_mate() and _is_cashed(board, line, best)):
            return [*line, best.line[0]]
        replies = best.line[1:] or probe.search(after(position, best.line[0]), nodes).line
        if not replies:
            return None
        line += best.line[0], replies[0]
    return None


def _stands_alone(board: chess.Board, best: Outlook, probe: Probe, nodes: int) -> bool:
    others = [move for move in board.legal_moves if move != best.line[0]]
    if best.score == Mate(1):
        others = [move for move in others if not board.gives_checkmate(move)]
    if not others:
        return True
    most = BESIDE_MATE if best.score.is_mate() else min(NOT_WON, best.centipawns - MARGIN)
    return probe.search(board, nodes, others).score <= Cp(most)


def _is_cashed(board: chess.Board, line: list[chess.Move], best: Outlook) -> bool:
    """Whether the best move wins material that is kept. What has just been lost is made up first."""
    play, ply = Play(board, [*line, *best.line[:3]]), len(line)
    return play.changes_material(ply) and min(play.gains[ply + 1 :]) - play.owed >= PIECE
