"""The files that can be made of the messages shown."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from agentchess.core.traces.figures.endings import KINDS
from agentchess.core.traces.views import VIEWS, Showing, save_view

from ..toolkit.dialogs.dialog import Dialog
from ..toolkit.exporting import export_dialog
from ..toolkit.session import BaseSession
from .playback import Playback


class Export(NamedTuple):
    label: str
    stem: str
    """Of the file's name. That of a figure also chooses the figure."""
    views: Sequence[str]


EXPORTS = (
    Export("Sequence diagram", "sequence", KINDS),
    Export("Timeline", "timeline", KINDS),
    Export("Graph of who talked to whom", "graph", KINDS),
    Export("Page to hand out", "decision", ["html"]),
    Export("Table of the messages", "messages", ["csv"]),
)


def export_items(
    session: BaseSession, playback: Playback, show: Callable[[Dialog], object]
) -> list[tuple[str, str, Callable[[], object]]]:
    """For a menu. The filters hold in the file too."""

    def ask(export: Export) -> None:
        write = partial(save_view, showing=Showing([playback.decision], figure=export.stem))
        show(export_dialog(session, export.label.lower(), export.stem, _suffixes(export), write))

    return [(each.label, " ".join(_suffixes(each)), partial(ask, each)) for each in EXPORTS if playback.steps]


def _suffixes(export: Export) -> tuple[str, ...]:
    return tuple(VIEWS[view].suffixes[0] for view in export.views)
