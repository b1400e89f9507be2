"""The reasons of quiet moves by pawns, on the same terms as those in `positional`."""

import chess

from agentchess.review.reasons.case import NOTICEABLE, Case
from agentchess.review.reasons.geometry import (
    ahead,
    file_mask,
    from_centre,
    is_endgame,
    is_passed,
    king_of,
    left_at_home,
    mobility,
    queening_square,
    rank_of,
)
from agentchess.review.reasons.positional import OPENING_MEN
from agentchess.review.reasons.probe import GLANCE
from agentchess.review.reasons.reason import Reason
from agentchess.review.reasons.words import the_one_on

MARGIN = 50
"""In centipawns."""


def escape_square(case: Case) -> Reason | None:
    """A pawn opens a door for a king that a rook could mate on the back rank."""
    board, us = case.board, case.us
    king = king_of(board, us)
    front = chess.BB_KING_ATTACKS[king] & ahead(king, us)
    heavy = (board.rooks | board.queens) & board.occupied_co[not us]
    if rank_of(king, us) != 1 or front & ~board.pieces_mask(chess.PAWN, us):
        return None
    door = case.move.from_square
    if not front & chess.BB_SQUARES[door] or case.after.is_attacked_by(not us, door) or case.play.victim(0):
        return None
    if not any(not file_mask(square) & board.pawns for square in chess.scan_forward(heavy)):
        return None
    claim = f"give[s] the king a way off the back rank, by {chess.square_name(door)}"
    return case.reason("kingSafety", 13, claim, [door], [(king, door)]) if case.helps else None


def passed_pawn(case: Case) -> Reason | None:
    square = case.play.landing(0)
    if not is_passed(case.after, square) or case.play.takes_back(1) or case.improvement < NOTICEABLE:
        return None
    goal = queening_square(square, case.us)
    claim = "[become|makes] a passed pawn: no pawn can stop [me|it]"
    if is_passed(case.board, case.move.from_square):
        claim = f"[am a passed pawn, and advance|pushes the passed pawn] towards {chess.square_name(goal)}"
    return case.reason("passedPawn", 19, claim, [goal])


def centre(case: Case) -> Reason | None:
    board, square = case.after, case.play.landing(0)
    if not _is_free_push(case) or is_endgame(case.board, case.us) or not case.helps:
        return None
    challenged = board.attacks(square) & board.pieces_mask(chess.PAWN, not case.us)
    if chess.BB_SQUARES[square] & chess.BB_CENTER and not challenged:
        return case.reason("centre", 16, "take[s] space in the centre", board.attacks(square))
    held = board.attacks(square) & chess.BB_CENTER
    if own := list(held & board.pieces_mask(chess.PAWN, case.us)):
        return case.reason("centre", 12, f"support[s] {the_one_on(board, own[0])} in the centre", own)
    if (empty := list(held & ~board.occupied)) and board.occupied.bit_count() >= OPENING_MEN:
        return case.reason("centre", 10, f"control[s] {chess.square_name(empty[0])} in the centre", empty)
    return None


def pawn_break(case: Case) -> Reason | None:
    board, square = case.after, case.play.landing(0)
    if not _is_free_push(case) or not case.helps:
        return None
    if not (hit := list(board.attacks(square) & case.after.pieces_mask(chess.PAWN, not case.us))):
        return None
    claim = f"challenge[s] {the_one_on(board, hit[0])}"
    claim += " in the centre" if chess.BB_SQUARES[hit[0]] & chess.BB_CENTER else ", to open lines"
    return case.reason("pawnBreak", 17, claim, hit)


def preparation(case: Case) -> Reason | None:
    """A pawn guards a contested square, so that another can go there: to the centre, or with an attack."""
    board, square = case.board, case.play.landing(0)
    if not _is_free_push(case) or is_endgame(case.board, case.us) or not case.our_threat:
        return None
    passed = case.our_threat.board
    pushes = passed.generate_legal_moves(passed.pawns, int(passed.attacks(square)) & ~passed.occupied)
    for push in sorted(pushes, key=lambda push: from_centre(push.to_square)):
        if not board.is_legal(push) or not board.is_attacked_by(not case.us, push.to_square):
            continue
        hits = chess.BB_PAWN_ATTACKS[case.us][push.to_square] & board.occupied_co[not case.us]
        if not hits and not chess.BB_SQUARES[push.to_square] & chess.BB_CENTER:
            continue
        now, prepared = (case.probe.search(each, GLANCE, [push]).centipawns for each in (board, passed))
        if prepared >= max(now + MARGIN, case.our_threat.outlook.centipawns - MARGIN):
            claim, arrow = f"prepare[s] {passed.san(push)}", (push.from_square, push.to_square)
            return case.reason("preparation", 16, claim, [push.to_square], [arrow])
    return None


def opens_bishop(case: Case) -> Reason | None:
    board, origin = case.board, case.move.from_square
    if case.play.mover(0) != chess.PAWN or not case.helps:
        return None
    for bishop in board.attackers(case.us, origin) & board.bishops:
        if left_at_home(board, bishop) and mobility(board, bishop) <= 1 and mobility(case.after, bishop) >= 2:
            claim = f"open[s] a way for {the_one_on(board, bishop)}"
            return case.reason("development", 11, claim, [bishop], [(bishop, origin)])
    return None


def _is_free_push(case: Case) -> bool:
    """A pawn's move that takes nothing, and answers no check."""
    return case.play.mover(0) == chess.PAWN and not case.play.victim(0) and not case.board.is_check()
