"""A move that is typed before the opponent has moved."""

import contextlib

import chess

from agentchess.core.support.errors import InputError
from agentchess.core.support.text import quoted

from .board_input import typed_move


def typed_premove(board: chess.Board, text: str) -> chess.Move:
    """The one move that the text can mean after some move of the side whose turn it is."""
    board, meanings = board.copy(stack=False), set()
    for reply in list(board.legal_moves):
        board.push(reply)
        with contextlib.suppress(InputError):
            meanings.add(typed_move(board, text))
        board.pop()
    if not meanings:
        raise InputError(f"{quoted(text)} cannot be played after any reply")
    if len(meanings) > 1:
        squares = " or ".join(sorted(move.uci() for move in meanings))
        raise InputError(f"{quoted(text)} depends on the reply: type {squares}")
    return meanings.pop()
