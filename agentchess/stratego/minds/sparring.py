"""The weakest opponent, against which any idea should show."""

import random
from dataclasses import dataclass
from typing import Any

from agentchess.core.actors.messages import Message
from agentchess.core.actors.mind import MemberMind, Members
from agentchess.core.actors.questions import Unanswered
from agentchess.core.actors.rounds import Rounds
from agentchess.core.referee.players.mind import Choice, Turn
from agentchess.stratego.army import Bid, Mind, Soldier, dice_for, explained, moves_by_soldier
from agentchess.stratego.board import Move


@dataclass(frozen=True)
class DrawLots(Message):
    phase = "lots"

    moves: tuple[Move, ...]
    seed: int

    def content(self) -> dict[str, Any]:
        return {"moves": self.moves}


@dataclass(frozen=True)
class Lot(Message):
    move: Move
    number: float


class Gambler(MemberMind[Soldier]):
    def answer(self, question: Message) -> Lot:
        assert isinstance(question, DrawLots)
        dice = random.Random(question.seed)
        number, move = max((dice.random(), move) for move in question.moves)
        return Lot(move, number)


@dataclass
class Random(Mind):
    """Each piece draws a lot for each of its moves, and the highest is played."""

    def recruit(self, me: Soldier) -> Gambler:
        return Gambler(me)

    def choose(self, members: Members[Soldier], turn: Turn) -> Rounds[Move | Choice | Unanswered]:
        dice, able = dice_for(turn), moves_by_soldier(turn.percept)
        calls = {each: DrawLots(able[each], dice.getrandbits(30)) for each in able}
        if not (lots := (yield members.ask_each(calls, partial=True))):
            return Unanswered()
        best: Move = max(lots.values(), key=lambda lot: lot.number).move
        if not turn.explain:
            return best
        bids = (Bid(soldier, lot.move.source, lot.move, lot.number) for soldier, lot in lots.items())
        return explained(best, sorted(bids, key=lambda bid: -bid.amount))
