"""A position that is being set up. It need not be legal yet."""

import chess

from agentchess.chess.formats.fen import check_position, repair_fen
from agentchess.core.support.errors import InputError

from .game import side

Wing = tuple[chess.Color, bool]
"""A side, and whether it castles on the kingside."""


class Position:
    """A right to castle or to take en passant that was chosen holds whenever the pieces allow it."""

    def __init__(self, board: chess.Board) -> None:
        self.draft = board.copy(stack=False)
        self.draft.castling_rights = board.clean_castling_rights()
        self.draft.promoted = chess.BB_EMPTY

    @classmethod
    def read(cls, text: str) -> tuple["Position", list[str]]:
        """With what had to be repaired. The pieces alone will do."""
        if len(text.split()) == 1 and text.count("/") == 7 and "_" not in text:
            text += " w - -"
        board, repairs = repair_fen(text, any_pieces=True)
        return cls(board), repairs

    @property
    def board(self) -> chess.Board:
        board = self.draft.copy(stack=False)
        board.castling_rights = board.clean_castling_rights()
        board.ep_square = board.ep_square if board.ep_square in self.en_passant_squares() else None
        if board.ep_square is not None:
            board.halfmove_clock = 0
        return board

    def castling_rook(self, wing: Wing) -> chess.Bitboard:
        """The one that could castle there, if any."""
        if chosen := self._on_wing(self.draft.clean_castling_rights(), wing):
            return chosen
        trial, flag = self.draft.copy(stack=False), "K" if wing[1] else "Q"
        trial.set_castling_fen(flag if wing[0] == chess.WHITE else flag.lower())
        return self._on_wing(trial.clean_castling_rights(), wing)

    def castles(self, wing: Wing) -> bool:
        return bool(self.castling_rook(wing) & self.draft.castling_rights)

    def toggle_castling(self, wing: Wing) -> None:
        rook, draft = self.castling_rook(wing), self.draft
        others = draft.castling_rights & ~self._on_wing(draft.castling_rights, wing)
        draft.castling_rights = others if self.castles(wing) else others | rook

    def en_passant_squares(self) -> list[chess.Square]:
        """Those on which a pawn could take one that has just passed."""
        trial, found = self.draft.copy(stack=False), []
        for square in chess.SquareSet(chess.BB_RANK_6 if trial.turn else chess.BB_RANK_3):
            trial.ep_square = square
            if trial.has_legal_en_passant() and not trial.status() & chess.STATUS_INVALID_EP_SQUARE:
                found.append(square)
        return found

    def put(self, square: chess.Square, piece: chess.Piece | None) -> None:
        """A king that is put down leaves the square where it stood."""
        if piece and piece.piece_type == chess.KING:
            for other in self.draft.pieces(chess.KING, piece.color):
                self.draft.remove_piece_at(other)
        self.draft.set_piece_at(square, piece)
        self.draft.halfmove_clock = 0

    def fault(self) -> str:
        """Why the position is illegal, if it is."""
        try:
            check_position(self.board)
        except InputError as error:
            why = str(error).removeprefix("impossible position: ")
            return f"{why[0].upper()}{why[1:]}."
        return ""

    def oddity(self) -> str:
        """Why no game could reach a position that can be played all the same."""
        board = self.board
        if board.is_check() and board.status() & chess.STATUS_IMPOSSIBLE_CHECK:
            return "No legal move could have given this check."
        for color in chess.COLORS:
            if (pawns := len(board.pieces(chess.PAWN, color))) > 8:
                return f"{side(color)} has {pawns} pawns, which no game could lead to."
        if board.status() & chess.STATUS_TOO_MUCH_MATERIAL:
            return "A side has more pieces than its pawns could have become."
        return ""

    def _on_wing(self, rooks: chess.Bitboard, wing: Wing) -> chess.Bitboard:
        color, kingside = wing
        king, home = self.draft.king(color), chess.BB_RANK_1 if color == chess.WHITE else chess.BB_RANK_8
        squares = chess.SquareSet(rooks & home)
        return int(
            chess.SquareSet(each for each in squares if king is not None and (each > king) == kingside)
        )
