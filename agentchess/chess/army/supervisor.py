"""The actor that leads one side's pieces."""

from dataclasses import replace

from agentchess.chess.army.messages import MovePlayed, Ranked, Roster
from agentchess.chess.army.mind import Army
from agentchess.chess.army.piece import Piece
from agentchess.chess.army.post import Formation
from agentchess.chess.army.question import Question
from agentchess.chess.army.ranking import ByLot, Ranking
from agentchess.core.actors import orders
from agentchess.core.actors.messages import Message
from agentchess.core.actors.questions import Unanswered
from agentchess.core.actors.rounds import Rounds
from agentchess.core.actors.supervisor import Supervisor


class ArmySupervisor(Supervisor):
    """Beyond what any supervisor does, it tells its pieces of each move."""

    member_class = Piece
    members_class = Army

    _leaning: object = None

    def protocol(self, request: Message) -> Rounds[Message]:
        return self.roll_call(request) if isinstance(request, MovePlayed) else super().protocol(request)

    def layout(self) -> Formation:
        return Formation(self.members.living)

    def muster(self, order: orders.Muster) -> Rounds[orders.Roster]:
        return Roster((yield from super().muster(order)).members)

    def roll_call(self, played: MovePlayed) -> Rounds[Roster]:
        """Tells everyone the move. The new roster is what the survivors say of themselves."""
        replies = yield self.members.ask_all(played)
        survivors = [reply.me for reply in replies.values() if isinstance(reply, orders.Standing)]
        self.members.living = sorted(survivors, key=lambda post: post.square)
        self.mail.serve([post.name for post in self.members.living])
        self.mail.channel.layout = self.layout()
        return Roster(tuple(self.members.living))

    def decide(self, question: object) -> Rounds[orders.Decided]:
        assert isinstance(question, Question)
        channel, self._leaning = self.mail.channel, Ranking([])
        if not channel.link.is_perfect:  # Like all else in chess, by the seed and the position alone.
            channel.dice.seed(f"link {question.dice().random()}")
        decided = yield from super().decide(question)
        ranking = self._leaning if isinstance(decided.answer, Unanswered) else decided.answer
        if not isinstance(ranking, Ranking):
            raise TypeError(f"deliberate returned {type(ranking).__name__}, not a Ranking")
        return Ranked(ranking if channel.link.is_perfect else _playable(ranking, question), decided.phases)

    def _lean(self, answer: object) -> None:
        self._leaning = answer
        super()._lean(answer)


def _playable(ranking: Ranking, question: Question) -> Ranking:
    """If no score of a move that may be played has come through the link, one is drawn by lot."""
    if not question.moves or any(each.exact and each.move in question.moves for each in ranking.candidates):
        return ranking
    drawn = ByLot(question.dice().choice(question.moves), 0.0)
    others = [each for each in ranking.candidates if each.move != drawn.move]
    return replace(ranking, candidates=[drawn, *others])
