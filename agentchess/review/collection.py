"""One player's games in a file, and what their reviews add up to."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

import chess
import chess.pgn

from agentchess.chess.formats.addresses import local_lines
from agentchess.chess.formats.pgn import read_game
from agentchess.chess.formats.pgn.parser import build_game
from agentchess.chess.formats.pgn.splitter import GameText, split_games
from agentchess.core.support.errors import InputError
from agentchess.core.support.text import file_name, quoted
from agentchess.review.accuracy import accuracy_of
from agentchess.review.mistakes import Mistake
from agentchess.review.phases import Phase
from agentchess.review.review import MoveReview, Review
from agentchess.review.spellings import TAGS, listed, may_be, side_named, spellings


class Entry(NamedTuple):
    """A game of the player's, whose moves have not been read yet."""

    text: GameText
    color: chess.Color

    @property
    def number(self) -> int:
        return self.text.number

    def game(self) -> chess.pgn.Game:
        game = build_game(self.text)
        if not game.variations:
            raise InputError(f"{self.text.name} has no moves to review")
        return game


def game_texts(path: Path) -> Iterator[GameText]:
    """One that is faulty does not hide those after it."""
    return split_games(local_lines(path), file_name(path))


def games_of(path: Path, name: str, number: int | None = None) -> list[Entry]:
    """All that the player has, or only one. `white` and `black` do as names, if nobody has them."""
    players, texts, all_texts = Counter[str](), [], name.casefold() in ("white", "black")
    for text in game_texts(path):
        if number in (None, text.number):
            names = [text.tags[tag] for tag in TAGS.values() if tag in text.tags]
            players.update(names)
            if all_texts or any(may_be(name, each) for each in names):
                texts.append(text)
    if number and not players and not texts:
        read_game(path, number)  # It says that there is no such game.
    names_found = spellings(name, players)
    if all_texts and not names_found and texts:
        return [Entry(text, name.casefold() == "white") for text in texts]
    sides = ((text, side_named(names_found, text.tags)) for text in texts)
    if entries := [Entry(text, color) for text, color in sides if color is not None]:
        return entries
    place = file_name(path) + (f", game {number}" if number else "")
    known = [each for each, _ in players.most_common() if each.strip("? ") and each not in names_found]
    others = listed([*known[:3], "white", "black"])
    raise InputError(f"{place} has no side that is {quoted(name)}: try {others}")


@dataclass
class Totals:
    """Of the player's own moves."""

    moves: list[MoveReview] = field(default_factory=list)
    games: Counter[chess.Color] = field(default_factory=Counter)
    missed: Counter[str] = field(default_factory=Counter)
    """How often each tactic could have been played."""
    allowed: Counter[str] = field(default_factory=Counter)
    """How often each was allowed to the opponent."""

    def add(self, review: Review, color: chess.Color, errors: list[Mistake]) -> None:
        self.games[color] += 1
        self.moves += (replace(each, why=None) for each in review.moves if each.color == color)
        self.missed.update(motif for each in errors for motif in each.missed[:1])
        self.allowed.update(motif for each in errors for motif in each.allowed[:1])

    def accuracy(self, color: chess.Color | None = None, phase: Phase | None = None) -> float | None:
        return accuracy_of(
            each for each in self.moves if color in (None, each.color) and phase in (None, each.phase)
        )

    def motifs(self) -> list[tuple[str, int, int]]:
        """Each with how often it was missed and allowed, the commonest first."""
        both = (self.missed + self.allowed).most_common()
        return [(motif, self.missed[motif], self.allowed[motif]) for motif, _ in both]
