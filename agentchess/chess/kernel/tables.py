"""Tables that never change: attacks, lines between squares, hash keys, reductions, king and pawn."""

import random
from collections.abc import Callable, Iterable
from typing import Any

import chess
import numpy as np

from agentchess.chess.kernel import king_and_pawn
from agentchess.chess.kernel.intrinsics import constant_struct
from agentchess.chess.kernel.notation import signed
from agentchess.chess.kernel.structs import Array, Struct, field
from agentchess.chess.kernel.terms import BLACK, NOBODY, WHITE, Bitboard


class Lines(Struct):
    """Through a square, and without it."""

    diagonal: Bitboard = field()
    antidiagonal: Bitboard = field()
    file: Bitboard = field()
    rank: Bitboard = field()


class Tables(Struct):
    pawn: Array[Bitboard] = field(np.int64, 2, 64)
    knight: Array[Bitboard] = field(np.int64, 64)
    king: Array[Bitboard] = field(np.int64, 64)
    through: Array[Lines] = field(Lines, 64)
    along_rank: Array[int] = field(np.uint8, 8, 64)  # a rook's attacks, by its file and the six inner squares
    line: Array[Bitboard] = field(np.int64, 64, 64)  # through two squares, from edge to edge
    between: Array[Bitboard] = field(np.int64, 64, 64)
    piece_keys: Array[int] = field(np.int64, 2, 7, 64)
    castling_keys: Array[int] = field(np.int64, 64)
    en_passant_keys: Array[int] = field(np.int64, 64)
    turn_key: int = field()
    reductions: Array[int] = field(np.int16, 64, 64)  # in 1/1024 ply, by depth and number of the move
    pawn_wins: Array[Bitboard] = field(np.int64, 2, 64, 64)  # see `king_and_pawn.solve`


def _words(values: Iterable[Any]) -> Any:
    return np.array(list(values), np.uint64)


def _fill_sliders(tables: Any) -> None:
    files, ranks = np.arange(64) & 7, np.arange(64) >> 3
    for name, trait in zip(Lines.__annotations__, (files - ranks, files + ranks, files, ranks), strict=True):
        shared = np.equal.outer(trait, trait) ^ np.eye(64, dtype=bool)
        tables["through"][name] = np.packbits(shared, 1, bitorder="little").view("<i8").ravel()
    tables["along_rank"] = [
        [chess.BB_RANK_ATTACKS[file][inner << 1 & chess.BB_RANK_MASKS[file]] for inner in range(64)]
        for file in range(8)
    ]


def _build() -> Any:
    structs = Tables.allocate()
    tables = structs[0]
    tables["pawn"][WHITE] = _words(chess.BB_PAWN_ATTACKS[chess.WHITE])
    tables["pawn"][BLACK] = _words(chess.BB_PAWN_ATTACKS[chess.BLACK])
    tables["knight"] = _words(chess.BB_KNIGHT_ATTACKS)
    tables["king"] = _words(chess.BB_KING_ATTACKS)
    tables["line"] = _words(chess.BB_RAYS)
    tables["between"] = _words([chess.between(a, b) for b in chess.SQUARES] for a in chess.SQUARES)
    tables["pawn_wins"] = king_and_pawn.solve()
    _fill_sliders(tables)

    dice = random.Random(0)
    for name in ("piece_keys", "castling_keys", "en_passant_keys", "turn_key"):
        keys = structs[name]
        keys.flat = [signed(dice.getrandbits(64)) for _ in range(keys.size)]
    tables["piece_keys"][:, NOBODY] = 0

    logs = np.log(np.arange(1, 64))
    tables["reductions"][1:, 1:] = 1024 * (0.7 + np.outer(logs, logs) / 2.4)
    return structs


_RECORDS = _build()
tables: Callable[[], Tables] = constant_struct("agentchess_tables", _RECORDS)
