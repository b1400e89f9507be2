"""The kernel's vocabulary: sides, kinds of piece, scores and limits."""

from typing import TypeAlias

Bitboard: TypeAlias = int  # bit 0 is a1, bit 63 is h8
Move: TypeAlias = int  # see `moves`

WHITE, BLACK = 0, 1
NOBODY, PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING = range(7)  # numbered as in python-chess
BOOK_VALUES = (0, 100, 300, 300, 500, 900, 0)  # by kind, in centipawns

# A move holds its origin in six bits, its target in the next six, and above them its manner:
# PLAIN, EN_PASSANT, CASTLING (the king moves onto its rook) or the kind that a pawn becomes.
NO_MOVE = 0
PLAIN, EN_PASSANT, CASTLING = 0, 1, 6

MAX_DEPTH = 100
MAX_PLY = 120
FIFTY_MOVES = 100  # in plies
UNLIMITED = 1 << 62
SCRAMBLER = 0x2545_F491_4F6C_DD1D  # to multiply by, for a hash
AGES = 32  # how many decisions the transposition table tells apart

# Scores are centipawns for the side to move. To give mate in n plies is worth MATE - n.
DRAW = 0
MAX_EVALUATION = 20_000
MATE = 32_000
MATE_FOUND = MATE - 2 * MAX_PLY
INFINITE = MATE + 1
NO_SCORE = MATE + 2
