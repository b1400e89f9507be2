"""Checks on a user's own protocol, so that its mistakes are reported at its own lines."""

import copy
import functools
import inspect
import reprlib
from collections.abc import Callable, Generator, Sequence
from typing import Any

import chess

from agentchess.chess.army.explanation import Explanation
from agentchess.chess.army.mind import Army, Mind, PieceMind
from agentchess.chess.army.post import Post
from agentchess.chess.army.question import Question
from agentchess.chess.army.ranking import Candidate, Ranking
from agentchess.chess.minds.own.member import number_from
from agentchess.core.actors.messages import Message
from agentchess.core.actors.rounds import Round, Rounds
from agentchess.core.plugins.assembly import most_derived
from agentchess.core.support.errors import AgentError, InputError
from agentchess.core.support.mistakes import place_of, reporting_mistakes
from agentchess.core.traces.event import plain

RESULTS: dict[type, dict[str, type]] = {
    Mind: {"prepare": object, "recruit": PieceMind, "mustered": object},
    PieceMind: {"answer": Message, "hear": object},
    Message: {"content": dict},
    Candidate: {"reasons": dict, "explain": Explanation},
}
"""The methods that users write, and what each must return."""


def check_protocol(mind: type[Mind], classes: Sequence[type]) -> None:
    pieces = most_derived([each for each in classes if issubclass(each, PieceMind)])
    needs = (mind, Mind, "recruit"), (mind, Mind, "deliberate"), *((p, PieceMind, "answer") for p in pieces)
    for each, base, name in needs:
        if getattr(each, name) is getattr(base, name):
            raise InputError(f"{place_of(each)}: {each.__name__} needs a method called {name}")
    for each in classes:
        results = next((results for base, results in RESULTS.items() if issubclass(each, base)), {})
        for name, method in list(vars(each).items()):
            if inspect.isfunction(method) and name in results:
                setattr(each, name, _checked(method, results[name]))
            elif inspect.isfunction(method) and name == "deliberate" and issubclass(each, Mind):
                setattr(each, name, _checked_rounds(method))


def _checked(method: Callable[..., Any], wanted: type) -> Callable[..., Any]:
    place = place_of(method)

    @functools.wraps(method)
    def checked(*arguments: Any, **named: Any) -> Any:
        with reporting_mistakes(place, AgentError):
            result = method(*map(_with_own_boards, arguments), **named)
            _expect(method, "returned", result, wanted)
            return _showable(result)

    return checked


def _checked_rounds(deliberate: Callable[..., Any]) -> Callable[..., Any]:
    place = place_of(deliberate)

    @functools.wraps(deliberate)
    def checked(mind: Mind, army: Army, question: Question) -> Rounds[Ranking]:
        watched = copy.copy(army)
        vars(watched)["report"] = lambda ranking: army.report(_ranking(deliberate, "reported", ranking))
        with reporting_mistakes(place, AgentError):
            rounds: Rounds[Ranking] = deliberate(mind, watched, _with_own_boards(question))
            if not isinstance(rounds, Generator):
                raise AgentError(f"{place}: deliberate must ask the pieces, with `yield army.ask(...)`")
            replies: Any = None
            try:
                while True:
                    asking = rounds.send(replies)
                    _expect(deliberate, "yielded", asking, Round)
                    for piece, message in asking.questions.items():
                        _expect(deliberate, "sent a question to", piece, Post)
                        _expect(deliberate, "asked", message, Message)
                    replies = yield asking
            except StopIteration as end:
                return _ranking(deliberate, "returned", end.value)

    return checked


def _ranking(deliberate: Callable[..., Any], verb: str, ranking: Ranking) -> Ranking:
    _expect(deliberate, verb, ranking, Ranking)
    _expect(deliberate, "ranked", ranking.candidates, Sequence)
    for candidate in ranking.candidates:
        _expect(deliberate, "ranked", candidate, Candidate)
        _expect(deliberate, "ranked", candidate.move, chess.Move)
        number_from(deliberate, candidate.score)
    return ranking


def _with_own_boards(argument: object) -> object:
    """Inline actors are handed the same board, so a move that one left on it would mislead all the others."""
    if not isinstance(argument, Message | Question):
        return argument
    boards = {name: each.copy() for name, each in vars(argument).items() if isinstance(each, chess.Board)}
    if boards:
        argument = copy.copy(argument)
        vars(argument).update(boards)
    return argument


def _showable(result: object) -> object:
    """What cannot be printed or saved should fail here, where its author is known."""
    if isinstance(result, Explanation):
        return Explanation.from_dict(result.to_dict())
    return plain(result) if isinstance(result, dict) else result


def _expect(method: Callable[..., Any], verb: str, result: object, wanted: type) -> None:
    if not isinstance(result, wanted):
        got, kind = reprlib.repr(result), f"{'an' if wanted is Explanation else 'a'} {wanted.__name__}"
        raise AgentError(f"{place_of(method)}: {method.__qualname__} {verb} {got}, not {kind}")
