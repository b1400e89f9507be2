"""What a person is doing on the board: the piece held, a premove, a promotion, and arrows."""

import re

import chess

from agentchess.chess.formats.notation import read_move
from agentchess.core.support.errors import InputError

from .notes import Arrows

PROMOTIONS = (chess.QUEEN, chess.KNIGHT, chess.ROOK, chess.BISHOP)


def moves_from(board: chess.Board, origin: chess.Square) -> dict[chess.Square, chess.Move]:
    """The legal moves of a piece, by the square to put it on. A promotion is given as the queen's."""
    moves: dict[chess.Square, chess.Move] = {}
    rank = chess.square_rank(origin)
    for move in board.generate_legal_moves(chess.BB_SQUARES[origin]):
        if move.promotion in (None, chess.QUEEN):
            moves[move.to_square] = move
        # Castling can be shown either way: by the king's new square, or by taking the rook.
        if board.is_castling(move):
            kingside = board.is_kingside_castling(move)
            moves.setdefault(chess.square(6 if kingside else 2, rank), move)
            if not board.chess960:
                moves[chess.square(7 if kingside else 0, rank)] = move
    moves.pop(origin, None)
    return moves


def premove_targets(board: chess.Board, origin: chess.Square) -> chess.SquareSet:
    """Where a piece might be able to go after the opponent's move."""
    piece = board.piece_at(origin)
    assert piece is not None
    alone = chess.Board(None)
    alone.set_piece_at(origin, piece)
    alone.turn = piece.color
    targets = alone.attacks(origin) | chess.SquareSet(move.to_square for move in alone.pseudo_legal_moves)
    if piece.piece_type == chess.KING:
        for rook in chess.SquareSet(board.clean_castling_rights() & board.occupied_co[piece.color]):
            targets |= chess.SquareSet(
                [rook, chess.square(6 if rook > origin else 2, chess.square_rank(rook))]
            )
    targets.discard(origin)
    return targets


def typed_move(board: chess.Board, text: str) -> chess.Move:
    """Reads a move in SAN or by its squares, in small or capital letters."""
    refusals = []
    for spelling in _spellings(text.strip()):
        try:
            if move := read_move(board, spelling):
                return move
            refusals.append(InputError("a side cannot pass"))
        except InputError as error:
            refusals.append(error)
    raise max(refusals, key=lambda error: "ambiguous" in str(error))


def _spellings(text: str) -> list[str]:
    """A `b` may be a file or a bishop. Both are tried only where the text leaves that open."""
    small = text.lower()
    if small.startswith(("k", "q", "r", "n", "bb")) or (text.startswith("B") and not text.isupper()):
        return [text.capitalize()]
    return [small, text.capitalize()] if re.match("b[a-hx]", small) else [small]


class BoardInput:
    def __init__(self) -> None:
        self.selected: chess.Square | None = None
        self.dragging = False
        self.premove: chess.Move | None = None
        self.promoting: chess.Move | None = None
        """A move that waits for its piece to be chosen."""
        self.dropped: chess.Square | None = None
        """Where a dragged piece was just put down: it needs no animation."""
        self.marks: Arrows = {}
        """Those that are not saved with the game."""
        self.marking: chess.Square | None = None
        self.pen = "green"
        """The colour of the next arrow, unless a key is held."""
        self._piece: chess.Piece | None = None
        self._was_selected = False

    def press(self, board: chess.Board, square: chess.Square, color: chess.Color | None) -> chess.Move | None:
        """A press by someone who may move the pieces of `color`. Returns the move that it makes, if any."""
        self.marks, self.premove = {}, None
        piece = board.piece_at(square)
        own = piece is not None and piece.color == color
        # A click on one's own piece picks that up, unless it is a rook to castle with.
        if self.selected is not None and (not own or square in moves_from(board, self.selected)):
            return self._put(board, square)
        self._was_selected = square == self.selected
        self.selected, self._piece, self.dragging = square if own else None, piece, own
        return None

    def release(self, board: chess.Board, square: chess.Square | None) -> chess.Move | None:
        if not self.dragging:
            return None
        self.dragging = False
        if square is None or square == self.selected:
            if square is None or self._was_selected:
                self.selected = None
            return None
        move = self._put(board, square)
        self.dropped = square if move else None
        return move

    def promote(self, kind: chess.PieceType) -> chess.Move | None:
        move, self.promoting = self.promoting, None
        return chess.Move(move.from_square, move.to_square, kind) if move else None

    def take_premove(self, board: chess.Board) -> chess.Move | None:
        """The premove, if it has turned out legal."""
        move, self.premove = self.premove, None
        return moves_from(board, move.from_square).get(move.to_square) if move else None

    def keep_selection(self, board: chess.Board) -> None:
        """After a move by the other side, a piece stays selected unless it was taken."""
        self.promoting, self.marks = None, {}
        if self.selected is not None and board.piece_at(self.selected) != self._piece:
            self.selected, self.dragging = None, False

    def cancel(self) -> bool:
        """Gives up whatever was begun, and tells whether anything was."""
        busy = self.selected is not None or bool(self.premove or self.promoting)
        self.selected = self.premove = self.promoting = self.marking = None
        self.dragging = False
        return busy

    def _put(self, board: chess.Board, square: chess.Square) -> chess.Move | None:
        origin, self.selected, self.dragging = self.selected, None, False
        assert origin is not None
        if board.color_at(origin) != board.turn:
            self.premove = chess.Move(origin, square) if square in premove_targets(board, origin) else None
            return None
        move = moves_from(board, origin).get(square)
        if move and move.promotion:
            self.promoting = move
            return None
        return move
