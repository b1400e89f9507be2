"""The supervisor: it passes on the enemy's move, calls for bids, and plays the highest."""

import random
from dataclasses import dataclass

from agentchess.core.actors.mind import Members, option
from agentchess.core.actors.questions import Unanswered
from agentchess.core.actors.rounds import Rounds
from agentchess.core.referee.players.mind import Choice, Turn
from agentchess.stratego.army import Bid, Mind, Soldier, dice_for, explained, soldiers
from agentchess.stratego.board import NEIGHBOURS, Move, distance
from agentchess.stratego.minds.belief.deployment import deploy
from agentchess.stratego.minds.belief.levels import LEVELS
from agentchess.stratego.minds.belief.messages import Auction, Tender, Watch
from agentchess.stratego.minds.belief.piece import BeliefPiece
from agentchess.stratego.percept import Percept
from agentchess.stratego.setups import Setup

OWN = "own"
ROLL_CALL = 4
"""Pieces that cannot move are asked once in so many turns, in case they want a way cleared."""
NEAREST = 4
"""Of how many enemies a losing bid reports its beliefs. With all of them, a saved game would be huge."""


@dataclass
class Belief(Mind):
    """Pieces keep beliefs about the hidden ranks, share what they see, and bid for the turn."""

    setup: str = option(OWN, "own, random, shuffled, a preset, or a file of setups")
    level: int = option(max(LEVELS), "from 1, for a child, to 5", low=min(LEVELS), high=max(LEVELS))

    writes_letters = True

    def __post_init__(self) -> None:
        self._last_fight = 0

    def check_files(self) -> None:
        if self.setup != OWN:
            super().check_files()

    def arrange(self, dice: random.Random) -> Setup:
        return deploy(dice) if self.setup == OWN else super().arrange(dice)

    def recruit(self, me: Soldier) -> BeliefPiece:
        return BeliefPiece(me, LEVELS[self.level])

    def choose(self, members: Members[Soldier], turn: Turn) -> Rounds[Move | Choice | Unanswered]:
        percept, squares = turn.percept, soldiers(turn.percept)
        for ago, moved in enumerate(reversed(turn.news)):
            if moved.defender is not None:
                self._last_fight = percept.ply - ago
                break
        last = {moved.side: moved.move for moved in turn.news[-2:]}

        if LEVELS[self.level].watchful and (move := last.get(1 - percept.side)):
            watchers = [each for each, square in squares.items() if _is_witness(percept, square, move)]
            yield members.ask_each(dict.fromkeys(watchers, Watch(percept, move)), partial=True)

        quiet, seed = (percept.ply - self._last_fight) // 2, dice_for(turn).getrandbits(30)
        auction = Auction(percept, last.get(percept.side), quiet, seed, turn.explain)
        able, everyone = {move.source for move in percept.moves}, percept.ply // 2 % ROLL_CALL == 0
        asked = [each for each, square in squares.items() if everyone or square in able]
        tenders: dict[Soldier, Tender] = yield members.ask_each(dict.fromkeys(asked, auction), partial=True)

        def claim(soldier: Soldier) -> tuple[bool, float, int]:
            return tenders[soldier].move is not None, tenders[soldier].amount, hash((seed, soldier.origin))

        order = sorted(tenders, key=claim, reverse=True)
        if not order or (best := tenders[order[0]].move) is None:
            return Unanswered()
        if not turn.explain:
            return best
        return explained(best, (_bid(each, squares[each], tenders[each], each == order[0]) for each in order))


def _is_witness(percept: Percept, square: int, move: Move) -> bool:
    """Whether the enemy knew this piece's rank, and had or has a hidden piece beside it."""
    board = percept.board
    if not ((piece := board[square]) and piece.revealed):
        return False
    beside = (move.target if each == move.source else each for each in NEIGHBOURS[square])
    return any((enemy := board[each]) and enemy.rank is None for each in beside)


def _bid(soldier: Soldier, square: int, tender: Tender, won: bool) -> Bid:
    held = tender.beliefs or {}
    shown = held if won else sorted(held, key=lambda enemy: distance(square, enemy))[:NEAREST]
    beliefs = {enemy: dict(held[enemy]) for enemy in shown}
    return Bid(soldier, square, tender.move, tender.amount, tender.reasons, beliefs=beliefs)
