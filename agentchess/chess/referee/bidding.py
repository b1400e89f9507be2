"""Chess with a seat for each piece. Each bids for one of its moves, and the highest bid is played."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import chess

from agentchess.chess.army.post import Post, effect_of, posts_on
from agentchess.chess.referee.openings import Opening
from agentchess.chess.referee.record import COLORS
from agentchess.chess.referee.rules import Position
from agentchess.chess.values import WORTH
from agentchess.core.game import Game, IllegalAction
from agentchess.core.record import Outcome, Reason, Seat, Side


class Offer(NamedTuple):
    move: chess.Move
    bid: int


class Bidding:
    """A game in progress. The offers are sealed, so the order of asking does not matter."""

    def __init__(self, opening: Opening, posts: Sequence[Post], seed: int) -> None:
        self._position, self._dice = Position(opening), random.Random(seed)
        self.board = self._position.board
        self.posts = dict(enumerate(posts))
        """By seat, the pieces that are on the board."""
        self.gains = [0] * len(posts)
        """By seat, the worth of what the piece has taken, less its own if it has been taken."""
        self.last: tuple[Post, Offer] | None = None
        self._open()

    @property
    def outcome(self) -> Outcome | None:
        return self._position.outcome

    @property
    def to_act(self) -> Seat | None:
        return None if self.outcome else next(seat for seat in self.moves if seat not in self._offers)

    def observe(self, seat: Seat) -> chess.Board:
        return self._position.observe(seat)

    def news(self, seat: Seat, since: int) -> Sequence[chess.Move]:
        return self._position.news(seat, since)

    def apply(self, offer: Offer) -> None:
        if (seat := self.to_act) is None or offer.move not in self.moves[seat]:
            raise IllegalAction(f"{offer.move} is no move of the piece that is asked in {self}")
        self._offers[seat] = offer
        if len(self._offers) == len(self.moves):
            highest = max(each.bid for each in self._offers.values())
            self._play(self._dice.choice([seat for seat in self.moves if self._offers[seat].bid == highest]))

    def penalize(self, seat: Seat, reason: Reason) -> None:
        self._position.penalize(COLORS.index(self.posts[seat].color), reason)

    def __str__(self) -> str:
        return self.board.fen()

    def _open(self) -> None:
        self._offers: dict[Seat, Offer] = {}
        by_square: dict[chess.Square, list[chess.Move]] = {}
        for move in self.board.legal_moves:
            by_square.setdefault(move.from_square, []).append(move)
        self.moves = {
            seat: by_square[post.square] for seat, post in self.posts.items() if post.square in by_square
        }
        """By seat, the legal moves of each piece that has any. Castling is the king's."""

    def _play(self, mover: Seat) -> None:
        self.last = self.posts[mover], (offer := self._offers[mover])
        effect = effect_of(self.board, offer.move)
        for victim in [seat for seat, post in self.posts.items() if post.square == effect.captured]:
            worth = WORTH[self.posts.pop(victim).kind]
            self.gains[mover] += worth
            self.gains[victim] -= worth
        self.posts = {seat: post.after(effect) for seat, post in self.posts.items()}
        self._position.apply(offer.move)
        self._open()


@dataclass(frozen=True)
class BiddingChess(Game):
    """The opening is one of its rules, as the pieces on the board are its seats."""

    opening: Opening = field(default_factory=Opening)

    name = "chess"

    @cached_property
    def posts(self) -> Sequence[Post]:
        return [post for color in COLORS for post in posts_on(self.opening.board(), color)]

    @property
    def sides(self) -> Sequence[str]:
        return [chess.COLOR_NAMES[color] for color in COLORS]

    @cached_property
    def seats(self) -> Sequence[Side]:
        return [COLORS.index(post.color) for post in self.posts]

    def start(self, seed: int, opening: None = None) -> Bidding:
        return Bidding(self.opening, self.posts, seed)
