"""The piece's half: a selfish opinion of each future."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import chess

from agentchess.chess.army.explanation import figure
from agentchess.chess.army.mind import PieceMind
from agentchess.chess.army.post import Post
from agentchess.chess.minds.classic.future import Future
from agentchess.chess.minds.offers import ListMoves, offer
from agentchess.core.actors.messages import Message

Values = Mapping[chess.PieceType, float]


class Opinion(NamedTuple):
    value: float
    attacked: bool = False
    target: chess.PieceType | None = None
    supported: bool = False

    def sentence(self, me: Post, values: Values) -> str:
        if self.attacked:
            return f"{me.title}: I am attacked: {figure(self.value)}"
        if self.target is None:
            return f"{me.title}: I am safe and attack nothing: 0"
        target = {chess.KING: "the king", chess.QUEEN: "the queen"}.get(self.target)
        words = f"{me.title}: I attack {target or 'a ' + chess.piece_name(self.target)}"
        if not self.supported:
            return f"{words}, which is unsupported: {figure(self.value)}"
        difference = f"{figure(values[self.target])} − {figure(values[me.kind])}"
        return f"{words}, which is supported: {difference} = {figure(self.value)}"


INDIFFERENT = Opinion(0)


@dataclass(frozen=True)
class Appraise(Message):
    """All futures go in one message: a round for each would be many times slower."""

    phase = "opinions"

    board: chess.Board
    moves: tuple[chess.Move, ...]
    futures: tuple[Future, ...]

    def content(self) -> dict[str, Any]:
        return {"moves": self.moves}


@dataclass(frozen=True)
class Opinions(Message):
    moves: tuple[chess.Move, ...]
    opinions: list[Opinion]

    def content(self) -> dict[str, Any]:
        return {
            "opinions": {move.uci(): said.value for move, said in zip(self.moves, self.opinions, strict=True)}
        }


class Appraiser(PieceMind):
    def __init__(self, me: Post, values: Values) -> None:
        super().__init__(me)
        self.values = values

    def answer(self, question: Message) -> Message:
        match question:
            case ListMoves(board):
                return offer(self.me, board)
            case Appraise(board, moves, futures):
                return Opinions(moves, self.opinions(board, futures))
        return super().answer(question)

    def opinions(self, board: chess.Board, futures: tuple[Future, ...]) -> list[Opinion]:
        """A move that I do not see matters only by how it marks me and my targets: I think that out once."""
        here, attacks = chess.BB_SQUARES[self.me.square], board.attacks_mask(self.me.square)
        sight, stakes = here | attacks, here | attacks & board.occupied_co[not self.me.color]
        by_marks: dict[chess.Bitboard, Opinion] = {}
        opinions = []
        for future in futures:
            if future.changed & sight:
                opinion = self.opinion(future)
            elif (marks := future.enemy_map & stakes) in by_marks:
                opinion = by_marks[marks]
            else:
                opinion = by_marks[marks] = self.opinion(future)
            opinions.append(opinion)
        return opinions

    def opinion(self, future: Future) -> Opinion:
        me, board = self.me.after(future.effect), future.board

        # Defensive: under attack, I think only of myself, however well I am defended.
        if future.enemy_map & chess.BB_SQUARES[me.square]:
            return Opinion(-self.values[me.kind], attacked=True)

        # Offensive: I want the most valuable piece that I attack, and of equals an unsupported one.
        targets = board.attacks_mask(me.square) & board.occupied_co[not me.color]
        if not targets:
            return INDIFFERENT
        worth, unsupported, kind = max(
            (self.values[kind], not future.enemy_map & chess.BB_SQUARES[square], kind)
            for square in chess.scan_reversed(targets)
            if (kind := board.piece_type_at(square))
        )
        if unsupported:
            return Opinion(worth, target=kind)
        return Opinion(worth - self.values[me.kind], target=kind, supported=True)
