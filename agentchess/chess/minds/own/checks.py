"""What is checked in a chess protocol that a user wrote."""

import copy
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import chess

from agentchess.chess.army.explanation import Explanation
from agentchess.chess.army.mind import Army, Mind, PieceMind
from agentchess.chess.army.post import Post
from agentchess.chess.army.question import Question
from agentchess.chess.army.ranking import Candidate, Ranking
from agentchess.core.actors.messages import Message
from agentchess.core.plugins.checks import Checks, Method, expect, number_from


class ChessChecks(Checks):
    mind = Mind
    identity = Post
    asking = "the pieces, with `yield army.ask(...)`"
    results: ClassVar[Mapping[type, Mapping[str, type]]] = {
        Mind: {"prepare": object, "recruit": PieceMind, "mustered": object},
        PieceMind: {"answer": Message, "hear": object},
        Message: {"content": dict},
        Candidate: {"reasons": dict, "explain": Explanation},
    }

    def argument(self, method: Method, given: Any) -> Any:
        if isinstance(given, Army) and method.__name__ == "deliberate":
            return _with_checked_reports(given, method)
        return _with_own_boards(given) if isinstance(given, Message | Question) else given

    def result(self, method: Method, returned: Any) -> Any:
        if isinstance(returned, Explanation):
            return Explanation.from_dict(returned.to_dict())
        return super().result(method, returned)

    def conclusion(self, deliberate: Method, returned: Any) -> Ranking:
        return _ranking(deliberate, "returned", returned)


def _with_checked_reports(army: Army, deliberate: Method) -> Army:
    watched = copy.copy(army)
    vars(watched)["report"] = lambda ranking: army.report(_ranking(deliberate, "reported", ranking))
    return watched


def _ranking(deliberate: Method, verb: str, ranking: Ranking) -> Ranking:
    expect(deliberate, verb, ranking, Ranking)
    expect(deliberate, "ranked", ranking.candidates, Sequence)
    for candidate in ranking.candidates:
        expect(deliberate, "ranked", candidate, Candidate)
        expect(deliberate, "ranked", candidate.move, chess.Move)
        number_from(deliberate, candidate.score)
    return ranking


def _with_own_boards(argument: object) -> object:
    """Inline actors are handed the same board, so a move that one left on it would mislead all the others."""
    boards = {name: each.copy() for name, each in vars(argument).items() if isinstance(each, chess.Board)}
    if boards:
        argument = copy.copy(argument)
        vars(argument).update(boards)
    return argument
