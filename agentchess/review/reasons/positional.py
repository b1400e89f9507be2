"""The reasons of quiet moves. Each is given only for a sound move, and only if the evaluation agrees."""

import chess

from agentchess.chess.minds.book import opening_name
from agentchess.chess.values import VALUES
from agentchess.review.reasons.case import NOTICEABLE, Case
from agentchess.review.reasons.geometry import (
    ahead,
    file_mask,
    from_centre,
    is_defended,
    is_endgame,
    is_passed,
    is_white,
    king_of,
    left_at_home,
    mobility,
    neighbouring_files,
    rank_of,
)
from agentchess.review.reasons.reason import Reason
from agentchess.review.reasons.words import file_name, listed, the, the_one_on

CLEAR, AHEAD = 25, 150
"""In centipawns."""
OPENING_MEN = 26
FEW_PAWNS = 8
"""With fewer, nearly every file is open."""
MINOR = chess.KNIGHT, chess.BISHOP


def opening(case: Case) -> Reason | None:
    if case.after.occupied.bit_count() < OPENING_MEN:
        return None
    if not (name := opening_name(case.after.copy(stack=False))):
        return None
    return case.reason("opening", 17.5, f"lead[s] into the {name}", line=(case.move,))


def development(case: Case) -> Reason | None:
    board, origin, square = case.board, case.move.from_square, case.play.landing(0)
    if case.play.mover(0) not in MINOR or case.play.victim(0) or board.occupied.bit_count() < OPENING_MEN - 2:
        return None
    if rank_of(origin, case.us) != 1 or not left_at_home(board, origin) or case.improvement < 0:
        return None
    claim = f"[come into play|develops {the(board, origin)}]"
    centre = list(case.after.attacks(square) & chess.BB_CENTER & ~case.after.occupied_co[case.us])
    if centre:
        claim += f", and bear[s] on {listed(map(chess.square_name, centre))} in the centre"
    return case.reason("development", 18, claim, centre)


def castling(case: Case) -> Reason | None:
    if not case.board.is_castling(case.move):
        return None
    king = case.play.landing(0)
    shelter = chess.BB_KING_ATTACKS[king] & case.after.pieces_mask(chess.PAWN, case.us)
    claim = "[castle, and bring|brings] the rook into play"
    if shelter.bit_count() >= 2 and case.improvement > 0 and not is_endgame(case.board, case.us):
        claim = "[castle|takes the king] into safety behind [my|its] pawns, and bring[s] the rook into play"
    return case.reason("kingSafety", 19, claim, [king], [])


def open_file(case: Case) -> Reason | None:
    board, us, square = case.after, case.us, case.play.landing(0)
    if case.play.mover(0) != chess.ROOK or case.play.victim(0) or case.improvement < NOTICEABLE:
        return None
    seventh = chess.BB_RANKS[chess.square_rank(square)] & board.pieces_mask(chess.PAWN, not us)
    if rank_of(square, us) == 7 and rank_of(case.move.from_square, us) != 7 and seventh:
        claim = "reach[es] the seventh rank, among the pawns"
        return case.reason("seventhRank", 17, claim, board.attacks(square) & seventh)
    file = file_mask(square)
    if file == file_mask(case.move.from_square):
        return None
    for pawn in board.attacks(square) & file & board.pawns:
        color = is_white(board, pawn)
        if is_passed(board, pawn) and ahead(square, color) & chess.BB_SQUARES[pawn]:
            claim = f"[get|puts the rook] behind the passed pawn on {chess.square_name(pawn)}"
            return case.reason("passedPawn", 17, claim, [pawn])
    if file & board.pieces_mask(chess.PAWN, us) or board.pawns.bit_count() < FEW_PAWNS:
        return None
    reach = board.attacks(square) & file & ahead(square, us)
    end = [max(reach, key=lambda each: rank_of(each, us))] if reach else []
    name = f"{'half-open' if file & board.pawns else 'open'} {file_name(square)}"
    if board.attacks(square) & file & board.pieces_mask(chess.ROOK, us):
        return case.reason("openFile", 17, f"double[s] the rooks on the {name}", end)
    return case.reason("openFile", 16, f"[move|brings the rook] to the {name}", end)


def outpost(case: Case) -> Reason | None:
    board, us, square = case.after, case.us, case.play.landing(0)
    if case.play.mover(0) != chess.KNIGHT or not 4 <= rank_of(square, us) <= 6 or case.play.takes_back(1):
        return None
    guards = board.attackers(us, square) & board.pawns
    if not guards or neighbouring_files(square) & ahead(square, us) & board.pieces_mask(chess.PAWN, not us):
        return None
    claim = f"settle[s] on the outpost {chess.square_name(square)}, where no pawn can attack [me|the knight]"
    arrows = [(guard, square) for guard in guards]
    return case.reason("outpost", 18, claim, [square], arrows) if case.improvement >= NOTICEABLE else None


def blockade(case: Case) -> Reason | None:
    board, square = case.after, case.play.landing(0)
    pawn = square + (8 if case.us == chess.WHITE else -8)
    if case.play.mover(0) == chess.PAWN or pawn not in chess.scan_forward(
        case.after.pieces_mask(chess.PAWN, not case.us)
    ):
        return None
    if not is_passed(board, pawn) or case.play.victim(0) or case.improvement < NOTICEABLE:
        return None
    return case.reason("blockade", 17, f"block[s] the passed pawn on {chess.square_name(pawn)}", [pawn])


def trade(case: Case) -> Reason | None:
    play, board = case.play, case.board
    victim, mover = play.victim(0), play.mover(0)
    if case.combination or not victim or not play.takes_back(1) or VALUES[victim] != VALUES.get(mover):
        return None
    if play.is_recapture:
        return None
    what = (
        f"{chess.piece_name(victim)}s" if victim == mover else f"[myself|{the(board, case.move.from_square)}]"
    )
    claim = f"trade[s] {what}" + ("" if victim == mover else f" for the {chess.piece_name(victim)}")
    weight, square, later = 16, play.landing(0), play.boards[2]
    doubled = later.pieces_mask(chess.PAWN, not case.us) & file_mask(square)
    if victim != chess.PAWN and play.lead - case.play.owed >= 1 and case.outlook.centipawns >= AHEAD:
        claim += ": with more material, each trade brings the win nearer"
    elif play.mover(1) == chess.PAWN and doubled.bit_count() > 1 and victim != chess.PAWN:
        claim += f", and double[s] the pawns on the {file_name(square)}"
    elif mover == chess.KNIGHT and victim == chess.BISHOP and len(board.pieces(victim, not case.us)) == 2:
        claim += ", which breaks up the pair of bishops"
    elif mover == chess.PAWN and not later.pieces_mask(mover, case.us) & file_mask(case.move.from_square):
        claim += f", and open[s] the {file_name(case.move.from_square)}"
    else:
        weight = 8
    return case.reason("trade", weight, claim, [square], [], line=play.moves[:2])


def offer(case: Case) -> Reason | None:
    """The queens face each other."""
    board, square = case.after, case.play.landing(0)
    theirs = list(board.attacks(square) & board.pieces_mask(chess.QUEEN, not case.us))
    if case.play.mover(0) != chess.QUEEN or case.play.victim(0) or not theirs:
        return None
    if not is_defended(board, square, theirs[0]):
        return None
    return case.reason("trade", 17, "offer[s] a trade of queens", theirs)


def capture(case: Case) -> Reason | None:
    """For when there is no more to say of it."""
    if not case.sound or not (victim := case.play.victim(0)):
        return None
    square = case.play.landing(0)
    claim = f"take[s] the {chess.piece_name(victim)} on {chess.square_name(square)}"
    if case.board.is_en_passant(case.move):
        claim = "take[s] the pawn en passant"
    return case.reason("capture", 6, claim, [square], [])


def active_king(case: Case) -> Reason | None:
    origin, square = case.move.from_square, case.play.landing(0)
    if case.play.mover(0) != chess.KING or not is_endgame(case.board, case.us) or case.board.is_check():
        return None
    if from_centre(square) >= from_centre(origin) or case.improvement < NOTICEABLE or case.play.victim(0):
        return None
    claim = "[head|brings the king] [for|towards] the centre: in the endgame the king is a fighting piece"
    return case.reason("activeKing", 14, claim, [square], [])


def activity(case: Case) -> Reason | None:
    """A piece finds more to do."""
    board, origin, square = case.board, case.move.from_square, case.play.landing(0)
    if case.play.mover(0) in (chess.PAWN, chess.KING) or case.play.victim(0) or case.improvement < CLEAR:
        return None
    if case.after.is_check():
        return None
    zone = chess.BB_KING_ATTACKS[king_of(board, not case.us)]
    aimed = case.after.attacks(square) & zone
    if len(aimed) > len(board.attacks(origin) & zone) and board.queens & board.occupied_co[case.us]:
        helpers = {each for at in chess.scan_forward(zone) for each in case.after.attackers(case.us, at)}
        if len(helpers) >= 2:
            claim = f"join[s] the attack on the king, aiming at {listed(map(chess.square_name, aimed))}"
            return case.reason("kingAttack", 15, claim, aimed)
    before, now = mobility(board, origin), mobility(case.after, square)
    if now < before + 3:
        return None
    claim = f"[become|makes {the_one_on(board, origin)}] more active: [I reach|it reaches] {now} squares"
    return case.reason("activity", 7, f"{claim}, up from {before}", [square], [])
