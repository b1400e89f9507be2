"""Reads the two commands that have a grammar: `position` and `go`."""

import re
from dataclasses import dataclass
from typing import Self

import chess
import chess.engine

from agentchess.chess.formats.fen import repair_fen
from agentchess.core.support.errors import InputError
from agentchess.core.support.text import quoted

NUMBERS = ("wtime", "btime", "winc", "binc", "movestogo", "depth", "nodes", "mate", "movetime")
KEYWORDS = (*NUMBERS, "searchmoves", "ponder", "infinite")
LARGEST = 10**15
LEAST_SECONDS = 0.001

_NUMBER = re.compile(r"[+-]?[0-9]{1,30}(\.[0-9]*)?")
_MOVE = re.compile(r"[a-h][1-8][a-h][1-8][a-z]?", re.IGNORECASE)


def read_position(words: list[str], chess960: bool) -> tuple[chess.Board, list[str]]:
    """The board, and the repairs that its FEN needed."""
    split = words.index("moves") if "moves" in words else len(words)
    start, moves = words[:split], words[split + 1 :]
    if "fen" in start:
        board, repairs = repair_fen(" ".join(start[start.index("fen") + 1 :]), chess960=chess960)
    elif "startpos" in start:
        if any(map(_MOVE.fullmatch, start)):
            raise InputError("the word 'moves' must come before the moves")
        board, repairs = chess.Board(chess960=chess960), []
    else:
        raise InputError("it needs startpos or fen")
    for number, word in enumerate(moves, 1):
        if (move := _legal_move(board, word)) is None:
            raise InputError(f"move {number}, {quoted(word)}, is not legal in {board.fen()}")
        board.push(move)
    return board, repairs


@dataclass(frozen=True)
class Go:
    numbers: dict[str, int]
    searchmoves: list[str]
    ponder: bool
    infinite: bool

    @classmethod
    def read(cls, words: list[str]) -> Self:
        numbers: dict[str, int] = {}
        searchmoves: list[str] = []
        keyword = None
        for word in words:
            if word in KEYWORDS:
                keyword = word
            elif keyword == "searchmoves" and _MOVE.fullmatch(word):
                searchmoves.append(word)
            elif keyword in NUMBERS and _NUMBER.fullmatch(word):
                numbers[keyword] = min(int(word.partition(".")[0]), LARGEST)
                keyword = None
        return cls(numbers, searchmoves, "ponder" in words, "infinite" in words)

    def limit(self, lost_seconds: float) -> chess.engine.Limit | None:
        """`lost_seconds` are on the clock, but cannot be spent on thinking."""

        def seconds(name: str) -> float | None:
            if name not in self.numbers:
                return None
            return max(self.numbers[name] / 1000 - lost_seconds, LEAST_SECONDS)

        def count(name: str) -> int | None:
            return max(self.numbers[name], 1) if name in self.numbers else None

        if self.infinite:
            return chess.engine.Limit(depth=count("depth"), nodes=count("nodes"), mate=count("mate"))
        limit = chess.engine.Limit(
            time=seconds("movetime"),
            depth=count("depth"),
            nodes=count("nodes"),
            mate=count("mate"),
            white_clock=seconds("wtime"),
            black_clock=seconds("btime"),
        )
        if limit == chess.engine.Limit():
            return None
        if limit.white_clock is not None or limit.black_clock is not None:
            limit.white_inc = max(self.numbers.get("winc", 0), 0) / 1000
            limit.black_inc = max(self.numbers.get("binc", 0), 0) / 1000
            limit.remaining_moves = max(self.numbers.get("movestogo", 0), 0) or None
        return limit

    def root_moves(self, board: chess.Board) -> list[chess.Move]:
        return [move for word in self.searchmoves if (move := _legal_move(board, word))]


def _legal_move(board: chess.Board, word: str) -> chess.Move | None:
    try:
        move = board.parse_uci(word.lower())
    except ValueError:
        return None
    # Analysis programs pass the turn with a null move, which a side in check cannot do.
    return None if not move and board.is_check() else move
