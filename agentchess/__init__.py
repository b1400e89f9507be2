"""AgentChess: a chess engine in which every piece is an actor with a selfish opinion.

The names below are the public interface. Everything else in the package is private.
"""

from typing import TYPE_CHECKING

from agentchess.core.support.lazy import lazy_names

if TYPE_CHECKING:
    from agentchess.chess.army.explanation import Explanation, Voice
    from agentchess.chess.army.mind import Army, Mind, PieceMind
    from agentchess.chess.army.post import Post
    from agentchess.chess.army.question import Question
    from agentchess.chess.army.ranking import Candidate, Ranking
    from agentchess.chess.engine import Decision, Engine
    from agentchess.chess.minds.own.agent import Agent
    from agentchess.chess.minds.own.council import Council
    from agentchess.chess.minds.own.councillor import Opinion
    from agentchess.chess.minds.own.view import Seen, View
    from agentchess.core.actors.control import Control
    from agentchess.core.actors.messages import Message
    from agentchess.core.actors.mind import option
    from agentchess.core.actors.rounds import Rounds
    from agentchess.core.actors.talk import Letter
    from agentchess.core.bench.result import BenchResult
    from agentchess.core.referee.classroom.check import CheckResult
    from agentchess.core.referee.reports.contests import MatchResult, TournamentResult
    from agentchess.core.referee.reports.tuning import TuningResult
    from agentchess.core.referee.statistics import Elo
    from agentchess.core.support.errors import AgentChessError, AgentError, InputError, InputWarning
    from agentchess.core.support.table import Table
    from agentchess.core.traces.event import Event
    from agentchess.core.traces.file import TraceWriter, read_trace
    from agentchess.environments import env
    from agentchess.laboratory import bench, check, match, player, read_results, tournament, tune
    from agentchess.review.reasons.explainer import why
    from agentchess.review.reasons.reason import Reason, Why
else:
    # No game pays for loading another.
    __getattr__, __dir__ = lazy_names(
        globals(),
        {
            "Agent": "agentchess.chess.minds.own.agent",
            "AgentChessError": "agentchess.core.support.errors",
            "AgentError": "agentchess.core.support.errors",
            "Army": "agentchess.chess.army.mind",
            "BenchResult": "agentchess.core.bench.result",
            "Candidate": "agentchess.chess.army.ranking",
            "CheckResult": "agentchess.core.referee.classroom.check",
            "Control": "agentchess.core.actors.control",
            "Council": "agentchess.chess.minds.own.council",
            "Decision": "agentchess.chess.engine",
            "Elo": "agentchess.core.referee.statistics",
            "Engine": "agentchess.chess.engine",
            "Event": "agentchess.core.traces.event",
            "Explanation": "agentchess.chess.army.explanation",
            "InputError": "agentchess.core.support.errors",
            "InputWarning": "agentchess.core.support.errors",
            "MatchResult": "agentchess.core.referee.reports.contests",
            "Letter": "agentchess.core.actors.talk",
            "Message": "agentchess.core.actors.messages",
            "Mind": "agentchess.chess.army.mind",
            "Opinion": "agentchess.chess.minds.own.councillor",
            "PieceMind": "agentchess.chess.army.mind",
            "Post": "agentchess.chess.army.post",
            "Question": "agentchess.chess.army.question",
            "Ranking": "agentchess.chess.army.ranking",
            "Reason": "agentchess.review.reasons.reason",
            "Rounds": "agentchess.core.actors.rounds",
            "Seen": "agentchess.chess.minds.own.view",
            "Table": "agentchess.core.support.table",
            "TournamentResult": "agentchess.core.referee.reports.contests",
            "TraceWriter": "agentchess.core.traces.file",
            "TuningResult": "agentchess.core.referee.reports.tuning",
            "View": "agentchess.chess.minds.own.view",
            "Voice": "agentchess.chess.army.explanation",
            "Why": "agentchess.review.reasons.reason",
            "bench": "agentchess.laboratory",
            "check": "agentchess.laboratory",
            "env": "agentchess.environments",
            "match": "agentchess.laboratory",
            "option": "agentchess.core.actors.mind",
            "player": "agentchess.laboratory",
            "read_results": "agentchess.laboratory",
            "read_trace": "agentchess.core.traces.file",
            "tournament": "agentchess.laboratory",
            "tune": "agentchess.laboratory",
            "why": "agentchess.review.reasons.explainer",
        },
    )

__all__ = [
    "Agent",
    "AgentChessError",
    "AgentError",
    "Army",
    "BenchResult",
    "Candidate",
    "CheckResult",
    "Control",
    "Council",
    "Decision",
    "Elo",
    "Engine",
    "Event",
    "Explanation",
    "InputError",
    "InputWarning",
    "Letter",
    "MatchResult",
    "Message",
    "Mind",
    "Opinion",
    "PieceMind",
    "Post",
    "Question",
    "Ranking",
    "Reason",
    "Rounds",
    "Seen",
    "Table",
    "TournamentResult",
    "TraceWriter",
    "TuningResult",
    "View",
    "Voice",
    "Why",
    "bench",
    "check",
    "env",
    "match",
    "option",
    "player",
    "read_results",
    "read_trace",
    "tournament",
    "tune",
    "why",
]
