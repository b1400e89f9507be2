"""What the window holds beside the game: a person's orders, the auction shown, and what is secret."""

import math
from bisect import bisect_right
from collections import deque
from collections.abc import Iterable, Sequence
from functools import partial
from operator import itemgetter
from pathlib import Path

from agentchess.core.record import Outcome, Seat
from agentchess.core.referee.entrant import HUMAN
from agentchess.core.traces.event import Event
from agentchess.risk.actions import Action, MoveIn, Place
from agentchess.risk.legality import objection
from agentchess.risk.legend import LEGEND
from agentchess.risk.percept import Percept, Phase
from agentchess.risk.rules import Risk
from agentchess.risk.state import STALEMATE, Board, News

from ..generic.state.history import History, Turn
from ..generic.state.session import GameSession
from ..generic.state.setup import Setup
from ..generic.state.tabs import FAULTS, MESSAGES
from ..toolkit.session import Prompt
from . import words
from .auction import Auction, read_auction
from .orders import Orders
from .secrets import without_cards

GAME, LOG, AGENTS = "Game", "Log", "Agents"
DEFAULT_PLAYERS = HUMAN, "mars", "planner", "evilpixie", "boscoe", "quo"


class Session(GameSession):
    rules = Risk
    legend = LEGEND
    tabs = GAME, LOG, AGENTS, MESSAGES, FAULTS
    speed: float = 4

    def __init__(self, folder: Path, actors: str = "inline") -> None:
        super().__init__(folder, actors)
        self.results_due = False
        """Whether a game that a person played in has just ended."""
        self._usual_speed: float | None = None
        """While the others' turns are being skipped."""
        self.loaded()

    def default_setup(self) -> Setup:
        return Setup(Risk(), DEFAULT_PLAYERS)

    @staticmethod
    def is_stop(state: Board) -> bool:
        """Before each attack, and when a turn begins."""
        return state.phase is Phase.ATTACK or not state.log or state.log[-1].seat != state.to_act

    @staticmethod
    def describe(turn: Turn, state: Board) -> Iterable[str]:
        return words.notes(turn, state)

    @staticmethod
    def trim(state: Board) -> None:
        state.forget(keep=400)

    def place_text(self, position: int) -> str:
        notes = self.course.history.notes
        before = bisect_right(notes, position, key=itemgetter(0))
        number = getattr(notes[before - 1][1], "round", 0) if before else 0
        return f"Round {number}" if number else "Setup"

    def ending_text(self, outcome: Outcome) -> str:
        if outcome.reason == STALEMATE:
            return f"A stalemate after {self.course.history.present.round} rounds."
        return "No other player is left."

    def prompt_text(self) -> str:
        return "The bar below the map says what to do."

    def loaded(self) -> None:
        self.orders = Orders(self.order, self.complain)
        self.focus: int | None = None
        """The country that is being looked at."""
        self._placings: deque[Action] = deque()
        self._seen: Board | None = None
        self._auction: tuple[Turn, Auction | None] | None = None

    def played(self, turn: Turn) -> None:
        course, board = self.course, self.course.history.present
        battle = board.log[-1].battle if turn.action else None
        beaten = battle.defender if battle and battle.eliminated else None if turn.action else turn.seat
        if battle and {turn.seat, battle.defender} & course.people and self._usual_speed is None:
            self.sound = "conquest" if battle.conquered else "dice"
        if course.history.outcome:
            self.results_due, self.prompt, self.sound = bool(course.people), None, "end"
        elif beaten in course.people and _was_playing(course.history, beaten):
            self._eliminated(beaten)
        elif board.to_act in course.people and board.to_act != turn.seat:
            self.sound = "turn"

    def tick(self) -> float:
        if self._usual_speed is not None and (self.my_turn or not self.course.running):
            self.speed, self._usual_speed = self._usual_speed, None
        if self.my_turn and self.board is not self._seen:
            self._seen = self.board
            self.orders.see(self.view)
        while self._placings and self.course.awaited is not None:
            if not objection(self.view, placing := self._placings.popleft()):
                self.order(placing)
        if not self.my_turn:
            self._placings.clear()
        return super().tick()

    def take_back(self) -> None:
        self.loaded()
        super().take_back()

    def cancel(self) -> None:
        if self.my_turn and self.orders.source is not None and not self.view.conquest:
            self.orders.clear()
        elif self.focus is not None:
            self.focus = None
        else:
            super().cancel()

    def step_in_tab(self, by: int) -> None:
        if self.tab != AGENTS:
            super().step_in_tab(by)
        elif (position := self.next_auction(by)) is not None:
            self.course.go(position)

    def may_show_messages(self, turn: Turn) -> bool:
        """Only the built-in minds are known to keep their cards to the fields that are blanked."""
        setup = self.course.setup
        return not (self.keeps_secrets and setup.players[turn.seat] in setup.foreign)

    def shown_events(self, turn: Turn) -> Sequence[Event]:
        return [without_cards(event) for event in turn.events] if self.keeps_secrets else turn.events

    # The position shown

    @property
    def game(self) -> Risk:
        game = self.course.setup.game
        assert isinstance(game, Risk)
        return game

    @property
    def board(self) -> Board:
        board: Board = self.course.state
        return board

    @property
    def view(self) -> Percept:
        """That of the player to act, so its cards are not for showing."""
        return self.board.observe(self.board.to_act or 0)

    @property
    def news(self) -> News | None:
        """The last action. Moving in counts as part of its attack."""
        log = self.board.log if self.course.turn and self.course.turn.action else []
        return log[-1 - isinstance(log[-1].action, MoveIn)] if log else None

    @property
    def my_turn(self) -> bool:
        course = self.course
        return course.live and course.at_end and course.history.present.to_act in course.people

    @property
    def keeps_secrets(self) -> bool:
        return bool(self.course.people) and not self.course.history.outcome

    @property
    def open_hand(self) -> Seat | None:
        """Whose cards may lie in sight. People who share the screen see theirs only when they ask."""
        people = self.course.people
        if self.keeps_secrets:
            return min(people) if len(people) == 1 else None
        return self.board.to_act

    @property
    def auction(self) -> Auction | None:
        """The latest in the turn of the player who acted last."""
        course = self.course
        for position in reversed(range(course.position)):
            if (turn := course.history.turns[position]).seat != course.history.turns[
                course.position - 1
            ].seat:
                break
            if turn.packed_report:
                if self._auction is None or self._auction[0] is not turn:
                    self._auction = turn, read_auction(turn.report, self.game.map, turn.seat)
                return self._auction[1]
        return None

    def next_auction(self, by: int) -> int | None:
        """Its position. With -1, that of the one before."""
        turns = self.course.history.turns
        beyond = range(self.course.position + by, len(turns) + 1 if by > 0 else 0, by)
        return next((position for position in beyond if turns[position - 1].packed_report), None)

    # What a person does

    def click(self, country: int | None, *, with_all: bool = False) -> None:
        """None is the sea."""
        if self.my_turn:
            self.focus = None
            self.orders.click(country, with_all=with_all)
        else:
            self.focus = None if country == self.focus else country

    def order(self, action: Action) -> None:
        """A click that places armies may come before the last has been played."""
        if self.course.awaited is not None:
            self.act(self.game.write_action(action))
        elif isinstance(action, Place):
            self._placings.append(action)

    def skip(self) -> None:
        """Runs the game at once as far as a person's turn, or its end."""
        self._usual_speed, self.speed = self._usual_speed or self.speed, math.inf
        self.course.go(len(self.course.history))
        self.course.running = self.course.live

    def offer_to_resign(self) -> None:
        if self.my_turn:
            answers = ("Play on", lambda: None), ("Resign", partial(self.resign, self.view.seat))
            text = "Your armies stay where they are, and only defend."
            self.prompt = Prompt("Resign?", text, answers, lambda: None)

    def _eliminated(self, seat: Seat) -> None:
        course = self.course
        course.pause()
        place = words.ordinal(course.history.present.places()[seat])
        answers = [("Go on", lambda: setattr(course, "running", True))]
        if not any(course.history.present.observe(seat).playing[each] for each in course.people):
            answers = [("Watch the rest", answers[0][1]), ("Skip to the end", self.skip)]
        text = f"{words.colour(seat)} finishes {place} of {self.game.side_count}."
        title = "You are out" if len(course.people) == 1 else f"{words.colour(seat)} is out"
        self.prompt = Prompt(title, text, answers, lambda: None)


def _was_playing(history: History, seat: Seat) -> bool:
    """Before the last turn. The armies of one who has resigned are eliminated later."""
    return bool(history.state(len(history) - 1).observe(seat).playing[seat])
