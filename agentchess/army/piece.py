"""The actor of one piece."""

from agentchess.actors.member import Member
from agentchess.actors.messages import Message
from agentchess.actors.orders import Standing
from agentchess.army.messages import Captured, MovePlayed
from agentchess.army.mind import PieceMind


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
