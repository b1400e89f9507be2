"""Checks on what a user's methods take and return, so that a mistake is reported at its own line."""

import functools
import inspect
import numbers
import reprlib
from collections.abc import Callable, Generator, Mapping, Sequence
from typing import Any, ClassVar, TypeVar

from agentchess.core.actors.messages import Message
from agentchess.core.actors.mind import MemberMind, TeamMind
from agentchess.core.actors.rounds import Round, Rounds
from agentchess.core.plugins.classes import most_derived
from agentchess.core.support.errors import AgentError, InputError
from agentchess.core.support.mistakes import place_of, reporting_mistakes
from agentchess.core.traces.event import plain

Method = Callable[..., Any]
T = TypeVar("T")

MOST = 1e15
NUMBERS: tuple[type[Any], ...] = float, int, numbers.Real


class Checks:
    """Wraps the methods of a mind that a user wrote. A game's subclass adds what it knows."""

    mind: ClassVar[type[TeamMind]] = TeamMind
    identity: ClassVar[type] = object
    asking: ClassVar[str] = "the members, with `yield members.ask_all(...)`"
    results: ClassVar[Mapping[type, Mapping[str, type]]] = {
        TeamMind: {"prepare": object, "recruit": MemberMind, "mustered": object},
        MemberMind: {"answer": Message, "read": object},
        Message: {"content": dict},
    }
    """The methods that users write, and what each must return."""

    def argument(self, method: Method, given: Any) -> Any:
        """What the method gets in place of this argument."""
        return given

    def result(self, method: Method, returned: Any) -> Any:
        """What cannot be printed or saved should fail here, where its author is known."""
        return plain(returned) if isinstance(returned, dict) else returned

    def conclusion(self, deliberate: Method, returned: Any) -> Any:
        """The team's answer, if it is one."""
        return returned

    def apply(self, mind: type[TeamMind], classes: Sequence[type]) -> None:
        _require(mind, self.mind, "recruit")
        _require(mind, self.mind, "deliberate")
        for member in most_derived([each for each in classes if issubclass(each, MemberMind)]):
            _require(member, MemberMind, "answer")
        for each in classes:
            results = next((results for base, results in self.results.items() if issubclass(each, base)), {})
            for name, method in list(vars(each).items()):
                if hasattr(method, "_checked"):  # A notebook's class may be given many times.
                    continue
                if inspect.isfunction(method) and name in results:
                    setattr(each, name, self._checked(method, results[name]))
                elif inspect.isfunction(method) and name == "deliberate" and issubclass(each, TeamMind):
                    setattr(each, name, self._checked_rounds(method))

    def _checked(self, method: Method, wanted: type) -> Method:
        place = place_of(method)

        @functools.wraps(method)
        def checked(*arguments: Any, **named: Any) -> Any:
            with reporting_mistakes(place, AgentError):
                returned = method(*(self.argument(method, each) for each in arguments), **named)
                expect(method, "returned", returned, wanted)
                return self.result(method, returned)

        vars(checked)["_checked"] = True
        return checked

    def _checked_rounds(self, deliberate: Method) -> Method:
        place = place_of(deliberate)

        @functools.wraps(deliberate)
        def checked(*arguments: Any, **named: Any) -> Rounds[Any]:
            with reporting_mistakes(place, AgentError):
                rounds = deliberate(*(self.argument(deliberate, each) for each in arguments), **named)
                if not isinstance(rounds, Generator):
                    raise AgentError(f"{place}: deliberate must ask {self.asking}")
                replies = None
                try:
                    while True:
                        replies = yield self._round(deliberate, rounds.send(replies))
                except StopIteration as end:
                    return self.conclusion(deliberate, end.value)

        vars(checked)["_checked"] = True
        return checked

    def _round(self, deliberate: Method, asking: Round) -> Round:
        expect(deliberate, "yielded", asking, Round)
        for member, message in asking.questions.items():
            expect(deliberate, "sent a question to", member, self.identity)
            expect(deliberate, "asked", message, Message)
        return asking


def expect(method: Method, verb: str, value: object, wanted: type) -> None:
    if not isinstance(value, wanted):
        article = "an" if wanted.__name__[0] in "AEIOaeio" else "a"
        raise _wrong(method, verb, value, f"{article} {wanted.__name__}")


def number_from(method: Method, returned: Any) -> float:
    """What a user's method returned, if it is a number that can be added up."""
    if isinstance(returned, NUMBERS):
        if abs(returned) <= MOST:
            return float(returned)
        if abs(returned) > MOST:  # NaN is neither.
            raise _wrong(method, "returned", returned, f"a number within ±{MOST:g}")
    raise _wrong(method, "returned", returned, "a number")


def check_call(method: Method, parameters: str) -> None:
    """A call that does not fit fails before it reaches any line of the user's that could be blamed."""
    if not inspect.isfunction(method):
        return
    try:
        inspect.signature(method).bind(*parameters.split(","))
    except TypeError:
        raise InputError(f"{place_of(method)}: write `def {method.__name__}({parameters}):`") from None


def able_agents(classes: Sequence[type[T]], base: type[T], methods: Mapping[str, str]) -> list[type[T]]:
    """Those that have written the first of these methods. Each is given with its parameters."""
    name, parameters = next(iter(methods.items()))
    able = [each for each in classes if getattr(each, name) is not getattr(base, name)]
    for each in classes:
        if not any(issubclass(other, each) for other in able):
            raise InputError(f"{place_of(each)}: {each.__name__} needs a method `def {name}({parameters}):`")
    for each in able:
        for name, parameters in {**methods, "__init__": "self"}.items():
            check_call(getattr(each, name), parameters)
    return able


def _require(kind: type, base: type, name: str) -> None:
    if getattr(kind, name) is getattr(base, name):
        raise InputError(f"{place_of(kind)}: {kind.__name__} needs a method called {name}")


def _wrong(method: Method, verb: str, value: object, wanted: str) -> AgentError:
    return AgentError(f"{place_of(method)}: {method.__qualname__} {verb} {reprlib.repr(value)}, not {wanted}")
