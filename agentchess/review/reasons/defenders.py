"""Tactics against a defender: it is pinned, drawn away or captured, often at a price."""

import chess

from agentchess.chess.values import VALUES, WORTH
from agentchess.review.reasons.case import Case
from agentchess.review.reasons.combination import PIECE, Combination
from agentchess.review.reasons.geometry import is_defended, kind_at, king_of, pins, worth
from agentchess.review.reasons.play import Play
from agentchess.review.reasons.reason import IF_NOTHING_ELSE, Reason
from agentchess.review.reasons.words import and_wins, the, the_one_on

WINNING = 150
"""In centipawns."""


def pin(case: Case, found: Combination, ply: int) -> Reason | None:
    """A pinned piece cannot flee."""
    play = found.play
    board, square = play.boards[ply + 1], play.landing(ply)
    for pinned in board.attacks(square) & board.occupied_co[not case.us] & ~board.kings:
        if (fall := found.wins(pinned, ply + 1)) is None:
            continue
        for slider, shielded in pins(board, pinned):
            is_absolute = kind_at(board, shielded) == chess.KING
            if play.landing(fall) not in (pinned, slider) or (board.is_check() and not is_absolute):
                continue
            if kind_at(board, pinned) == chess.PAWN and (found.gain > 2 or found.mate):
                continue
            victim, shield = the_one_on(board, pinned), the(board, shielded)
            claim = f"attack[s] {victim}, which is pinned to {shield}"
            if slider == square:
                claim = f"pin[s] {victim} to {shield}"
            arrows = sorted({(slider, shielded), (square, pinned if slider != square else shielded)})
            weight = 79 if is_absolute else IF_NOTHING_ELSE
            return case.tactic("pin", weight, claim + and_wins(found), [pinned, shielded], arrows, ply=ply)
    return None


def pinned_defender(case: Case, found: Combination, ply: int) -> Reason | None:
    """A piece that shields its king cannot take ours, nor block our check."""
    play = found.play
    board, square = play.boards[ply + 1], play.landing(ply)
    king = king_of(board, not case.us)
    blocks = chess.between(square, king) if board.is_checkmate() and len(board.checkers()) == 1 else 0
    for move in board.generate_pseudo_legal_moves(~board.kings, board.occupied_co[case.us] | blocks):
        pinned, goal = move.from_square, move.to_square
        if board.pin_mask(board.turn, pinned) & chess.BB_SQUARES[goal]:
            continue
        if not board.piece_type_at(goal):
            loss = "block"
        elif goal == square and (board.is_checkmate() or _is_worth_taking(board, move)):
            loss = f"take [me|on {chess.square_name(goal)}]"
        elif square in board.pin(board.turn, pinned) and _is_worth_taking(board, move):
            loss = f"take on {chess.square_name(goal)}"
        else:
            continue
        (slider,) = board.pin(board.turn, pinned) & board.attackers(case.us, pinned)
        claim = f"use[s] a pin: {the_one_on(board, pinned)} shields the king, and cannot {loss}"
        return case.tactic("pin", 74, claim, [pinned, king], [(slider, king)], ply=ply)
    return None


def _is_worth_taking(board: chess.Board, capture: chess.Move) -> bool:
    taker, target = capture.from_square, capture.to_square
    return worth(board, target) > worth(board, taker) or not is_defended(board, target, taker)


def deflection(case: Case, found: Combination, ply: int) -> Reason | None:
    """A defender must answer this move, and our next takes what it guarded.

    If it only has to finish an even trade, the fault is that it had two duties: it was overloaded.
    """
    play = found.play
    if ply + 2 >= found.end or not (play.checks(ply) or play.takes_back(ply + 1)):
        return None
    board, defender, square = play.boards[ply + 1], play.moves[ply + 1].from_square, play.landing(ply + 2)
    if square in (play.landing(ply), play.landing(ply + 1)) or not _needs_guard(play, ply + 2):
        return None
    if square in play.boards[ply + 2].attacks(play.landing(ply + 1)):
        return None
    if not _guards(board, defender, square, play.moves[ply + 2]):
        return None
    name, arrows = the_one_on(board, defender), [(defender, square)]
    if VALUES.get(play.victim(ply) or 0, 0) >= WORTH[play.mover(ply)]:
        if not play.takes_back(ply + 1):
            return None
        claim = f"overload[s] {name}, which cannot both take back and guard {_charge(board, square)}"
        return case.tactic("overloading", 62, claim + and_wins(found), [defender, square], arrows, ply=ply)
    weight = 75 if play.changes_material(ply + 2) else IF_NOTHING_ELSE
    if weight == IF_NOTHING_ELSE and play.mover(ply + 1) == chess.KING:
        return None
    claim = f"draw[s] {name} away from guarding {_charge(board, square)}"
    return case.tactic("deflection", weight, claim + and_wins(found), [defender, square], arrows, ply=ply)


def attraction(case: Case, found: Combination, ply: int) -> Reason | None:
    """A king, queen or rook takes the bait, and is attacked where it then stands."""
    play = found.play
    if ply + 2 >= found.end or not play.takes_back(ply + 1) or play.mover(ply + 1) < chess.ROOK:
        return None
    if play.takes_back(ply) or VALUES.get(play.victim(ply) or 0, 0) > WORTH[play.mover(ply)]:
        return None  # What has already paid for itself is no bait.
    square, lured = play.landing(ply), play.moves[ply + 1].from_square
    if play.landing(ply + 2) not in play.boards[ply + 3].attackers(case.us, square):
        return None
    if play.mover(ply + 1) != chess.KING and not _is_won_there(found, square, ply + 2):
        return None
    claim = f"lure[s] {the(play.boards[ply + 1], lured)} to {chess.square_name(square)}"
    claim += f", where {play.san(ply + 2)} hits it"
    return case.tactic("attraction", 77, claim, [lured, square], [(lured, square)], ply=ply)


def _is_won_there(found: Combination, square: chess.Square, ply: int) -> bool:
    fall = found.wins(square, ply)
    return fall is not None and found.play.landing(fall) == square


def capturing_defender(case: Case, found: Combination, ply: int) -> Reason | None:
    play = found.play
    if ply + 2 >= found.end or not play.victim(ply) or not _needs_guard(play, ply + 2):
        return None
    board, defender, square = play.boards[ply], play.landing(ply), play.landing(ply + 2)
    if square == defender or not board.piece_type_at(defender) or square not in board.attacks(defender):
        return None
    if play.takes_back(ply + 2) or play.takes_back(ply + 3) or not play.takes_back(ply + 1):
        return None
    if play.victim(ply + 2) == chess.PAWN and found.gain != 1:
        return None
    claim = f"take[s] {the(board, defender)} that guards {_charge(board, square)}{and_wins(found)}"
    weight = IF_NOTHING_ELSE if play.checks(ply) else 72
    return case.tactic("capturingDefender", weight, claim, [defender, square], ply=ply)


def sacrifice(case: Case, ply: int) -> Reason | None:
    """A piece is given up, and our next move does not win the material back."""
    play, found = case.play, case.combination
    if ply + 2 >= (found.end if found else len(play)) or not play.victim(ply + 1):
        return None
    if play.gains[ply + 3] > -PIECE or min(play.gains[1 : ply + 2 : 2]) <= -PIECE:
        return None
    board, square = play.boards[ply + 1], play.landing(ply + 1)
    if play.boards[ply].is_check() and not play.takes_back(ply + 1):
        return None  # It was lost to their check, and not offered.
    if play.victim(ply + 1) == chess.PAWN:
        claim = "give[s] up a second pawn"
    elif play.takes_back(ply + 1):
        claim = f"sacrifice[s] [myself|{the(board, square)}]"
    else:
        claim = f"leave[s] {the_one_on(board, square)} to be taken"
    arrows = [(play.moves[ply + 1].from_square, square)]
    if found:
        claim += " to force mate" if found.mate else f"{and_wins(found)} in the end"
        return case.tactic("sacrifice", 78, claim, [square], arrows, ply=ply)
    if ply or not case.sound or case.outlook.centipawns < WINNING + 100 * max(0, play.lead):
        return None
    if play.gains[-1] > -PIECE or play.gains[-2] > -PIECE:
        return None
    claim += ", and the position is worth more than the material"
    return case.reason("sacrifice", 78, claim, [square], arrows, line=play.moves[:7])


def _needs_guard(play: Play, ply: int) -> bool:
    """Whether this move mates, promotes, or takes what it could not afford to if that were guarded."""
    if victim := play.victim(ply):
        return VALUES[victim] <= WORTH[play.mover(ply)]
    return play.changes_material(ply) or play.boards[ply + 1].is_checkmate()


def _guards(board: chess.Board, defender: chess.Square, square: chess.Square, move: chess.Move) -> bool:
    """A rook guards a queening square from behind the pawn too."""
    occupied = board.occupied & ~chess.BB_SQUARES[move.from_square]
    return bool(board.attackers_mask(board.turn, square, occupied) & chess.BB_SQUARES[defender])


def _charge(board: chess.Board, square: chess.Square) -> str:
    return the_one_on(board, square) if board.piece_type_at(square) else chess.square_name(square)
