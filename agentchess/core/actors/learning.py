"""Agents and minds that learn: hooks for the start and the end of a game, and a memory that outlasts it.

The memory is a pickled dict. Everyone starts with a copy, and at the end it goes from one to the next.
"""

import copy
import functools
import pickle
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import Any, ClassVar, TypeVar

from thespian.actors import ActorAddress

from agentchess.core.actors.member import Member
from agentchess.core.actors.messages import CRASH, Envelope, Erred, Message
from agentchess.core.actors.mind import Identity, MemberMind, Recipe, TeamMind
from agentchess.core.actors.orders import Enlist
from agentchess.core.actors.rounds import Round, Rounds
from agentchess.core.actors.supervisor import Supervisor
from agentchess.core.actors.team import Team
from agentchess.core.support.errors import InputError, Mistake
from agentchess.core.support.mistakes import place_of, reporting_mistakes

M = TypeVar("M", bound=TeamMind)

HOOKS = {"start_game": "self, memory", "end_game": "self, reward, memory"}
LARGEST_MEMORY = 100_000_000


class Learner:
    """The hooks. An agent, a mind or a member's mind may write either."""

    def start_game(self, memory: dict[Any, Any]) -> None:
        """Called once, before its first turn, with a copy of what its team has learned."""

    def end_game(self, reward: float, memory: dict[Any, Any]) -> None:
        """Called once, with 1 for a win, 0.5 for a draw and 0 for a loss. Changes to `memory` are kept."""


def has_hooks(kind: type) -> bool:
    return any(getattr(kind, name, None) not in (None, getattr(Learner, name)) for name in HOOKS)


def read_memory(data: bytes) -> dict[Any, Any]:
    return dict(pickle.loads(data)) if data else {}


def write_memory(memory: dict[Any, Any]) -> bytes:
    from agentchess.core.support.pickling import Pickler

    class Plain(Pickler):
        def reducer_override(self, value: Any) -> Any:
            reduced = super().reducer_override(value)
            # The next game may have another copy of the class, to which this one's objects would be unequal.
            if self.classes or (isinstance(value, type) and value.__module__.startswith("agentchess_own_")):
                raise TypeError(f"it holds a {value.__name__}, and not only plain data such as tuples")
            return reduced

    try:
        data = Plain(memory).data
    except Exception as error:
        raise InputError(f"the memory cannot be kept: {error}") from None
    if len(data) > LARGEST_MEMORY:
        raise InputError(f"the memory cannot be kept: it is over the limit of {LARGEST_MEMORY:,} bytes")
    return data


class Pupils:
    """Those of one actor who have begun a game, and are to hear how it ends."""

    def __init__(self, memory: bytes = b"", game: object = None) -> None:
        self.memory, self.game = memory, game
        self.all: list[Any] = []

    def enrol(self, pupil: Any) -> None:
        # A piece that is promoted keeps its agent, unless its new kind has another class.
        if has_hooks(type(pupil)) and not any(type(each) is type(pupil) for each in self.all):
            getattr(pupil, "start_game", lambda memory: None)(read_memory(self.memory))
            self.all.append(pupil)

    def dismiss(self, reward: float, memory: bytes) -> bytes:
        pupils, self.all = self.all, []
        for pupil in (each for each in pupils if hasattr(each, "end_game")):
            with reporting_mistakes(place := place_of(pupil.end_game), Mistake):
                pupil.end_game(reward, learned := read_memory(memory))
            try:
                memory = write_memory(learned)
            except InputError as error:
                raise Mistake(f"{place}: {error}") from None
        return memory


class Learning:
    """Goes before the class of a mind in which someone has hooks."""

    @functools.cached_property
    def _pupils(self) -> Pupils:
        return Pupils()

    def recruit(self, me: Any) -> MemberMind[Any]:
        member: MemberMind[Any] = super().recruit(me)  # type: ignore[misc]
        self._pupils.enrol(member)
        vars(member)["_pupils"] = self._pupils
        return member

    def mustered(self, members: Any, /) -> None:
        self._pupils.enrol(self)
        super().mustered(members)  # type: ignore[misc]


def learning(mind: type[M]) -> type[M]:
    return type(mind.__name__, (Learning, mind), {"__module__": mind.__module__, "__doc__": mind.__doc__})


def enrol(agent: object, mind: TeamMind) -> None:
    if isinstance(mind, Learning):
        mind._pupils.enrol(agent)


def remembering(recipe: Recipe, memory: bytes, game: object) -> TeamMind:
    """A mind that starts from this memory. `game` tells one game from the next."""
    mind = recipe()
    vars(mind)["_pupils"] = Pupils(memory, game)
    return mind


@dataclass(frozen=True)
class Reward(Message):
    """The game is over. Learn from this, and pass the memory on."""

    phase = "end"

    reward: float
    memory: bytes = field(repr=False)


@dataclass(frozen=True)
class Learned(Message):
    memory: bytes = field(repr=False)

    def content(self) -> dict[str, Any]:
        return {"bytes": len(self.memory)}


def end_game(team: Team, reward: float, memory: bytes) -> bytes:
    """Returns the memory as the team has left it."""
    reply = team.supervised(lambda: None if team.roster is None else team.request(Reward(reward, memory)))
    return reply.memory if isinstance(reply, Learned) else memory


def _with(known: list[Pupils], mind: object) -> list[Pupils]:
    """An actor may have held several minds in one game."""
    if (new := getattr(mind, "_pupils", None)) is None or new in known:
        return known
    return [*(each for each in known if each.game == new.game), new]


def _dismiss(groups: Iterable[Pupils], reward: float, memory: bytes) -> bytes:
    for each in groups:
        memory = each.dismiss(reward, memory)
    return memory


class LearningMember(Member):
    """Stays until the game ends, even if its piece is taken."""

    _groups: list[Pupils] = []  # noqa: RUF012

    def receive(self, envelope: Envelope, sender: ActorAddress) -> None:
        super().receive(envelope, sender)
        self._groups = _with(self._groups, getattr(self, "mind", None))

    def answer(self, question: Message) -> Message:
        if isinstance(question, Reward):
            return Learned(_dismiss(self._groups, question.reward, question.memory))
        if (answer := super().answer(question)).last_words:
            vars(answer := copy.copy(answer))["last_words"] = False
        return answer


class LearningSupervisor(Supervisor):
    """Retires nobody before the game ends, and then takes the memory round."""

    member_class: ClassVar[type[Member]] = LearningMember

    def __init__(self) -> None:
        super().__init__()
        self._groups: list[Pupils] = []
        self._veterans: dict[str, Identity] = {}

    def protocol(self, request: Message) -> Rounds[Message]:
        return self._reward(request) if isinstance(request, Reward) else super().protocol(request)

    def staff(self, kept: Collection[str], new: Collection[str]) -> None:
        earlier, self._groups = self._groups, _with(self._groups, self.mind)
        if earlier[:1] != self._groups[:1]:
            self._veterans = {}
        self._veterans |= {each.name: each for each in self.members.living}
        super().staff([name for name in self._veterans if name not in new], new)

    def briefing(self, name: str) -> Message:
        if name in self._veterans and all(each.name != name for each in self.members.living):
            return Enlist(self._veterans[name], self.recipe)
        return super().briefing(name)

    def _reward(self, news: Reward) -> Rounds[Message]:
        memory = news.memory
        for member in self._veterans.values():
            reply = (yield Round({member: Reward(news.reward, memory)}, optional=True))[member]
            memory = reply.memory if isinstance(reply, Learned) else memory
        try:
            memory = _dismiss(self._groups, news.reward, memory)
        except Mistake as mistake:
            self.report(Erred(self.name, str(mistake), CRASH))
        return Learned(memory)
