"""A program for the 2012 competition, as a player in matches and tournaments: `ucc:COMMAND`."""

from collections.abc import Callable, Sequence

from agentchess.core.record import Outcome, Reason, Seat
from agentchess.core.referee.limits import Allowance, Limits
from agentchess.core.referee.players.player import Forfeit, Reply, Seating
from agentchess.core.referee.players.program import Program
from agentchess.core.support.errors import InputError
from agentchess.stratego.percept import Percept
from agentchess.stratego.pieces import RED
from agentchess.stratego.position import Moved
from agentchess.stratego.protocol import QUIT, START, SURRENDER, board_lines, greeting
from agentchess.stratego.setups import ROWS


class UccProgram(Program):
    """The protocol knows one game a process, no clock, and no taking back."""

    farewell = QUIT
    retries = False
    _last_line = ""

    def check(self, limits: Limits, notify: Callable[[str], None]) -> list[str]:
        if self.entrant.options or self.entrant.init:
            raise InputError(f"{self.entrant.name} speaks a protocol that has no options")
        self.launch_engine()
        self.kill()
        if getattr(self.game, "two_square", False):
            return [f"{self.entrant.name} is not told of the two-square rule, and may lose by it"]
        return []

    def start(self, deadline: float) -> None:
        self.launch_engine()

    def begin(self, seating: Seating) -> None:
        self.close()
        self.sit_down(seating.conditions)
        self._untold = [START] if seating.side == RED else []
        self._has_set_up = False

    def hear(self, seat: Seat, news: Sequence[Moved], seconds: float) -> None:
        """It waits for its next turn, since the move that ends a game is not told."""
        for moved in news:
            self._untold.append(f"{self._last_line} {moved.verdict()}" if moved.side == seat else str(moved))

    def act(self, seat: Seat, percept: Percept, allowance: Allowance, deadline: float) -> Reply:
        if percept.setting_up:
            self.send(greeting(seat, "opponent"))
            text, self._has_set_up = "/".join(self.receive(deadline) for _ in range(ROWS)), True
            return Reply(text[::-1] if seat == RED else text)
        if not self._has_set_up:
            raise Forfeit(Reason.LEFT, "its protocol cannot take up a game that has begun")
        self.send(*self._untold, *board_lines(percept.board, seat))
        self._untold, self._last_line = [], self.receive(deadline)
        if self._last_line == SURRENDER:
            raise Forfeit(Reason.RESIGNATION)
        return Reply(self._last_line)

    def end(self, outcome: Outcome) -> None:
        self.close()
