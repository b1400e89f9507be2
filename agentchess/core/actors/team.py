"""A team, as the listener outside the actor system sees it: many small agents, one decision."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from agentchess.core.actors.control import Control
from agentchess.core.actors.coordinator import ATTEMPTS
from agentchess.core.actors.layout import Layout
from agentchess.core.actors.messages import Erred, Message, Replaced
from agentchess.core.actors.mind import Identity, Recipe
from agentchess.core.actors.orders import Decide, Decided, GameOver, Leaning, Muster, Traceable
from agentchess.core.actors.runtime import Runtime
from agentchess.core.actors.supervisor import Supervisor
from agentchess.core.actors.system import CoordinatorLost, System
from agentchess.core.support.errors import AgentError

T = TypeVar("T")


class Team:
    """A supervisor and its members, who all think by the mind that `recipe` makes.

    Most games need only `decide` and `new_game`. One with requests of its own gives a subclass of
    `Supervisor`, and sends them with `request`, inside `supervised`.
    """

    def __init__(
        self,
        name: str,
        recipe: Recipe,
        runtime: Runtime,
        seed: int = 0,
        supervisor: type[Supervisor] = Supervisor,
    ) -> None:
        self.recipe, self.runtime, self.link = recipe, runtime, recipe().make_link(seed)
        self._supervisor_name, self._supervisor = f"{name}.supervisor", supervisor
        self._system: System | None = None
        self.roster: tuple[Any, ...] | None = None
        """The members as last mustered. None while the supervisor knows no game."""
        self.messages = 0
        """How many were sent during the last piece of work."""
        self.replaced: list[Replaced] = []
        """The agents that failed during it."""
        self.erred: list[Erred] = []
        """The answers that it went on without, from agents that were not replaced."""

    def enlist(self, members: Iterable[Identity]) -> None:
        """Musters these members ahead of a decision."""
        roster = tuple(members)
        self.supervised(lambda: self._staff(roster, afresh=False))

    def decide(
        self,
        members: Iterable[Identity],
        question: Traceable,
        *,
        layout: Layout | None = None,
        afresh: bool = False,
        control: Control | None = None,
        on_progress: Callable[[Any], None] | None = None,
    ) -> Decided:
        """Has these members deliberate. Newcomers are enlisted and absentees retired; the rest remember."""
        roster = tuple(members)

        def work() -> Decided:
            self._staff(roster, afresh)
            return self.deliberate(question, control or Control(), on_progress, layout)

        return self.supervised(work)

    def conclude(self, outcome: object, side: int) -> None:
        """Tells the mind how the game ended."""
        self.supervised(lambda: self.roster is None or self.request(GameOver(outcome, side)))

    def new_game(self) -> None:
        """Makes the supervisor and the members forget all that they have learned."""
        self.runtime.call(self._forget)

    def supervised(self, work: Callable[[], T]) -> T:
        """Does the work on the runtime's thread. If the supervisor is lost, does it again on a new system."""
        return self.runtime.call(lambda: self._supervise(work))

    def muster(self, order: Muster) -> None:
        self.roster = None if order.new_game else ()  # If this fails, the next decision musters again.
        self.request(order)
        self.roster = order.members

    def deliberate(
        self,
        question: Traceable,
        control: Control,
        on_progress: Callable[[Any], None] | None,
        layout: Layout | None = None,
    ) -> Decided:
        with control.driving(self.runtime.signals):
            decided = self.request(Decide(question, layout), on_progress)
        assert isinstance(decided, Decided)
        return decided

    def request(self, message: Message, on_progress: Callable[[Any], None] | None = None) -> Message:
        system = self.runtime.system()
        before = system.messages
        replies = system.request(self._supervisor_name, message, starting=isinstance(message, Muster))
        while isinstance(reply := next(replies), Replaced | Erred | Leaning):
            if isinstance(reply, Replaced):
                self.replaced.append(reply)
            elif isinstance(reply, Erred):
                self.erred.append(reply)
            elif on_progress is not None:
                on_progress(reply.answer)
        self.messages += system.messages - before
        return reply

    def _staff(self, roster: tuple[Identity, ...], afresh: bool) -> None:
        if self.runtime.tracer is not None:
            self.runtime.tracer.begin()
        if afresh or roster != self.roster:
            new_game = self.roster is None
            self.muster(Muster(roster, self.recipe, new_game, afresh or new_game, self.link))

    def _supervise(self, work: Callable[[], T]) -> T:
        self.messages, self.replaced, self.erred = 0, [], []
        for attempt in range(1, ATTEMPTS + 1):
            try:
                if (system := self.runtime.system()) is not self._system:
                    self._system, self.roster = system, None
                system.start(self._supervisor_name, self._supervisor)
                return work()
            except CoordinatorLost as error:
                self.runtime.discard_system()
                cause = str(error)
                self.replaced.append(replaced := Replaced(self._supervisor_name, cause))
                if self.runtime.tracer is not None and attempt < ATTEMPTS:
                    self.runtime.tracer.note(replaced.agent, "Replaced", replaced.phase, replaced.content())
        raise AgentError(f"{self._supervisor_name} failed {ATTEMPTS} times in a row: {cause}")

    def _forget(self) -> None:
        if self.runtime.tracer is not None:
            self.runtime.tracer.new_game()
        self.roster = None
