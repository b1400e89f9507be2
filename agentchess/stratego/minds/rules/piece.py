"""The piece's half: tell of captures, add up what the rules prefer, and plan two steps."""

import random

from agentchess.core.actors.messages import Message
from agentchess.core.actors.mind import MemberMind
from agentchess.core.actors.talk import ALL, Letter
from agentchess.core.rules.reasoner import STAY, Conclusion, Reasoner
from agentchess.stratego.army import Soldier
from agentchess.stratego.board import Move, distance
from agentchess.stratego.minds.rules.facts import WAYS, facts, place, way_of
from agentchess.stratego.minds.rules.messages import Battle, Captured, Desire, Look
from agentchess.stratego.pieces import Rank, Result, fight


class RulesPiece(MemberMind[Soldier]):
    def __init__(self, me: Soldier, reasoner: Reasoner) -> None:
        super().__init__(me)
        self.reasoner = reasoner
        self.captured: dict[Rank, int] = {}
        self.second_step: Move | None = None
        self._facts: list[str] = []
        self._conclusion = Conclusion((), ())

    def read(self, letter: Letter) -> None:
        self.note(letter.content.rank, letter.content.count)

    def answer(self, question: Message) -> Message:
        match question:
            case Battle(rank, count):
                self.note(rank, count)
                news = Captured(rank, count)
                self.tell(ALL, news)
                return news
            case Look():
                return self.desire(question)
        return super().answer(question)

    def note(self, rank: Rank, count: int) -> None:
        self.captured = self.captured | {rank: max(count, self.captured.get(rank, 0))}

    def desire(self, look: Look) -> Desire:
        for rank, count in look.missed.items():
            self.note(rank, count)
        enemies = {square for square, piece in look.seen if piece.side != self.me.side}
        under_way = self.second_step in look.steps and self.second_step and self.second_step.target in enemies
        second_step = self.second_step if under_way else None
        conclusion = self.conclude(look, second_step.target if second_step else None)

        scores = dict.fromkeys((STAY, *WAYS.values()), 0.0)
        for preference in conclusion.preferences:
            scores[preference.move] += preference.amount
        options = {step: scores[way_of(self.me.side, step)] for step in look.steps}
        score = max(options.values(), default=0.0)
        best = [step for step in options if options[step] == score]
        move = random.Random(look.seed).choice(best) if len(best) > 1 else next(iter(best), None)

        plan = () if move is None else (move,) if move == second_step else self.plan(look, move, conclusion)
        self.second_step = plan[-1] if plan else None
        return Desire(scores, move, score, plan, self.captured, *conclusion)

    def conclude(self, look: Look, target: int | None) -> Conclusion:
        """For most pieces nothing has changed since the last turn."""
        given = list(facts(look.me, look.square, look.seen, self.captured, target))
        if given != self._facts or self.reasoner.uses_chance:
            self._conclusion = self.reasoner.conclude(given, WAYS.values(), look.seed)
            self._facts = given
        return self._conclusion

    def plan(self, look: Look, move: Move, conclusion: Conclusion) -> tuple[Move, ...]:
        """If this step brings it next to an enemy that it wants to attack, and may beat."""
        wanted = {each.why for each in conclusion.preferences if each.kind == "attack"}
        if move.target in dict(look.seen):
            return ()
        for square, piece in look.seen:
            prey = piece.rank is None or fight(self.me.rank, piece.rank) is Result.KILLS
            if (
                prey
                and distance(move.target, square) == 1
                and place(self.me.side, look.square, square) in wanted
            ):
                return move, Move(move.target, square)
        return ()
