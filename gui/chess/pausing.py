"""Stopping and going on: what the space bar does at this moment, and stepping through a game of engines."""

import enum
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from .state.helping import Kind
from .state.session import Session
from .state.tabs import Tab


class Runs(enum.Enum):
    ACTIVITY, MESSAGES, GAME = enum.auto(), enum.auto(), enum.auto()


class Space(NamedTuple):
    runs: Runs
    meaning: str
    press: Callable[[], object]


def space(session: Session) -> Space:
    """Until another view or game is chosen, Space starts and stops the same thing."""
    if session.activity:
        return Space(Runs.ACTIVITY, *(session.activity.space() or ("", lambda: None)))
    if session.helping.of(Kind.COACH):
        return Space(Runs.ACTIVITY, "plays on", session.helping.dismiss)
    if session.at_stake and not session.engines.paused:
        return Space(Runs.ACTIVITY, "", partial(session.tell, "A rated game cannot be paused."))
    if session.shows(Tab.MESSAGES) and (playback := session.playback):
        meaning = f"{'pauses' if playback.playing else 'plays'} the messages"
        return Space(Runs.MESSAGES, meaning, playback.toggle)
    if session.game.live:
        meaning = "goes on with the game" if session.engines.paused else "pauses the game"
        return Space(Runs.GAME, meaning, partial(toggle_pause, session))
    meaning = "pauses the replay" if session.following.replaying else "replays the game"
    return Space(Runs.GAME, meaning if session.line.end else "", session.following.toggle_replay)


def toggle_pause(session: Session) -> None:
    if session.engines.paused:
        session.engines.resume()
    else:
        session.engines.pause()


def single_step(session: Session) -> None:
    if session.game.live and not session.game.humans:
        session.show(session.game.last)
        session.engines.step()
