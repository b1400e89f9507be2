"""The supervisor's half: gather the moves, gather the opinions, add them up."""

from dataclasses import dataclass
from functools import cached_property

import chess

from agentchess.chess.army.mind import Army, Mind
from agentchess.chess.army.post import Post
from agentchess.chess.army.question import Question
from agentchess.chess.army.ranking import Ranking, by_score, tied_for_first
from agentchess.chess.minds.classic.future import Future, imagine
from agentchess.chess.minds.classic.opinion import Appraise, Appraiser, Opinion, Values
from agentchess.chess.minds.classic.scored import Appraisal, ScoredMove, Scoring
from agentchess.chess.minds.offers import ListMoves, moves_in
from agentchess.core.actors.mind import option
from agentchess.core.actors.rounds import Rounds

MOST = 1_000_000


@dataclass
class Classic(Mind):
    """Every piece gives a selfish opinion of each move, and nobody looks at the reply."""

    pawn: float = option(1, "the value of a pawn", low=0, high=MOST)
    knight: float = option(3, "the value of a knight", low=0, high=MOST)
    bishop: float = option(3, "the value of a bishop", low=0, high=MOST)
    rook: float = option(5, "the value of a rook", low=0, high=MOST)
    queen: float = option(9, "the value of a queen", low=0, high=MOST)
    king: float = option(20, "the value of a king", low=0, high=MOST)
    capture_weight: float = option(1, "the weight of the captured piece's value", low=-MOST, high=MOST)
    minimum_weight: float = option(1, "the weight of the lowest opinion", low=-MOST, high=MOST)
    mean_weight: float = option(1, "the weight of the mean opinion", low=-MOST, high=MOST)

    @cached_property
    def values(self) -> Values:
        return {kind: getattr(self, chess.piece_name(kind)) for kind in chess.PIECE_TYPES}

    def recruit(self, me: Post) -> Appraiser:
        return Appraiser(me, self.values)

    def deliberate(self, army: Army, question: Question) -> Rounds[Ranking]:
        board = question.board
        offers = yield army.ask(ListMoves(board), partial=True)
        moves = tuple(moves_in(offers))
        futures = tuple(imagine(board, moves))
        replies = yield army.ask(Appraise(board, moves, futures), partial=True)
        if not replies:
            return Ranking([])

        scoring = Scoring(
            tuple(replies), self.values, (self.capture_weight, self.minimum_weight, self.mean_weight)
        )
        by_future = zip(*(reply.opinions for reply in replies.values()), strict=True)
        candidates = [
            self.scored(future, scoring, said) for future, said in zip(futures, by_future, strict=True)
        ]

        # Chance orders equal scores, except that a promotion to a queen goes first.
        question.dice().shuffle(candidates)
        candidates.sort(key=by_score)
        return Ranking(candidates, tied=tied_for_first(candidates, question.moves, by_score))

    def scored(self, future: Future, scoring: Scoring, opinions: tuple[Opinion, ...]) -> ScoredMove:
        values = [opinion.value for opinion in opinions]
        capture = self.values[future.victim] if future.victim else 0
        minimum, total, count = min(values), sum(values), len(values)

        # With a single division, scores that are equal on paper are equal here.
        whole = self.capture_weight * capture + self.minimum_weight * minimum
        score = (whole * count + self.mean_weight * total) / count
        appraisal = Appraisal(scoring, future.effect, future.enemy_map, opinions)
        return ScoredMove(future.move, score, capture, minimum, total / count, appraisal)
