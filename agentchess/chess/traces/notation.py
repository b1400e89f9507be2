"""One decision in the words of chess: moves in SAN, and pieces by the squares on which they stand."""

import itertools
import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import chess

from agentchess.chess.traces.stage import stage_of
from agentchess.core.traces.event import BOARD, LISTENER, Event
from agentchess.core.traces.legend import Notation
from agentchess.core.traces.stage import Stage

_BEFORE_DECIDING = "muster", "update", "supervision"
_UCI = re.compile(r"[a-h][1-8][a-h][1-8][qrbn]?")
_UCI_WORD = re.compile(rf"(?<!\S){_UCI.pattern}(?![^\s,;:.])")
_FOLDERS = re.compile(r"^.*[/\\](?=[^/\\]+[/\\][^/\\]+\.py\b)")
"""Of a file of agents, all but the last folder."""
_LAST = "agent", "facts", "fired", "preferences", "fen"
"""Fields that would hide the others where only the start of a message is shown."""
_PIECE = re.compile(rf"(?:white|black)\.({'|'.join(chess.PIECE_NAMES[1:])})-([a-h][1-8])")  # type: ignore[arg-type]


class ChessNotation(Notation):
    def __init__(self, events: Sequence[Event], before: Sequence[Event]) -> None:
        super().__init__(events, before)
        self._before = before
        self._sans: dict[str, str] = {}

    @cached_property
    def board(self) -> chess.Board | None:
        """The position that is decided on."""
        return _position(self.events)

    @cached_property
    def move(self) -> chess.Move | None:
        """The one that was played."""
        return _legal(self.board, _played(self.events))

    @cached_property
    def posts(self) -> dict[str, tuple[str, str]]:
        """Each piece's kind and square, such as `("knight", "f5")`, in the position that is decided on."""
        posts: dict[str, tuple[str, str]] = {}
        for event in itertools.takewhile(lambda event: event.phase in _BEFORE_DECIDING, self.events):
            if event.type in ("Standing", "Captured") and not event.custom:
                kind, square = event.content.get("kind"), event.content.get("square")
                if kind in chess.PIECE_NAMES[1:] and square in chess.SQUARE_NAMES:
                    posts[event.sender] = str(kind), str(square)
        return posts

    def name(self, agent: str) -> str:
        """`Knight f5`, as in the explanation of a move, for the actor `white.knight-g1`."""
        if (post := self.posts.get(agent)) is None and (born := _PIECE.fullmatch(agent)):
            post = born[1], born[2]
        return agent if post is None else f"{post[0].capitalize()} {post[1]}"

    def content(self, event: Event) -> dict[str, Any]:
        content = event.content
        if event.receiver == BOARD:
            content = {name: content[name] for name in ("move", "mind", "fen") if name in content}
        elif event.type == "MovePlayed" and not event.custom and event.order < self._asked_at:
            move = str(content.get("move"))
            return content | {"move": self._news.get(move, move)}
        elif event.type == "Roster" and isinstance(squares := content.get("squares"), dict):
            return {"squares": list(squares.values())}
        names = content if event.custom else sorted(content, key=_LAST.__contains__)
        return {name: self._told(content[name], name) for name in names}

    def title(self) -> str | None:
        if (board := self.board) is None:
            return None
        side = chess.COLOR_NAMES[board.turn].capitalize()
        if self.move is None:
            return f"{side} makes no move"
        mind = next(event.content.get("mind") for event in self.events if event.receiver == BOARD)
        return f"{side} plays {board.variation_san([self.move])}, by {_FOLDERS.sub('', str(mind))}"

    def stage(self, event: Event) -> Stage | None:
        before, after = self._stages
        return after if event.order >= self._played_at else before

    def san(self, text: str) -> str:
        """A move that leaves the king in check has one too, as some minds weigh those."""
        if text not in self._sans:
            move = _legal(self.board, text, or_into_check=True)
            self._sans[text] = self.board.san(move) if self.board and move else self.name(text)
        return self._sans[text]

    def _told(self, value: Any, key: str) -> Any:
        match value:
            case str():
                if " " in value:
                    return _UCI_WORD.sub(lambda word: self.san(word[0]), value)
                return self.san(value)
            case list() if key == "line" and self.board and (line := _line(self.board.copy(), value)):
                return line
            case list():
                return [self._told(item, "") for item in value]
            case dict():
                told = {self.san(name): self._told(item, name) for name, item in value.items()}
                return told if len(told) == len(value) else value
        return value

    @cached_property
    def _stages(self) -> tuple[Stage | None, Stage | None]:
        """Before the move, and after it."""
        if self.board is None:
            return None, None
        squares = {agent: chess.parse_square(square) for agent, (_, square) in self.posts.items()}
        before, board = stage_of(self.board, squares), self.board.copy()
        if self.move is None:
            return before, before
        board.push(self.move)
        # Castling moves two pieces, so each is sought among the squares that have changed.
        arrived = {
            piece: square
            for square, piece in board.piece_map().items()
            if self.board.piece_at(square) != piece
        }
        for agent, square in squares.items():
            if (
                (piece := self.board.piece_at(square))
                and piece.color != board.turn
                and board.piece_at(square) != piece
            ):
                squares[agent] = arrived.get(piece, self.move.to_square)
        return before, stage_of(board, squares)

    @cached_property
    def _played_at(self) -> float:
        return next((event.order for event in self.events if event.receiver == BOARD), float("inf"))

    @cached_property
    def _asked_at(self) -> float:
        asked = (event.order for event in self.events if event.type == "Decide" or event.receiver == BOARD)
        return next(asked, float("inf"))

    @cached_property
    def _news(self) -> dict[str, str]:
        """The SAN of the moves that the army had missed."""
        missed = [
            str(event.content.get("move"))
            for event in self.events
            if event.type == "MovePlayed" and event.sender == LISTENER and event.order < self._asked_at
        ]
        for board in self._earlier_boards():
            sans = _line(board, missed)
            if sans and (self.board is None or board.board_fen() == self.board.board_fen()):
                return dict(zip(missed, sans, strict=True))
        return {}

    def _earlier_boards(self) -> Iterator[chess.Board]:
        if before := _position(self._before):
            yield before.copy()
            if move := _legal(before, _played(self._before)):
                before.push(move)
                yield before
        if mustered := _position([event for event in self.events if event.type == "Muster"]):
            yield mustered


def _position(events: Sequence[Event]) -> chess.Board | None:
    """The last that the listener speaks of."""
    for event in reversed(events):
        if event.sender == LISTENER and isinstance(fen := event.content.get("fen"), str):
            try:
                board = chess.Board(fen, chess960=event.content.get("chess960") is True)
            except ValueError:
                return None
            board.chess960 = board.chess960 or board.has_chess960_castling_rights()
            return board
    return None


def _played(events: Sequence[Event]) -> object:
    return next((event.content.get("move") for event in events if event.receiver == BOARD), None)


def _legal(board: chess.Board | None, text: object, *, or_into_check: bool = False) -> chess.Move | None:
    if board is None or not isinstance(text, str) or not _UCI.fullmatch(text) or text[:2] == text[2:4]:
        return None
    move = chess.Move.from_uci(text)
    return move if (board.is_pseudo_legal if or_into_check else board.is_legal)(move) else None


def _line(board: chess.Board, texts: Sequence[object]) -> list[str]:
    """Plays them on the board. It is empty unless all are legal."""
    sans = []
    for text in texts:
        if (move := _legal(board, text)) is None:
            return []
        sans.append(board.san_and_push(move))
    return sans
