"""AgentChess: a chess engine in which every piece is an actor with a selfish opinion.

The names below are the public interface. Everything else in the package is private.
"""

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
from agentchess.core.support.errors import AgentChessError, AgentError, InputError, InputWarning
from agentchess.core.traces.event import Event
from agentchess.core.traces.file import TraceWriter, read_trace

__all__ = [
    "Agent",
    "AgentChessError",
    "AgentError",
    "Army",
    "Candidate",
    "Control",
    "Council",
    "Decision",
    "Engine",
    "Event",
    "Explanation",
    "InputError",
    "InputWarning",
    "Message",
    "Mind",
    "Opinion",
    "PieceMind",
    "Post",
    "Question",
    "Ranking",
    "Rounds",
    "Seen",
    "TraceWriter",
    "View",
    "Voice",
    "option",
    "read_trace",
]
