"""Syzygy endgame tables, consulted at the root to narrow the moves that the agents choose among."""

import os
import struct
import warnings

import chess
import chess.syzygy

from agentchess.core.support.errors import InputError, InputWarning
from agentchess.core.support.paths import at_home
from agentchess.core.support.text import file_name, printable

FIFTY_MOVES = 100  # In plies.
NEVER = 10_000  # More plies than any table counts.

# What a move is worth, from worst to best. A win that the fifty-move rule spoils is a draw, but it is the
# better kind of draw, since the opponent can still go wrong.
LOSS, SAVED_LOSS, DRAW, SPOILED_WIN, WIN, MATE = range(6)


def open_tablebase(folder: str) -> "Tablebase":
    """The tables in a folder, or in several joined as in PATH."""
    tables = chess.syzygy.Tablebase()
    found = []
    for part in [folder] if os.path.isdir(folder) else filter(str.strip, folder.split(os.pathsep)):  # noqa: PTH112
        path = at_home(part.strip())
        try:
            if not path.is_dir():
                raise InputError(f"{file_name(part)} is not a folder of Syzygy tables")
            found += [file for file in sorted(path.resolve().iterdir()) if tables.add_file(file)]
        except OSError as error:
            raise InputError(f"cannot read {file_name(part)}: {(error.strerror or '').lower()}") from None

    for file in found:
        if file.stat().st_size % 64 != 16:  # Every table is padded to 64 bytes and ends in a checksum.
            raise InputError(f"{file_name(file)} is not a Syzygy table, or is cut short")
    suffixes = {file.suffix for file in found}
    if ".rtbw" not in suffixes:
        raise InputError(f"{file_name(folder)} holds no Syzygy tables (.rtbw files)")
    if ".rtbz" not in suffixes:
        raise InputError(f"{file_name(folder)} holds no .rtbz files, which are needed to make progress")
    return Tablebase(tables, most_pieces=max(len(file.stem.replace("v", "")) for file in found))


class Tablebase:
    def __init__(self, tables: chess.syzygy.Tablebase, most_pieces: int) -> None:
        self._tables = tables
        self._most_pieces = most_pieces

    def best_moves(self, board: chess.Board) -> list[chess.Move] | None:
        """The moves that keep the best result, or None if the position is not in the tables.

        In a won position they are those that soonest mate, capture or move a pawn, so that any choice among
        them wins. In a lost one they are those that put it off longest.
        """
        worths = self._worths(board, list(board.legal_moves))
        best = max(worths.values(), default=None)
        return [move for move, worth in worths.items() if worth == best] or None

    def results(self, board: chess.Board, moves: list[chess.Move]) -> dict[chess.Move, int]:
        """1 for a move that wins, 0 for a draw and -1 for a loss. Empty outside the tables."""
        worths = self._worths(board, moves)
        return {move: (result >= WIN) - (result == LOSS) for move, (result, _) in worths.items()}

    def close(self) -> None:
        self._tables.close()

    def _worths(self, board: chess.Board, moves: list[chess.Move]) -> dict[chess.Move, tuple[int, int]]:
        if chess.popcount(board.occupied) > self._most_pieces or board.clean_castling_rights():
            return {}
        board = board.copy()
        board.castling_rights = chess.BB_EMPTY
        try:
            return {move: self._worth(board, move) for move in moves}
        except KeyError:  # A missing table.
            return {}
        except (OSError, ValueError, IndexError, struct.error) as error:
            message = f"playing on without a damaged Syzygy table: {printable(str(error))}"
            warnings.warn(message, InputWarning, stacklevel=2)
            return {}

    def _worth(self, board: chess.Board, move: chess.Move) -> tuple[int, int]:
        """The result for the side that moves, and then how soon it comes: higher is better."""
        board.push(move)
        try:
            if board.is_checkmate():
                return MATE, 0
            outcome = 0 if board.is_insufficient_material() else -self._tables.probe_wdl(board)
            if not outcome:
                return DRAW, 0
            clock = board.halfmove_clock
            if outcome > 0 and not clock:
                return WIN if outcome == 2 else SPOILED_WIN, 0
            # A draw that has to be claimed may never be, so what lies behind it still counts.
            plies = abs(self._tables.probe_dtz(board)) + (NEVER if board.is_repetition(3) else 0)
            in_time = abs(outcome) == 2 and clock + plies <= FIFTY_MOVES
            if outcome > 0:
                return WIN if in_time else SPOILED_WIN, -plies
            return LOSS if in_time else SAVED_LOSS, plies
        finally:
            board.pop()
