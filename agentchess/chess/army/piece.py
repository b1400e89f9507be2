"""The actor of one piece."""

from agentchess.chess.army.messages import Captured, MovePlayed
from agentchess.chess.army.mind import PieceMind
from agentchess.core.actors.member import Member
from agentchess.core.actors.messages import Message
from agentchess.core.actors.orders import Standing


class Piece(Member):
    """Keeps track of its own square, and leaves every other question to its mind."""

    mind: PieceMind

    def answer(self, question: Message) -> Message:
        match question:
            case MovePlayed(effect=effect) if effect.captured == self.mind.me.square:
                return Captured(self.mind.me)
            case MovePlayed(effect=effect):
                self.mind.me = self.mind.me.after(effect)
                self.mind.hear(question)
                return Standing(self.mind.me)
        return super().answer(question)
