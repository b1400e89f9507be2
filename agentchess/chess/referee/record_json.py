"""A game as a line of the results file holds it."""

import dataclasses
from typing import Any

import chess

from agentchess.chess.formats.endings import ending
from agentchess.core.referee.job import Opening
from agentchess.core.referee.record import FAULTS, WHITE_POINTS, Fault, Ply, Record
from agentchess.core.support.text import printable

LARGEST = 10**15
"""No true time, score or count comes near it, and sums of greater ones overflow."""


def record_to_dict(record: Record) -> dict[str, Any]:
    return {field.name: getattr(record, field.name) for field in dataclasses.fields(record)} | {
        "opening": record.opening._asdict(),
        "faults": [[chess.COLOR_NAMES[color], kind, detail] for color, kind, detail in record.faults],
    }


def record_from_dict(fields: Any) -> Record:
    """Takes nothing on trust. Playing the moves through is slow, and left to `check_moves`."""
    start = fields["opening"]
    opening = Opening(
        _text(start["fen"]), tuple(map(_text, start["moves"])), start["chess960"], _text(start["name"])
    )
    white_clock, black_clock = map(_text, fields["time_controls"])
    colors = {"white": chess.WHITE, "black": chess.BLACK}
    record = Record(
        _text(fields["series"]),
        fields["number"],
        _text(fields["white"]),
        _text(fields["black"]),
        opening,
        tuple(map(_ply, fields["plies"])),
        _text(fields["fen"]),
        _text(fields["result"]),
        _text(fields["reason"]),
        tuple(Fault(colors[color], kind, _text(detail)) for color, kind, detail in fields["faults"]),
        (white_clock, black_clock),
        _text(fields["date"]),
    )
    if type(record.number) is not int or not 0 < record.number < LARGEST:
        raise ValueError(f"{record.number!r} is not the number of a game")
    if record.result not in WHITE_POINTS:
        raise ValueError(f"{record.result!r} is not a result")
    if any(fault.kind not in FAULTS for fault in record.faults) or type(opening.chess960) is not bool:
        raise ValueError("a fault or the opening is of an unknown kind")
    return record


def check_moves(record: Record) -> None:
    """Raises `ValueError` unless the moves are legal, and lead to the last position and the result."""
    board = record.opening.board()
    for ply in record.plies:
        board.push_uci(ply.move)
    if not all(board.move_stack) or board.board_fen() != record.fen.partition(" ")[0]:
        raise ValueError("its moves do not lead to its last position")
    if (end := ending(board)) and end.result != record.result:
        raise ValueError(f"it ends in {end.reason}, which is not {record.result}")


def _ply(values: Any) -> Ply:
    move, seconds, clock, *counts = values
    times = (seconds,) if clock is None else (seconds, clock)
    times_fit = all(type(each) in (int, float) and 0 <= each < LARGEST for each in times)
    counts_fit = all(count is None or (type(count) is int and abs(count) < LARGEST) for count in counts)
    if type(move) is not str or not times_fit or not counts_fit or len(counts) != 4:
        raise ValueError(f"{values!r:.60} is not a move with its times and score")
    return Ply(move, seconds, clock, *counts)


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{value!r} is not text")
    return printable(value)
