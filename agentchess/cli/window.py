"""Finds a window through its entry point, so that the engine never imports it."""

import re
from importlib.metadata import entry_points
from typing import Any

import click

from agentchess.cli.options import FILE, actors_option, force_option, together
from agentchess.core.support.errors import AgentChessError, InputError
from agentchess.core.support.text import quoted

window_options = together(
    click.option("--paused", is_flag=True, help="Start with the game paused."),
    click.option("--trace", type=FILE, metavar="FILE", help="Record every message between the actors."),
    force_option,
    actors_option,
    click.option("--seed", type=int, help="Settles whatever is left to chance.  [default: a new one]"),
    click.option("--size", metavar="WIDTHxHEIGHT", help="The window's size.  [default: as it last was]"),
)
"""Those of every game's `play`."""


def open_window(name: str, /, *arguments: Any, **choices: Any) -> None:
    """Returns when it is closed."""
    for entry in entry_points(group="agentchess.window", name=name):
        entry.load()(*arguments, **choices)
        return
    raise AgentChessError("the window is not installed; install AgentChess with pip to get it")


def window_size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"([0-9]{3,4})[xX×]([0-9]{3,4})", text.strip())
    if not found or int(found[1]) < 800 or int(found[2]) < 600:
        raise InputError(f"--size must be like 1280x800, and at least 800x600, not {quoted(text)}")
    return int(found[1]), int(found[2])
