"""Threats that a move makes or meets. A threat is what a side would win if the other passed."""

from dataclasses import replace

import chess

from agentchess.review.reasons.case import PASS, Case, Threat
from agentchess.review.reasons.combination import PIECE, Combination
from agentchess.review.reasons.geometry import after, exchange, king_of, targets, worth
from agentchess.review.reasons.probe import LOOK
from agentchess.review.reasons.reason import Reason
from agentchess.review.reasons.words import mate_in, prize, the, the_one_on

LONGEST_MATE = 3
LOST = -300
"""In centipawns. A side that stays so far behind has only the plainest threats."""
LONGEST = 5
"""In plies."""


def threat_made(case: Case) -> Reason | None:
    if not case.sound or case.play.takes_back(1):
        return None
    if case.combination and (case.combination.mate or case.play.victim(0)):
        return None
    found = _real(case.our_threat, case.outlook.centipawns)
    # A threat of mate may be why material is won. Any other would only repeat the combination.
    if found is None or (case.combination and not found.mate):
        return None
    found = _plainest(case, found)
    first = found.play.moves[0]
    earlier = case.tried(case.board, first).combination if case.board.is_legal(first) else None
    if earlier and (earlier.mate or (not found.mate and earlier.gain >= found.gain)):
        return None  # It could have been carried out at once.
    play, san = found.play, found.play.san(0)
    if found.mate:
        claim = f"threaten[s] {mate_in(found.mate)} with {san}"
    elif (
        found.end == 1 and first.from_square == case.play.landing(0) and case.after.piece_at(first.to_square)
    ):
        claim = f"attack[s] {the_one_on(case.after, first.to_square)}"
        if found.settled > 1 and worth(case.after, first.from_square) >= worth(case.after, first.to_square):
            claim += f", and threaten[s] to win {prize(found)}"
        if case.after.piece_type_at(first.to_square) == case.play.mover(0) == chess.QUEEN:
            return None  # It is attacked in turn: `offer` says so.
    else:
        claim = f"[create the threat of|threatens] {san}, {_outcome(found)}"
    if case.play.victim(0) and not case.play.is_recapture:
        claim = f"take[s] on {chess.square_name(case.play.landing(0))}, and {claim}"
    return case.reason(
        "threat",
        42 if found.mate else 30 + min(found.gain, 9),
        claim,
        [play.landing(0)],
        [(first.from_square, play.landing(0))],
        threat=(case.move, PASS, *found.line),
        gain=found.gain,
        mate=found.mate,
    )


def threat_met(case: Case) -> Reason | None:
    if not case.sound or (case.combination and (case.combination.mate or case.combination.gain >= PIECE)):
        return None
    found = _real(case.their_threat, -case.outlook.centipawns)
    if found is None or not _is_met(case, found):
        return None
    play, board, san = found.play, case.board, found.play.san(0)
    first, target = play.moves[0], play.landing(0)
    if found.mate:
        claim = f"stop[s] the threat of {mate_in(found.mate)} with {san}"
    elif case.play.victim(0) and case.play.landing(0) == first.from_square:
        claim = f"take[s] {the(board, first.from_square)} that threatened {san}"
    elif target == case.move.from_square:
        if case.play.takes_back(1):
            return None  # It is traded or given up, and not saved.
        claim = f"[escape|saves {the(board, target)}] from {the_one_on(board, first.from_square)}"
    elif found.end == 1 and board.piece_at(target) and _adds_defender(case, target):
        claim = f"defend[s] {the_one_on(board, target)}, which {san} would have won"
    else:
        claim = f"meet[s] the threat of {san}, {_outcome(found)}"
    reason = case.reason(
        "defensiveMove",
        45 if found.mate else 32 + min(found.gain, 9),
        claim,
        [target],
        [(first.from_square, target)],
        threat=(PASS, *found.line),
        gain=found.gain,
        mate=found.mate,
    )
    return replace(reason, ply=0)  # The threat stood on the board before the move.


def protection(case: Case) -> Reason | None:
    """A man that could simply be taken gets a defender. The capture need not have paid."""
    if case.their_threat is None or case.play.victim(0) or case.after.is_check():
        return None
    passed, first = case.their_threat.board, case.their_threat.outlook.line[:1]
    for target in (move.to_square for move in first if move.to_square != case.move.from_square):
        if exchange(passed, target) and not exchange(case.after, target) and _adds_defender(case, target):
            return case.reason("defensiveMove", 18.5, f"defend[s] {the_one_on(passed, target)}", [target])
    return None


def pursuit(case: Case) -> Reason | None:
    """A piece attacks a man anew, and in the expected line it takes it for nothing."""
    play, square = case.play, case.play.landing(0)
    if play.victim(0) or not play.victim(2) or play.takes_back(2) or play.takes_back(3):
        return None
    target = play.landing(2)
    if play.moves[2].from_square != square or target not in targets(case.after, square):
        return None
    if target in case.board.attacks(case.move.from_square) or len(play) < 4:
        return None
    return case.reason("attack", 19.5, f"go[es] after {the_one_on(case.after, target)}", [target])


def recapture(case: Case) -> Reason | None:
    if not case.play.is_recapture or case.combination:
        return None
    square = case.play.landing(0)
    return case.reason("recapture", 48, f"take[s] back on {chess.square_name(square)}", [square], [])


def out_of_check(case: Case) -> Reason | None:
    board = case.board
    if case.combination or not (board.is_check() or case.runner_up is None):
        return None
    checkers = list(board.checkers())
    if case.runner_up is None:
        return case.reason("forcedMove", 48, "[have|is] the only legal move", checkers, [])
    if case.play.landing(0) in checkers:
        claim = f"take[s] {the(board, case.play.landing(0))} that gives check"
    elif case.move.from_square == king_of(board, case.us):
        claim = "step[s] out of check"
    else:
        claim = f"block[s] the check from {the_one_on(board, checkers[0])}"
    return case.reason("outOfCheck", 44, claim, checkers, [])


def _real(threat: Threat | None, otherwise: int) -> Combination | None:
    """A threat that is short, and would gain on the score that its side can expect anyway."""
    if threat is None or (found := threat.combination) is None:
        return None
    if found.mate:
        return found if found.mate <= LONGEST_MATE and otherwise < threat.outlook.centipawns - 100 else None
    if found.end > (LONGEST if found.gain >= PIECE else 3):
        return None
    if threat.outlook.centipawns < LOST and (found.gain < PIECE or found.settled > 1):
        return None
    if found.gain < PIECE and (not found.play.is_forcing(0) or abs(otherwise) > -LOST):
        return None
    return found if threat.outlook.centipawns - otherwise >= 10 + 50 * min(found.gain, 3) else None


def _plainest(case: Case, found: Combination) -> Combination:
    """A search may slip in a check first, where a player would simply take what is attacked."""
    passed, square = found.play.boards[0], case.play.landing(0)
    for target in () if found.mate or found.end == 1 else targets(passed, square)[:1]:
        capture = chess.Move(square, target)
        direct = case.tried(passed, capture).combination if passed.is_legal(capture) else None
        if direct and direct.end == 1 and direct.gain >= found.gain - 1:
            return direct
    return found


def _is_met(case: Case, found: Combination) -> bool:
    """Whether it no longer works. A check or a counter-attack may only put it off."""
    first, play = found.play.moves[0], case.play
    if case.after.is_check() or play.victim(0):
        return play.landing(0) == first.from_square or case.move.from_square == first.to_square
    if first.to_square == case.move.from_square or not case.after.is_legal(first):
        return True
    for ply in range(1, min(len(play), 2 * LONGEST), 2):
        if play.moves[ply].promotion and play.moves[ply] in found.line and not play.takes_back(ply + 1):
            return False  # In a race both pawns queen.
    still = case.tried(after(case.after), first, LOOK).combination
    return still is None


def _adds_defender(case: Case, square: chess.Square) -> bool:
    return len(case.after.attackers(case.us, square)) > len(case.board.attackers(case.us, square))


def _outcome(found: Combination) -> str:
    won = prize(found)
    return f"which would {'make' if won.startswith('a new') else 'win'} {won}"
