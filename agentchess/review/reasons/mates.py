"""Mates, and the patterns that have names."""

import chess

from agentchess.review.reasons.case import Case
from agentchess.review.reasons.combination import Combination
from agentchess.review.reasons.geometry import ahead, king_of, rank_of
from agentchess.review.reasons.reason import Reason
from agentchess.review.reasons.words import mate_in

QUOTED = 4
"""A mate of more moves is not spelled out."""


def mate(case: Case, found: Combination, ply: int) -> Reason | None:
    if ply or not found.mate:
        return None
    king = king_of(case.after, not case.us)
    if found.mate == 1:
        arrows = [(checker, king) for checker in case.after.checkers()]
        return case.tactic("mate", 100, "[give|gives] checkmate", [king], arrows)
    claim = f"force[s] {mate_in(found.mate)}"
    if found.mate <= QUOTED:
        claim += f": {' '.join(map(found.play.san, range(found.end)))}"
    return case.tactic("mate", 100, claim, [king], [(checker, king) for checker in case.after.checkers()])


def back_rank_mate(case: Case, found: Combination, ply: int) -> Reason | None:
    if not found.mate or ply != found.end - 1:
        return None
    board, them = found.play.boards[found.end], not case.us
    king = king_of(board, them)
    front = chess.BB_KING_ATTACKS[king] & ahead(king, them)
    along = board.checkers() & chess.BB_RANKS[chess.square_rank(king)]
    if rank_of(king, them) != 1 or not along or front & ~board.occupied_co[them]:
        return None
    if any(board.is_attacked_by(case.us, square) for square in chess.scan_forward(front)):
        return None  # Then it is not only its own men that shut it in.
    wall = "pawns" if front & board.pawns == front else "men"
    claim = f"mate[s] on the back rank: the king is shut in by its own {wall}"
    return case.tactic("backRankMate", 95, claim, [king], [(each, king) for each in along], ply=ply)


def smothered_mate(case: Case, found: Combination, ply: int) -> Reason | None:
    if not found.mate or ply != found.end - 1:
        return None
    board, them = found.play.boards[found.end], not case.us
    king = king_of(board, them)
    if not board.checkers() & board.knights or chess.BB_KING_ATTACKS[king] & ~board.occupied_co[them]:
        return None
    claim = "give[s] a smothered mate: the king's own men take all its squares"
    return case.tactic("smotheredMate", 95, claim, [king], ply=ply)
