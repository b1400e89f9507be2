"""The actor of one piece."""

from agentchess.actors.agent import Worker
from agentchess.actors.messages import Message
from agentchess.army.messages import Captured, Enlist, MovePlayed, Standing
from agentchess.army.mind import PieceMind


class Piece(Worker):
    """Keeps track of its own square, and leaves every other question to its mind."""

    mind: PieceMind

    def answer(self, question: Message) -> Message:
        match question:
            case Enlist(post, recipe):
                self.mind = recipe().recruit(post)
                return Standing(post)
            case MovePlayed(effect=effect) if effect.captured == self.mind.me.square:
                return Captured(self.mind.me)
            case MovePlayed(effect=effect):
                self.mind.me = self.mind.me.after(effect)
                self.mind.hear(question)
                return Standing(self.mind.me)
        answer = self.mind.answer(question)
        if not isinstance(answer, Message):
            asked, mind = type(question).__name__, type(self.mind).__name__
            raise TypeError(f"{mind} answered {asked} with {type(answer).__name__}, which is not a Message")
        return answer
