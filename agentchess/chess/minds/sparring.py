"""Two weak opponents to measure other minds against."""

from dataclasses import dataclass

import chess

from agentchess.chess.army.explanation import Explanation, figure
from agentchess.chess.army.mind import Army, Mind, PieceMind
from agentchess.chess.army.post import Post, effect_of
from agentchess.chess.army.question import Question
from agentchess.chess.army.ranking import Candidate, Ranking, tied_for_first
from agentchess.chess.minds.offers import ListMoves, moves_in, offer
from agentchess.chess.values import VALUES
from agentchess.core.actors.messages import Message
from agentchess.core.actors.rounds import Rounds


class Mover(PieceMind):
    def answer(self, question: Message) -> Message:
        return offer(self.me, question.board) if isinstance(question, ListMoves) else super().answer(question)


@dataclass(frozen=True)
class RandomMove(Candidate):
    def explain(self, board: chess.Board) -> Explanation:
        return Explanation("Its place in the ranking was drawn by lot")


@dataclass(frozen=True)
class GreedyMove(Candidate):
    def explain(self, board: chess.Board) -> Explanation:
        return Explanation(
            f"It gains material worth {figure(self.score)}" if self.score else "It gains nothing"
        )


@dataclass
class Random(Mind):
    """The pieces offer their moves, and one is drawn by lot."""

    def recruit(self, me: Post) -> Mover:
        return Mover(me)

    def deliberate(self, army: Army, question: Question) -> Rounds[Ranking]:
        moves = moves_in((yield army.ask(ListMoves(question.board), partial=True)))
        question.dice().shuffle(moves)
        return Ranking([RandomMove(move, 0.0) for move in moves])


@dataclass
class Greedy(Random):
    """The move that wins the most material at once is played, whatever follows."""

    def deliberate(self, army: Army, question: Question) -> Rounds[Ranking]:
        shuffled = yield from super().deliberate(army, question)
        moves = [GreedyMove(each.move, gain(question.board, each.move)) for each in shuffled.candidates]
        moves.sort(key=lambda each: -each.score)
        return Ranking(moves, tied=tied_for_first(moves, question.moves, lambda each: each.score))


def gain(board: chess.Board, move: chess.Move) -> float:
    captured = effect_of(board, move).captured
    victim = None if captured is None else board.piece_type_at(captured)
    promotion = VALUES[move.promotion] - VALUES[chess.PAWN] if move.promotion else 0
    return float(promotion + (VALUES[victim] if victim else 0))
