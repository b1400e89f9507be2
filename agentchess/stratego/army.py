"""An army of agents: one for each piece that can move, and the mind that leads them."""

import random
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from agentchess.core.actors.layout import SUPERVISOR, Layout
from agentchess.core.actors.mind import Members, TeamMind, option
from agentchess.core.actors.questions import Unanswered
from agentchess.core.actors.rounds import Rounds
from agentchess.core.referee.players.mind import Choice, Turn
from agentchess.stratego.board import Move, coordinates
from agentchess.stratego.percept import Percept
from agentchess.stratego.pieces import MOBILE, SIDES, Rank
from agentchess.stratego.setup_files import setup_source
from agentchess.stratego.setups import Setup


class Soldier(NamedTuple):
    """Who an agent is. Where it stands now is in the percept."""

    side: int
    rank: Rank
    origin: int

    @property
    def name(self) -> str:
        x, y = coordinates(self.origin)
        return f"{SIDES[self.side]}.{self.rank.name.lower()}-{x}-{y}"

    def content(self) -> dict[str, Any]:
        return {"rank": self.rank, "origin": coordinates(self.origin)}


def soldiers(percept: Percept) -> dict[Soldier, int]:
    """The side's mobile pieces with their squares, in an order that moving does not change."""
    found = sorted(
        (piece.origin, piece.rank, square)
        for square, piece in enumerate(percept.board)
        if piece and piece.side == percept.side and piece.rank is not None and piece.rank in MOBILE
    )
    return {Soldier(percept.side, rank, origin): square for origin, rank, square in found}


@dataclass
class Formation(Layout):
    """The supervisor stands with the flag."""

    percept: Percept

    near = 2

    def locate(self) -> dict[str, tuple[int, int]]:
        places = {soldier.name: coordinates(square) for soldier, square in soldiers(self.percept).items()}
        for square, piece in enumerate(self.percept.board):
            if piece and piece.side == self.percept.side and piece.rank is Rank.FLAG:
                places[SUPERVISOR] = coordinates(square)
        return places


def moves_by_soldier(percept: Percept) -> dict[Soldier, tuple[Move, ...]]:
    """For those that can move now."""
    moves: dict[int, list[Move]] = {}
    for move in percept.moves:
        moves.setdefault(move.source, []).append(move)
    return {soldier: tuple(moves[square]) for soldier, square in soldiers(percept).items() if square in moves}


class Bid(NamedTuple):
    """What one piece made of a turn, for those who watch. It gives away its side's secrets."""

    soldier: Soldier
    square: int
    move: Move | None
    """None if it would rather stay."""
    amount: float
    reasons: tuple[str, ...] = ()
    """A line each, such as the rules that fired."""
    sight: tuple[int, ...] = ()
    """The squares that it sees. Empty if it sees the whole board."""
    beliefs: Mapping[int, Mapping[Rank, float]] = {}
    """For enemies by their squares, the chance of each rank."""

    def to_json(self) -> dict[str, Any]:
        beliefs = {
            str(square): {str(rank): round(chance, 3) for rank, chance in chances.items() if chance > 0}
            for square, chances in self.beliefs.items()
        }
        who = {"agent": self.soldier.name, "rank": str(self.soldier.rank), "square": self.square}
        offer = {"move": self.move and list(self.move), "amount": round(self.amount, 3)}
        return who | offer | {"reasons": list(self.reasons), "sight": list(self.sight), "beliefs": beliefs}


def explained(move: Move, bids: Iterable[Bid]) -> Choice:
    """The move, with the bids behind it, the best first. For a turn that says `explain`."""
    return Choice(move, {"bids": [bid.to_json() for bid in bids]})


def dice_for(turn: Turn) -> random.Random:
    """The same for the same turn of the same game."""
    return random.Random(turn.seed << 20 | turn.percept.ply + 1)


@dataclass
class Mind(TeamMind):
    """The supervisor's half. A subclass writes `recruit` and `choose`."""

    setup: str = option("random", "random, shuffled, a preset, or a file of setups")

    def check_files(self) -> None:
        setup_source(self.setup)

    def prepare(self, notify: Callable[[str], None]) -> None:
        self.check_files()

    def arrange(self, dice: random.Random) -> Setup:
        """There are no agents yet to ask. It must be quick, and may be called before `prepare`."""
        return setup_source(self.setup)(dice)

    def choose(self, members: Members[Soldier], turn: Turn) -> Rounds[Move | Choice | Unanswered]:
        """Asks the pieces, and returns one of `turn.percept.moves`."""
        raise NotImplementedError

    def deliberate(self, members: Members[Soldier], turn: Turn) -> Rounds[Setup | Move | Choice | Unanswered]:
        if turn.percept.setting_up:
            return self.arrange(random.Random(turn.seed))
        return (yield from self.choose(members, turn))
