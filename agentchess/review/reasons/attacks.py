"""Tactics that attack more than can be saved. Each is asked of one of our moves in a combination."""

from dataclasses import replace

import chess

from agentchess.chess.values import WORTH
from agentchess.review.reasons.case import PASS, Case
from agentchess.review.reasons.combination import PAWN_PLIES, PIECE, Combination
from agentchess.review.reasons.geometry import (
    SLIDERS,
    after,
    exchange,
    is_defended,
    kind_at,
    king_of,
    rank_of,
    targets,
    worth,
)
from agentchess.review.reasons.reason import TACTICAL, Reason
from agentchess.review.reasons.words import all_of, and_wins, prize, the, the_one_on, wins


def hanging_piece(case: Case, found: Combination, ply: int) -> Reason | None:
    board, move, victim = case.board, case.move, found.play.victim(0)
    if ply or victim in (None, chess.PAWN) or is_defended(board, move.to_square, move.from_square):
        return None
    play, value = found.play, worth(board, move.to_square)
    if play.owed >= value or (_has_just_captured(board, move.to_square) and play.lead + value < PIECE):
        return None  # It is the end of an exchange.
    if not found.mate and found.gain < value - 1:
        return None
    claim = f"take[s] {the_one_on(board, move.to_square)}, which nothing defends"
    if play.just_lost and play.owed >= PIECE and not found.mate:
        claim += f", in return for a {chess.piece_name(play.just_lost)}"
    return case.tactic("hangingPiece", 70, claim, [move.to_square], [])


def _has_just_captured(board: chess.Board, square: chess.Square) -> bool:
    """What a bare position from a game can show: the piece gives check, and the fifty moves begin anew."""
    is_bare = not board.move_stack and board.fullmove_number > 1
    return is_bare and board.halfmove_clock == 0 and square in board.checkers()


def fork(case: Case, found: Combination, ply: int) -> Reason | None:
    """One of the pieces is won, or the forking piece is taken only at a loss."""
    play = found.play
    board, square = play.boards[ply + 1], play.landing(ply)
    if exchange(board, square) or (found.mate and play.takes_back(ply + 1)):
        return None
    prongs = [target for target in targets(board, square) if _is_prong(found, ply, target)]
    if len(prongs) < 2 or board.pin(board.turn, prongs[0]) == chess.ray(square, prongs[0]):
        return None
    is_avenged = play.takes_back(ply + 1) and play.takes_back(ply + 2)
    falls = [fall for target in prongs if (fall := play.fall(target, ply + 1))]
    falls = [fall for fall in falls if fall < max(found.end, ply + 5)]
    if not is_avenged and not falls:
        return None
    # A move that takes more than its fork can win is a capture first.
    weight = 68 if WORTH.get(play.victim(ply) or 0, 0) > worth(board, prongs[1]) else 80
    reason = case.tactic("fork", weight, f"fork[s] {all_of(board, prongs)}{and_wins(found)}", prongs, ply=ply)
    return replace(reason, line=play.moves[: max(found.settled, min(falls, default=0) + 1)])


def _is_prong(found: Combination, ply: int, target: chess.Square) -> bool:
    """Whether the attack on this piece is a threat in itself."""
    board, square = found.play.boards[ply + 1], found.play.landing(ply)
    if kind_at(board, target) == chess.PAWN and (found.gain > 1 or found.wins(target, ply + 1) != 2):
        return False
    if worth(board, target) > worth(board, square):
        return True
    if square in board.attacks(target) or (found.mate and kind_at(board, target) == chess.PAWN):
        return False
    defenders = board.attackers(board.turn, target)
    outnumbered = len(board.attackers(not board.turn, target)) > len(defenders)
    return not is_defended(board, target, square) or (outnumbered and found.wins(target, ply + 1) == ply + 2)


def skewer(case: Case, found: Combination, ply: int) -> Reason | None:
    """The piece in front steps off the line, and the one behind it is taken."""
    play = found.play
    if found.mate or ply + 2 >= found.end or not play.victim(ply + 2) or play.mover(ply + 2) not in SLIDERS:
        return None
    board, front, capture = play.boards[ply + 1], play.moves[ply + 1].from_square, play.moves[ply + 2]
    slider, back = capture.from_square, capture.to_square
    if not chess.between(slider, back) & chess.BB_SQUARES[front] or play.takes_back(ply + 2):
        return None
    if play.takes_back(ply + 1) or exchange(play.boards[ply + 2], back) <= 0:
        return None
    if worth(board, front) <= worth(board, back) or slider != play.landing(ply):
        return None
    claim = f"skewer[s] {the(board, front)} to {the(board, back)} behind it{and_wins(found)}"
    return case.tactic("skewer", 82, claim, [front, back], [(slider, back)], ply=ply)


def discovered_attack(case: Case, found: Combination, ply: int) -> Reason | None:
    play = found.play
    board, left = play.boards[ply + 1], play.moves[ply].from_square
    if len(board.checkers()) > 1 or play.boards[ply].is_castling(play.moves[ply]):
        return None
    for slider in board.attackers(case.us, left):
        if kind_at(board, slider) not in SLIDERS or slider == play.landing(ply):
            continue
        if (target := _uncovered(found, ply, slider)) is None:
            continue
        behind = f"{the(board, slider)} on {chess.square_name(slider)}"
        if kind_at(board, target) == chess.KING:
            claim = f"uncover[s] a check by {behind}"
        else:
            claim = f"uncover[s] an attack on {the_one_on(board, target)} by {behind}"
        claim += "" if board.is_checkmate() else and_wins(found)
        return case.tactic("discoveredAttack", 81, claim, [target], [(slider, target)], ply=ply)
    return None


def _uncovered(found: Combination, ply: int, slider: chess.Square) -> chess.Square | None:
    """The king that a slider now checks through the square that was left, or the piece that it wins."""
    play = found.play
    board, left = play.boards[ply + 1], chess.BB_SQUARES[play.moves[ply].from_square]
    for target in targets(board, slider):
        if chess.between(slider, target) & left:
            fall = found.wins(target, ply + 1)
            if kind_at(board, target) == chess.KING or (fall and play.moves[fall].from_square == slider):
                return target
            if fall == ply + 2 and worth(board, target) > worth(board, slider):
                return target
    # Their recapture may clear the rest of the line.
    if ply + 2 < found.end and play.victim(ply + 2) and not play.takes_back(ply + 2):
        capture = play.moves[ply + 2]
        if capture.from_square == slider and chess.between(slider, capture.to_square) & left:
            return capture.to_square
    return None


def double_check(case: Case, found: Combination, ply: int) -> Reason | None:
    board = found.play.boards[ply + 1]
    if len(checkers := board.checkers()) < 2:
        return None
    king = king_of(board, not case.us)
    claim = "give[s] double check, which only a move of the king could answer"
    if not board.is_checkmate():
        claim = f"give[s] double check, so the king must move{and_wins(found)}"
    return case.tactic("doubleCheck", 85, claim, [king], [(each, king) for each in checkers], ply=ply)


def trapped_piece(case: Case, found: Combination, ply: int) -> Reason | None:
    board = found.play.boards[ply + 1]
    if found.mate or found.gain < PIECE or board.is_check() or ply + 2 >= found.end:
        return None
    for square in chess.SquareSet(board.occupied_co[not case.us] & ~board.pawns & ~board.kings):
        if found.wins(square, ply + 1) != found.end - 1 or not _is_cornered(board, square):
            continue
        if exchange(after(board, PASS), square) or _was_free(found.play.boards[ply], board, square):
            claim = f"trap[s] {the_one_on(board, square)}, which has no safe square{and_wins(found)}"
            arrows = [(attacker, square) for attacker in board.attackers(case.us, square)]
            return case.tactic("trappedPiece", 78, claim, [square], arrows, ply=ply)
    return None


def promotion(case: Case, found: Combination, ply: int) -> Reason | None:
    play, move = found.play, found.play.moves[ply]
    if not move.promotion:
        return None
    claim = f"promote[s] to a {chess.piece_name(move.promotion)}"
    if not found.mate and not prize(found).startswith("a new"):
        claim += and_wins(found)
    arrows = [(play.origin(move.from_square, ply), move.to_square)]
    # Once the pawn cannot be stopped there are often many ways, and it is the pawn that matters.
    runs = ply < PAWN_PLIES and all(
        play.moves[each].from_square == play.landing(each - 2) for each in range(2, ply + 1, 2)
    )
    motif = "promotion" if found.mate or runs or case.is_essential(ply) else "advancedPawn"
    if motif == "advancedPawn" and ply > PAWN_PLIES and not all(map(play.is_forcing, range(2, ply, 2))):
        return None
    return case.tactic(motif, 76, claim, [move.to_square], arrows, ply=ply)


def material(case: Case, found: Combination, ply: int) -> Reason | None:
    """What is won, for when no motif says so."""
    if ply or found.mate or (found.end > PAWN_PLIES and not case.is_essential(PAWN_PLIES - 1)):
        return None
    play, claim = found.play, wins(found)
    if found.settled == 1 and play.victim(0) == chess.PAWN and not case.board.is_en_passant(case.move):
        claim = wins(found, the_one_on(case.board, case.move.to_square))
    if found.settled > 2:
        claim += f": {' '.join(map(play.san, range(found.settled)))}"
    return case.tactic("material", TACTICAL, claim, [play.landing(found.end - 1)], [])


def _was_free(before: chess.Board, board: chess.Board, square: chess.Square) -> bool:
    """Whether a piece that has ventured into our half had a way back until this move."""
    is_far = rank_of(square, board.turn) > 5
    return is_far and not before.is_check() and not _is_cornered(after(before, PASS), square)


def _is_cornered(board: chess.Board, square: chess.Square) -> bool:
    """Whether it is lost wherever it goes. A pinned piece has another name."""
    if board.is_pinned(board.turn, square):
        return False
    for move in board.generate_legal_moves(chess.BB_SQUARES[square]):
        taken = worth(board, move.to_square) if board.piece_type_at(move.to_square) else 0
        if exchange(after(board, move), move.to_square) <= taken:
            return False
    return True
