"""Plays plainly written moves several times faster than a `chess.Board`, to learn only the positions' keys.

Whatever is in doubt is given up, and left to the full reader.
"""

import functools
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import chess
import chess.polyglot
from chess import BB_DIAG_ATTACKS as DIAGONALS
from chess import BB_DIAG_MASKS as DIAGONAL_MASKS
from chess import BB_FILE_ATTACKS as FILES
from chess import BB_FILE_MASKS as FILE_MASKS
from chess import BB_KING_ATTACKS as KING_STEPS
from chess import BB_KNIGHT_ATTACKS as JUMPS
from chess import BB_RANK_ATTACKS as RANKS
from chess import BB_RANK_MASKS as RANK_MASKS
from chess import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK

key_of = chess.polyglot.zobrist_hash

PAWN_CAPTURES = [chess.BB_PAWN_ATTACKS[color] for color in (chess.BLACK, chess.WHITE)]
_RANDOM = chess.polyglot.POLYGLOT_RANDOM_ARRAY
_MEN = [[[], *(_RANDOM[64 * (2 * kind + color) :][:64] for kind in range(6))] for color in (0, 1)]
_RIGHTS = {chess.H1: _RANDOM[768], chess.A1: _RANDOM[769], chess.H8: _RANDOM[770], chess.A8: _RANDOM[771]}
_EN_PASSANT, _TURN = _RANDOM[772:780], _RANDOM[780]

_START = chess.Board()
_START_KEY = key_of(_START)
_START_KINDS = [_START.piece_type_at(square) or 0 for square in chess.SQUARES]
_START_MEN = [0, _START.pawns, _START.knights, _START.bishops, _START.rooks, _START.queens, _START.kings]

_WORD = re.compile(
    r"(?:([NBRQK])?([a-h])?([1-8])?[-x]?([a-h][1-8])=?([NBRQnbrq])?|(O-O(?:-O)?))[+#]?[!?]{0,2}"
)
_CASTLES, _ANY = -1, 0


class Trail(NamedTuple):
    keys: list[int]
    """Polyglot's, of the first position and of the one after each move."""
    moves: list[int]
    """As `packed` gives them."""


class Written(NamedTuple):
    kind: int
    origins: chess.Bitboard
    target: chess.Square
    promotion: int


def packed(move: chess.Move) -> int:
    return move.from_square | move.to_square << 6 | (move.promotion or 0) << 12


def unpacked(code: int) -> chess.Move:
    return chess.Move(code & 63, code >> 6 & 63, code >> 12 or None)


def trail_of(board: chess.Board, moves: Iterable[chess.Move]) -> Trail:
    """The slow way, from any position. It ends at a pass."""
    board, trail = board.copy(stack=False), Trail([key_of(board)], [])
    for move in moves:
        if not move:
            break
        board.push(move)
        trail.keys.append(key_of(board))
        trail.moves.append(packed(move))
    return trail


@functools.lru_cache(1 << 16)
def written(word: str) -> Written | None:
    """What a word of SAN or UCI says of its move."""
    if not (found := _WORD.fullmatch(word)):
        return None
    piece, file, rank, square, promotion, castles = found.groups()
    if castles:
        return Written(_CASTLES, 0, chess.G1 if castles == "O-O" else chess.C1, 0)
    origins = chess.BB_RANKS[int(rank) - 1] if rank else chess.BB_ALL
    if file or not piece:
        origins &= chess.BB_FILES[chess.FILE_NAMES.index(file or square[0])]
    kind = chess.PIECE_SYMBOLS.index(piece.lower()) if piece else _ANY if file and rank else PAWN
    becomes = chess.PIECE_SYMBOLS.index(promotion.lower()) if promotion else 0
    return Written(kind, origins, chess.parse_square(square), becomes)


def quick_trail(words: Sequence[Written | None]) -> Trail | None:
    """From the usual start. None unless each word names exactly one legal move."""
    kinds, men, kings = _START_KINDS[:], _START_MEN[:], [chess.E8, chess.E1]
    ours, theirs, color = _START.occupied_co[chess.WHITE], _START.occupied_co[chess.BLACK], chess.WHITE
    rights, passed, key = _START.castling_rights, -1, _START_KEY
    keys, moves = [key], []

    def attacked(square: int, occupied: int, enemies: int) -> int:
        straight = RANKS[square][RANK_MASKS[square] & occupied] | FILES[square][FILE_MASKS[square] & occupied]
        return enemies & (
            straight & (men[ROOK] | men[QUEEN])
            | DIAGONALS[square][DIAGONAL_MASKS[square] & occupied] & (men[BISHOP] | men[QUEEN])
            | JUMPS[square] & men[KNIGHT]
            | PAWN_CAPTURES[color][square] & men[PAWN]
            | KING_STEPS[square] & men[KING]
        )

    for word in words:
        if word is None:
            return None
        kind, origins, target, promotion = word
        occupied, king, our_keys = ours | theirs, kings[color], _MEN[color]
        if kind == _ANY:
            kind = kinds[origins.bit_length() - 1]
            if kind == KING and origins >> king & 1 and abs(target - king) == 2:
                kind = _CASTLES
        elif kind == _CASTLES and not color:
            target += 56
        arrival, victim = 1 << target, target

        if kind == _CASTLES:
            rook, beside = (king + 3, king + 1) if target > king else (king - 4, king - 1)
            if king != (chess.E1 if color else chess.E8) or not rights >> rook & 1:
                return None
            if chess.between(king, rook) & occupied:
                return None
            if attacked(king, occupied, theirs) or attacked(beside, occupied, theirs):
                return None
            kind, origins, both = KING, 1 << king, 1 << rook | 1 << beside
            kinds[rook], kinds[beside] = 0, ROOK
            men[ROOK] ^= both
            ours ^= both
            occupied ^= both
            key ^= our_keys[ROOK][rook] ^ our_keys[ROOK][beside]
        elif kind == PAWN:
            behind = target - 8 if color else target + 8
            if not 8 <= behind < 56 or bool(promotion) == (8 <= target < 56):
                return None
            if theirs & arrival or target == passed:
                origins &= PAWN_CAPTURES[not color][target]
                victim = behind if target == passed else target
            elif not kinds[behind] and target >> 3 == 4 - color:
                origins &= 1 << 2 * behind - target
            else:
                origins &= 1 << behind
        elif kind == KNIGHT:
            origins &= JUMPS[target]
        elif kind == KING:
            origins &= KING_STEPS[target]
        else:
            reach = 0 if kind == ROOK else DIAGONALS[target][DIAGONAL_MASKS[target] & occupied]
            if kind != BISHOP:
                reach |= RANKS[target][RANK_MASKS[target] & occupied]
                reach |= FILES[target][FILE_MASKS[target] & occupied]
            origins &= reach
        if ours & arrival or (promotion and kind != PAWN):
            return None

        origins &= ours & men[kind]
        departure, survivors = 0, theirs & ~(1 << victim)
        while origins:
            each = origins & -origins
            origins ^= each
            if not attacked(target if kind == KING else king, ours ^ each | survivors | arrival, survivors):
                if departure:
                    return None
                departure = each
        if not departure:
            return None

        origin, placed = departure.bit_length() - 1, promotion or kind
        if taken := kinds[victim]:
            kinds[victim] = 0
            men[taken] ^= 1 << victim
            key ^= _MEN[not color][taken][victim]
        kinds[origin], kinds[target] = 0, placed
        men[kind] ^= departure
        men[placed] |= arrival
        key ^= our_keys[kind][origin] ^ our_keys[placed][target] ^ _TURN
        lost = rights & (departure | arrival)
        if kind == KING:
            kings[color] = target
            lost |= rights & (chess.BB_RANK_1 if color else chess.BB_RANK_8)
        if lost:
            rights ^= lost
            for corner in chess.scan_forward(lost):
                key ^= _RIGHTS[corner]
        passed = (origin + target) // 2 if kind == PAWN and abs(target - origin) == 16 else -1
        can_take = passed >= 0 and PAWN_CAPTURES[color][passed] & men[PAWN] & survivors
        keys.append(key ^ _EN_PASSANT[passed & 7] if can_take else key)
        moves.append(origin | target << 6 | promotion << 12)
        ours, theirs, color = survivors, ours ^ departure | arrival, not color
    return Trail(keys, moves)
