"""The actor that leads one side's pieces."""

from agentchess.chess.army.messages import MovePlayed, Ranked, Roster
from agentchess.chess.army.mind import Army
from agentchess.chess.army.piece import Piece
from agentchess.chess.army.ranking import Ranking
from agentchess.core.actors import orders
from agentchess.core.actors.messages import Message
from agentchess.core.actors.rounds import Rounds
from agentchess.core.actors.supervisor import Supervisor


class ArmySupervisor(Supervisor):
    """Beyond what any supervisor does, it tells its pieces of each move."""

    member_class = Piece
    members_class = Army

    def protocol(self, request: Message) -> Rounds[Message]:
        return self.roll_call(request) if isinstance(request, MovePlayed) else super().protocol(request)

    def muster(self, order: orders.Muster) -> Rounds[orders.Roster]:
        return Roster((yield from super().muster(order)).members)

    def roll_call(self, played: MovePlayed) -> Rounds[Roster]:
        """Tells everyone the move. The new roster is what the survivors say of themselves."""
        replies = yield self.members.ask_all(played)
        survivors = [reply.me for reply in replies.values() if isinstance(reply, orders.Standing)]
        self.members.living = sorted(survivors, key=lambda post: post.square)
        return Roster(tuple(self.members.living))

    def decide(self, question: object) -> Rounds[orders.Decided]:
        decided = yield from super().decide(question)
        if not isinstance(decided.answer, Ranking):
            raise TypeError(f"deliberate returned {type(decided.answer).__name__}, not a Ranking")
        return Ranked(decided.answer, decided.phases)
