"""Whether a position continues the game that an army knows."""

import chess

MOST_PLIES = 4
"""Past this many, mustering a new army is quicker than telling the old one every move."""


def moves_between(known: chess.Board, board: chess.Board) -> list[chess.Move] | None:
    """The moves that lead from `known` to `board`, or None if `board` is from another game."""
    plies = board.ply() - known.ply()
    if known.chess960 != board.chess960 or not 0 <= plies <= MOST_PLIES:
        return None
    if plies <= len(board.move_stack):
        earlier = board.copy(stack=plies)
        moves = [earlier.pop() for _ in range(plies)]
        return moves[::-1] if _alike(earlier, known) else None
    if plies == 1:
        # Some programs send each position as a bare FEN.
        for move in known.legal_moves:
            after = known.copy(stack=False)
            after.push(move)
            if _alike(after, board):
                return [move]
    return None


def _alike(one: chess.Board, other: chess.Board) -> bool:
    same_turn = one.turn == other.turn and _en_passant(one) == _en_passant(other)
    return same_turn and chess.BaseBoard.__eq__(one, other)


def _en_passant(board: chess.Board) -> chess.Square | None:
    return board.ep_square if board.has_legal_en_passant() else None
