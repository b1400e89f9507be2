"""The board editor, which has the window while a position is set up."""

import contextlib
import enum
from collections.abc import Iterator

import chess
import chess.pgn

from agentchess.core.support.errors import InputError

from ...toolkit.session import Prompt
from .activity import Activity
from .game import LoadedGame
from .position import Position, Wing
from .scene import Scene
from .session import Session


class Tool(enum.StrEnum):
    MOVE = "Move pieces"
    ERASE = "Remove pieces"


class Editor(Activity):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.position = Position(session.position)
        chapter = session.game.chapter
        self.study = chapter.among if chapter and chapter.among.is_study else None
        """That of the game that waits."""
        self.tool: Tool | chess.Piece = Tool.MOVE
        self.held: chess.Piece | None = None
        """The piece that is being dragged."""
        self.origin: chess.Square | None = None
        """Where it was picked up, unless that was the palette."""
        self.selected: chess.Square | None = None
        self.typed: str | None = None
        """A FEN, while it is being typed."""
        self.remark, self.refusal = "", ""
        """About what was typed or pasted."""
        self._earlier: list[chess.Board] = []
        self._later: list[chess.Board] = []

    def start(self) -> None:
        self._show()

    def scene(self, scene: Scene) -> Scene:
        board = scene.board.copy(stack=False)
        if self.origin is not None:
            board.remove_piece_at(self.origin)
        return Scene(board)

    def escape(self) -> None:
        if self.selected is not None or self.tool != Tool.MOVE:
            self.selected, self.tool = None, Tool.MOVE
        elif self._earlier:
            answers = ("Go on editing", lambda: None), ("Leave it", self.session.end_activity)
            self.session.prompt = Prompt("Leave this position?", "It is not kept.", answers, lambda: None)
        else:
            self.session.end_activity()

    # The mouse

    def pick(self, tool: Tool | chess.Piece) -> None:
        """A press on the palette. Let go there, it chooses the tool, and on the board it puts one piece."""
        self.selected = self.origin = None
        if isinstance(tool, Tool):
            self.tool = tool
        else:
            self.held = tool

    def press(self, square: chess.Square) -> None:
        piece, selected, self.selected = self.position.draft.piece_at(square), self.selected, None
        if self.tool != Tool.MOVE:
            self.put(square, self.tool if isinstance(self.tool, chess.Piece) and self.tool != piece else None)
        elif selected is not None and not piece:
            self._carry(selected, square)
        elif piece:
            self.held, self.origin, self.selected = piece, square, None if selected == square else square

    def release(self, square: chess.Square | None) -> None:
        held, origin, self.held, self.origin = self.held, self.origin, None, None
        if held is None or (origin is not None and origin == square):
            return
        if origin is not None:
            self._carry(origin, square)
        elif square is not None:
            self.put(square, held)
        else:
            self.tool = Tool.MOVE if held == self.tool else held

    # Changes

    def put(self, square: chess.Square, piece: chess.Piece | None) -> None:
        with self._changing():
            self.position.put(square, piece)
        self.session.board_input.dropped = square

    def set_up(self, board: chess.Board) -> None:
        with self._changing():
            self.position = Position(board)

    def set_turn(self, color: chess.Color) -> None:
        with self._changing():
            self.position.draft.turn = color

    def toggle_castling(self, wing: Wing) -> None:
        with self._changing():
            self.position.toggle_castling(wing)

    def toggle_chess960(self) -> None:
        with self._changing():
            self.position.draft.chess960 ^= True

    def set_en_passant(self, square: chess.Square | None) -> None:
        with self._changing():
            self.position.draft.ep_square = square

    def read(self, text: str, *, typed: bool = False) -> None:
        """Text that is no FEN leaves the position as it is."""
        try:
            position, repairs = Position.read(text)
        except InputError as error:
            self.refusal = f"{str(error)[0].upper()}{str(error)[1:]}."
        else:
            self.set_up(position.draft)
            self.remark = "; ".join(repairs)
        self.typed = text if typed else None

    def undo(self) -> None:
        self._turn(self._earlier, self._later)

    def redo(self) -> None:
        self._turn(self._later, self._earlier)

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    def game(self) -> LoadedGame:
        return LoadedGame(chess.pgn.Game.from_board(self.position.board))

    def _carry(self, origin: chess.Square, square: chess.Square | None) -> None:
        """A piece that is carried off the board is gone."""
        piece = self.position.draft.piece_at(origin)
        with self._changing():
            self.position.put(origin, None)
            if square is not None:
                self.position.put(square, piece)
        self.session.board_input.dropped = square

    def _turn(self, source: list[chess.Board], target: list[chess.Board]) -> None:
        if source:
            target.append(self.position.draft)
            self.position.draft = source.pop()
            self._show()

    @contextlib.contextmanager
    def _changing(self) -> Iterator[None]:
        before = self.position.draft.copy()
        yield
        after = self.position.draft
        if (after, after.castling_rights, after.chess960) != (
            before,
            before.castling_rights,
            before.chess960,
        ):
            self._earlier, self._later = [*self._earlier, before], []
        self._show()

    def _show(self) -> None:
        self.selected = self.held = self.origin = self.typed = None
        self.remark = self.refusal = ""
        self.session.visit(self.game())
