"""What a person does with the pieces: dragging them, or clicking one and then its square."""

from agentchess.stratego.board import Move
from agentchess.stratego.pieces import MOBILE, Piece, Rank

from .draft import place_at
from .session import Session


class Hand:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.held: Piece | None = None
        """While the button is down."""
        self.spare: Rank | None = None
        """The rank that is chosen among the pieces that are not yet placed."""
        self._was_selected = False

    def piece_at(self, square: int | None) -> Piece | None:
        session, side = self.session, self.session.course.awaited
        if square is None:
            return None
        if side is not None and session.arranging and (place := place_at(side, square)) is not None:
            rank = session.draft.ranks[place]
            return None if rank is None else Piece(side, rank, square)
        return session.sight.board[square]

    def pick_spare(self, rank: Rank) -> None:
        if (side := self.session.course.awaited) is not None:
            self.spare, self.held, self.session.selected = rank, Piece(side, rank, -1), None

    def press(self, square: int) -> None:
        session = self.session
        session.motion.skip(session.course)
        if session.bids:
            self._follow(square)
        elif not self._carry_to(square, dragged=False):
            piece, self._was_selected = self.piece_at(square), square == session.selected
            session.selected, self.spare = square if piece else None, None
            if piece and piece.side == session.course.awaited and not session.covered:
                self.held = piece if session.arranging or piece.rank in MOBILE else None

    def release(self, square: int | None) -> None:
        session, held, self.held = self.session, self.held, None
        if held is None:
            return
        if square is not None and square == session.selected:
            session.selected = None if self._was_selected else square
        elif square is not None:
            self._carry_to(square, dragged=True)
        elif session.selected is not None:
            self.remove(session.selected)

    def remove(self, square: int | None) -> None:
        session, side = self.session, self.session.course.awaited
        if side is not None and session.arranging and (place := place_at(side, square)) is not None:
            session.draft.put(place, None)
        session.selected = None

    def _carry_to(self, square: int, *, dragged: bool) -> bool:
        """Whether the piece that was chosen had anything to do there."""
        session, source, side = self.session, self.session.selected, self.session.course.awaited
        if side is None or session.covered or square == source:
            return False
        if session.arranging:
            return self._arrange(place_at(side, source), place_at(side, square))
        piece, other = self.piece_at(source), self.piece_at(square)
        if source is None or piece is None or piece.side != side or (other and other.side == side):
            return False
        move = Move(source, square)
        legal = move in session.sight.moves
        if not move.is_straight or not (legal or dragged or other is None or move.steps == 1):
            return False
        session.act(str(move))  # It says why a move is not legal.
        session.selected = None if legal else source
        return True

    def _arrange(self, source: int | None, target: int | None) -> bool:
        draft = self.session.draft
        if target is not None and source is not None:
            draft.swap(source, target)
        elif target is not None and self.spare is not None and draft.spare[self.spare]:
            draft.put(target, self.spare)
        else:
            return False
        self.session.selected = None
        return True

    def _follow(self, square: int) -> None:
        """A piece of the other side has made its last bid a move earlier."""
        session, course, piece = self.session, self.session.course, self.session.sight.board[square]
        if piece is None or course.turn is None:
            return
        if piece.side != course.turn.seat and course.history.state(course.position - 1).history:
            course.go(course.position - 1)
        board = session.sight.board
        own = (bid for bid in session.bids if (each := board[bid.square]) and each.origin == piece.origin)
        session.agent = next((bid.agent for bid in own), None)
        if session.agent is None:
            session.tell("This piece made no bid for that move.")
