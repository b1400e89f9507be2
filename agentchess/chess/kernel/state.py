"""All that one searcher knows. Each ply has its own position, so a move is never taken back."""

import numpy as np

from agentchess.chess.kernel.network.shape import MAX_WIDTH, MAX_ZONES
from agentchess.chess.kernel.structs import Array, Struct, field
from agentchess.chess.kernel.terms import FIFTY_MOVES, MAX_PLY, Bitboard, Move

MAX_MOVES = 512  # enough for any material: eight lines end on a square, and a knight has eight moves
PLIES = MAX_PLY + 8
LOOK_BACK = 4  # the most plies that the search looks back
MAX_TRIED = 64
VIEWS = 2 * 2 * MAX_ZONES  # by zone, mirrored or not, and side: see `network.sums`
CORRECTION_TABLES, CORRECTION_BITS = 6, 13  # see `correction`
PIECE_TOS = 2 * 8 * 64  # a side, a kind and a square: see `history.piece_to`


class Position(Struct):
    kinds: Array[Bitboard] = field(np.int64, 7)  # by kind of piece, both sides together
    sides: Array[Bitboard] = field(np.int64, 2)
    castling: Bitboard = field()  # the rooks that may still castle
    checkers: Bitboard = field()
    pinned: Bitboard = field()  # of the side to move
    en_passant_takers: Bitboard = field()  # the pawns that may legally take en passant
    key: int = field()
    turn: int = field(np.uint8)
    en_passant: int = field(np.uint8)  # the square to take on, if there are takers
    clock: int = field(np.int16)  # plies since a capture or a pawn move
    reversible: int = field(np.int16)  # how many earlier positions could be the same as this one
    squares: Array[int] = field(np.uint8, 64)  # the kind of piece on each


class Frame(Struct):
    """The search stack's entry for one ply."""

    static_eval: int = field()  # the evaluation, or NO_SCORE in check
    move: Move = field()  # being searched; NO_MOVE for a null move
    piece_to: int = field(np.uint16)  # of that move
    excluded: Move = field()  # left out, to see whether it is the only good one
    verifying: bool = field()  # that a move does as well as passing did
    double_extensions: int = field()  # on the way here
    cutoffs: int = field()  # at this ply, under the same grandparent
    # See `threats`. Quiescence does not look for them, and orders its few quiet moves by stale ones.
    threats: Bitboard = field()
    threatened: Array[Bitboard] = field(np.int64, 7)  # by kind, the squares that a cheaper piece attacks
    # The move picker's place: see `ordering`.
    stage: int = field()
    hash_move: Move = field()
    cursor: int = field()
    end: int = field()
    losing: int = field()
    quiets: int = field()
    checking: Array[Bitboard] = field(np.int64, 7)  # by kind, the squares from which it would give check
    tried_count: int = field()
    line_length: int = field()
    tried: Array[Move] = field(np.uint16, MAX_TRIED)  # the moves that failed here
    line: Array[Move] = field(np.uint16, PLIES)  # the best play from here
    moves: Array[int] = field(np.int64, MAX_MOVES)


class State(Struct):
    # These come first, to start on a cache line.
    sums: Array[int] = field(np.int16, PLIES * 2 * MAX_WIDTH)  # by ply and side
    kept_sums: Array[int] = field(np.int16, VIEWS * MAX_WIDTH)
    kept_positions: Array[Position] = field(Position, VIEWS)
    summed: Array[int] = field(np.int64, PLIES, 2)  # the key of the position that each sum is of
    network_address: int = field()
    solution_address: int = field()  # see `bishop_and_knight`; 0 in any other ending

    positions: Array[Position] = field(Position, PLIES)
    before_root: Array[Frame] = field(Frame, LOOK_BACK)  # blank, and read as `frames[-1]` and so on
    frames: Array[Frame] = field(Frame, PLIES)
    keys: Array[int] = field(np.int64, FIFTY_MOVES + PLIES)  # the root's is at FIFTY_MOVES

    nodes: int = field()
    node_limit: int = field()
    seldepth: int = field()  # the greatest ply reached
    root_depth: int = field()
    no_null_move_before: int = field()  # a ply, while a null move is being verified
    stopped: bool = field()
    stop_address: int = field()  # of a shared byte

    table_address: int = field()
    table_buckets: int = field()
    age: int = field()  # of the decision, to tell stale entries of the table

    # See `fallibility`.
    oversight: int = field()
    misjudgement: int = field()
    salt: int = field()

    corrections: Array[int] = field(np.int16, CORRECTION_TABLES, 1 << CORRECTION_BITS, 2)
    quiet_history: Array[int] = field(np.int16, 2 * 4, 64 * 64)  # see `history._butterfly`
    capture_history: Array[int] = field(np.int16, PIECE_TOS, 8)  # by piece, target and victim
    continuations: Array[int] = field(np.int16, PIECE_TOS, PIECE_TOS)  # by an earlier move and this one
