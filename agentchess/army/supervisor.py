"""The actor that leads one side's pieces."""

import time
from collections import defaultdict

from agentchess.actors.coordinator import START_SECONDS, Coordinator
from agentchess.actors.messages import Message
from agentchess.actors.rounds import Rounds
from agentchess.army.messages import (
    Decide,
    Enlist,
    Leaning,
    MovePlayed,
    Muster,
    Ranked,
    Recipe,
    Roster,
    Standing,
)
from agentchess.army.mind import Army, Mind
from agentchess.army.piece import Piece
from agentchess.army.post import posts_on
from agentchess.army.question import Question
from agentchess.army.ranking import Ranking


class Supervisor(Coordinator):
    """Keeps the roster, and runs its mind's deliberation."""

    worker_class = Piece

    army: Army
    mind: Mind
    recipe: Recipe

    def protocol(self, request: Message) -> Rounds[Message]:
        match request:
            case Muster():
                return self.muster(request)
            case MovePlayed():
                return self.roll_call(request)
            case Decide(question):
                return self.decide(question)
        raise TypeError(f"a supervisor does not take {type(request).__name__}")

    def briefing(self, name: str) -> Message:
        return Enlist(next(post for post in self.army.pieces if post.name == name), self.recipe)

    def muster(self, order: Muster) -> Rounds[Roster]:
        if order.new_game:
            self.recipe, self.mind = order.recipe, order.recipe()
            self.army = Army(lambda ranking: self.report(Leaning(ranking)), self.settings.folder)
        self.army.pieces = posts = posts_on(order.board, order.color)
        self.staff(post.name for post in posts)
        yield self.army.ask_each({post: Enlist(post, self.recipe) for post in posts}, seconds=START_SECONDS)
        self.mind.mustered(self.army)
        return Roster(tuple(posts))

    def roll_call(self, played: MovePlayed) -> Rounds[Roster]:
        """Tells everyone the move. The new roster is what the survivors say of themselves."""
        replies = yield self.army.ask(played)
        survivors = [reply.post for reply in replies.values() if isinstance(reply, Standing)]
        self.army.pieces = sorted(survivors, key=lambda post: post.square)
        return Roster(tuple(self.army.pieces))

    def decide(self, question: Question) -> Rounds[Ranked]:
        """Passes the mind's rounds on, and keeps account of their time and messages."""
        phases: dict[str, float] = defaultdict(float)
        messages = 0
        deliberation = self.mind.deliberate(self.army, question)
        lap = time.perf_counter()
        try:
            asking = next(deliberation)
            while True:
                replies = yield asking
                messages += 2 * len(replies)
                if replies:
                    began, lap = lap, time.perf_counter()
                    phases[asking.phase] += lap - began
                asking = deliberation.send(replies)
        except StopIteration as end:
            if not isinstance(end.value, Ranking):
                raise TypeError(f"deliberate returned {type(end.value).__name__}, not a Ranking") from None
            return Ranked(end.value, dict(phases), messages)
        finally:
            deliberation.close()
