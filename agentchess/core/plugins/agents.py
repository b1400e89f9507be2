"""A user's agent in any game: one class with one method, in a file."""

import itertools
import reprlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, TypeVar

from agentchess.core.actors.mind import TeamMind, option
from agentchess.core.plugins.assembly import assemble
from agentchess.core.plugins.checks import Method, able_agents
from agentchess.core.plugins.classes import make_agent, most_derived, with_agents
from agentchess.core.support.errors import InputError, Mistake, Nonsense
from agentchess.core.support.mistakes import describe, place_of

T = TypeVar("T")

_copies = itertools.count()
MOST_COPIES = 64
"""Private copies take turns with this many modules' names, so that a long match does not pile them up."""


def talk_rounds() -> int:
    return option(4, "how many rounds the agents may talk before they choose", low=0, high=1000)


@dataclass
class AgentsMind(TeamMind):
    """The mind that plays a file of agents. A game's subclass names their base, and writes the protocol.

    It asks in rounds that are `optional`, and its members call the agents through `consult`.
    """

    talk_rounds: int = talk_rounds()

    base: ClassVar[type]
    """The class that users subclass."""
    methods: ClassVar[Mapping[str, str]]
    """Its methods, with their parameters. A user has to write the first."""
    several: ClassVar[bool] = False
    """Whether a file may hold more than one class, for the game to choose among."""
    agents: ClassVar[Sequence[type]] = ()
    """Filled in from the file."""

    @classmethod
    def assemble(cls, name: str, classes: Sequence[type]) -> type[TeamMind]:
        """For the game's `Catalogue`. A file may also hold a whole mind."""
        if any(issubclass(each, TeamMind) for each in classes):
            return assemble(name, classes)
        if not (agents := [each for each in classes if issubclass(each, cls.base)]):
            package = ".".join(cls.base.__module__.split(".")[:2])
            raise InputError(f"{name} defines no subclass of {package}.{cls.base.__name__}")
        agents = able_agents(agents, cls.base, cls.methods)
        if not cls.several and len(agents := most_derived(agents)) > 1:
            both = f"{agents[0].__name__} and {agents[1].__name__}"
            raise InputError(f"{place_of(agents[1])}: a file holds one agent, and this one has {both}")
        return with_agents(cls, agents, agents=tuple(agents))

    def hire(self, kind: type | None = None, *, private: bool = False, **attributes: object) -> Any:
        """A new agent, given its options and these attributes. A private one shares no global variable."""
        from agentchess.core.plugins.files import private_copy

        kind = kind or self.agents[0]
        try:
            kind = private_copy(kind, str(next(_copies) % MOST_COPIES)) if private else kind
            return make_agent(kind, self, **attributes)
        except (Exception, SystemExit) as error:
            return Unmade(describe(error, place_of(kind)))


class Unmade:
    """Stands in for an agent that could not be made, so that its teammates can play. Every method fails."""

    def __init__(self, cause: str) -> None:
        self._cause = cause

    def __getattr__(self, name: str) -> Method:
        return self._fail

    def _fail(self, *arguments: object) -> None:
        raise Mistake(self._cause)


def consult(method: Method, *arguments: object, read: Callable[[Any], T] = lambda said: said) -> T:
    """Calls a user's method. `read` gives the meaning of its answer, or a `ValueError` of what was wanted."""
    try:
        said = method(*arguments)
    except (Exception, SystemExit) as error:
        raise Mistake(describe(error, place_of(method))) from None
    try:
        return read(said)
    except (ValueError, TypeError, LookupError, OverflowError) as error:
        wanted = error if isinstance(error, ValueError) else "an answer that can be used"
        name = getattr(method, "__qualname__", "it")
        raise Nonsense(f"{place_of(method)}: {name} returned {reprlib.repr(said)}, not {wanted}") from None
