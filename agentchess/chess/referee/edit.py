"""Setting up a position for an XBoard engine that lacks `setboard`.

`edit` places the men and nothing else. The engine takes each king and rook at home to be unmoved, and knows
of no capture en passant. So it is given an earlier position, and moves that lead to the right one.
"""

import chess


def lead_in(target: chess.Board) -> chess.Board | None:
    """A game that `edit` can begin, and that ends in the target. None if there is no such short one."""
    board = target.copy(stack=False)
    double_step = None
    if target.ep_square is not None and target.has_legal_en_passant():
        forward = -8 if target.turn == chess.WHITE else 8
        double_step = chess.Move(target.ep_square - forward, target.ep_square + forward)
        board.set_piece_at(double_step.from_square, board.remove_piece_at(double_step.to_square))
        board.turn = not target.turn
    board.ep_square, board.halfmove_clock, board.castling_rights = None, 0, chess.BB_CORNERS
    board.castling_rights = board.clean_castling_rights()
    while board.clean_castling_rights() != target.clean_castling_rights():
        if not _give_up_a_right(board, target.clean_castling_rights()):
            return None
    if double_step:
        board.push(double_step)
    return board


def edit_commands(board: chess.Board, first_move: str) -> list[str]:
    """They follow `new`. `edit` keeps the turn, so White's `first_move` there gives it to Black."""
    white, black = (
        [
            f"{piece.symbol().upper()}{chess.square_name(square)}"
            for square, piece in board.piece_map().items()
            if piece.color == color
        ]
        for color in (chess.WHITE, chess.BLACK)
    )
    return [*([first_move] if board.turn == chess.BLACK else []), "edit", "#", *white, "c", *black, "."]


def _give_up_a_right(board: chess.Board, kept: chess.Bitboard) -> bool:
    """Plays a move for each side and then both back, so that only a castling right has changed."""
    before = board.clean_castling_rights()
    for first in _quiet_moves(board):
        trial = board.copy(stack=False)
        trial.push(first)
        for second in _quiet_moves(trial):
            there = [first, second]
            moves = [*there, *(chess.Move(move.to_square, move.from_square) for move in there)]
            rights = _rights_after(board, moves)
            if rights is not None and rights != before and rights & kept == kept:
                for move in moves:
                    board.push(move)
                return True
    return False


def _quiet_moves(board: chess.Board) -> list[chess.Move]:
    return [move for move in board.legal_moves if not board.is_zeroing(move) and not board.is_castling(move)]


def _rights_after(board: chess.Board, moves: list[chess.Move]) -> chess.Bitboard | None:
    board = board.copy(stack=False)
    for move in moves:
        if not board.is_legal(move):
            return None
        board.push(move)
    return board.clean_castling_rights()
