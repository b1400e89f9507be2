"""A tiny game with all that chess lacks: two to six sides, two seats a side, secrets and chance.

Each seat holds a secret digit, and guesses that of the next. A hit scores, and it guesses again at a new
secret. After a miss only its own side hears whether the guess was high or low.
The most hits in 18 turns win.
"""

import random
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from agentchess.core.game import Game, IllegalAction
from agentchess.core.plugins.catalogue import Catalogue
from agentchess.core.record import Outcome, Reason
from tests.core.guessing.agent import Own


class Percept(NamedTuple):
    secret: int
    hits: tuple[int, ...]
    digits: int


class Guess(NamedTuple):
    seat: int
    digit: int
    answer: str
    """`hit`, and otherwise `high` or `low` for the guesser's side and `miss` for the others."""


class Table:
    def __init__(self, seed, digits, turns, seats):
        self._seats = seats
        self._dice, self._digits, self._turns = random.Random(seed), digits, turns
        self.secrets = [self._dice.randrange(digits) for _ in self._seats]
        self._turn, self._hits, self._guesses, self._resigned = 0, [0] * len(set(seats)), [], set()

    @property
    def to_act(self):
        return None if self.outcome else self._turn % len(self._seats)

    @property
    def outcome(self):
        if self._turn < self._turns and len(self._resigned) < len(self._hits) - 1:
            return None
        scores = [-1 if side in self._resigned else hits for side, hits in enumerate(self._hits)]
        return Outcome(tuple(1 + sum(other > score for other in scores) for score in scores), "most hits")

    def observe(self, seat):
        return Percept(self.secrets[seat], tuple(self._hits), self._digits)

    def news(self, seat, since):
        return [
            guess
            if guess.answer == "hit" or self._seats[guess.seat] == self._seats[seat]
            else guess._replace(answer="miss")
            for guess in self._guesses[since:]
        ]

    def apply(self, digit):
        if (seat := self.to_act) is None or digit not in range(self._digits):
            raise IllegalAction(f"{digit} cannot be guessed")
        secret = self.secrets[target := (seat + 1) % len(self._seats)]
        self._guesses.append(
            Guess(seat, digit, "hit" if digit == secret else "high" if digit > secret else "low")
        )
        if digit == secret:
            self._hits[self._seats[seat]] += 1
            self.secrets[target] = self._dice.randrange(self._digits)
        else:
            self._pass_turn()

    def penalize(self, seat, reason):
        """A fault costs the turn, and a resignation the game."""
        if reason == Reason.RESIGNATION:
            self._resigned.add(self._seats[seat])
        if seat == self.to_act:
            self._pass_turn()

    def __str__(self):
        return f"turn {self._turn}, secrets {self.secrets}, hits {self._hits}"

    def _pass_turn(self):
        self._turn += 1
        while self._seats[self._turn % len(self._seats)] in self._resigned:
            self._turn += 1


@dataclass(frozen=True)
class Guessing(Game):
    digits: int = 6
    turns: int = 18
    teams: int = 3
    talk: bool = True
    """Without it, teammates share no memory."""
    forgetful: bool = False
    """Whether every hit makes all players afresh."""

    name = "guessing"
    minds = Catalogue({"halving": f"{__package__}.minds:Halving"}, assemble=Own.assemble)
    schemes: ClassVar = {"last": lambda record, side: 3 * (record.places[side] == max(record.places))}

    @property
    def sides(self):
        return ("red", "green", "blue", "cyan", "pink", "grey")[: self.teams]

    @property
    def seats(self):
        return tuple(range(self.teams)) * 2

    @property
    def separate_seats(self):
        return not self.talk

    def renews(self, guess):
        return self.forgetful and guess.answer == "hit"

    def scene(self, state):
        return {"secrets": list(state.secrets)}

    def start(self, seed, opening):
        return Table(seed, self.digits, self.turns, self.seats)

    def read_action(self, state, text):
        if not (text.isascii() and text.isdigit() and len(text) < 9):
            raise IllegalAction(f"{text!r} is no digit")
        return int(text)

    def write_action(self, action):
        return str(action)
