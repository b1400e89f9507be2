"""The two ways into the window, which the commands find as entry points."""

import contextlib
import os
import signal
import sys
import threading
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import chess.pgn

from agentchess.chess.minds.book import opening_name
from agentchess.chess.minds.catalogue import MINDS
from agentchess.core.plugins.specs import split_spec
from agentchess.core.support.errors import AgentChessError, InputWarning
from agentchess.core.support.outputs import Output, check_outputs

from .chess.state.mind_player import EngineOptions, Recorder
from .chess.state.resuming import begin
from .chess.state.session import Session
from .chess.state.setup import HUMAN, Setup
from .chess.state.sources import games_in_file
from .chess.state.store import data_folder
from .chess.state.watching import Watching

if TYPE_CHECKING:
    from .toolkit.loop import App

NOTICES = InputWarning, RuntimeWarning
"""The engine warns with the second when it has replaced an agent."""


def play(
    *,
    file: Path | None = None,
    trace: Path | None = None,
    force: bool = False,
    actors: str = "inline",
    seed: int | None = None,
    movetime: float | None = None,
    paused: bool = False,
    size: tuple[int, int] | None = None,
    sound: bool | None = None,
    show_agents: bool | None = None,
    **choices: Any,
) -> None:
    """Opens the window, and returns when it is closed. `choices` are the fields of a `Setup`."""
    setup = Setup(**choices)
    check_outputs(Output("--trace", trace), inputs=[file, *setup.files()], force=force)
    setup.check()
    listings = games_in_file(file) if file else None
    if listings and len(listings) == 1:
        listings[0].open()  # A faulty game is refused before any window opens.

    with open_window(size, EngineOptions(actors, seed, movetime), trace) as app:
        session, settings = app.session, app.session.settings
        settings.sound = settings.sound if sound is None else sound
        settings.show_agents = settings.show_agents if show_agents is None else show_agents
        if file and listings:
            app.commands.import_export.offer(listings, file.name)
        else:
            begin(session, setup if choices else _last_setup(session), paused=paused)
        app.run()


def watch(games: Iterable[chess.pgn.Game]) -> None:
    """Shows each snapshot of a game as it comes, and returns when the window is closed."""
    with open_window(None, EngineOptions()) as app:
        watching = Watching(app.session, games)
        app.run()
    if watching.failure:
        raise watching.failure


@contextlib.contextmanager
def open_window(
    size: tuple[int, int] | None, options: EngineOptions, trace: Path | None = None
) -> Iterator["App"]:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    from .toolkit.display import Display
    from .toolkit.loop import App

    with contextlib.ExitStack() as stack:
        session = Session(data_folder(), options)
        remembered = session.settings.width, session.settings.height
        display = stack.enter_context(contextlib.closing(Display(size or remembered, fit=size is None)))
        if trace:
            recorder = stack.enter_context(contextlib.closing(Recorder(trace)))
            session.options = replace(options, recorder=recorder)
        app = App(display, session)
        stack.enter_context(_quitting_on_signals(app))
        stack.enter_context(_warnings_as_notices(session))
        stack.callback(app.close)

        # An engine that thinks in Python must hand the interpreter back well within a frame.
        stack.callback(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(0.0005)
        session.background.run(lambda: opening_name(chess.Board()))  # The book is read before the first move.
        yield app


def _last_setup(session: Session) -> Setup:
    """The last game's choices, unless they name a file or a program: those are run only when asked for."""
    setup = session.settings.setup
    if any(
        player not in (HUMAN, *MINDS.built_in) for player, _ in map(split_spec, (setup.white, setup.black))
    ):
        return Setup()
    try:
        if setup.unlocated_files():
            return Setup()
        setup.located().check()
    except AgentChessError as error:
        session.complain(f"The last game’s choices cannot be used: {error}")
        return Setup()
    return setup


@contextlib.contextmanager
def _quitting_on_signals(app: "App") -> Iterator[None]:
    names = ("SIGINT", "SIGTERM", "SIGHUP") if threading.current_thread() is threading.main_thread() else ()
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
    former = [signal.signal(number, lambda *_: app.quit()) for number in numbers]
    try:
        yield
    finally:
        for number, handler in zip(numbers, former, strict=True):
            signal.signal(number, handler)


@contextlib.contextmanager
def _warnings_as_notices(session: Session) -> Iterator[None]:
    with warnings.catch_warnings():
        others = warnings.showwarning

        def show(message: Warning | str, category: type[Warning], *place: Any, **more: Any) -> None:
            if issubclass(category, NOTICES):
                session.background.post(lambda: session.complain(str(message)))
            else:
                others(message, category, *place, **more)

        warnings.showwarning = show
        for category in NOTICES:
            warnings.simplefilter("always", category)
        warnings.filterwarnings("ignore", module="pygame_gui")  # It warns of any text that it will not paste.
        yield
