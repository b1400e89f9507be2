"""The process in which a mind plays. It answers each line from `HostedMind` with one of JSON."""

import base64
import contextlib
import gc
import json
import math
import os
import pickle
import sys
import threading
import time
import warnings
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, BinaryIO

from agentchess.core.game import Game
from agentchess.core.plugins.options import options_of
from agentchess.core.plugins.specs import split_spec
from agentchess.core.record import Reason
from agentchess.core.referee.entrant import Entrant
from agentchess.core.referee.limits import PREPARE_SECONDS, Caps
from agentchess.core.referee.players import confinement
from agentchess.core.referee.players.diary import Diary, without_folder
from agentchess.core.referee.players.forking import serve_in_copies
from agentchess.core.referee.players.mind import mind_player
from agentchess.core.referee.players.player import Forfeit, Player
from agentchess.core.support.errors import InputWarning
from agentchess.core.support.interrupts import stay_deaf
from agentchess.core.support.lifeline import take_stdin
from agentchess.core.support.mistakes import describe, watch_returns
from agentchess.core.traces.event import Event, plain
from agentchess.core.traces.file import event_line

LONGEST_ERROR = 1000
TRACE_PIECE = 30_000
"""Quoted once more, this many characters still fit a line."""


class Unfetched:
    """The events that the referee has not fetched yet. It does so while no clock runs."""

    def __init__(self) -> None:
        self._events: list[Event] = []
        self._began: float | None = None

    def add(self, event: Event) -> None:
        if self._began is None:  # The first is the listener's own, which is heard at once.
            self._began = time.perf_counter() - event.time
        self._events.append(event)

    def take(self) -> Iterator[dict[str, Any]]:
        events, self._events = self._events, []
        text = "".join(event_line(replace(each, time=each.time + (self._began or 0))) for each in events)
        return _pieces("trace", text)


def _pieces(key: str, text: str) -> Iterator[dict[str, Any]]:
    return ({key: text[start : start + TRACE_PIECE]} for start in range(0, len(text), TRACE_PIECE))


class Host:
    """Serves one player. The first request is a greeting, and each later one is a list of calls."""

    def __init__(self, source: BinaryIO, sink: BinaryIO) -> None:
        self._requests = map(pickle.loads, iter(lambda: base64.b64decode(source.readline()), b""))
        self._sink, self._saying = sink, threading.RLock()
        self._notes, self._diary = Unfetched(), Diary()
        self._folder = ""
        self._playing = False
        self._lookout: confinement.Lookout | None = None

    def serve(self) -> bool:
        """Returns whether the referee has another player for this host."""
        try:
            if (greeting := next(self._requests, None)) is None:
                return False
            game, entrant, traced, caps = greeting
            gc.freeze()  # The game is imported now, and none of it will be garbage.
            if entrant.is_own and caps.memory:
                confinement.cap_memory(caps.memory)
            if entrant.is_file:
                entrant = self._confine(entrant, caps)
            with contextlib.closing(mind_player(game, entrant)) as player:
                player.trace = self._notes.add if traced else None
                player.on_hang = lambda seconds: self._say(lost=seconds)
                self._say(result=self._load(game, player, caps))
                self._playing = True
                for calls in self._requests:
                    if not calls:
                        self._say(result=None)
                        return True
                    self._answer(player, calls)
        except BaseException as error:
            for piece in self._notes.take():  # This is where one looks for the cause.
                self._say(**piece)
            forfeit = error if isinstance(error, Forfeit) else Forfeit(Reason.CRASH, describe(error))
            self._fail(forfeit.detail, forfeit.reason, left=self._playing)
            return self._playing
        return False

    def _confine(self, entrant: Entrant, caps: Caps) -> Entrant:
        confinement.report_exits(self._fail)
        confinement.seed_dice(0)
        if caps.logged:
            self._diary.open()
            self._lookout = confinement.Lookout(lambda place: self._say(at=place))
        if caps.exact_lines:
            watch_returns()
        if caps.classroom:
            entrant = confinement.move_in(entrant)
            self._folder = str(Path.cwd())
        return entrant

    def _load(self, game: Game, player: Player, caps: Caps) -> dict[str, Any]:
        """Raises `InputError` if the mind cannot play."""
        entrant = player.entrant
        seconds = (caps.load_timeout or game.minds.load_seconds) if entrant.is_file else PREPARE_SECONDS
        vars(game.minds)["load_seconds"] = seconds + PREPARE_SECONDS  # The limit here stops more.

        def overdue(place: str | None) -> None:
            place = place or split_spec(entrant.target)[0]
            self._fail(f"{place}: the file is still loading after {seconds:g} s")

        def notify(line: str) -> None:
            lift()  # It has to compile first.
            self._say(wait=PREPARE_SECONDS, notice=line)

        repairs, show = list[str](), warnings.showwarning

        def note(message: Warning | str, category: type[Warning], *where: Any, **details: Any) -> None:
            if category is not InputWarning:
                show(message, category, *where, **details)
            elif not self._playing:  # The referee shows these, once.
                repairs.append(str(message))

        warnings.showwarning = note
        self._say(wait=seconds)
        with confinement.time_limit(seconds, overdue) as lift:
            learns = game.minds.learns(entrant.target)
            if not caps.classroom:
                lift()
                self._say(wait=PREPARE_SECONDS)
            player.check(entrant.limits, notify)
        known = options_of(game.minds.mind_class(split_spec(entrant.target)[0])) if entrant.is_file else {}
        options = [(each.name, each.type.__name__, each.low, each.high) for each in known.values()]
        return {"learns": learns, "options": [plain(each) for each in options], "warnings": repairs}

    def _answer(self, player: Player, calls: list[tuple[Any, ...]]) -> None:
        for method, *arguments in calls:
            if method == "take_trace":
                for piece in self._notes.take():
                    self._say(**piece)
            if method == "begin":
                confinement.seed_dice(arguments[0].seed)
                self._diary.new_game()
            if self._lookout and method == "act":
                now, deadline = time.monotonic(), arguments[-1]
                self._lookout.due = now + (deadline - now) / 2
            result = getattr(player, method)(*arguments)
            if self._lookout:
                self._lookout.due = math.inf
            if method == "end" and player.memory is not None:
                for piece in _pieces("memory", base64.b64encode(player.memory).decode()):
                    self._say(**piece)
        slips, player.slips = player.slips, []
        self._say(result=result, slips=[(kind, detail[:LONGEST_ERROR]) for kind, detail in slips])

    def _fail(self, detail: str, kind: Reason = Reason.CRASH, *, left: bool = False) -> None:
        """`left` says that the player is closed, so that a host which forks is free for another."""
        self._say(**{"error" if self._playing else "refusal": detail[:LONGEST_ERROR]}, kind=kind, left=left)

    def _say(self, **reply: Any) -> None:
        with self._saying, contextlib.suppress(OSError):
            reply |= self._diary.take()
            if self._folder:
                for key in reply.keys() & {"error", "refusal", "at", "slips", "tracebacks"}:
                    reply[key] = without_folder(reply[key], self._folder)
            self._sink.write(json.dumps(reply).encode() + b"\n")
            self._sink.flush()


def main() -> None:
    stay_deaf()
    # The pipes are moved out of the way of an agent that prints or reads.
    source, sink = take_stdin(), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    warnings.simplefilter("default", InputWarning)
    if "--fork" in sys.argv:
        sys.argv.remove("--fork")
        serve_in_copies(lambda: Host(source, sink).serve())
    else:
        Host(source, sink).serve()


if __name__ == "__main__":
    main()
