"""A mind as a player. This is all that a game needs, unless its minds want more than a `Turn`."""

import contextlib
import pkgutil
import random
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple

from agentchess.core.actors.layout import Layout
from agentchess.core.actors.learning import Learning, LearningSupervisor, end_game, remembering
from agentchess.core.actors.messages import Erred, Message, Replaced
from agentchess.core.actors.mind import Recipe, TeamMind, is_built_in
from agentchess.core.actors.plain import PLAIN, PlainTeam
from agentchess.core.actors.questions import Unanswered
from agentchess.core.actors.runtime import Runtime
from agentchess.core.actors.supervisor import Supervisor
from agentchess.core.actors.team import Team
from agentchess.core.game import Game
from agentchess.core.record import Outcome, Reason, Seat
from agentchess.core.referee.entrant import MIND, Entrant
from agentchess.core.referee.limits import Allowance, Limits
from agentchess.core.referee.players.news import News
from agentchess.core.referee.players.player import Forfeit, Player, Reply, Seating
from agentchess.core.support.errors import AgentChessError
from agentchess.core.support.mistakes import describe
from agentchess.core.traces.event import Event, plain


class Turn(NamedTuple):
    """What a mind deliberates on. It answers with an action, or with a `Choice`."""

    seat: Seat
    percept: Any
    news: tuple[Any, ...]
    """What the seat has been told since its last turn."""
    allowance: Allowance
    seed: int
    briefing: Any = None
    """What the side may know of the opening."""
    explain: bool = False
    """Whether anyone will read a long report."""

    def content(self) -> dict[str, Any]:
        return {"seat": self.seat, "percept": self.percept, "news": self.news}


@dataclass(frozen=True)
class Choice(Message):
    """An action with what led to it, such as bids or beliefs, which is kept with the game."""

    action: Any
    report: dict[str, Any] | None = None
    """JSON values."""
    by_default: bool = field(default=False, repr=False)
    """Whether no member gave the action."""


class MindPlayer(Player):
    _mind: TeamMind | None = None
    _runtime: Runtime | None = None
    _settings: object = None
    _interrupted = False
    _games = 0
    _layout: Layout | None = None
    phases: dict[str, float]
    """The seconds that each phase of the last decision took."""

    def check(self, limits: Limits, notify: Callable[[str], None]) -> list[str]:
        self._mind = self.game.minds.make(self.entrant.target)
        self._mind.check_game(self.game)
        self._mind.make_link(0)
        self._mind.prepare(notify)
        return []

    def begin(self, seating: Seating) -> None:
        if self._mind is None:
            self.check(self.entrant.limits, lambda line: None)
        self._seating, self._news = seating, News(self.game)
        self._events: list[Event] = []
        self._games += 1
        with self._supervising():
            self._renew()
            self._team.enlist(self.game.members(seating.side, seating.percept))

    def hear(self, seat: Seat, news: Sequence[Any], seconds: float) -> None:
        self._news.add(seat, news)

    def locate(self, layout: Layout) -> None:
        self._layout = layout

    def act(self, seat: Seat, percept: Any, allowance: Allowance, deadline: float) -> Reply:
        seating, news = self._seating, tuple(self._news.items.pop(seat, ()))
        with self._supervising():
            if self._life != self._news.life:
                self._renew()
            turn = Turn(seat, percept, news, allowance, self._seed, seating.opening, seating.explained)
            layout = self._layout or self.game.layout(seating.side, percept)
            decided = self._team.decide(self.game.members(seating.side, percept), turn, layout=layout)
            action, report, self.phases = decided.answer, None, decided.phases
            by_default = isinstance(action, Unanswered)
            if by_default:
                action = self.game.default_action(percept, self._dice)
            elif isinstance(action, Choice):
                action, report, by_default = action.action, action.report, action.by_default
            if report is not None and not (self._mind and is_built_in(self._mind)):
                report = plain(dict(report))
            text = self.game.write_action(action)
        if not self.slips and time.monotonic() > deadline:
            raise Forfeit(Reason.HANG)
        return Reply(text, self._team.messages, report, by_default=by_default)

    def take_trace(self) -> list[Event]:
        if self._runtime is None or (tracer := self._runtime.tracer) is None:
            return []
        events, self._events = self._events, []
        return [replace(event, time=event.time + tracer.began) for event in events]

    def end(self, outcome: Outcome) -> None:
        try:
            if self._mind is not None and type(self._mind).finished is not TeamMind.finished:
                with self._supervising():
                    self._team.conclude(outcome, self._seating.side)
            if isinstance(self._mind, Learning) and isinstance(self._team, Team):
                reward, memory = outcome.points(self._seating.side), self._seating.memory or b""
                with self._supervising():
                    self.memory = end_game(self._team, reward, memory)
        except Forfeit as forfeit:
            self.slips.append((forfeit.reason, forfeit.detail))

    def interrupt(self) -> None:
        self._interrupted = True

    def close(self) -> None:
        runtime, self._runtime = self._runtime, None
        if runtime is not None:
            runtime.close()

    def make_team(self, name: str, recipe: Recipe, seed: int) -> Team | PlainTeam:
        if self.entrant.actors == PLAIN:
            return PlainTeam(recipe, seed)
        seating = self._seating
        movetime = seating.limits[seating.side].movetime or 0
        deadline = seating.conditions.timeout or self.game.agent_seconds + movetime
        if self._runtime is None or self._settings != (deadline, seating.traced):
            self.close()
            trace = self.trace or (self._note if seating.traced else None)
            self._runtime = Runtime(
                self.entrant.actors, deadline, trace, threaded=False, on_hang=self.on_hang
            )
            self._settings = deadline, seating.traced
        supervisor = LearningSupervisor if isinstance(self._mind, Learning) else Supervisor
        return Team(name, recipe, self._runtime, seed, supervisor)

    def _note(self, event: Event) -> None:
        self._events.append(event)

    def _renew(self) -> None:
        self._life = self._news.life
        self._seed = self._seating.seed + self._life  # Or it would do just what it did before.
        recipe: Recipe = partial(self.game.minds.make, self.entrant.target)
        if isinstance(self._mind, Learning):
            recipe = partial(remembering, recipe, self._seating.memory or b"", self._games)
        self._team = self.make_team(self.game.sides[self._seating.side], recipe, self._seed)
        self._dice = random.Random(f"default {self._seed}")

    @contextlib.contextmanager
    def _supervising(self) -> Iterator[None]:
        """What the team could not make up for is a crash, and the rest are slips."""
        if self._interrupted:
            raise AgentChessError("the game was stopped")
        try:
            yield
        except Exception as error:
            raise Forfeit(Reason.CRASH, describe(error)) from error
        failures: list[Replaced | Erred] = [*self._team.replaced, *self._team.erred]
        for each in failures:
            self.slip(each)


def mind_class(game: Game) -> type[Player]:
    """The game's own kind of player for a mind, if it has one."""
    kind: type[Player] = pkgutil.resolve_name(game.players[MIND]) if MIND in game.players else MindPlayer
    return kind


def mind_player(game: Game, entrant: Entrant) -> Player:
    return mind_class(game)(game, entrant)
