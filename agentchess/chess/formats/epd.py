"""Files with a position on each line: plain FEN, EPD test suites and perft tables."""

import re
import warnings
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import chess

from agentchess.chess.formats.addresses import local_lines
from agentchess.chess.formats.fen import QUOTES, find_fen, repair_fen
from agentchess.chess.formats.notation import read_move
from agentchess.chess.formats.pgn.splitter import MOVE
from agentchess.core.support.errors import InputError, InputWarning
from agentchess.core.support.text import AnyPath, file_name, quoted

_COMMENT = re.compile(r"#(?!\d)|%|//|;")  # A label such as #2 is no comment.
_NO_NAME = re.compile(r"^\d+[.):]?(?=\s|$)|\b(?i:(?:position\s+)?fen)[\s:=]*$")
# Tried in turn: a backslash escapes, as python-chess writes, or is a character, as the standard has it.
_OPERATION = re.compile(r'([A-Za-z]\w*)((?>(?:"(?>(?:[^"\\]++|\\.)*)"|[^;"]++)*))(?:;|$)')
_PLAIN_OPERATION = re.compile(r'([A-Za-z]\w*)((?>(?:"[^"]*+"|[^;"]++)*))(?:;|$)')
_NOT_BETWEEN = re.compile(r"[^\s;,]")
_BARE_MOVES = re.compile(rf"\s+(?!c\d\b(?!\s+{MOVE})){MOVE}")  # The operations c0 to c9 are comments.
_NUMBERS = {"dm", "hmvc", "fmvn"}


class Position(NamedTuple):
    """`bm`, `am` and `pv` hold lists of moves, `sm` and `pm` a move; other operations a number or text."""

    board: chess.Board
    operations: dict[str, Any]
    line: int


def read_epd(path: AnyPath) -> Iterator[Position]:
    """Streams the positions of a file. One without any is refused."""
    return positions_in(local_lines(path), file_name(path))


def holds_position(line: str) -> bool:
    return not _COMMENT.match(line.lstrip()) and find_fen(line) is not None


def positions_in(lines: Iterable[str], name: str) -> Iterator[Position]:
    found = False
    for number, line in enumerate(lines, 1):
        line = line.strip()
        remarks: list[str] = []
        if re.match(r'\[\w+\s+"', line):
            raise InputError(f"{name}, line {number}: this is PGN, but positions in EPD or FEN are needed")
        if holds_position(line):
            try:
                board, operations, remarks = _read_line(line)
            except InputError as error:
                raise InputError(f"{name}, line {number}: {error}") from None
        else:
            board = None
            if found and line.strip(",") and not _COMMENT.match(line):
                remarks = [f"skipped {quoted(line)}, which is not a position"]
        for remark in remarks:
            warnings.warn(f"{name}, line {number}: {remark}", InputWarning, stacklevel=2)
        if board is not None:
            found = True
            yield Position(board, operations, number)
    if not found:
        raise InputError(f"{name} holds no positions")


def _read_line(line: str) -> tuple[chess.Board, dict[str, Any], list[str]]:
    line = re.sub("[\u201c\u201d\u201e]", '"', line)
    if line[0] in QUOTES and line.rstrip(",")[-1] in QUOTES:  # A spreadsheet's cell, or a list in a program.
        line = line.rstrip(",")[1:-1].replace('""', '"')
    fen = find_fen(line)
    if fen is None:
        raise InputError(f"{quoted(line)} is not a FEN")
    board, repairs = repair_fen(fen[0])
    operations = _read_operations(board, line[fen.end() :].lstrip(QUOTES))
    if re.match(r"(?:[a-h][1-8]){2}", str(operations.get("moves"))):  # As in UCI's `position` command.
        raise InputError("moves follow the position: give the position after them, or the game as PGN")
    if _BARE_MOVES.match(line, fen.end()):
        repairs.append(f"skipped the moves {quoted(line[fen.end() :].strip())}: write bm or 1. before them")
    if label := _NO_NAME.sub("", line[: fen.start()].strip(QUOTES + " ")).strip(QUOTES + " \t:;,=-"):
        operations.setdefault("id", label)
    if "hmvc" in operations or "fmvn" in operations:
        clock = operations.get("hmvc", board.halfmove_clock)
        number = operations.get("fmvn", board.fullmove_number)
        board, _ = repair_fen(f"{board.epd()} {clock} {number}", chess960=board.chess960)
    return board, operations, repairs


def _read_operations(board: chess.Board, text: str) -> dict[str, Any]:
    try:
        pairs = list(_split_operations(text, _OPERATION))
        pairs = [(opcode, re.sub(r'\\(["\\])', r"\1", operand)) for opcode, operand in pairs]
    except InputError:
        pairs = list(_split_operations(text, _PLAIN_OPERATION))
    operations: dict[str, Any] = {}
    for opcode, operand in pairs:
        if opcode.lower() in {"bm", "am", "pv", "id", *_NUMBERS}:
            opcode = opcode.lower()
        if opcode in _NUMBERS and not operand:
            continue
        try:
            operations[opcode] = _value(board, opcode, operand)
        except InputError as error:
            raise InputError(f"in {opcode[:20]}, {error}") from None
    return operations


def _split_operations(text: str, pattern: re.Pattern[str]) -> Iterator[tuple[str, str]]:
    column = 0
    while (start := _NOT_BETWEEN.search(text, column)) and not _COMMENT.match(text, start.start()):
        match = pattern.match(text, start.start())
        if not match:
            raise InputError(f"cannot read the operation {quoted(text[start.start() :])}")
        yield match[1], match[2].strip()
        column = match.end()


def _value(board: chess.Board, opcode: str, operand: str) -> object:
    words = operand.strip('"').replace(",", " ").split()
    if opcode in ("bm", "am"):
        return [read_move(board, word) for word in words]
    if opcode in ("sm", "pm"):
        return read_move(board, operand.strip('"')) if words else None
    if opcode == "pv":
        line = board.copy(stack=False)
        for word in words:
            if move := re.sub(r"^\d*\.+", "", word):
                line.push(read_move(line, move))
        return line.move_stack
    if opcode != "id" and re.fullmatch(r"[+-]?[0-9]{1,30}", operand):
        return int(operand)
    if opcode in _NUMBERS or (operand and re.fullmatch(r"D\d+", opcode)):
        raise InputError(f"{quoted(operand)} is not a whole number")
    if opcode != "id" and re.fullmatch(r"[+-]?[0-9]{0,30}\.[0-9]{1,30}", operand):
        return float(operand)
    if operand.startswith('"') and operand.endswith('"'):
        return operand[1:-1]
    return operand or None
