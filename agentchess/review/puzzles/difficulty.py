"""An estimate of a puzzle's rating on Lichess's scale, from what people find hard."""

from collections.abc import Sequence

import chess

from agentchess.chess.values import VALUES
from agentchess.review.reasons.geometry import after, offered, rank_of
from agentchess.review.reasons.play import Play

WEIGHTS = {
    "base": 905,
    "mate": -322,
    "second move": 140,
    "further moves": 82,
    "no check first": 107,
    "no capture first": 25,
    "quiet moves": 58,
    "later move without check": -48,
    "sacrifice": 98,
    "backwards": 59,
    "other checks": 66,
    "other captures": 34,
    "pieces that move": 83,
    "replies": 5,
    "last prize": -17,
    "tens of men": 36,
}
"""In points of rating, as `python benchmarks/puzzles.py ratings` fits them."""
EASIEST, HARDEST = 400, 2800


def estimate(board: chess.Board, solution: Sequence[chess.Move]) -> int:
    rating = sum(WEIGHTS[name] * value for name, value in features(board, solution).items())
    return int(min(max(round(rating, -1), EASIEST), HARDEST))


def features(board: chess.Board, solution: Sequence[chess.Move]) -> dict[str, float]:
    play, first = Play(board, solution), solution[0]
    ours = range(0, len(play), 2)
    mates = play.boards[-1].is_checkmate()
    rivals = [move for move in board.legal_moves if move != first]
    return {
        "base": 1,
        "mate": mates,
        "second move": len(ours) > 1,
        "further moves": min(max(len(ours) - 2, 0), 3),
        "no check first": not play.checks(0),
        "no capture first": not play.victim(0),
        "quiet moves": sum(not play.checks(ply) and not play.changes_material(ply) for ply in ours),
        "later move without check": any(not play.checks(ply) for ply in ours[1:-1]),
        "sacrifice": any(offered(play.boards[ply], play.moves[ply]) > 0 for ply in ours),
        "backwards": rank_of(play.landing(0), board.turn) < rank_of(first.from_square, board.turn),
        "other checks": min(sum(map(board.gives_check, rivals)), 5),
        "other captures": min(sum(map(board.is_capture, rivals)), 5),
        "pieces that move": len({play.origin(play.moves[ply].from_square, ply) for ply in ours}),
        "replies": min(after(board, first).legal_moves.count(), 10),
        "last prize": 0 if mates else _taken(play, ours[-1]),
        "tens of men": board.occupied.bit_count() / 10,
    }


def _taken(play: Play, ply: int) -> int:
    return VALUES.get(play.victim(ply) or 0, 0)
