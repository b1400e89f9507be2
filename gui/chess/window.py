"""Opening the chess window. pygame is loaded only then, so that bad choices are refused quickly."""

import contextlib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from agentchess.core.support.data_folder import data_folder
from agentchess.library.openings import catalogue

from ..messages.recorder import Recorder
from .state.mind_player import EngineOptions
from .state.session import Session

if TYPE_CHECKING:
    from .app import App


@contextlib.contextmanager
def open_window(
    size: tuple[int, int] | None, options: EngineOptions, trace: Path | None = None
) -> Iterator["App"]:
    from ..toolkit.lifetime import opened
    from .app import App

    session = Session(data_folder(), options)
    with contextlib.ExitStack() as recording, opened(App, session, size) as app:
        if trace:  # Its file is replaced only once there is a window, and closed after the engines.
            recorder = recording.enter_context(contextlib.closing(Recorder(trace, "chess")))
            session.options = replace(options, recorder=recorder)
        session.background.run(lambda: catalogue(data_folder()))  # The names are read before the first move.
        yield app
