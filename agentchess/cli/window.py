"""Finds a window through its entry point, so that the engine never imports it."""

from importlib.metadata import entry_points
from typing import Any

from agentchess.core.support.errors import AgentChessError


def open_window(name: str, /, *arguments: Any, **choices: Any) -> None:
    """Returns when it is closed."""
    for entry in entry_points(group="agentchess.window", name=name):
        entry.load()(*arguments, **choices)
        return
    raise AgentChessError("the window is not installed; install AgentChess with pip to get it")
