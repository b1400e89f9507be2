"""Capture the Flag. The names below are its public interface."""

from agentchess.core.actors.mind import option
from agentchess.ctf.agent import Agent
from agentchess.ctf.belief import Belief
from agentchess.ctf.percept import Percept

__all__ = ["Agent", "Belief", "Percept", "option"]
