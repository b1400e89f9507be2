"""A mind as a player. This is all that a game needs, unless its minds want more than a `Turn`."""

import pkgutil
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from agentchess.core.actors.link import Link
from agentchess.core.actors.runtime import Runtime
from agentchess.core.actors.team import Team
from agentchess.core.game import Game
from agentchess.core.record import Seat
from agentchess.core.referee.entrant import MIND, Entrant
from agentchess.core.referee.limits import Allowance, Limits
from agentchess.core.referee.players.player import Player, Reply, Seating


class Turn(NamedTuple):
    """What a mind deliberates on. It answers with an action."""

    seat: Seat
    percept: Any
    news: tuple[Any, ...]
    """What the seat has been told since its last turn."""
    allowance: Allowance
    seed: int

    def content(self) -> dict[str, Any]:
        return {"seat": self.seat, "percept": self.percept, "news": self.news}


class MindPlayer(Player):
    _runtime: Runtime | None = None

    def check(self, limits: Limits, notify: Callable[[str], None]) -> list[str]:
        self.game.minds.make(self.entrant.target).prepare(notify)
        return []

    def begin(self, seating: Seating) -> None:
        self._runtime = self._runtime or Runtime(self.entrant.actors, trace=self.trace)
        self._seating = seating
        self._news: defaultdict[Seat, list[Any]] = defaultdict(list)
        recipe = partial(self.game.minds.make, self.entrant.target)
        self._team = Team(self.game.sides[seating.side], recipe, self._runtime, Link(seating.seed))

    def hear(self, seat: Seat, news: Sequence[Any], seconds: float) -> None:
        self._news[seat] += news

    def act(self, seat: Seat, percept: Any, allowance: Allowance, deadline: float) -> Reply:
        turn = Turn(seat, percept, tuple(self._news.pop(seat, ())), allowance, self._seating.seed)
        decided = self._team.decide(self.game.members(self._seating.side, percept), turn)
        return Reply(self.game.write_action(decided.answer), self._team.messages)

    def close(self) -> None:
        if self._runtime is not None:
            self._runtime.close()


def mind_player(game: Game, entrant: Entrant) -> Player:
    """The game's own kind, if it has one."""
    kind = pkgutil.resolve_name(game.players[MIND]) if MIND in game.players else MindPlayer
    player: Player = kind(game, entrant)
    return player
