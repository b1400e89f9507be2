"""The ways into the chess window, which the commands find as entry points."""

from pathlib import Path
from typing import Any

from agentchess.core.support.errors import InputError
from agentchess.core.support.outputs import Output, check_outputs

from .chess.state.mind_player import EngineOptions
from .chess.state.resuming import begin, last_setup
from .chess.state.setup import Setup
from .chess.state.sources import games_in_file
from .chess.state.watching import Snapshots, Watching
from .chess.window import open_window
from .toolkit.games import GameEntry, open_in_turn


def play(**choices: Any) -> None:
    """Opens the window, and returns when it is closed, as are those of any games that it leads to."""
    open_in_turn(open_chess(**choices))


def open_chess(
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
    name: str | None = None,
    **choices: Any,
) -> GameEntry | None:
    """`choices` are the fields of a `Setup`."""
    setup = Setup(**choices)
    check_outputs(Output("--trace", trace), inputs=[file, *setup.files()], force=force)
    setup.check()
    if setup.rated and trace:
        raise InputError("a rated game is not traced, since the trace would show what the agents expect")
    options = file, trace, seed, movetime, size, sound, show_agents, name
    bare = not (choices or paused or actors != "inline") and all(each is None for each in options)
    listings = games_in_file(file) if file else None
    if listings and len(listings) == 1:
        listings[0].open()  # A faulty game is refused before any window opens.

    with open_window(size, EngineOptions(actors, seed, movetime), trace) as app:
        session, settings = app.session, app.session.settings
        first = not settings.width and settings.setup == Setup()
        settings.sound = settings.sound if sound is None else sound
        session.show_tabs(settings.show_agents if show_agents is None else show_agents)
        settings.name = settings.name if name is None else name
        if file and listings:
            app.commands.import_export.offer(listings, file.name)
        else:
            begin(session, setup if choices else last_setup(session), paused=paused)
            if bare and not session.prompt and first:
                app.commands.welcome()
        app.run()
    return app.next_game


def watch(games: Snapshots) -> None:
    """Shows each snapshot of a game as it comes, and returns when the window is closed."""
    with open_window(None, EngineOptions()) as app:
        watching = Watching(app.session, games)
        app.run()
    if watching.failure:
        raise watching.failure
    open_in_turn(app.next_game)
