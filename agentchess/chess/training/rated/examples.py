"""Positions from people's games, looked at as the pieces would look at them."""

import random
from collections.abc import Callable, Sequence
from typing import NamedTuple

import chess
import numpy as np

from agentchess.chess.kernel.memory import private_memory
from agentchess.chess.kernel.notation import encode, game_of
from agentchess.chess.kernel.searcher import Searcher
from agentchess.chess.minds.lookahead.rated.looking import DEPTHS, Look, Standard, deepen, new_looks
from agentchess.chess.minds.lookahead.rated.records import Integers, Records
from agentchess.chess.training.rated.games import BLITZ, RatedGame
from agentchess.core.support.progress import track

TABLE_BYTES = 2 << 20
OPENING_PLIES = 10
"""No figure counts them, as they are played from memory."""
BARE = 0.04
"""The share of positions that are fitted without their last moves, as a FEN gives them."""


class Example(NamedTuple):
    records: Records
    played: int
    """The person's move, as an index."""
    rating: int
    speed: int
    game: int
    ply: int


def new_searcher() -> Searcher:
    return Searcher(private_memory(TABLE_BYTES))


def survey(searcher: Searcher) -> tuple[list[Look], list[Standard]]:
    """The searches of all the pieces, in their order, at the searcher's position."""
    looks, standards = new_looks(searcher.moves()), list[Standard]()
    for _ in DEPTHS:
        standards.append(Standard.of([look.scores[-1] for look in deepen(searcher, looks, standards)]))
    return looks, standards


def to_fit(games: Sequence[RatedGame], positions: int, seed: int) -> list[Example]:
    """About so many. The model plays as in blitz, so a faster game's moves are half as likely to be taken."""

    def weight(game: RatedGame, ply: int) -> float:
        return 0.5 if game.speed < BLITZ or ply < OPENING_PLIES else 1.0

    return _examples(games, weight, positions, random.Random(seed), BARE, "Games searched")


def to_measure(games: Sequence[RatedGame], positions: int, label: str) -> list[Example]:
    """About so many, evenly from all the moves after the opening."""
    return _examples(games, lambda game, ply: ply >= OPENING_PLIES, positions, random.Random(0), 0, label)


def _examples(
    games: Sequence[RatedGame],
    weight: Callable[[RatedGame, int], float],
    positions: int,
    dice: random.Random,
    bare: float,
    label: str,
) -> list[Example]:
    share = positions / max(sum(weight(game, ply) for game in games for ply in range(len(game.moves))), 1)
    searcher, examples = new_searcher(), []
    for number, game in enumerate(track(games, label)):
        board = game.start.copy()
        searcher.set_up(game_of(board), number)
        for ply, move in enumerate(game.moves):
            code, rating = encode(board, move), game.ratings[board.turn == chess.WHITE]
            if rating and dice.random() < share * weight(game, ply):
                looks, standards = survey(searcher)
                seen = board.copy(stack=False) if dice.random() < bare else board
                played = [look.code for look in looks].index(code)
                records = Records.of(seen, looks, standards, len(looks))
                examples.append(Example(records, played, rating, game.speed, number, ply))
            searcher.advance(code)
            board.push(move)
    return examples


class Batch(NamedTuple):
    """Examples, field by field."""

    records: Records
    played: Integers
    """As an index among all the batch's moves."""
    ratings: Integers
    speeds: Integers

    @classmethod
    def of(cls, examples: Sequence[Example]) -> "Batch":
        records = Records.joined([example.records for example in examples])
        played, ratings, speeds = np.array([example[1:4] for example in examples]).T
        return cls(records, records.starts + played, ratings, speeds)
