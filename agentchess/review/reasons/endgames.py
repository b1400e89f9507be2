"""The ideas of the endgame, and the ways to save a draw."""

import chess

from agentchess.review.reasons.case import Case
from agentchess.review.reasons.geometry import (
    after,
    ahead,
    file_mask,
    has_only_pawns,
    is_passed,
    is_white,
    king_of,
    queening_square,
    rank_of,
)
from agentchess.review.reasons.probe import GLANCE
from agentchess.review.reasons.reason import Reason
from agentchess.review.reasons.words import the_one_on

WINNING, LEVEL = 150, 30
"""In centipawns."""
MOST_CHECKS = 10
FEW_MEN = 14


def rule_of_the_square(case: Case) -> Reason | None:
    """A pawn runs away from the king, or the king arrives in time."""
    board, us, square = case.after, case.us, case.play.landing(0)
    if not case.sound:
        return None
    if is_passed(board, square) and has_only_pawns(board, not us) and _outruns(board, square):
        promotes = (ply for ply, move in enumerate(case.play.moves) if move.promotion and ply % 2 == 0)
        ply = next(promotes, None)
        if ply is None or case.outlook.centipawns < WINNING:
            return None
        if case.play.origin(case.play.moves[ply].from_square, ply) != case.move.from_square:
            return None
        claim = "[cannot be caught|runs away]: the king is outside [my|the pawn's] square"
        line = case.play.moves[: ply + 1]
        return case.reason("ruleOfTheSquare", 90, claim, [queening_square(square, us)], line=line)
    if (
        case.play.mover(0) != chess.KING
        or not has_only_pawns(board, us)
        or case.outlook.centipawns < -WINNING
    ):
        return None
    waited = after(case.board, chess.Move.null())
    for pawn in board.pieces(chess.PAWN, not us):
        if is_passed(board, pawn) and _outruns(waited, pawn) and not _outruns(board, pawn):
            if _outruns(waited, pawn, 1):
                return None
            claim = f"step[s] into the square of {the_one_on(board, pawn)}, and can catch it"
            return case.reason("ruleOfTheSquare", 47, claim, [pawn], [(pawn, queening_square(pawn, not us))])
    return None


def opposition(case: Case) -> Reason | None:
    """The kings face each other. It weighs much if it decides who must give way."""
    board, score = case.after, case.outlook.centipawns
    if not case.sound or case.play.mover(0) != chess.KING or board.occupied != board.pawns | board.kings:
        return None
    ours, theirs = king_of(board, case.us), king_of(board, not case.us)
    files = abs(chess.square_file(ours) - chess.square_file(theirs))
    ranks = abs(chess.square_rank(ours) - chess.square_rank(theirs))
    name = {(0, 2): "", (0, 4): "distant ", (0, 6): "distant ", (2, 2): "diagonal "}.get(
        (min(files, ranks), max(files, ranks))
    )
    if name is None or case.play.victim(0) or score < -WINNING:
        return None
    rival, claim = case.runner_up, f"take[s] the {name}opposition"
    can_wait = any(board.generate_legal_moves(board.pawns))
    if _pass_would_help(case) or (rival and score - rival.centipawns >= WINNING and not can_wait):
        result = "must give way" if score >= WINNING else "cannot get past"
        return case.reason("opposition", 88, f"{claim}: the other king {result}", [theirs])
    return None if name else case.reason("opposition", 19, claim, [theirs])


def zugzwang(case: Case) -> Reason | None:
    if case.after.occupied.bit_count() > FEW_MEN or not case.sound or case.outlook.centipawns < WINNING:
        return None
    if not _pass_would_help(case) or opposition(case):
        return None
    claim = "leave[s] the opponent in zugzwang: any move makes things worse"
    return case.reason("zugzwang", 46, claim, [king_of(case.after, not case.us)], [])


def stalemate(case: Case) -> Reason | None:
    """The side that is behind leaves itself without a move."""
    play = case.play
    if not case.sound or play.lead >= 0 or not play.boards[-1].is_stalemate() or len(play) > 8:
        return None
    claim = "save[s] the game by stalemate"
    if len(play) > 1:
        claim += f": {' '.join(map(play.san, range(len(play))))}"
    return case.reason(
        "stalemate", 92, claim, [king_of(play.boards[-1], play.boards[-1].turn)], [], line=play.moves
    )


def perpetual_check(case: Case) -> Reason | None:
    """Nothing but checks, against the best defence, until a position comes back."""
    if not case.sound or not case.after.is_check() or abs(case.outlook.centipawns) > LEVEL:
        return None
    board = case.board.copy(stack=False)
    board.push(case.move)
    for _ in range(MOST_CHECKS):
        defence = case.probe.search(board, GLANCE)
        if not defence.line or abs(defence.centipawns) > LEVEL:
            return None
        board.push(defence.line[0])
        checks = [move for move in board.legal_moves if board.gives_check(move)]
        if not checks:
            return None
        board.push(case.probe.search(board, GLANCE, checks).line[0])
        if board.is_repetition(2):
            claim = "draw[s] by perpetual check: the king has no good way out"
            king = king_of(case.after, not case.us)
            return case.reason("perpetualCheck", 91, claim, [king], line=tuple(board.move_stack))
    return None


def _outruns(board: chess.Board, pawn: chess.Square, spare: int = 0) -> bool:
    """Whether the enemy king is outside the pawn's square, with so many moves to spare."""
    color = is_white(board, pawn)
    if ahead(pawn, color) & file_mask(pawn) & board.occupied:
        return False
    steps = min(5, 8 - rank_of(pawn, color))
    distance = chess.square_distance(king_of(board, not color), queening_square(pawn, color))
    return distance - (board.turn != color) > steps + spare


def _pass_would_help(case: Case) -> bool:
    """Whether the opponent would rather not move."""
    threat, score = case.our_threat, case.outlook.centipawns
    if threat is None or case.outlook.score.is_mate():
        return False
    passed = threat.outlook.centipawns
    return passed < score - WINNING and passed < WINNING
