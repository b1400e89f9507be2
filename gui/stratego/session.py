"""What the window holds beside the game, and which of its secrets may be shown."""

import contextlib
import math
import random
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from agentchess.core.game import Game
from agentchess.core.record import Outcome, Reason, Record
from agentchess.core.support.errors import AgentChessError
from agentchess.core.traces.event import Event
from agentchess.core.traces.words import counted
from agentchess.stratego.game import Stratego
from agentchess.stratego.minds.belief.deployment import deploy
from agentchess.stratego.pieces import BLUE, RED, SIDES, Rank
from agentchess.stratego.setup_files import read_setups, write_setup
from agentchess.stratego.state import Ending, State
from agentchess.stratego.stored import read_any_game
from agentchess.stratego.traces import LEGEND

from ..generic.state.history import Turn
from ..generic.state.session import GameSession
from ..generic.state.setup import UNKNOWN, Setup
from ..generic.state.tabs import FAULTS, MESSAGES
from ..toolkit.session import Prompt
from .bids import Bid, bids_of
from .draft import Draft
from .motion import FASTEST, Motion
from .players import chosen_setup, has_ucc
from .sight import Sight, given_away
from .words import told

GAME, LOG, AGENTS = "Game", "Log", "Agents"
BOTH = frozenset((RED, BLUE))
SETUPS = 2
"""The actions before the first move."""
ENDINGS: dict[str, str] = {
    Ending.FLAG: "{} has lost its flag.",
    Ending.ATTRITION: "{} has no piece left that can move.",
    Ending.BLOCKED: "{} has no legal move.",
    Ending.TURN_LIMIT: "The game has reached its limit of turns.",
    Reason.RESIGNATION: "{} has resigned.",
}


class Session(GameSession):
    rules = Stratego
    legend = LEGEND
    tabs = GAME, LOG, AGENTS, MESSAGES, FAULTS
    takes_back_endings = False

    def __init__(self, folder: Path, actors: str = "inline") -> None:
        super().__init__(folder, actors)
        self.motion = Motion()
        self.selected: int | None = None
        """A square."""
        self.agent: str | None = None
        """The one whose bids are followed."""
        self.eyes: int | None = None
        """The side through whose eyes a game without secrets is watched."""
        self.flipped = False
        self.draft = Draft(deploy(random.Random()))
        self._last_setup = self.store.games.with_name("setup.txt")
        with contextlib.suppress(AgentChessError):
            self.draft = Draft(read_setups(self._last_setup)[0])
        self._uncovered: int | None = None
        """Of two people, the one who has asked for the screen."""
        self._sight: tuple[State, frozenset[int], Sight] | None = None

    # For the shared window

    def default_setup(self) -> Setup:
        return chosen_setup(level=3)

    @staticmethod
    def describe(turn: Turn, state: State) -> Iterable[str]:
        side = SIDES[turn.seat].capitalize()
        if turn.action is None:
            yield f"{side}: {turn.played}"
        else:
            yield told(state.history[-1]) if state.history else f"{side} sets up"

    @staticmethod
    def occasion(record: Record) -> str:
        moves = counted(max(0, len(record.steps) - SETUPS), "move")
        return f"{record.date} · {moves} · {record.reason or 'unfinished'}"

    @staticmethod
    def other_game(path: Path) -> tuple[Game, Record]:
        game, record = read_any_game(path)
        return game, replace(record, players=tuple(Path(name).name or name for name in record.players))

    @classmethod
    def traced_setup(cls, decisions: Sequence[Sequence[Event]]) -> Setup:
        return Setup(Stratego(max_turns=0), (UNKNOWN, UNKNOWN))

    def place_text(self, position: int) -> str:
        if position and self.course.history.turns[position - 1].action is None:
            return "End"
        return f"Move {position - SETUPS:,}" if position > SETUPS else "Setup"

    def prompt_text(self) -> str:
        if self.covered:
            return "Let the other player look away first."
        return "Arrange your army, then press Ready." if self.arranging else "Drag a piece, or click it."

    def ending_text(self, outcome: Outcome) -> str:
        loser = self.seat_name(outcome.places.index(2)) if 2 in outcome.places else "Each side"
        return ENDINGS.get(outcome.reason, "").format(loser) or super().ending_text(outcome)

    def may_show_messages(self, turn: Turn) -> bool:
        return not self.secret

    def may_show_faults(self) -> bool:
        return not self.secret

    def start(self, setup: Setup, *, paused: bool = False) -> None:
        super().start(setup, paused=paused)
        if paused:
            self.course.step(SETUPS)

    def loaded(self) -> None:
        course = self.course
        course.position = len(course.history) if self.secret else min(SETUPS, len(course.history))
        self.selected = self.agent = self.eyes = self._uncovered = None
        self.flipped, self.tab = False, GAME if course.people else self.tab
        self.motion.skip(course)

    def played(self, turn: Turn) -> None:
        self._uncovered = None
        if turn.seat in self.course.people or not self.course.people:
            self.selected = None

    def tick(self) -> float:
        if moved := self.motion.follow(self.course, self.speed):
            self.sound = {None: "move", Rank.BOMB: "bomb", Rank.FLAG: "flag"}.get(moved.defender, "fight")
            if self.speed <= FASTEST and not self.course.people:
                self.course.hold(self.motion.left)
        due = super().tick()
        return 0 if self.motion.position != self.course.position else min(due, self.motion.left or math.inf)

    def cancel(self) -> None:
        self.selected = self.agent = None
        super().cancel()

    # Secrets

    @property
    def secret(self) -> bool:
        """While a person's game could still go on, in whatever position is shown."""
        return bool(self.course.people) and self.course.history.outcome is None

    @property
    def open_sides(self) -> frozenset[int]:
        if not self.secret:
            return BOTH if self.eyes is None else frozenset([self.eyes])
        return self.course.people if self.course.people != BOTH else BOTH & {self._uncovered}

    @property
    def covered(self) -> bool:
        """Whether the next of two people has yet to ask for the screen."""
        return self.course.awaited is not None and self.course.awaited not in self.open_sides

    def uncover(self) -> None:
        self._uncovered = self.course.awaited
        self.motion.skip(self.course)

    def next_eyes(self) -> None:
        if self.secret:
            self.tell("The enemy's pieces are shown when the game is over.")
        else:
            self.eyes = {None: RED, RED: BLUE, BLUE: None}[self.eyes]

    def take_back(self) -> None:
        course = self.course
        if self.arranging:
            self.draft.undo()
        elif (before := course.history.last_turn(course.position, course.people)) is not None:
            if refusal := self._refusal(before):
                self.complain(refusal)
            else:
                super().take_back()

    def play_on(self, *, paused: bool = False) -> None:
        if refusal := self._refusal(self.course.position):
            self.complain(refusal)
        else:
            self.selected = self._uncovered = None
            super().play_on(paused=paused)

    def _refusal(self, position: int) -> str:
        """Why the game cannot go on from there: a person cannot forget."""
        course, history = self.course, self.course.history
        if position and has_ucc(course.setup.players):
            return "A program of the competition cannot take up a game that has begun."
        if course.people and history.outcome:
            return "You have seen all the pieces now. Restart plays a new game."
        for enemy in (1 - side for side in course.people):
            if given_away(history.state(position), enemy) != given_away(history.present, enemy):
                return (
                    "You cannot go back there: an enemy piece has since shown its rank, or that it can move."
                )
        return ""

    # What is shown

    @property
    def bids(self) -> list[Bid]:
        """Those behind the last move, while their tab is open."""
        turn = self.course.turn
        return bids_of(turn) if turn and self.tab == AGENTS and not self.secret else []

    @property
    def bid(self) -> Bid | None:
        return next((bid for bid in self.bids if bid.agent == self.agent), next(iter(self.bids), None))

    @property
    def sight(self) -> Sight:
        """A move's bids, and the move on its way, are shown in the position before it."""
        course, motion = self.course, self.motion
        position = course.position - 1 if self.bids else motion.position - bool(motion.moved)
        state, sides = course.history.state(min(position, len(course.history))), self.open_sides
        if self._sight is None or self._sight[0] is not state or self._sight[1] != sides:
            self._sight = state, sides, Sight(state, sides)
        return self._sight[2]

    @property
    def near_side(self) -> int:
        """The one at the bottom of the board."""
        people = self.course.people
        side = min(people, default=BLUE) if people != BOTH or self._uncovered is None else self._uncovered
        return side ^ self.flipped

    def flip(self) -> None:
        self.flipped ^= True

    # A person's setup, and giving up

    @property
    def arranging(self) -> bool:
        course = self.course
        return course.awaited is not None and course.history.present.setting_up and not self.covered

    def shuffle(self) -> None:
        self.draft.take(deploy(random.Random()))

    def ready(self) -> None:
        if objection := self.draft.objection:
            self.complain(objection)
            return
        setup = self.draft.setup
        self.act(str(setup))
        if self.course.people == BOTH:
            self.draft = Draft(deploy(random.Random()))  # The next person must not start from this one.
        else:
            self.draft = Draft(setup)
            self.background.run(partial(write_setup, self._last_setup, setup), must_finish=True)

    def ask_to_resign(self) -> None:
        if (seat := self.course.awaited) is not None:
            answers = ("Play on", lambda: None), ("Resign", partial(self.resign, seat))
            self.prompt = Prompt("Resign?", "You lose, and all the pieces are shown.", answers, lambda: None)
