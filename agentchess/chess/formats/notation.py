"""One move as people write it: SAN, long algebraic, UCI or figurines."""

import re

import chess

from agentchess.chess.formats.fen import TYPOGRAPHY
from agentchess.core.support.errors import InputError
from agentchess.core.support.text import quoted

_SYMBOLS = TYPOGRAPHY | str.maketrans("♔♕♖♗♘♚♛♜♝♞×:", "KQRBNKQRBNxx", "♙♟\ufe0e\ufe0f")
_FOREIGN = re.compile(r"[^\x00-@KQRBNa-h]\D?[a-h]?[1-8]?[-x]?[^\W\d][1-8]|.*[a-h][18]=?[^\W\dQRBN]")
_ENGLISH = ": pieces need their English letters, KQRBN"


def read_move(board: chess.Board, text: str) -> chess.Move:
    """The legal move, or null move, that the text names."""
    san = (text if text.isascii() and ":" not in text else text.translate(_SYMBOLS)).rstrip("+#!?")
    if san[:1] in "oO0" and re.fullmatch(r"[oO0](-?[oO0]){1,2}", san):
        san = "-".join("O" * len(san.replace("-", "")))
    if san[-1:] == ")" or "/" in san:
        san = re.sub(r"(?<=[18])(?:/([QRBN])|=?\(([QRBN])\))$", r"=\1\2", san)
    if re.match(r"P[a-h]?[1-8]?x?[a-h][1-8]$", san) and _knight_reaches(board, san[-2:]):
        raise InputError(f"{quoted(text)} may be Dutch for a knight's move{_ENGLISH}, and pawns none")
    try:
        move = board.parse_san(san.removeprefix("P"))
    except chess.AmbiguousMoveError:
        raise InputError(f"{quoted(text)} is ambiguous: more than one piece can play it") from None
    except chess.IllegalMoveError:
        hint = ": name the piece that the pawn becomes" if _lacks_promotion(board, san) else ""
        raise InputError(f"{quoted(text)} is an illegal move{hint}") from None
    except ValueError:
        hint = _ENGLISH if _FOREIGN.fullmatch(san) else ""
        raise InputError(f"{quoted(text)} is not a move{hint}") from None
    if not move and board.is_check():
        raise InputError(f"{quoted(text)} is an illegal move: a side in check cannot pass")
    return move


def _knight_reaches(board: chess.Board, square: str) -> bool:
    return any(board.generate_legal_moves(board.knights, chess.BB_SQUARES[chess.parse_square(square)]))


def _lacks_promotion(board: chess.Board, san: str) -> bool:
    try:
        return bool(board.parse_san(f"{san}=Q"))
    except ValueError:
        return False
