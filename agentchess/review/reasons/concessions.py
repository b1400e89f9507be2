"""What an error gives up, by the end of the expected reply, where the best move does not."""

from collections.abc import Callable, Iterable

import chess

from agentchess.review.reasons import consequences
from agentchess.review.reasons.case import NOTICEABLE, Case
from agentchess.review.reasons.combination import HELD, PIECE
from agentchess.review.reasons.geometry import (
    ahead,
    file_mask,
    is_endgame,
    is_passed,
    king_of,
    left_at_home,
    mobility,
    neighbouring_files,
    rank_of,
)
from agentchess.review.reasons.play import Play
from agentchess.review.reasons.reason import Reason
from agentchess.review.reasons.words import file_name, number, the, the_one_on

Concession = tuple[str, chess.Square]
"""A claim, and the square that it is about."""


def concession(case: Case) -> Reason | None:
    """The gravest thing that can be said against it."""
    if case.better is None or len(case.play) < 2 or len(case.better.line) < 2:
        return None
    return (
        _first(case, [_material])
        or consequences.material(case)
        or _first(case, CONCESSIONS)
        or consequences.position(case)
        or _first(case, SLIGHT)
        or _passivity(case)
    )


def _first(case: Case, finders: Iterable[Callable[[Play], Concession | None]]) -> Reason | None:
    assert case.better_play is not None
    for find in finders:
        if (found := find(case.play)) and not find(case.better_play):
            return case.reason("concession", 20, found[0], [found[1]], [], line=case.play.moves[:2])
    return None


def _passivity(case: Case) -> Reason | None:
    play, origin = case.play, case.move.from_square
    if play.mover(0) in (chess.PAWN, chess.KING) or play.victim(0) or play.takes_back(1):
        return None
    before, now = mobility(case.board, origin), mobility(case.after, play.landing(0))
    if now > before - 2 or case.improvement > -NOTICEABLE:
        return None
    claim = f"[become|makes {the(case.board, origin)}] less active: [I reach|it reaches] {now} squares"
    return case.reason(
        "concession", 20, f"{claim}, down from {before}", [play.landing(0)], [], line=play.moves[:2]
    )


def _material(play: Play) -> Concession | None:
    """There is some play for it, or the reply would have a tactic to show."""
    if not play.takes_back(1) or play.gains[2] > -PIECE or max(play.gains[2 : 2 + HELD]) >= 0:
        return None
    piece = the(play.boards[0], play.moves[0].from_square)
    return f"give[s] [myself up|up {piece}] for too little", play.landing(0)


def _castling(play: Play) -> Concession | None:
    before, now = play.boards[:2]
    if not before.has_castling_rights(play.us) or now.has_castling_rights(play.us):
        return None
    if before.is_castling(play.moves[0]) or is_endgame(now, play.us):
        return None
    return "give[s] up the right to castle", king_of(now, play.us)


def _shelter(play: Play) -> Concession | None:
    """A pawn leaves a king on the wing, by two squares or a capture, while there is a queen to attack it."""
    board, origin, king = play.boards[0], play.moves[0].from_square, king_of(play.boards[0], play.us)
    if play.mover(0) != chess.PAWN or rank_of(king, play.us) > 1 or chess.square_file(king) in (3, 4):
        return None
    if not chess.BB_KING_ATTACKS[king] & ahead(king, play.us) & chess.BB_SQUARES[origin]:
        return None
    if not play.boards[2].pieces_mask(chess.QUEEN, not play.us) or is_endgame(board, play.us):
        return None
    is_gone = chess.square_distance(origin, play.landing(0)) > 1 or play.victim(0)
    return ("weaken[s] the pawns in front of the king", king) if is_gone else None


def _diagonal(play: Play) -> Concession | None:
    """The f-pawn moves while the king is at home."""
    board, king = play.boards[2], king_of(play.boards[0], play.us)
    if chess.square_file(king) != 4 or rank_of(king, play.us) != 1 or play.mover(0) != chess.PAWN:
        return None
    if play.moves[0].from_square != chess.square(5, 1 if play.us == chess.WHITE else 6):
        return None
    has_queen = board.pieces_mask(chess.QUEEN, not play.us)
    return ("open[s] a diagonal to the king", king) if has_queen and not is_endgame(board, play.us) else None


def _development(play: Play) -> Concession | None:
    """No knight or bishop comes out, and no pawn takes the centre or makes way for a bishop."""
    board, move = play.boards[0], play.moves[0]
    minor = chess.SquareSet((board.knights | board.bishops) & board.occupied_co[play.us])
    home = [square for square in minor if left_at_home(board, square)]
    if len(home) < 2 or move.from_square in home or board.is_castling(move) or board.is_check():
        return None
    if play.mover(0) == chess.PAWN and chess.square_file(move.from_square) not in (0, 5, 7):
        return None
    return f"spend[s] a move while {number(len(home))} pieces are still undeveloped", home[0]


def _passed_pawn(play: Play) -> Concession | None:
    for pawn in _pawns(play.boards[2], not play.us):
        if is_passed(play.boards[2], pawn) and not is_passed(play.boards[0], play.origin(pawn, 2)):
            return f"allow[s] a passed pawn on the {file_name(pawn)}", pawn
    return None


def _bishop_pair(play: Play) -> Concession | None:
    if play.mover(0) != chess.BISHOP or play.victim(0) != chess.KNIGHT or not play.takes_back(1):
        return None
    if len(play.boards[0].pieces(chess.BISHOP, play.us)) != 2:
        return None
    return "give[s] up the pair of bishops", play.landing(0)


def _trade_when_behind(play: Play) -> Concession | None:
    if play.lead >= 0 or play.mover(0) != play.victim(0) or play.mover(0) == chess.PAWN:
        return None
    if not play.takes_back(1):
        return None
    return f"trade[s] {chess.piece_name(play.mover(0))}s when behind in material", play.landing(0)


def _own_pawns(play: Play) -> Concession | None:
    """Only by its own capture."""
    if play.mover(0) != chess.PAWN or not play.victim(0) or play.takes_back(1):
        return None
    square, pawns = play.landing(0), _pawns(play.boards[2], play.us)
    if len(pawns & file_mask(square)) > 1:
        return f"double[s] the pawns on the {file_name(square)}", square
    if not pawns & neighbouring_files(square) and not is_passed(play.boards[2], square):
        return f"leave[s] an isolated pawn on {chess.square_name(square)}", square
    return None


def _their_pawns(play: Play) -> Concession | None:
    if not play.takes_back(1) or play.mover(1) != chess.PAWN:
        return None
    origin, pawns = play.moves[1].from_square, _pawns(play.boards[2], not play.us)
    if len(pawns & file_mask(origin)) != 1 or len(pawns & file_mask(play.landing(1))) != 1:
        return None
    return f"let[s] the opponent undouble the pawns on the {file_name(origin)}", origin


def _good_piece_traded(play: Play) -> Concession | None:
    board, origin, square = play.boards[0], play.moves[0].from_square, play.landing(0)
    if not {play.mover(0), play.victim(0)} <= {chess.KNIGHT, chess.BISHOP} or not play.takes_back(1):
        return None
    if play.is_recapture or rank_of(origin, play.us) <= max(3, rank_of(square, not play.us)):
        return None
    if mobility(board, origin) <= mobility(board, square):
        return None
    ours, theirs = the_one_on(board, origin), the_one_on(board, square)
    return f"trade[s] [myself|{ours}] for {theirs}, which was less active", square


def _centre(play: Play) -> Concession | None:
    """A pawn in the centre takes another, and a piece takes back."""
    if play.mover(0) != chess.PAWN or play.victim(0) != chess.PAWN or not play.takes_back(1):
        return None
    if play.is_recapture or play.mover(1) == chess.PAWN or _pawns(play.boards[2], play.us) & chess.BB_CENTER:
        return None
    if not chess.BB_SQUARES[play.moves[0].from_square] & chess.BB_CENTER:
        return None
    return f"give[s] up the centre: after {play.san(1)}, no pawn is left to hold it", play.landing(0)


def _pawns(board: chess.Board, color: chess.Color) -> chess.SquareSet:
    return board.pieces(chess.PAWN, color)


CONCESSIONS: tuple[Callable[[Play], Concession | None], ...] = (
    _castling,
    _shelter,
    _diagonal,
    _passed_pawn,
    _their_pawns,
    _bishop_pair,
    _trade_when_behind,
    _own_pawns,
)
"""The gravest first."""
SLIGHT = _good_piece_traded, _centre, _development
"""These are said only if the next moves show nothing worse."""
