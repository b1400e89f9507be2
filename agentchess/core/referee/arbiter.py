"""One game, from the opening to the outcome."""

import contextlib
import datetime
import math
import time
from collections.abc import Callable, Sequence
from dataclasses import replace

from agentchess.core.game import IllegalAction, State
from agentchess.core.record import FAULTS, Fault, Outcome, Penalty, Reason, Record, Seat, Side, Step
from agentchess.core.referee.entrant import HUMAN
from agentchess.core.referee.fixture import Fixture
from agentchess.core.referee.limits import Allowance, Clock
from agentchess.core.referee.players.player import Forfeit, Player, Reply, Seating
from agentchess.core.support.text import printable, quoted
from agentchess.core.traces.event import Event

Observer = Callable[[State, Record], None]
"""Is shown the game before each turn and at its end. No clock runs meanwhile."""

TIMEOUT = 60.0
"""For a move that no clock limits, unless the conditions name another."""


class Arbiter:
    def __init__(self, fixture: Fixture, players: Sequence[Player]) -> None:
        self._fixture, self._players = fixture, players
        self._game, self._conditions, self._limits = fixture.game, fixture.conditions, fixture.limits
        self._state = self._game.start(fixture.game_seed, fixture.opening)
        self._sides = tuple(self._game.seats)
        """By seat."""
        self._clocks = tuple(
            limits.tc and Clock(limits.tc, self._game.moves_made(fixture.opening, side))
            for side, limits in enumerate(self._limits)
        )
        self._heard: dict[Seat, int] = {}
        """For the seats of the players who are ready, how much news they have had."""
        self._steps: list[Step] = []
        self._penalties: list[Penalty] = []
        self._faults: list[Fault] = []
        self._date = datetime.date.today().strftime("%Y.%m.%d")
        self._began = time.perf_counter()
        self._trace: list[tuple[Side, Event]] = []

    def play(self, observer: Observer | None = None) -> Record:
        # Whoever waits for us comes last, when all else is ready.
        for side in sorted(range(len(self._players)), key=lambda side: self._fixture.entrants[side].attended):
            try:
                self._begin(side)
            except Forfeit as forfeit:
                self._penalize(self._sides.index(side), forfeit)

        while (outcome := self._outcome()) is None:
            if observer is not None:
                observer(self._state, self._record(None))
            seat = self._state.to_act
            assert seat is not None
            try:
                self._take_turn(seat)
            except Forfeit as forfeit:
                self._penalize(seat, forfeit)
                if clock := self._clocks[self._sides[seat]]:
                    clock.press()  # If the game goes on, the lost turn earns its increment.

        for player in self._players:
            with contextlib.suppress(Forfeit):
                player.end(outcome)
        record = self._record(outcome)
        if observer is not None:
            observer(self._state, record)
        return record

    def _begin(self, side: Side) -> None:
        fixture = self._fixture
        seed, traced = fixture.seed_for(side), fixture.traced_as is not None
        seating = Seating(side, fixture.opening, self._conditions, self._limits, seed, traced)
        self._players[side].begin(seating)
        self._fetch_trace(side)
        self._heard |= dict.fromkeys(self._game.seats_of(side), 0)
        self._spread_news()

    def _outcome(self) -> Outcome | None:
        if outcome := self._state.outcome or self._game.adjudicate(self._state, self._steps):
            return outcome
        # A turn that is lost counts, or players who always fail would go on for ever.
        if len(self._steps) + len(self._penalties) >= (self._conditions.max_plies or math.inf):
            return Outcome(self._game.standing(self._state), Reason.MOVE_LIMIT, cut_off=True)
        return None

    def _take_turn(self, seat: Seat) -> None:
        side = self._sides[seat]
        player, clock, seconds = self._players[side], self._clocks[side], 0.0
        if seat not in self._heard:
            self._begin(side)
        for retries_left in range(self._conditions.retries if player.retries else 0, -1, -1):
            reply = self._ask(seat)
            self._fetch_trace(side)
            seconds += reply.seconds
            with contextlib.suppress(IllegalAction):
                self._state.apply(action := self._game.read_action(self._state, reply.action))
                break
            detail = f"it played {quoted(reply.action)}"
            if not retries_left:
                raise Forfeit(Reason.ILLEGAL, detail)
            self._faults.append(Fault(side, Reason.ILLEGAL, detail))
            player.take_back()

        if clock:
            clock.press()
        text, left = self._game.write_action(action), round(clock.left, 3) if clock else None
        self._steps.append(Step(seat, text, round(seconds, 6), left, reply.messages, reply.report))
        self._spread_news(seconds)

    def _ask(self, seat: Seat) -> Reply:
        """Runs the clock while the player thinks."""
        side = self._sides[seat]
        player, clock = self._players[side], self._clocks[side]
        until_flag = clock.left + self._conditions.margin if clock else math.inf
        until_hang = self._timeout(side)
        player.brief()
        percept, allowance = self._state.observe(seat), Allowance(self._limits[side], self._clocks)
        deadline = time.monotonic() + min(until_flag, until_hang) + player.lag
        began = time.perf_counter()  # On Windows, the other clock moves in steps of 16 ms.
        try:
            reply = player.act(seat, percept, allowance, deadline)
        except Forfeit as forfeit:
            if clock:
                clock.spend(time.perf_counter() - began)
            if forfeit.reason != Reason.HANG or forfeit.detail:
                raise
            if until_flag > until_hang:
                raise Forfeit(Reason.HANG, f"no move in {until_hang:g} s") from None
            raise Forfeit(Reason.TIME, "its flag fell") from None

        # A distant player's own reading of its clock is believed, as far as the lag can explain it.
        measured = time.perf_counter() - began
        seconds = max(reply.seconds, measured - player.lag) if player.lag else measured
        if clock:
            clock.spend(seconds)
        if seconds > until_flag:
            raise Forfeit(Reason.TIME, "its flag fell")
        return reply._replace(seconds=seconds)

    def _timeout(self, side: Side) -> float:
        if self._fixture.entrants[side].kind == HUMAN:
            return math.inf
        if self._conditions.timeout is not None:
            return self._conditions.timeout
        if self._clocks[side] or self._players[side].patient:
            return math.inf
        return TIMEOUT + (self._limits[side].movetime or 0)

    def _penalize(self, seat: Seat, forfeit: Forfeit) -> None:
        side = self._sides[seat]
        self._fetch_trace(side)
        self._penalties.append(Penalty(len(self._steps), seat, forfeit.reason))
        self._state.penalize(seat, forfeit.reason)
        if forfeit.reason in FAULTS:
            self._faults.append(Fault(side, forfeit.reason, printable(forfeit.detail[:1000])))
            if not self._plays_on(self._players[side], forfeit):
                self._players[side].discard(forfeit)
                for each in self._game.seats_of(side):
                    self._heard.pop(each, None)
        self._spread_news()

    def _plays_on(self, player: Player, forfeit: Forfeit) -> bool:
        """An illegal action that does not end the game need not cost a player its memory."""
        if forfeit.reason == Reason.ILLEGAL and self._state.outcome is None:
            with contextlib.suppress(Forfeit):
                player.take_back()
                return True
        return False

    def _spread_news(self, seconds: float = 0.0) -> None:
        for seat, count in self._heard.items():
            if news := self._state.news(seat, count):
                self._heard[seat] += len(news)
                self._players[self._sides[seat]].hear(seat, news, seconds)

    def _fetch_trace(self, side: Side) -> None:
        if (game := self._fixture.traced_as) is not None:
            for event in self._players[side].take_trace():
                ply = len(self._steps) if event.ply is None else event.ply
                self._trace.append((side, replace(event, time=event.time - self._began, game=game, ply=ply)))

    def _record(self, outcome: Outcome | None) -> Record:
        fixture = self._fixture
        return self._game.record_class(
            *fixture.key,
            fixture.opening,
            fixture.game_seed,
            tuple(self._steps),
            tuple(self._penalties),
            tuple(self._faults),
            str(self._state),
            outcome,
            tuple(str(limits.tc or "-") for limits in self._limits),
            self._date,
            trace=tuple(self._trace) if outcome else (),
        )
