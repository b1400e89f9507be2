"""AgentChess: a chess engine in which every piece is an actor with a selfish opinion.

The names below are the public interface. Everything else in the package is private.
"""

from agentchess.actors.control import Control
from agentchess.actors.messages import Message
from agentchess.actors.mind import option
from agentchess.actors.rounds import Rounds
from agentchess.army.explanation import Explanation, Voice
from agentchess.army.mind import Army, Mind, PieceMind
from agentchess.army.post import Post
from agentchess.army.question import Question
from agentchess.army.ranking import Candidate, Ranking
from agentchess.engine import Decision, Engine
from agentchess.errors import AgentChessError, AgentError, InputError, InputWarning
from agentchess.minds.own.agent import Agent
from agentchess.minds.own.council import Council
from agentchess.minds.own.member import Opinion
from agentchess.minds.own.view import Seen, View
from agentchess.traces.event import Event
from agentchess.traces.file import TraceWriter, read_trace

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
