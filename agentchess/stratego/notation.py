"""Boards, percepts and news as text and JSON, for traces and for programs."""

from collections.abc import Sequence
from typing import Any

from agentchess.core.traces.event import plain
from agentchess.stratego.board import LAKES, SIZE, SQUARES, Move, coordinates
from agentchess.stratego.percept import Percept
from agentchess.stratego.pieces import SIDES, Piece
from agentchess.stratego.position import Moved
from agentchess.stratego.setups import Setup

for _kind in Move, Moved, Setup:
    plain.register(_kind, str)


def diagram(board: Sequence[Piece | None]) -> list[str]:
    """Rows of `r1` for Red's marshal, `b?` for a blue secret, `..` for nothing and `~~` for a lake."""
    squares = [_written(square, piece) for square, piece in enumerate(board)]
    return [" ".join(squares[start : start + SIZE]) for start in SQUARES[::SIZE]]


@plain.register
def _traced(percept: Percept) -> dict[str, Any]:
    return {"ply": percept.ply, "board": diagram(percept.board)}


def percept_json(percept: Percept) -> dict[str, Any]:
    pieces = [
        _piece_json(piece) | {"square": list(coordinates(square))}
        for square, piece in enumerate(percept.board)
        if piece is not None
    ]
    return {
        "side": SIDES[percept.side],
        "setting_up": percept.setting_up,
        "ply": percept.ply,
        "pieces": pieces,
        "captured": list(map(_piece_json, percept.captured)),
        "moves": list(map(str, percept.moves)),
    }


def news_json(moved: Moved) -> dict[str, Any]:
    ranks = {"attacker": plain(moved.attacker), "defender": plain(moved.defender)}
    return {"side": SIDES[moved.side], "move": str(moved.move), "result": moved.result.value} | ranks


def _piece_json(piece: Piece) -> dict[str, Any]:
    return {
        "side": SIDES[piece.side],
        "rank": plain(piece.rank),
        "moved": piece.moved,
        "revealed": piece.revealed,
    }


def _written(square: int, piece: Piece | None) -> str:
    if piece is None:
        return "~~" if square in LAKES else ".."
    return SIDES[piece.side][0] + ("?" if piece.rank is None else piece.rank.symbol)
