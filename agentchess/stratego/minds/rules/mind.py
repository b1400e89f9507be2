"""The central decision maker: gather the pieces' desires, and pick who moves."""

import random
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from agentchess.core.actors.mind import Members, option
from agentchess.core.actors.questions import Unanswered
from agentchess.core.actors.rounds import Rounds
from agentchess.core.referee.players.mind import Choice, Turn
from agentchess.core.rules.reasoner import Reasoner, reasoner_for
from agentchess.stratego.army import Bid, Mind, Soldier, dice_for, explained, moves_by_soldier, soldiers
from agentchess.stratego.board import Move
from agentchess.stratego.minds.rules.facts import diamond
from agentchess.stratego.minds.rules.messages import Battle, Desire, Look
from agentchess.stratego.minds.rules.piece import RulesPiece
from agentchess.stratego.minds.rules.rulebook import RULEBOOK, check_rules
from agentchess.stratego.pieces import MOBILE, Rank

FAR_SIGHTED = Rank.SPY, Rank.MINER, Rank.COLONEL, Rank.GENERAL, Rank.MARSHAL
"""The highest ranks, and those that have a task of their own."""


@dataclass
class Rules(Mind):
    """Each piece sees only its surroundings, and CLIPS rules turn what it sees into scores."""

    pick: str = option("score", "how the piece that moves is picked", choices=("score", "random", "rank"))
    dir: str = option("", "a folder of your own rule files; those that it lacks are built in")
    near: int = option(1, "how far scouts, and sergeants to majors, see", low=0, high=18)
    far: int = option(2, "how far the spy, miners, and colonels and above see", low=0, high=18)

    writes_letters = True

    def __post_init__(self) -> None:
        self._heard: dict[Soldier, Mapping[Rank, int]] = {}
        """The captures that each piece knows of, or has a letter about."""

    def radius(self, rank: Rank) -> int:
        return self.far if rank in FAR_SIGHTED else self.near

    def rules_of(self, rank: Rank) -> Reasoner:
        return reasoner_for(RULEBOOK.files_for(str(rank), self.dir))

    def check_files(self) -> None:
        super().check_files()
        if self.dir:
            check_rules(self.dir)
            self.load_rules()

    def prepare(self, notify: Callable[[str], None]) -> None:
        super().prepare(notify)
        self.load_rules()

    def load_rules(self) -> None:
        for rank in MOBILE:
            self.rules_of(rank)

    def recruit(self, me: Soldier) -> RulesPiece:
        return RulesPiece(me, self.rules_of(me.rank))

    def choose(self, members: Members[Soldier], turn: Turn) -> Rounds[Move | Choice | Unanswered]:
        percept, dice = turn.percept, dice_for(turn)
        squares, able = soldiers(percept), moves_by_soldier(percept)
        captured = Counter(piece.rank for piece in percept.captured if piece.side != percept.side)
        told = yield members.ask_each(dict(self.battles(turn, squares, captured)), partial=True)
        for news in told.values():
            self._heard = {each: {**self._heard.get(each, {}), news.rank: news.count} for each in squares}

        # One that cannot move has no say, and is asked only for those who watch.
        watched = (
            turn.explain and members.mail.channel.link.is_perfect
        )  # Or watching would change the losses.
        seed, asked = dice.getrandbits(30), squares if watched else able
        looks = {
            each: self.look(turn, each, squares[each], able.get(each, ()), captured, seed) for each in asked
        }
        desires: dict[Soldier, Desire] = yield members.ask_each(looks, partial=True)
        self._heard |= {soldier: desire.heard for soldier, desire in desires.items()}

        if not (order := self.in_turn({each: desires[each] for each in able if each in desires}, dice)):
            return Unanswered()
        # A scout that can run can also step.
        move = desires[order[0]].move
        assert move is not None
        if not turn.explain:
            return move
        order += [each for each in desires if each not in able]
        return explained(
            move, (self.bid(each, squares[each], desires[each], each == order[0]) for each in order)
        )

    def battles(
        self, turn: Turn, squares: Mapping[Soldier, int], captured: Mapping[Rank, int]
    ) -> Iterator[tuple[Soldier, Battle]]:
        """The pieces that have won a fight since the last turn, and still stand there."""
        for moved in turn.news[-2:]:
            beaten = moved.defender if moved.side == turn.seat else moved.attacker
            for soldier, square in squares.items() if beaten is not None else ():
                if square == moved.move.target:
                    yield soldier, Battle(beaten, captured[beaten])

    def look(
        self,
        turn: Turn,
        soldier: Soldier,
        square: int,
        moves: tuple[Move, ...],
        captured: Mapping[Rank, int],
        seed: int,
    ) -> Look:
        board, heard = turn.percept.board, self._heard.get(soldier, {})
        seen = tuple(
            (each, board[each]) for each in diamond(square, self.radius(soldier.rank)) if board[each]
        )
        steps = tuple(move for move in moves if move.steps == 1)
        missed = {rank: count for rank, count in captured.items() if heard.get(rank) != count}
        return Look(board[square], square, seen, steps, missed, seed + soldier.origin)

    def in_turn(self, desires: Mapping[Soldier, Desire], dice: random.Random) -> list[Soldier]:
        """Those who would rather stay come last, in case one has to be forced. Lots settle ties."""

        def claim(soldier: Soldier) -> tuple[float, ...]:
            desire = desires[soldier]
            if self.pick == "random":
                return (desire.willing,)
            rank = soldier.rank if self.pick == "rank" else 0
            return desire.willing, rank, desire.score, len(desire.plan) == 1

        return sorted(dice.sample(list(desires), len(desires)), key=claim, reverse=True)

    def bid(self, soldier: Soldier, square: int, desire: Desire, chosen: bool) -> Bid:
        reasons = [", ".join(f"{way} {score:g}" for way, score in desire.scores.items()), *desire.fired]
        if desire.plan:
            reasons.append(f"plan: {', then '.join(map(str, desire.plan))}")
        if chosen and not desire.willing:
            reasons.append("forced, as no piece wanted to move")
        move = desire.move if desire.willing or chosen else None
        sight = square, *diamond(square, self.radius(soldier.rank))
        return Bid(
            soldier, square, move, desire.score if move else desire.scores["stay"], tuple(reasons), sight
        )
