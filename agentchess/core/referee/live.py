"""One game, played a turn at a time by whoever holds it: a window, a trace or a benchmark."""

import contextlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, Self

from agentchess.core.game import Game, IllegalAction, State
from agentchess.core.record import Fault, Outcome, Penalty, Reason, Record, Seat, Step
from agentchess.core.referee.arbiter import Arbiter
from agentchess.core.referee.entrant import HUMAN, Entrant, read_entrant
from agentchess.core.referee.fixture import Conditions, Fixture
from agentchess.core.referee.players.player import Forfeit, Player
from agentchess.core.referee.pool import hire
from agentchess.core.support.errors import AgentChessError, InputError
from agentchess.core.traces.event import Event
from agentchess.core.traces.merging import Merger


class LiveGame:
    """Use it from one thread at a time. Only `interrupt` may be called meanwhile."""

    def __init__(
        self,
        game: Game,
        players: Sequence[str],
        opening: Any = None,
        *,
        seed: int = 0,
        actors: str = "inline",
        traced: bool = False,
        explained: bool = True,
        past: Record | None = None,
        conditions: Conditions = Conditions(),  # noqa: B008
        hire: Callable[[Game, Entrant], Player] = hire,
    ) -> None:
        """The players are by side, and its records name them as given. `@human` moves through `step`.

        With `past`, it goes on from there, with that game's opening and luck.
        """
        if len(players) != len(game.sides):
            raise InputError(f"this game of {game.name} takes {len(game.sides)} players, not {len(players)}")
        self.game = game
        entrants = tuple(_entrant(game, text, actors) for text in players)
        opening = past.opening if past else opening
        fixture = Fixture(
            game, "game", 1, entrants, opening, conditions, seed, 1 if traced else None, explained
        )
        self.players = [Player(game, each) if each.kind == HUMAN else hire(game, each) for each in entrants]
        self._merger, self._interrupted = Merger(), False
        try:
            for player, limits in zip(self.players, fixture.limits, strict=True):
                player.check(limits, lambda line: None)
            self._arbiter = Arbiter(fixture, self.players, past)
            if past and past.outcome:
                self._arbiter.outcome = past.outcome
            if self.outcome is None:
                self._arbiter.begin()
        except BaseException:
            self.close()
            raise

    @property
    def state(self) -> State:
        return self._arbiter.state

    @property
    def outcome(self) -> Outcome | None:
        return self._arbiter.outcome

    @property
    def steps(self) -> Sequence[Step]:
        return self._arbiter.steps

    @property
    def penalties(self) -> Sequence[Penalty]:
        return self._arbiter.penalties

    @property
    def faults(self) -> Sequence[Fault]:
        return self._arbiter.faults

    @property
    def awaits_human(self) -> bool:
        seat = None if self.outcome else self.state.to_act
        return seat is not None and self.players[self.game.seats[seat]].entrant.kind == HUMAN

    def step(self, action: str | None = None, *, ask: bool = False) -> None:
        """One turn: the player's, or else this action, which raises `IllegalAction` if it is not allowed.

        With `ask`, the player has its turn all the same, and so perceives and reports, but is overruled.
        """
        if self.outcome is not None:
            raise IllegalAction("the game is over")
        if action is None and self.awaits_human:
            raise IllegalAction("it is a person's turn")
        if action is not None and (self.awaits_human or not ask):
            self._arbiter.impose(action)
        else:
            self._arbiter.step(action)
        self._settle()

    def resign(self, seat: Seat) -> None:
        if self.outcome is None:
            self._arbiter.penalize(seat, Forfeit(Reason.RESIGNATION))
            self._settle()

    def play(self) -> Record:
        """To the end."""
        while self.outcome is None:
            self.step()
        return self.record()

    def record(self) -> Record:
        return replace(self._arbiter.record(), trace=())

    def take_trace(self) -> list[Event]:
        """What has been said since the last call, numbered as in one trace."""
        return [self._merger.add(event, side, event.time, 1) for side, event in self._arbiter.take_trace()]

    def drop_reports(self, since: int) -> None:
        """Those of the steps from this index on, for a caller that keeps them in less memory."""
        self._arbiter.steps[since:] = [step._replace(report=None) for step in self.steps[since:]]

    def interrupt(self) -> None:
        """Makes the step in hand raise `AgentChessError` soon. The game cannot go on."""
        self._interrupted = True
        for player in self.players:
            player.interrupt()

    def close(self) -> None:
        with contextlib.ExitStack() as stack:
            for player in self.players:
                stack.callback(player.close)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, *exception: object) -> None:
        if kind is not None:
            self.interrupt()
        self.close()

    def _settle(self) -> None:
        if self._interrupted:  # That ended a player, which is no fault of that player's.
            raise AgentChessError("the game was stopped")
        if self.outcome is not None:
            self._arbiter.finish()


def _entrant(game: Game, text: str, actors: str) -> Entrant:
    if text.strip().lower() in (HUMAN, HUMAN[1:]):
        return Entrant(HUMAN, "", text)
    return replace(read_entrant(game, text, actors), name=text)
