"""A person at the terminal, in a match or a tournament."""

import random
from functools import cached_property

from agentchess.core.record import Reason, Seat
from agentchess.core.referee.limits import Allowance
from agentchess.core.referee.players.player import Forfeit, Player, Reply, Seating
from agentchess.core.referee.players.terminal import Terminal
from agentchess.core.support.status import say
from agentchess.stratego.board import Move
from agentchess.stratego.percept import Percept
from agentchess.stratego.pieces import SIDES
from agentchess.stratego.position import Position
from agentchess.stratego.protocol import SURRENDER, read_order
from agentchess.stratego.setup_files import setup_source
from agentchess.stratego.setups import PRESETS, ROWS, Setup

SETUP_HELP = f"Type random, {', '.join(PRESETS)}, a file, or {ROWS} rows joined by /, the front row first."
MOVE_HELP = "Type a move such as `0 3 down` (column, row, way, and a scout's steps), `moves` or `resign`."


class Human(Player):
    """Is asked again after a mistake, and never interrupted."""

    patient = True

    @cached_property
    def _terminal(self) -> Terminal:
        return Terminal(self.entrant.name)

    def begin(self, seating: Seating) -> None:
        self._terminal.greet(SIDES[seating.side], SETUP_HELP)

    def act(self, seat: Seat, percept: Percept, allowance: Allowance, deadline: float) -> Reply:
        if not percept.setting_up and percept.ply == seat:
            say(MOVE_HELP)
        while True:
            try:
                return Reply(str(self._setup() if percept.setting_up else self._move(percept)))
            except ValueError as error:
                say(f"That will not do: {error}")

    def _setup(self) -> Setup:
        text = self._terminal.ask("Setup: ", SETUP_HELP, lambda: SETUP_HELP)
        if text.count("/") == ROWS - 1 and set(text.lower()) <= set("123456789sbf/ "):
            return Setup.read("".join(text.split()).upper().replace("S", "s"))
        # A match's seed is known to all, and would give the setup away.
        return setup_source(text)(random.Random())

    def _move(self, percept: Percept) -> Move:
        prompt = f"{percept.ply // 2 + 1}. {SIDES[percept.side].title()}: "
        text = self._terminal.ask(prompt, MOVE_HELP, lambda: ", ".join(map(str, percept.moves))).upper()
        if text == SURRENDER:
            raise Forfeit(Reason.RESIGNATION)
        if (order := read_order(text)) is None:
            raise ValueError("a move is a column, a row, and up, down, left or right")
        position = Position(two_square=percept.two_square)
        position.board, position.recent = list(percept.board), list(percept.recent)
        return position.route(percept.side, *order)
