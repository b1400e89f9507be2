"""The players that one process keeps alive between games."""

import pkgutil
import threading
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from agentchess.core.game import Game
from agentchess.core.plugins.options import Option
from agentchess.core.record import Log, Record
from agentchess.core.referee.arbiter import Arbiter, Observer
from agentchess.core.referee.entrant import MIND, PROGRAM, Entrant
from agentchess.core.referee.fixture import Fixture
from agentchess.core.referee.limits import Caps, Limits
from agentchess.core.referee.players.hosted import HostedMind
from agentchess.core.referee.players.json_lines import JsonProgram
from agentchess.core.referee.players.mind import mind_player
from agentchess.core.referee.players.player import Player
from agentchess.core.support.errors import AgentChessError, InputError

MOST_IDLE = 8
"""Past this many idle programs, the one that has waited longest is closed."""


class Verdict(NamedTuple):
    """What came of loading a user's file."""

    refusal: str = ""
    """Why it cannot play, if it cannot."""
    learns: bool = False
    options: tuple[Option, ...] = ()
    log: Log = Log()


class PlayerPool:
    """Several threads may play games from it at once."""

    def __init__(self, folder: str | None = None) -> None:
        self._folder = folder
        self._lock = threading.Lock()
        self._idle: list[Player] = []
        self._busy: list[Player] = []
        self._closed = False

    def admit(self, game: Game, entrant: Entrant, limits: Limits, notify: Callable[[str], None]) -> list[str]:
        """Tries the player out and returns its caveats. Raises `InputError` if it cannot play."""
        if entrant.kind == MIND:  # This starts no process.
            return HostedMind(game, entrant).check(limits, notify)
        player = self._take(game, entrant)
        try:
            caveats = player.check(entrant.limits.over(limits), notify)
        except BaseException:
            self._drop(player)
            raise
        self._give_back(player)
        return caveats

    def vet(self, game: Game, entrant: Entrant, caps: Caps, notify: Callable[[str], None]) -> Verdict:
        """For a user's file, which is never run in this process."""
        player = self._take(game, entrant)
        assert isinstance(player, HostedMind)
        try:
            verdict = Verdict("", *player.vet(caps, notify), player.log)
        except BaseException as error:
            self._drop(player)
            if isinstance(error, InputError) and not self._closed:
                return Verdict(str(error), log=player.log)
            raise
        self._give_back(player)
        return verdict

    def play(self, fixture: Fixture, observer: Observer | None = None) -> Record:
        players = [self._take(fixture.game, entrant) for entrant in fixture.entrants]
        try:
            record = Arbiter(fixture, players).play(observer)
            if self._closed:  # Closing ended a player, which is no fault of that player's.
                raise AgentChessError("the game was stopped")
        except BaseException:
            self._drop(*players)
            raise
        self._give_back(*players)
        return record

    def rest(self) -> None:
        """Closes the idle players. They start again when they are needed."""
        with self._lock:
            idle, self._idle = self._idle, []
        for player in idle:
            player.close()

    def rest_if_idle(self) -> None:
        if not self._busy:
            self.rest()

    def close(self) -> None:
        """Also cuts short the games that other threads are playing."""
        with self._lock:
            self._closed = True
            for player in self._busy:
                player.interrupt()
        self.rest()

    def _take(self, game: Game, entrant: Entrant) -> Player:
        with self._lock:
            if self._closed:
                raise AgentChessError("the game was stopped")
            idle = [each for each in self._idle if each.game == game]
            alike = [each for each in idle if _alike(each.entrant, entrant)]
            spare = [each for each in idle if isinstance(each, HostedMind) and each.can_host(entrant)]
            player = next(iter([*alike, *spare]), None)
            if player is None:
                player = hire(game, entrant, self._folder)
            else:
                self._idle.remove(player)
            player.entrant = entrant
            self._busy.append(player)
            return player

    def _give_back(self, *players: Player) -> None:
        with self._lock:
            self._busy = [player for player in self._busy if player not in players]
            self._idle += players
            programs = [player for player in self._idle if not player.entrant.attended]
            surplus = self._idle if self._closed else programs[:-MOST_IDLE]
            self._idle = [player for player in self._idle if player not in surplus]
        for player in surplus:
            player.close()

    def _drop(self, *players: Player) -> None:
        with self._lock:
            self._busy = [player for player in self._busy if player not in players]
        for player in players:
            player.interrupt()
            player.close()


def hire(game: Game, entrant: Entrant, folder: str | None = None) -> Player:
    """A new player, which has started nothing yet."""
    if entrant.kind == MIND:
        is_safe = entrant.actors == "inline" and game.trusts(entrant.target)
        return mind_player(game, entrant) if is_safe else HostedMind(game, entrant, folder)
    if entrant.kind == PROGRAM and PROGRAM not in game.players:
        return JsonProgram(game, entrant, folder)
    player: Player = pkgutil.resolve_name(game.players[entrant.kind])(game, entrant, folder)
    return player


def _alike(one: Entrant, other: Entrant) -> bool:
    """Whether a process that was started for one can play as the other."""
    return one == (other if one.attended else replace(other, name=one.name))
