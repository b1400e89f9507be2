"""Where the players take over: built-in main lines, or the positions of a user's file."""

import heapq
import itertools
import random
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple, Self

import chess

from agentchess.chess.endings import ending
from agentchess.chess.formats.fen import check_position
from agentchess.chess.formats.positions import read_positions
from agentchess.chess.minds.book import balanced_openings, opening_name
from agentchess.chess.values import WORTH
from agentchess.core.support.errors import InputError
from agentchess.core.support.text import file_name


class Opening(NamedTuple):
    fen: str = chess.STARTING_FEN
    moves: tuple[str, ...] = ()
    chess960: bool = False
    name: str = ""

    @classmethod
    def of(cls, board: chess.Board, name: str = "") -> Self:
        return cls(board.root().fen(), tuple(move.uci() for move in board.move_stack), board.chess960, name)

    def board(self) -> chess.Board:
        board = chess.Board(self.fen, chess960=self.chess960)
        for move in self.moves:
            board.push_uci(move)
        return board


def moves_made(board: chess.Board, color: chess.Color) -> int:
    """Since the board was set up, which is move 1. If Black began, White's first move counts as made."""
    plies = len(board.move_stack)
    black_began = board.turn == (chess.WHITE if plies % 2 else chess.BLACK)
    return (plies + black_began + (color == chess.WHITE)) // 2


def builtin_openings(seed: int) -> Iterator[Opening]:
    """Without end and without repeats: the balanced main lines, and then those with quiet moves added."""
    dice = random.Random(f"openings {seed}")
    lines = [
        Opening(moves=tuple(move.uci() for move in line.moves), name=line.name)
        for line in balanced_openings()
    ]
    dice.shuffle(lines)
    yield from lines
    seen = set()
    for lap in itertools.count():
        for line in lines:
            board = line.board()
            for _ in range(2 + 2 * (lap // 50)):
                if move := _quiet_move(board, dice):
                    board.push(move)
            if len(board.move_stack) > len(line.moves) and board.epd() not in seen and not ending(board):
                seen.add(board.epd())
                yield Opening.of(board, line.name)


def read_openings(path: Path, wanted: int, shuffle: int | None = None) -> list[Opening]:
    """The first openings of a PGN or EPD file or, given a seed, some drawn from all of it."""
    numbered: Iterable[tuple[int, chess.Board]] = enumerate(read_positions(path), 1)
    if shuffle is not None:
        dice = random.Random(f"openings {shuffle}")
        numbered = heapq.nsmallest(wanted, numbered, key=lambda _: dice.random())
    openings = []
    for number, board in itertools.islice(numbered, wanted):
        try:
            openings.append(opening_from(board))
        except InputError as error:
            raise InputError(f"{file_name(path)}, opening {number}: {error}") from None
    return openings


def opening_from(board: chess.Board) -> Opening:
    check_position(board)
    if end := ending(board, claim_draw=True):
        raise InputError(f"the game is already over: {end.reason}")
    if not all(board.move_stack):  # Engines do not take null moves.
        board = board.copy(stack=False)
    return Opening.of(board, (board.move_stack and opening_name(board)) or "")


def _quiet_move(board: chess.Board, dice: random.Random) -> chess.Move | None:
    """A move that takes nothing, keeps the right to castle, and leaves nothing hanging."""
    moves = sorted(board.legal_moves, key=chess.Move.uci)
    dice.shuffle(moves)
    for move in moves:
        after = board.copy(stack=False)
        after.push(move)
        spoils_castling = after.castling_rights != board.castling_rights and not board.is_castling(move)
        if not (board.is_capture(move) or spoils_castling or after.is_check() or _can_win_material(after)):
            return move
    return None


def _can_win_material(board: chess.Board) -> bool:
    for capture in board.generate_legal_captures():
        victim = WORTH[board.piece_type_at(capture.to_square) or chess.PAWN]
        taker = WORTH[board.piece_type_at(capture.from_square) or chess.PAWN]
        if victim > taker or not board.is_attacked_by(not board.turn, capture.to_square):
            return True
    return False
