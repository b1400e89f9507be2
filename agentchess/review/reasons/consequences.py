"""What an error leads to in the next few moves of the expected line, where the best move's line does not.

None of it is forced, so each claim quotes the moves after which it is true.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import permutations
from typing import NamedTuple

import chess

from agentchess.review.reasons.case import Case
from agentchess.review.reasons.geometry import (
    file_mask,
    is_endgame,
    is_passed,
    king_of,
    neighbouring_files,
    rank_of,
)
from agentchess.review.reasons.play import Play
from agentchess.review.reasons.reason import IF_UNPUNISHED, Reason
from agentchess.review.reasons.words import file_name, number, the

NEAR, FAR = 4, 6
"""In plies, the error included."""
LASTS = 4
"""The plies for which a change of material must hold."""
PER_PAWN = 50
"""The centipawns by which the scores must differ, for the material to be why."""


class Consequence(NamedTuple):
    claim: str
    square: chess.Square
    plies: int


def material(case: Case) -> Reason | None:
    """A loss, or a gain that is passed up, which is too slow to be a combination."""
    if case.better is None or case.better_play is None:
        return None
    play, best = case.play, case.better_play
    (change, plies), (instead, _) = _lasting(play), _lasting(best)
    if instead <= change or case.better.centipawns - case.outlook.centipawns < PER_PAWN:
        return None
    quiet = sum(not play.is_forcing(ply) for ply in range(1, plies, 2))
    if change < 0 and instead >= 0 and plies > 1 and quiet <= 1:
        claim = f"cost[s] {_lost(play, plies, play.us)} after {_quoted(play, plies)}"
        return _reason(case, Consequence(claim, play.landing(plies - 1), plies))
    if change == 0 and instead > best.owed and best.is_forcing(0) and not play.victim(0):
        claim = f"pass[es] up the chance to win {_lost(best, _lasting(best)[1], not play.us)}"
        return _reason(case, Consequence(claim, play.landing(0), 1))
    return None


def position(case: Case) -> Reason | None:
    for find in CONSEQUENCES if case.better_play else ():
        if (found := find(case.play)) and case.better_play and not find(case.better_play):
            return _reason(case, found, IF_UNPUNISHED)
    return None


def keeps_material(play: Play) -> bool:
    """For as long as the line can be trusted."""
    counted = [play.gains[ply] for ply in range(2, min(FAR + 1, len(play))) if not play.takes_back(ply)]
    return len(play) > FAR and min(counted, default=-1) >= play.owed


def _reason(case: Case, found: Consequence, weight: float = 20) -> Reason:
    line = case.play.moves[: found.plies]
    return case.reason("concession", weight, found.claim, [found.square], [], line=line)


def _quoted(play: Play, plies: int) -> str:
    return " ".join(play.san(ply) for ply in range(1, plies))


def _allows(play: Play, ply: int, what: str, square: chess.Square) -> Consequence:
    """What the move at this ply brings about."""
    return Consequence(f"allow[s] {_quoted(play, ply + 1)}, {what}", square, ply + 1)


def _lasting(play: Play) -> tuple[int, int]:
    """The change of material that holds longest, and the plies until it is made."""
    for plies in range(min(FAR + 1, len(play) - LASTS), 0, -1):
        gain = play.gains[plies]
        # Between the two halves of a later trade, the count is off.
        later = [play.gains[ply] for ply in range(plies, plies + LASTS) if not play.takes_back(ply)]
        if not play.takes_back(plies) and all(each * gain >= gain * gain for each in later):
            steady = (ply for ply in range(1, plies + 1) if play.gains[ply] == gain)
            return gain, next(ply for ply in steady if not play.takes_back(ply))
    return 0, 0


def _lost(play: Play, plies: int, color: chess.Color) -> str:
    def kinds(board: chess.Board, side: chess.Color) -> Counter[chess.PieceType]:
        return Counter({kind: len(board.pieces(kind, side)) for kind in chess.PIECE_TYPES})

    before, now = play.boards[0], play.boards[plies]
    own, others = (kinds(before, side) - kinds(now, side) for side in (color, not color))
    for ours, theirs in permutations([chess.KNIGHT, chess.BISHOP]):
        if own[ours] > others[ours] and others[theirs] > own[theirs]:  # That is an even trade.
            own, others = own - Counter([ours]), others - Counter([theirs])
    if others - own or len(own - others) != 1 or any(move.promotion for move in play.moves[:plies]):
        return "material"
    ((kind, count),) = (own - others).items()
    return f"a {chess.piece_name(kind)}" if count == 1 else f"{number(count)} {chess.piece_name(kind)}s"


def _theirs(play: Play, horizon: int) -> Iterator[int]:
    """The opponent's plies, as far as the answer to each is known."""
    return iter(range(1, min(horizon, len(play) - 1), 2))


def _recaptures(play: Play) -> Iterator[int]:
    """Ours, that end a trade."""
    return (
        ply + 1 for ply in _theirs(play, NEAR) if play.takes_back(ply + 1) and not play.takes_back(ply + 2)
    )


def _passed_pawn_runs(play: Play) -> Consequence | None:
    for ply in _theirs(play, FAR):
        square = play.landing(ply)
        runs = play.mover(ply) == chess.PAWN and is_passed(play.boards[ply + 1], square)
        if runs and rank_of(square, not play.us) >= 6 and play.fall(square, ply + 1) is None:
            return _allows(play, ply, f"and a passed pawn reaches {chess.square_name(square)}", square)
    return None


def _king_comes_in(play: Play) -> Consequence | None:
    them = not play.us
    if not is_endgame(play.boards[0], them) or not is_endgame(play.boards[0], play.us):
        return None
    start = rank_of(king_of(play.boards[0], them), them)
    for ply in _theirs(play, FAR):
        square = play.landing(ply)
        if play.mover(ply) == chess.KING and rank_of(square, them) >= max(4, start + 1):
            return _allows(play, ply, f"and the enemy king comes in on {chess.square_name(square)}", square)
    return None


def _castling_lost(play: Play) -> Consequence | None:
    for ply in _theirs(play, NEAR):
        before, now = play.boards[ply + 1], play.boards[ply + 2]
        if before.is_check() and before.has_castling_rights(play.us) and not now.has_castling_rights(play.us):
            return _allows(play, ply + 1, "and the king can no longer castle", play.landing(ply + 1))
    return None


def _pawns_spoilt(play: Play) -> Consequence | None:
    for ply in _recaptures(play):
        if play.mover(ply) != chess.PAWN:
            continue
        board, square = play.boards[ply + 1], play.landing(ply)
        pawns = board.pieces(chess.PAWN, play.us)
        if len(pawns & file_mask(square)) > 1:
            return _allows(play, ply, f"which doubles the pawns on the {file_name(square)}", square)
        if not pawns & neighbouring_files(square) and not is_passed(board, square):
            return _allows(play, ply, f"which leaves an isolated pawn on {chess.square_name(square)}", square)
    return None


def _queens_traded(play: Play) -> Consequence | None:
    for ply in _recaptures(play):
        if play.victim(ply) == play.victim(ply - 1) == chess.QUEEN and play.lead + play.gains[ply + 1] < 0:
            return _allows(play, ply, "a trade of queens when behind in material", play.landing(ply))
    return None


def _bishop_pair_lost(play: Play) -> Consequence | None:
    if len(play.boards[0].pieces(chess.BISHOP, play.us)) != 2:
        return None
    for ply in range(2, min(NEAR + 1, len(play))):
        taken = {play.victim(ply - 1), play.victim(ply)}
        left = len(play.boards[ply + 1].pieces(chess.BISHOP, play.us))
        if play.takes_back(ply) and taken == {chess.KNIGHT, chess.BISHOP} and left == 1:
            return _allows(play, ply, "and the pair of bishops is gone", play.landing(ply))
    return None


def _invasion(play: Play) -> Consequence | None:
    them = not play.us
    for ply in _theirs(play, NEAR):
        square, origin = play.landing(ply), play.moves[ply].from_square
        deep = {chess.ROOK: 7, chess.KNIGHT: 6}.get(play.mover(ply))
        if deep and rank_of(square, them) == deep > rank_of(origin, them) and not play.takes_back(ply + 1):
            piece = the(play.boards[ply], origin)
            return _allows(play, ply, f"and {piece} gets in on {chess.square_name(square)}", square)
    return None


def _time_lost(play: Play) -> Consequence | None:
    """The piece is attacked where it has gone, and moves again."""
    if len(play) < 3 or play.mover(0) in (chess.PAWN, chess.KING) or any(map(play.victim, range(3))):
        return None
    square = play.landing(0)
    if play.moves[2].from_square != square or square not in play.boards[2].attacks(play.landing(1)):
        return None
    piece = the(play.boards[1], square)
    return Consequence(f"lose[s] time: after {play.san(1)}, [I move|{piece} moves] again", square, 3)


CONSEQUENCES: tuple[Callable[[Play], Consequence | None], ...] = (
    _passed_pawn_runs,
    _king_comes_in,
    _castling_lost,
    _pawns_spoilt,
    _queens_traded,
    _invasion,
    _bishop_pair_lost,
    _time_lost,
)
"""The gravest first."""
