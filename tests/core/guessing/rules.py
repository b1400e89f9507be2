"""A tiny game with all that chess lacks: three sides, two seats a side, secrets and chance.

Each seat holds a secret digit, and guesses that of the next. A hit scores, and it guesses again at a new
secret. After a miss only its own side hears whether the guess was high or low.
The most hits in 18 turns win.
"""

import random
from dataclasses import dataclass
from typing import NamedTuple

from agentchess.core.game import Game, IllegalAction
from agentchess.core.plugins.catalogue import Catalogue
from agentchess.core.record import Outcome, Reason

SEATS = 0, 1, 2, 0, 1, 2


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
    def __init__(self, seed, digits, turns):
        self._dice, self._digits, self._turns = random.Random(seed), digits, turns
        self.secrets = [self._dice.randrange(digits) for _ in SEATS]
        self._turn, self._hits, self._guesses, self._resigned = 0, [0, 0, 0], [], set()

    @property
    def to_act(self):
        return None if self.outcome else self._turn % len(SEATS)

    @property
    def outcome(self):
        if self._turn < self._turns and len(self._resigned) < 2:
            return None
        scores = [-1 if side in self._resigned else hits for side, hits in enumerate(self._hits)]
        return Outcome(tuple(1 + sum(other > score for other in scores) for score in scores), "most hits")

    def observe(self, seat):
        return Percept(self.secrets[seat], tuple(self._hits), self._digits)

    def news(self, seat, since):
        return [
            guess
            if guess.answer == "hit" or SEATS[guess.seat] == SEATS[seat]
            else guess._replace(answer="miss")
            for guess in self._guesses[since:]
        ]

    def apply(self, digit):
        if (seat := self.to_act) is None or digit not in range(self._digits):
            raise IllegalAction(f"{digit} cannot be guessed")
        secret = self.secrets[target := (seat + 1) % len(SEATS)]
        self._guesses.append(
            Guess(seat, digit, "hit" if digit == secret else "high" if digit > secret else "low")
        )
        if digit == secret:
            self._hits[SEATS[seat]] += 1
            self.secrets[target] = self._dice.randrange(self._digits)
        else:
            self._pass_turn()

    def penalize(self, seat, reason):
        """A fault costs the turn, and a resignation the game."""
        if reason == Reason.RESIGNATION:
            self._resigned.add(SEATS[seat])
        if seat == self.to_act:
            self._pass_turn()

    def __str__(self):
        return f"turn {self._turn}, secrets {self.secrets}, hits {self._hits}"

    def _pass_turn(self):
        self._turn += 1
        while SEATS[self._turn % len(SEATS)] in self._resigned:
            self._turn += 1


@dataclass(frozen=True)
class Guessing(Game):
    digits: int = 6
    turns: int = 18

    name = "guessing"
    minds = Catalogue({"halving": f"{__package__}.minds:Halving"})
    sides = "red", "green", "blue"
    seats = SEATS

    def start(self, seed, opening):
        return Table(seed, self.digits, self.turns)

    def read_action(self, state, text):
        if not (text.isascii() and text.isdigit() and len(text) < 9):
            raise IllegalAction(f"{text!r} is no digit")
        return int(text)

    def write_action(self, action):
        return str(action)
