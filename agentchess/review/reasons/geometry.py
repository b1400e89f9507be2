"""What can be seen on a board without a search: attacks, pins, exchanges and pawns."""

from collections.abc import Iterator

import chess

from agentchess.chess.values import WORTH, material

SLIDERS = chess.BISHOP, chess.ROOK, chess.QUEEN
ENDGAME_MATERIAL = 13


def after(board: chess.Board, *moves: chess.Move) -> chess.Board:
    board = board.copy(stack=board.halfmove_clock)
    for move in moves:
        board.push(move)
    return board


def kind_at(board: chess.Board, square: chess.Square) -> chess.PieceType:
    kind = board.piece_type_at(square)
    assert kind is not None
    return kind


def king_of(board: chess.Board, color: chess.Color) -> chess.Square:
    return chess.msb(board.kings & board.occupied_co[color])


def worth(board: chess.Board, square: chess.Square) -> int:
    return WORTH[kind_at(board, square)]


def is_white(board: chess.Board, square: chess.Square) -> chess.Color:
    return bool(board.occupied_co[chess.WHITE] & chess.BB_SQUARES[square])


def targets(board: chess.Board, square: chess.Square) -> list[chess.Square]:
    """The enemies that a piece attacks, the most valuable first."""
    attacked = board.attacks(square) & board.occupied_co[not is_white(board, square)]
    return sorted(attacked, key=lambda target: -worth(board, target))


def is_defended(board: chess.Board, square: chess.Square, attacker: chess.Square) -> bool:
    """Whether a piece could be avenged, even through the square that its attacker leaves."""
    occupied = board.occupied & ~chess.BB_SQUARES[attacker]
    return bool(board.attackers_mask(is_white(board, square), square, occupied))


def exchange(board: chess.Board, square: chess.Square) -> int:
    """Static exchange: what the side to move wins by captures on a square, the cheapest piece first."""
    captures = list(board.generate_legal_moves(chess.BB_ALL, chess.BB_SQUARES[square]))
    if not captures or not board.piece_type_at(square):
        return 0
    capture = min(captures, key=lambda move: worth(board, move.from_square))
    return max(0, worth(board, square) - exchange(after(board, capture), square))


def offered(board: chess.Board, move: chess.Move) -> int:
    """What the opponent wins by captures on the square of a move, beyond what the move takes."""
    taken = WORTH[board.piece_type_at(move.to_square) or chess.PAWN] if board.is_capture(move) else 0
    return exchange(after(board, move), move.to_square) - taken


def behind(board: chess.Board, slider: chess.Square, front: chess.Square) -> chess.Square | None:
    """The piece that a slider would hit if the one that it attacks were gone."""
    if kind_at(board, slider) not in SLIDERS:
        return None
    for square in chess.scan_forward(chess.ray(slider, front) & board.occupied):
        if chess.between(slider, square) & board.occupied == chess.BB_SQUARES[front]:
            return square
    return None


def pins(board: chess.Board, square: chess.Square) -> Iterator[tuple[chess.Square, chess.Square]]:
    """Each slider that pins a piece, with what the piece shields: the king, or more than it can afford."""
    color = is_white(board, square)
    for slider in board.attackers(not color, square):
        shielded = behind(board, slider, square)
        if shielded is not None and is_white(board, shielded) == color:
            dear = worth(board, shielded) > worth(board, slider) or not is_defended(board, shielded, square)
            if dear and worth(board, shielded) > worth(board, square):
                yield slider, shielded


def rank_of(square: chess.Square, color: chess.Color) -> int:
    """From 1 to 8, as that side counts."""
    return chess.square_rank(square) + 1 if color == chess.WHITE else 8 - chess.square_rank(square)


def file_mask(square: chess.Square) -> chess.Bitboard:
    return chess.BB_FILES[chess.square_file(square)]


def neighbouring_files(square: chess.Square) -> chess.Bitboard:
    return chess.shift_left(file_mask(square)) | chess.shift_right(file_mask(square))


def ahead(square: chess.Square, color: chess.Color) -> chess.Bitboard:
    """The ranks in front of a square."""
    rank = chess.square_rank(square)
    return sum(chess.BB_RANKS[rank + 1 :] if color == chess.WHITE else chess.BB_RANKS[:rank])


def is_passed(board: chess.Board, square: chess.Square) -> bool:
    """Whether a pawn stands there, and no enemy pawn can stop it."""
    color = is_white(board, square)
    span = ahead(square, color) & (file_mask(square) | neighbouring_files(square))
    return board.piece_type_at(square) == chess.PAWN and not span & board.pieces_mask(chess.PAWN, not color)


def queening_square(square: chess.Square, color: chess.Color) -> chess.Square:
    return chess.square(chess.square_file(square), 7 if color == chess.WHITE else 0)


def has_only_pawns(board: chess.Board, color: chess.Color) -> bool:
    return not board.occupied_co[color] & ~board.pawns & ~board.kings


def is_endgame(board: chess.Board, color: chess.Color) -> bool:
    """Whether too little is left to attack this side's king."""
    return (
        material(board, not color) - board.pieces_mask(chess.PAWN, not color).bit_count() <= ENDGAME_MATERIAL
    )


def left_at_home(board: chess.Board, square: chess.Square) -> bool:
    """Whether a piece stands where it began. In Chess960 that may be anywhere on the first rank."""
    at_home = chess.BaseBoard().piece_at(square) == board.piece_at(square)
    return at_home or (board.chess960 and rank_of(square, is_white(board, square)) == 1)


def from_centre(square: chess.Square) -> int:
    return min(chess.square_manhattan_distance(square, each) for each in chess.SquareSet(chess.BB_CENTER))


def mobility(board: chess.Board, square: chess.Square) -> int:
    return len(board.attacks(square) & ~board.occupied_co[is_white(board, square)])
