"""The ways into the window, which the commands find as entry points."""

import contextlib
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from agentchess.core.record import Record
from agentchess.core.support.outputs import Output, check_outputs
from agentchess.ctf.game import CaptureTheFlag
from agentchess.ctf.maps.map import Map

from ..generic.state.setup import Setup
from ..generic.state.sources import games_in
from ..toolkit.data_folder import data_folder
from ..toolkit.games import GameEntry, open_in_turn
from .session import DEFAULT_MAP, DEFAULT_PLAYERS, Session

if TYPE_CHECKING:
    from .window import Window


def play(**choices: Any) -> None:
    """Opens the window, and returns when it is closed, as are those of any games that it leads to."""
    open_in_turn(open_ctf(**choices))


def watch(game: CaptureTheFlag, record: Record) -> None:
    """Plays a stored game through."""
    with open_window() as window:
        window.session.show(window.session.stored(game, record))
        window.session.course.toggle()
        window.run()
    open_in_turn(window.next_game)


def open_ctf(
    *,
    file: Path | None = None,
    trace: Path | None = None,
    force: bool = False,
    actors: str | None = None,
    seed: int | None = None,
    paused: bool | None = None,
    size: tuple[int, int] | None = None,
    **choices: Any,
) -> GameEntry | None:
    """With no choice made, the last game's hold, and the game waits to be run."""
    given = {name: choice for name, choice in choices.items() if choice is not None}
    setup = _setup(**given)
    setup.check()
    check_outputs(Output("--trace", trace), inputs=[file, *setup.files()], force=force)
    listings = games_in(file, Session) if file else []
    only = (
        listings[0].read() if len(listings) == 1 else None
    )  # A faulty game is refused before any window opens.

    with open_window(size, actors or "inline", trace) as window:
        setup = setup if given else window.session.first_setup()
        if only:
            window.session.show(only)
        elif listings:
            window.files.offer(listings)
        else:
            setup = setup if seed is None else replace(setup, seed=seed)
            window.session.start(setup, paused=bool(paused) or not given)
        window.run()
    return window.next_game


def open_window(
    size: tuple[int, int] | None = None, actors: str = "inline", trace: Path | None = None
) -> contextlib.AbstractContextManager["Window"]:
    """pygame is loaded only now, so that bad choices are refused quickly."""
    from ..generic import opening
    from .window import Window

    return opening.open_window(Window, Session(data_folder(), actors), size, trace)


def _setup(
    west: str = DEFAULT_PLAYERS[0], east: str = DEFAULT_PLAYERS[1], map: Map = DEFAULT_MAP, **rules: Any
) -> Setup:
    return Setup(CaptureTheFlag(**rules), (west, east), map)
