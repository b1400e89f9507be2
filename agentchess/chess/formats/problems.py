"""Positions with a move to find, from EPD, PGN or Lichess's table of puzzles."""

import itertools
import re
import warnings
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeVar

import chess
import chess.pgn

from agentchess.chess.formats.addresses import local_lines
from agentchess.chess.formats.epd import Position, positions_in
from agentchess.chess.formats.pgn.parser import build_game
from agentchess.chess.formats.pgn.splitter import GameText, split_games
from agentchess.chess.formats.positions import kind_of
from agentchess.chess.formats.puzzles import Puzzle, begins_puzzles, build_puzzle, rows_in
from agentchess.core.support.errors import InputError, InputWarning
from agentchess.core.support.text import AnyPath, file_name

T = TypeVar("T")

MOST_PROBLEMS = 100_000
_TITLE_LINES = 20
_STIPULATION = re.compile(r"\bmates? in (\d{1,2})\b|^#(\d{1,2})$", re.IGNORECASE)
_GOOD = {chess.pgn.NAG_GOOD_MOVE, chess.pgn.NAG_BRILLIANT_MOVE}
_BAD = {chess.pgn.NAG_MISTAKE, chess.pgn.NAG_BLUNDER}


class Problem(NamedTuple):
    name: str
    board: chess.Board
    best: Sequence[chess.Move] = ()
    avoid: Sequence[chess.Move] = ()
    mate: int | None = None
    """The length of the mate that must be found."""
    or_mate: int | None = None
    """A mate that is this short will do in place of a best move."""
    sequel: Sequence[chess.Move] = ()
    """Replies in turn with the further moves that must be found."""
    rating: int | None = None
    themes: Sequence[str] = ()


def read_problems(path: AnyPath, first: int | None = None) -> list[Problem]:
    """Those among the file's first positions, or among all of them. The file is read no further."""
    name = file_name(path)

    def build(entries: Iterable[T], convert: Callable[[T], Problem | None], cure: str) -> list[Problem]:
        taken = list(itertools.islice(entries, first or MOST_PROBLEMS + 1))
        if len(taken) > MOST_PROBLEMS:
            raise InputError(f"{name} has more than {MOST_PROBLEMS:,} positions: take some with --first N")
        problems = [each for each in map(convert, taken) if each and any(each.board.legal_moves)]
        if not problems:
            raise InputError(f"no position in {name} has a move to find: give each {cure}")
        if skipped := len(taken) - len(problems):
            remark = f"{name}: left out {skipped} of {len(taken)} positions, which have no move to find"
            warnings.warn(remark, InputWarning, stacklevel=1)
        return problems

    rest = local_lines(path)
    head = list(itertools.islice(rest, _TITLE_LINES))
    lines = itertools.chain(head, rest)
    if any(map(begins_puzzles, head)):
        return build(
            rows_in(lines, name), lambda row: _from_puzzle(build_puzzle(row, name)), "a FEN and moves"
        )
    is_pgn, again = kind_of(lines, name)
    if is_pgn:
        return build(split_games(again, name), _from_game, "a FEN tag, and its solution as the moves")
    return build(positions_in(again, name), _from_position, "a bm, am or dm")


def _from_position(position: Position) -> Problem | None:
    board, operations, line = position
    best, avoid, mate = operations.get("bm", []), operations.get("am", []), operations.get("dm", 0)
    if not (best or avoid or mate > 0):
        return None
    return Problem(operations.get("id") or f"line {line}", board, best, avoid, mate if mate > 0 else None)


def _from_puzzle(puzzle: Puzzle) -> Problem:
    name, board, solution, rating, themes, *_ = puzzle
    return Problem(name, board, solution[:1], or_mate=1, sequel=solution[1:], rating=rating, themes=themes)


def _from_game(raw: GameText) -> Problem | None:
    game = build_game(raw)
    if game.board() == chess.Board():
        return None  # A whole game poses no problem.
    name = f"game {raw.number}"
    if not game.variations:
        stated = next(filter(None, map(_STIPULATION.search, [*game.comments, *game.headers.values()])), None)
        mate = int(stated[1] or stated[2]) if stated else 0
        return Problem(name, game.board(), mate=mate) if mate else None

    start: chess.pgn.GameNode = game
    end, plies = game.end().board(), sum(1 for _ in game.mainline())
    second_wins = game.headers["Result"] == ("0-1" if game.turn() == chess.WHITE else "1-0")
    if plies % 2 == 0 and (end.is_checkmate() or second_wins or not game.variations[0].move):
        start = game.variations[0]  # The opponent's move sets the problem, as on Lichess.
    main = start.variations[0]
    avoid = [node.move for node in start.variations if node.nags & _BAD]
    best = [
        node.move for node in start.variations if node.nags & _GOOD or (node is main and not node.nags & _BAD)
    ]
    board = start.board()
    if not all(board.move_stack):
        board.clear_stack()  # The agents cannot be told of a pass.
    mates = end.is_checkmate() and end.turn != board.turn
    return Problem(name, board, best, avoid, or_mate=(plies + 1) // 2 if mates else 1) if main.move else None
