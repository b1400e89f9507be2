"""Plain python-chess loops: the classic rule as the actors' yardstick, and perft as the kernel's."""

import chess

from agentchess.chess.values import WORTH


def plain_move(board: chess.Board) -> chess.Move | None:
    scores = plain_scores(board)
    ranking = sorted(scores, key=lambda move: -scores[move])
    return next(filter(board.is_legal, ranking), None)


def plain_scores(board: chess.Board) -> dict[chess.Move, float]:
    board, us = board.copy(stack=False), board.turn
    scores = {}
    for move in list(board.pseudo_legal_moves):
        capture = WORTH[board.piece_type_at(move.to_square) or chess.PAWN] if board.is_capture(move) else 0
        board.push(move)
        enemy_map = chess.BB_EMPTY
        for square in chess.scan_reversed(board.occupied_co[not us]):
            enemy_map |= board.attacks_mask(square)
        opinions = [
            _opinion(board, square, enemy_map) for square in chess.scan_reversed(board.occupied_co[us])
        ]
        scores[move] = capture + min(opinions) + sum(opinions) / len(opinions)
        board.pop()
    return scores


def plain_perft(board: chess.Board, depth: int) -> int:
    if depth == 1:
        return board.legal_moves.count()
    leaves = 0
    for move in board.legal_moves:
        board.push(move)
        leaves += plain_perft(board, depth - 1)
        board.pop()
    return leaves


def _opinion(board: chess.Board, square: chess.Square, enemy_map: chess.Bitboard) -> int:
    if enemy_map & chess.BB_SQUARES[square]:
        return -_value(board, square)
    targets = board.attacks_mask(square) & board.occupied_co[board.turn]
    if not targets:
        return 0
    worth, unsupported = max(
        (_value(board, target), not enemy_map & chess.BB_SQUARES[target])
        for target in chess.scan_reversed(targets)
    )
    return worth if unsupported else worth - _value(board, square)


def _value(board: chess.Board, square: chess.Square) -> int:
    return WORTH.get(board.piece_type_at(square) or 0, 0)
