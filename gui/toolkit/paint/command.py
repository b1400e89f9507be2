"""Something that the user can ask for, as a button with its key in its tip."""

from collections.abc import Callable
from typing import NamedTuple

from pygame import FRect

from .widgets import Widgets


class Command(NamedTuple):
    label: str
    icon: str
    run: Callable[[], object]
    key: str = ""
    enabled: bool = True
    tip: str = ""
    primary: bool = False


def draw_command(
    ui: Widgets, rect: FRect, command: Command, *, labelled: bool = True, style: str = "plain"
) -> None:
    tip = command.tip or command.label
    ui.button(
        command.label,
        rect,
        command.run,
        icon=command.icon,
        style="primary" if command.primary else style,
        enabled=command.enabled,
        tip=f"{tip}  ({command.key})" if command.key else tip,
        labelled=labelled,
    )
