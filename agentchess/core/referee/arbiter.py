"""One game, from the opening to the outcome."""

import contextlib
import dataclasses
import datetime
import math
import time
from collections import Counter
from collections.abc import Callable, Sequence

from agentchess.core.game import IllegalAction, State, replay
from agentchess.core.record import FAULTS, Fault, Log, Outcome, Penalty, Reason, Record, Seat, Side, Step
from agentchess.core.referee.entrant import HUMAN
from agentchess.core.referee.fixture import Fixture
from agentchess.core.referee.limits import Allowance, Clock
from agentchess.core.referee.notes import Notes
from agentchess.core.referee.players.player import Forfeit, Player, Reply, Seating
from agentchess.core.support.text import printable, quoted
from agentchess.core.traces.event import Event

Observer = Callable[[State, Record], None]
"""Is shown the game before each turn and at its end. No clock runs meanwhile."""

STRIKES = 3
"""A seat is asked no more once it has hung so often, or had to be started again so often in a row."""


class Arbiter:
    """Call `play`, or else `begin`, then `step` while there is no `outcome`, and `finish`."""

    def __init__(self, fixture: Fixture, players: Sequence[Player], past: Record | None = None) -> None:
        """With `past`, the game goes on from there."""
        self._fixture, self._players = fixture, players
        self._game, self._conditions, self._limits = fixture.game, fixture.conditions, fixture.limits
        self._seed = past.seed if past else fixture.game_seed
        self.state = replay(self._game, past) if past else self._game.start(self._seed, fixture.opening)
        self._sides = tuple(self._game.seats)
        """By seat."""
        self._clocks = tuple(
            limits.tc and Clock(limits.tc, self._game.moves_made(fixture.opening, side))
            for side, limits in enumerate(self._limits)
        )
        self._heard: dict[Seat, int] = {}
        """For the seats of the players who are ready, how much news they have had."""
        self.steps: list[Step] = list(past.steps if past else ())
        self.penalties: list[Penalty] = list(past.penalties if past else ())
        self.faults: list[Fault] = list(past.faults if past else ())
        self._hangs, self._restarts = Counter[Seat](), Counter[Seat]()
        self._moved: list[bool | None] = [None] * len(players)
        for step in self.steps:
            self._moved[self._sides[step.seat]] = True
        self._out: dict[Seat, Reason] = {}
        self._date = datetime.date.today().strftime("%Y.%m.%d")
        self._notes = Notes(fixture.traced_as)
        self.outcome = self._outcome()

    def play(self, observer: Observer | None = None) -> Record:
        self.begin()
        while self.outcome is None:
            if observer is not None:
                observer(self.state, dataclasses.replace(self.record(), trace=tuple(self._notes.events)))
            self.step()
        self.finish()
        record = self.record()
        if observer is not None:
            observer(self.state, record)
        return record

    def begin(self) -> None:
        for player in self._players:
            player.log = Log()
        # Whoever waits for us comes last, when all else is ready.
        for side in sorted(range(len(self._players)), key=lambda side: self._fixture.entrants[side].attended):
            try:
                self._begin(side)
            except Forfeit as forfeit:
                self.penalize(self._sides.index(side), forfeit)

    def step(self, instead: str | None = None) -> None:
        """One turn, which ends in a step or a penalty. The player may be asked only to be overruled."""
        seat = self.state.to_act
        assert seat is not None
        try:
            self._take_turn(seat, instead)
        except Forfeit as forfeit:
            if instead is not None:
                self._count(seat, forfeit)
                self.impose(instead)
                return
            self.penalize(seat, forfeit)
            if clock := self._clocks[self._sides[seat]]:
                clock.press()  # If the game goes on, the lost turn earns its increment.

    def impose(self, text: str) -> None:
        """Plays for the seat that is to act, without asking its player. It may raise `IllegalAction`."""
        assert self.state.to_act is not None
        self._apply(self.state.to_act, Reply(text))

    def penalize(self, seat: Seat, forfeit: Forfeit) -> None:
        self.penalties.append(Penalty(len(self.steps), seat, forfeit.reason))
        self.state.penalize(seat, forfeit.reason)
        self._moved[self._sides[seat]] = bool(self._moved[self._sides[seat]])
        self._count(seat, forfeit)
        self._spread_news()
        self.outcome = self._outcome()

    def finish(self) -> None:
        assert self.outcome is not None
        for side, player in enumerate(self._players):
            with contextlib.suppress(Forfeit):
                player.end(self.outcome)
            self._collect(self._sides.index(side))

    def take_trace(self) -> list[tuple[Side, Event]]:
        return self._notes.take()

    def record(self) -> Record:
        fixture = self._fixture
        return self._game.record_class(
            *fixture.key,
            fixture.opening,
            self._seed,
            tuple(self.steps),
            tuple(self.penalties),
            tuple(self.faults),
            str(self.state),
            self.outcome,
            tuple(str(limits.tc or "-") for limits in self._limits),
            self._date,
            moved=tuple(self._moved) if self.outcome and not all(self._moved) else (),
            trace=tuple(self._notes.events) if self.outcome else (),
            logs=tuple(player.log for player in self._players) if self._conditions.caps.logged else (),
            memories=tuple(player.memory for player in self._players) if fixture.memories else (),
        )

    def _begin(self, side: Side) -> None:
        fixture, seat = self._fixture, self._sides.index(side)
        briefing, seed = self._game.briefing(fixture.opening, side), fixture.seed_for(side)
        wanted = fixture.traced_as is not None, fixture.explained
        percept, memory = self.state.observe(seat), fixture.memories[side] if fixture.memories else None
        self._players[side].memory = memory
        self._players[side].begin(
            Seating(side, briefing, self._conditions, self._limits, seed, *wanted, percept, memory)
        )
        self._collect(seat)
        self._heard |= dict.fromkeys(self._game.seats_of(side), 0)
        self._spread_news()

    def _outcome(self) -> Outcome | None:
        if outcome := self.state.outcome or self._game.adjudicate(self.state, self.steps):
            return outcome
        # A turn that is lost counts, or players who always fail would go on for ever.
        if len(self.steps) + len(self.penalties) >= (self._conditions.max_plies or math.inf):
            return Outcome(self._game.standing(self.state), Reason.MOVE_LIMIT, cut_off=True)
        return None

    def _take_turn(self, seat: Seat, instead: str | None) -> None:
        side = self._sides[seat]
        player, seconds = self._players[side], 0.0
        if seat in self._out:
            raise Forfeit(self._out[seat], f"it is no longer asked, after {STRIKES} such faults")
        if seat not in self._heard:
            self._begin(side)
        for retries_left in range(self._conditions.retries if player.retries else 0, -1, -1):
            reply = self._ask(seat)
            self._collect(seat)
            self._restarts.pop(seat, None)
            seconds += reply.seconds
            try:
                self._apply(seat, reply._replace(action=instead or reply.action, seconds=seconds))
                return
            except IllegalAction:
                if instead is not None:
                    raise
            detail = f"it played {quoted(reply.action)}"
            if not retries_left:
                raise Forfeit(Reason.ILLEGAL, detail)
            self._fault(seat, Reason.ILLEGAL, detail)
            player.take_back()

    def _apply(self, seat: Seat, reply: Reply) -> None:
        game, side = self._game, self._sides[seat]
        before = game.scene(self.state) if self._notes.wanted else None
        action = game.read_action(self.state, reply.action)
        moved = self._moved[side] or (not reply.by_default and game.is_move(self.state, action))
        self.state.apply(action)
        if moved is not None:
            self._moved[side] = moved
        if clock := self._clocks[side]:
            clock.press()
        text, left = game.write_action(action), round(clock.left, 3) if clock else None
        if before is not None:
            played = {"seat": seat, "side": game.sides[side], "action": text}
            self._notes.played(
                side, len(self.steps), played | {"before": before, "after": game.scene(self.state)}
            )
        self.steps.append(Step(seat, text, round(reply.seconds, 6), left, reply.messages, reply.report))
        self._spread_news(reply.seconds)
        self.outcome = self._outcome()

    def _ask(self, seat: Seat) -> Reply:
        """Runs the clock while the player thinks."""
        side = self._sides[seat]
        player, clock = self._players[side], self._clocks[side]
        until_flag = clock.left + self._conditions.margin if clock else math.inf
        until_hang = self._timeout(side)
        player.brief(seat)
        if (layout := self._game.secret_layout(self.state, side)) is not None:
            player.locate(layout)
        percept, allowance = self.state.observe(seat), Allowance(self._limits[side], self._clocks)
        deadline = time.monotonic() + min(until_flag, until_hang) + player.lag
        began = time.perf_counter()  # On Windows, the other clock moves in steps of 16 ms.
        try:
            reply = player.act(seat, percept, allowance, deadline)
        except Forfeit as forfeit:
            if clock:
                clock.spend(time.perf_counter() - began)
            if forfeit.reason != Reason.HANG or forfeit.detail:
                raise
            place = player.stuck_at and f"{player.stuck_at}: "
            if until_flag > until_hang:
                raise Forfeit(Reason.HANG, f"{place}no move in {until_hang:g} s") from None
            raise Forfeit(Reason.TIME, f"{place}its flag fell") from None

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
        return self._game.timeout + (self._limits[side].movetime or 0)

    def _count(self, seat: Seat, forfeit: Forfeit) -> None:
        """Notes a fault, and gives up on what it has spoilt."""
        self._collect(seat)
        if forfeit.reason not in FAULTS:
            return
        self._fault(seat, forfeit.reason, forfeit.detail)
        player = self._players[self._sides[seat]]
        if seat in self._out or self._plays_on(player, forfeit):
            return
        player.discard(forfeit)
        for each in () if player.recovers else self._game.seats_of(self._sides[seat]):
            self._heard.pop(each, None)
        strikes = self._hangs if forfeit.reason == Reason.HANG else self._restarts
        strikes[seat] += 1
        if strikes[seat] == STRIKES:
            self._out[seat] = forfeit.reason

    def _fault(self, seat: Seat, kind: Reason, detail: str) -> None:
        self.faults.append(Fault(self._sides[seat], kind, printable(detail[:1000]), len(self.steps), seat))

    def _plays_on(self, player: Player, forfeit: Forfeit) -> bool:
        """An illegal action that does not end the game need not cost a player its memory."""
        if forfeit.reason == Reason.ILLEGAL and self.state.outcome is None:
            with contextlib.suppress(Forfeit):
                player.take_back()
                return True
        return False

    def _spread_news(self, seconds: float = 0.0) -> None:
        for seat, count in self._heard.items():
            if news := self.state.news(seat, count):
                self._heard[seat] += len(news)
                self._players[self._sides[seat]].hear(seat, news, seconds)

    def _collect(self, seat: Seat) -> None:
        """Takes what the seat's player has to tell beside its answer."""
        side = self._sides[seat]
        player = self._players[side]
        if self._notes.wanted:
            self._notes.add(side, len(self.steps), player.take_trace())
        while player.slips:
            self._fault(seat, *player.slips.pop(0))
