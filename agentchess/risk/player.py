"""A mind of Risk as a player. An opponent has no agents, so it is asked directly."""

from typing import Any

from agentchess.core.record import Reason, Seat
from agentchess.core.referee.limits import Allowance
from agentchess.core.referee.players.mind import MindPlayer
from agentchess.core.referee.players.player import Forfeit, Reply, Seating
from agentchess.core.support.mistakes import describe
from agentchess.risk.minds.opponents.opponent import Opponent


class RiskPlayer(MindPlayer):
    _opponent: Opponent | None = None

    def begin(self, seating: Seating) -> None:
        if isinstance(mind := self.game.minds.make(self.entrant.target), Opponent):
            self._opponent, self.phases = mind, {}
            mind.begin(seating.seed)
        else:
            super().begin(seating)

    def hear(self, seat: Seat, news: Any, seconds: float) -> None:
        if self._opponent is None:
            super().hear(seat, news, seconds)

    def act(self, seat: Seat, percept: Any, allowance: Allowance, deadline: float) -> Reply:
        if self._opponent is None:
            return super().act(seat, percept, allowance, deadline)
        try:
            return Reply(self.game.write_action(self._opponent.choose(percept)))
        except Exception as error:
            raise Forfeit(Reason.CRASH, describe(error)) from error
