"""The ways into a game's window. pygame is loaded last, so that bad choices are refused quickly."""

import contextlib
import pkgutil
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from agentchess.core.game import Game
from agentchess.core.record import Record
from agentchess.core.support.data_folder import data_folder
from agentchess.core.support.outputs import Output, check_outputs

from ..toolkit.games import GameEntry, open_in_turn
from .state.session import GameSession
from .state.setup import Setup
from .state.sources import games_in


class Launcher(NamedTuple):
    session: type[GameSession]
    window: str
    """Its class, as `module:Class`."""

    def open_window(
        self, size: tuple[int, int] | None = None, actors: str = "inline", trace: Path | None = None
    ) -> contextlib.AbstractContextManager[Any]:
        from . import opening

        window = pkgutil.resolve_name(self.window)
        return opening.open_window(window, self.session(data_folder(), actors), size, trace)

    def watch(self, game: Game, record: Record) -> None:
        """Plays a stored game through."""
        with self.open_window() as window:
            window.session.show(window.session.stored(game, record))
            window.session.course.toggle()
            window.run()
        open_in_turn(window.next_game)

    def run(
        self,
        setup: Setup | None = None,
        *,
        file: Path | None = None,
        trace: Path | None = None,
        force: bool = False,
        actors: str | None = None,
        seed: int | None = None,
        paused: bool | None = None,
        size: tuple[int, int] | None = None,
    ) -> GameEntry | None:
        """Returns the game that is chosen next, if any.

        With no setup, the last game's holds, and a game that nobody plays in waits to be run.
        """
        if setup:
            setup.check()
        check_outputs(Output("--trace", trace), inputs=[file, *(setup.files() if setup else ())], force=force)
        listings = games_in(file, self.session) if file else []
        # A faulty game is refused before any window opens.
        only = listings[0].read() if len(listings) == 1 else None

        with self.open_window(size, actors or "inline", trace) as window:
            if only:
                window.session.show(only)
            elif listings:
                window.files.offer(listings)
            else:
                first = setup or window.session.first_setup()
                first = first if seed is None else replace(first, seed=seed)
                window.session.start(first, paused=bool(paused) or not (setup or first.people))
            window.run()
        chosen: GameEntry | None = window.next_game
        return chosen
