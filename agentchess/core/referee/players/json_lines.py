"""`program:COMMAND`: a player in any language, which speaks JSON lines on its standard streams."""

import json
import time
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import msgspec

from agentchess.core.game import Game
from agentchess.core.record import Outcome, Reason, Seat
from agentchess.core.referee.entrant import Entrant
from agentchess.core.referee.limits import Allowance, Limits
from agentchess.core.referee.players.news import News
from agentchess.core.referee.players.player import Forfeit, Player, Reply, Seating
from agentchess.core.referee.players.program import DEFAULT_MOVETIME, Program
from agentchess.core.support.errors import InputError
from agentchess.core.support.text import quoted
from agentchess.core.traces.event import plain

T = TypeVar("T")

PROTOCOL = 1
START_SECONDS = 30.0
"""For the answer to `begin`. With a timeout, it is that and `LOAD_SECONDS`."""
LOAD_SECONDS = 5.0


class Ready(msgspec.Struct):
    protocol: int


class Answer(msgspec.Struct):
    turn: int
    action: str | int | None = None
    resign: bool = False
    report: dict[str, Any] | None = None


def _line(kind: str, **fields: Any) -> str:
    return json.dumps({"type": kind, **fields}, separators=(",", ":"))


class Process(Program):
    """One run of the program. It serves some seats for one game, or until it fails or is made afresh."""

    farewell = _line("end", places=None, reason="stopped")

    def __init__(self, game: Game, entrant: Entrant, folder: str | None, seats: Sequence[Seat]) -> None:
        super().__init__(game, entrant, folder)
        self.seats, self.life = seats, 0
        self.told: dict[Seat, int] = {}
        """How much news each seat has been sent."""
        self._turn = 0

    def greet(self, seating: Seating, life: int) -> None:
        game, timeout = self.game, seating.conditions.timeout
        self.life, self.told, self._turn = life, dict.fromkeys(self.seats, 0), 0
        self.patience = timeout or game.timeout
        options = {key: value for key, value in game.settings().items() if key != "game"}
        self.launch(self.command(), quiet=False)
        self.tell(
            "begin",
            protocol=PROTOCOL,
            game=game.name,
            options=plain(options),
            sides=list(game.sides),
            side=seating.side,
            seats=list(self.seats),
            seed=(seating.seed + life * len(game.seats) + self.seats[0]) % 2**31,
            opening=plain(seating.opening),
            settings=dict(self.entrant.options),
        )
        deadline = time.monotonic() + (timeout + LOAD_SECONDS if timeout else START_SECONDS)
        if (version := self._read(Ready, deadline).protocol) != PROTOCOL:
            raise Forfeit(Reason.ILLEGAL, f"it speaks protocol {version}, and the referee {PROTOCOL}")

    def ask(self, deadline: float, **question: Any) -> Answer:
        self._turn += 1
        self.tell("act", turn=self._turn, **question)
        # The answer to an earlier turn is still to come if a stray line was taken for it.
        while (answer := self._read(Answer, deadline)).turn in range(1, self._turn):
            pass
        if answer.turn != self._turn:
            raise Forfeit(Reason.ILLEGAL, f"it answered turn {answer.turn} in turn {self._turn}")
        return answer

    def tell(self, kind: str, **fields: Any) -> None:
        try:
            self.send(_line(kind, **fields))
        except Forfeit as forfeit:
            if forfeit.reason != Reason.CRASH:  # The next reading tells of that, after all that it wrote.
                raise

    def _read(self, kind: type[T], deadline: float) -> T:
        while not (line := self.receive(deadline).lstrip("\ufeff")):
            pass
        try:
            return msgspec.json.decode(line, type=kind)
        except msgspec.ValidationError as error:
            raise Forfeit(Reason.ILLEGAL, f"it wrote {quoted(line)}: {error}") from None
        except (msgspec.DecodeError, RecursionError):
            raise Forfeit(Reason.ILLEGAL, f"it wrote {quoted(line)}, which is not JSON") from None

    def too_long(self) -> str:
        raise Forfeit(Reason.ILLEGAL, f"it wrote a line of more than {self.longest_line:,} bytes")


class JsonProgram(Player):
    """Its processes start when their first turn is next, off the clock, and end with the game."""

    recovers = True

    def __init__(self, game: Game, entrant: Entrant, folder: str | None = None) -> None:
        super().__init__(game, entrant)
        self._folder = folder
        self._processes: dict[Seat, Process] = {}
        self._acting: Process | None = None

    def check(self, limits: Limits, notify: Callable[[str], None]) -> list[str]:
        if self.entrant.init:
            raise InputError(f"{self.entrant.name} takes no init=: give it settings as option.NAME=")
        Process(self.game, self.entrant, self._folder, ()).command()
        return []

    def begin(self, seating: Seating) -> None:
        self.close()
        self._seating, self._news = seating, News(self.game)
        self._is_mute = False
        seats = self.game.seats_of(seating.side)
        groups = [[seat] for seat in seats] if self.game.separate_seats else [seats]
        processes = [Process(self.game, self.entrant, self._folder, group) for group in groups]
        self._processes = {seat: process for process in processes for seat in process.seats}

    def hear(self, seat: Seat, news: Sequence[Any], seconds: float) -> None:
        self._news.add(seat, news)

    def brief(self, seat: Seat) -> None:
        process = self._acting = self._processes[seat]
        if process.life != self._news.life:
            process.close()
        if not process.running and not self._is_mute:
            try:
                process.greet(self._seating, self._news.life)
            except Forfeit as forfeit:
                process.kill()
                self._is_mute = forfeit.reason == Reason.HANG
                if not self._is_mute:
                    raise
        if not process.running:
            raise Forfeit(Reason.HANG, "it did not answer begin; does it flush its output after each line?")

    def act(self, seat: Seat, percept: Any, allowance: Allowance, deadline: float) -> Reply:
        game, process, news = self.game, self._processes[seat], self._news.items[seat]
        told, process.told[seat] = process.told[seat], len(news)
        answer = process.ask(
            deadline,
            seat=seat,
            percept=game.percept_json(percept),
            news=[game.news_json(item) for item in news[told:]],
            limits=_limits(allowance, self._seating.side, deadline),
        )
        if answer.resign:
            raise Forfeit(Reason.RESIGNATION)
        if answer.action is None:
            raise Forfeit(Reason.ILLEGAL, "its answer has no action")
        try:
            report = answer.report and game.read_report(plain(answer.report))
        except RecursionError:
            raise Forfeit(Reason.ILLEGAL, "its report is nested too deep") from None
        return Reply(str(answer.action), report=report)

    def take_back(self) -> None:
        if self._acting is not None and not self._acting.running:
            raise Forfeit(Reason.ILLEGAL)  # It never began, and that counts against it as a crash does.

    def discard(self, forfeit: Forfeit) -> None:
        if self._acting is not None:
            self._acting.kill()

    def end(self, outcome: Outcome) -> None:
        for process in self._processes.values():
            process.farewell = _line("end", places=outcome.places, reason=str(outcome.reason))
        self.close()

    def interrupt(self) -> None:
        for process in self._processes.values():
            process.interrupt()

    def close(self) -> None:
        for process in self._processes.values():
            process.close()


def _limits(allowance: Allowance, side: int, deadline: float) -> dict[str, float | None]:
    limits, clock = allowance.limits, allowance.clocks[side]
    left = deadline - time.monotonic()
    return {
        "seconds": round(left, 3) if left < 1e9 else None,
        "movetime": DEFAULT_MOVETIME if limits == Limits() else limits.movetime,
        "increment": clock.period.increment if clock else None,
        "depth": limits.depth,
        "nodes": limits.nodes,
    }
