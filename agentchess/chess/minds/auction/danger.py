"""What a piece stands to lose where it is, or where it would like to be."""

from collections.abc import Mapping

import chess

Values = Mapping[chess.PieceType, float]


def attacks(kind: chess.PieceType, color: chess.Color, square: chess.Square, occupied: int) -> chess.Bitboard:
    """What a piece would attack from this square. It is python-chess's `attacks_mask`, without a board."""
    if kind == chess.PAWN:
        return chess.BB_PAWN_ATTACKS[color][square]
    if kind == chess.KNIGHT:
        return chess.BB_KNIGHT_ATTACKS[square]
    if kind == chess.KING:
        return chess.BB_KING_ATTACKS[square]
    mask = chess.BB_EMPTY
    if kind != chess.ROOK:
        mask |= chess.BB_DIAG_ATTACKS[square][chess.BB_DIAG_MASKS[square] & occupied]
    if kind != chess.BISHOP:
        mask |= chess.BB_RANK_ATTACKS[square][chess.BB_RANK_MASKS[square] & occupied]
        mask |= chess.BB_FILE_ATTACKS[square][chess.BB_FILE_MASKS[square] & occupied]
    return mask


def attack_map(board: chess.Board, color: chess.Color) -> chess.Bitboard:
    """Every square that one side attacks, pinned or not."""
    pawns = board.pawns & board.occupied_co[color]
    ahead = _ahead(pawns, color)
    mask = chess.shift_left(ahead) | chess.shift_right(ahead)
    for square in chess.scan_reversed(board.occupied_co[color] ^ pawns):
        mask |= board.attacks_mask(square)
    return mask


def exchange(
    board: chess.Board, taker: chess.Color, square: chess.Square, prize: float, occupied: int, values: Values
) -> float:
    """What `taker` wins on this square, if each side captures with its least piece while that pays."""
    attackers = board.attackers_mask(taker, square, occupied) & occupied
    if not attackers:
        return 0.0
    for kind, pieces in enumerate((board.pawns, board.knights, board.bishops, board.rooks, board.queens), 1):
        if least := attackers & pieces:
            left = occupied ^ (least & -least)
            return max(0.0, prize - exchange(board, not taker, square, values[kind], left, values))
    # The king takes only what nobody defends.
    occupied ^= attackers
    return 0.0 if board.attackers_mask(not taker, square, occupied) & occupied else prize


def loss_at(board: chess.Board, square: chess.Square, values: Values) -> float:
    """What the piece on this square, which is not a king, loses if the enemy moves first."""
    kind, color = board.piece_type_at(square), board.color_at(square)
    assert kind is not None
    return exchange(board, not color, square, values[kind], board.occupied, values)


def can_mate(board: chess.Board) -> bool:
    """Whether the side to move has a mate in one, discovered checks and castling aside."""
    return any(
        board.gives_checkmate(move) for move in _likely_checks(board) if not _lets_king_go(board, move)
    )


def _lets_king_go(board: chess.Board, check: chess.Move) -> bool:
    """Whether the king could plainly step away. Most checks allow it, and then need not be played."""
    color, kind = board.turn, check.promotion or board.piece_type_at(check.from_square)
    king = board.king(not color)
    assert king is not None and kind is not None
    if board.is_en_passant(check):
        return False
    left, reached = chess.BB_SQUARES[check.from_square], chess.BB_SQUARES[check.to_square]
    occupied = board.occupied & ~left & ~chess.BB_SQUARES[king] | reached
    closed = board.occupied_co[not color] & ~reached | attacks(kind, color, check.to_square, occupied)
    ways = chess.scan_reversed(chess.BB_KING_ATTACKS[king] & ~closed)
    return not all(board.attackers_mask(color, square, occupied) & ~left for square in ways)


def _likely_checks(board: chess.Board) -> list[chess.Move]:
    """Generating moves is slow, so only those of the few pieces within reach of a check are generated."""
    color, king = board.turn, board.king(not board.turn)
    assert king is not None
    own = board.occupied_co[color]
    moves: list[chess.Move] = []
    for kind in (chess.QUEEN, chess.ROOK, chess.BISHOP, chess.KNIGHT):
        checks = attacks(kind, color, king, board.occupied) & ~own
        for square in chess.scan_reversed(board.pieces_mask(kind, color) if checks else 0):
            if board.attacks_mask(square) & checks:
                moves += board.generate_legal_moves(chess.BB_SQUARES[square], checks)
    pawns = board.pawns & own
    checks = chess.BB_PAWN_ATTACKS[not color][king] | chess.BB_BACKRANKS
    ahead = _ahead(pawns, color)
    if (ahead | chess.shift_left(ahead) | chess.shift_right(ahead) | _ahead(ahead, color)) & checks:
        moves += board.generate_legal_moves(pawns, checks)
    return moves


def room(board: chess.Board, color: chess.Color) -> int:
    """How many squares this side's king could walk to if all else stood still."""
    walls = attack_map(board, not color) | board.occupied_co[color]
    reached, grown = chess.BB_EMPTY, board.kings & board.occupied_co[color]
    while grown != reached:
        reached = grown
        row = reached | chess.shift_left(reached) | chess.shift_right(reached)
        grown |= (row | chess.shift_up(row) | chess.shift_down(row)) & ~walls
    return reached.bit_count()


def _ahead(squares: chess.Bitboard, color: chess.Color) -> chess.Bitboard:
    return chess.shift_up(squares) if color == chess.WHITE else chess.shift_down(squares)
