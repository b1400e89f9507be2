"""Who plays whom, and from which openings."""

import hashlib
import heapq
import itertools
import json
import random
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

import chess

from agentchess.chess.formats.endings import ending
from agentchess.chess.formats.fen import check_position
from agentchess.chess.formats.positions import read_positions
from agentchess.chess.minds.book import balanced_openings, opening_name
from agentchess.core.referee.entrant import Entrant
from agentchess.core.referee.job import Job, Opening, Rules
from agentchess.core.referee.record import Record
from agentchess.core.support.errors import InputError, InputWarning
from agentchess.core.support.text import file_name

Pairing = tuple[Entrant, Entrant]

_WORTH = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9, chess.KING: 99}


def series(
    first: Entrant,
    second: Entrant,
    games: int,
    openings: Iterable[Opening],
    rules: Rules,
    seed: int,
    name: str | None = None,
) -> Iterator[Job]:
    """Each opening twice, with the colours swapped. `first` has White in the odd games."""
    name = series_name(first, second) if name is None else name
    twice = (opening for opening in openings for _ in range(2))
    for number, opening in zip(range(1, games + 1), twice, strict=False):
        white, black = (first, second) if number % 2 else (second, first)
        yield Job(name, number, white, black, opening, rules, seed)


def series_name(first: Entrant, second: Entrant) -> str:
    return f"{first.name} - {second.name}"


def pairings(entrants: Sequence[Entrant], *, gauntlet: bool, games: int = 2) -> list[Pairing]:
    """The first of a pairing has White in an odd game, so the players then take turns to be first."""
    return [
        (other, one) if games % 2 and (later - earlier) % 2 == 0 else (one, other)
        for (earlier, one), (later, other) in itertools.combinations(enumerate(entrants), 2)
        if earlier == 0 or not gauntlet
    ]


def rounds(
    pairs: Sequence[Pairing], games: int, openings: Iterable[Opening], rules: Rules, seed: int
) -> Iterator[Job]:
    """Every pairing plays an opening before any goes on to the next, so a table is fair at any time."""
    copies = itertools.tee(openings, len(pairs))
    each = [series(*pair, games, copy, rules, seed) for pair, copy in zip(pairs, copies, strict=True)]
    for _ in range(0, games, 2):
        for jobs in each:
            yield from itertools.islice(jobs, 2)


def membership(pairs: Sequence[Pairing], games: int, openings: Iterator[Opening]) -> Callable[[Record], bool]:
    """A test of whether a game is one of those that `rounds` gives."""
    names = {(first.name, second.name): series_name(first, second) for first, second in pairs}
    drawn: list[Opening] = []

    def belongs(record: Record) -> bool:
        players = (record.white, record.black) if record.number % 2 else (record.black, record.white)
        if names.get(players) != record.series or record.number > games:
            return False
        index = (record.number - 1) // 2
        drawn.extend(itertools.islice(openings, max(index + 1 - len(drawn), 0)))
        return drawn[index][:3] == record.opening[:3]

    return belongs


def digest(openings: Iterable[Opening]) -> str:
    return hashlib.sha256(json.dumps([opening[:3] for opening in openings]).encode()).hexdigest()[:16]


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
    if len(openings) < wanted:
        message = f"{file_name(path)} runs out of openings after {2 * len(openings)} games, and begins again"
        warnings.warn(message, InputWarning, stacklevel=2)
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
        victim = _WORTH[board.piece_type_at(capture.to_square) or chess.PAWN]
        taker = _WORTH[board.piece_type_at(capture.from_square) or chess.PAWN]
        if victim > taker or not board.is_attacked_by(not board.turn, capture.to_square):
            return True
    return False
