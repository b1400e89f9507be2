"""A chess board for the terminal."""

import sys

import chess
from rich.text import Text

_LIGHT, _DARK = "#d7af87", "#af875f"
_LIGHT_MOVED, _DARK_MOVED = "#d7d75f", "#afaf00"
_CHECKED = "#ff5f5f"
_INK = {chess.WHITE: "bold #ffffff", chess.BLACK: "bold #000000"}


def board_text(board: chess.Board, *, flipped: bool = False) -> Text:
    """The board with coordinates, seen from White's side unless flipped.

    Colour only adds to what the characters say: White's pieces are capitals, the squares of the last move
    stand in brackets, and a king in check between exclamation marks.
    """
    last = board.peek() if board.move_stack else None
    moved = (last.from_square, last.to_square) if last else ()
    checked = board.king(board.turn) if board.is_check() else None
    empty = "·" if "utf" in (getattr(sys.stdout, "encoding", None) or "").lower() else "."
    files = range(7, -1, -1) if flipped else range(8)

    text = Text(no_wrap=True)
    for rank in reversed(files):
        text.append(f"{rank + 1} ", "dim")
        for file in files:
            square = chess.SQUARES[8 * rank + file]
            light = (rank + file) % 2 == 1
            if square == checked:
                frame, ground = "!{}!", _CHECKED
            elif square in moved:
                frame, ground = "[{}]", _LIGHT_MOVED if light else _DARK_MOVED
            else:
                frame, ground = " {} ", _LIGHT if light else _DARK
            piece = board.piece_at(square)
            ink = _INK[piece.color] if piece else "#875f00"
            text.append(frame.format(piece.symbol() if piece else empty), f"{ink} on {ground}")
        text.append("\n")
    text.append("  " + "".join(f" {chess.FILE_NAMES[file]} " for file in files), "dim")
    return text
