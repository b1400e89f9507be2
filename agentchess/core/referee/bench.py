"""The players that one process keeps alive between games."""

import threading
from dataclasses import replace

import chess

from agentchess.chess.referee.human import Human
from agentchess.chess.referee.uci import UciEngine
from agentchess.chess.referee.xboard import XBoardEngine
from agentchess.core.referee import entrant as kinds
from agentchess.core.referee.entrant import Entrant
from agentchess.core.referee.game import Game, Observer
from agentchess.core.referee.job import Job
from agentchess.core.referee.limits import Limits
from agentchess.core.referee.players.mind import MindPlayer
from agentchess.core.referee.players.network import Peer
from agentchess.core.referee.players.player import Player
from agentchess.core.referee.record import Record
from agentchess.core.support.errors import AgentChessError

SEATS = 8
"""Past this many idle programs, the one that has waited longest is closed."""


class Bench:
    """Several threads may play games from it at once."""

    def __init__(self, folder: str | None = None) -> None:
        self._folder = folder
        self._lock = threading.Lock()
        self._idle: list[Player] = []
        self._busy: list[Player] = []
        self._closed = False

    def admit(self, entrant: Entrant, limits: Limits) -> list[str]:
        """Starts the player and returns its caveats. Raises `InputError` if it cannot play."""
        player = self._take(entrant)
        try:
            player.check(entrant.limits.over(limits))
        except BaseException:
            self._drop(player)
            raise
        self._give_back(player)
        return player.caveats()

    def play(self, job: Job, observer: Observer | None = None) -> Record:
        players = {color: self._take(job.entrant(color)) for color in chess.COLORS}
        try:
            record = Game(job, players).play(observer)
            if self._closed:  # Closing ended a player, which is no fault of that player's.
                raise AgentChessError("the game was stopped")
        except BaseException:
            self._drop(*players.values())
            raise
        self._give_back(*players.values())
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

    def _take(self, entrant: Entrant) -> Player:
        with self._lock:
            if self._closed:
                raise AgentChessError("the game was stopped")
            player = next((each for each in self._idle if _alike(each.entrant, entrant)), None)
            if player is None:
                player = self._hire(entrant)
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
            surplus = self._idle if self._closed else programs[:-SEATS]
            self._idle = [player for player in self._idle if player not in surplus]
        for player in surplus:
            player.close()

    def _drop(self, *players: Player) -> None:
        with self._lock:
            self._busy = [player for player in self._busy if player not in players]
        for player in players:
            player.interrupt()
            player.close()

    def _hire(self, entrant: Entrant) -> Player:
        if entrant.attended:
            return Human(entrant) if entrant.kind == kinds.HUMAN else Peer(entrant)
        programs = {kinds.MIND: MindPlayer, kinds.UCI: UciEngine, kinds.XBOARD: XBoardEngine}
        return programs[entrant.kind](entrant, self._folder)


def _alike(one: Entrant, other: Entrant) -> bool:
    """Whether a process that was started for one can play as the other."""
    return one == (other if one.attended else replace(other, name=one.name))
