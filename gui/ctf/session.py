"""What the window holds beside the game: the agent that is looked at, and what is shown of it."""

import itertools
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from agentchess.core.record import Outcome, Record, Seat
from agentchess.core.traces.event import Event
from agentchess.ctf.game import CaptureTheFlag
from agentchess.ctf.grid import SIDES
from agentchess.ctf.maps.making import BUILT_IN
from agentchess.ctf.maps.map import Map
from agentchess.ctf.record import CtfRecord
from agentchess.ctf.rules import BLAST, CAPTURE, PICKUP, STEP_LIMIT, TAG, Field
from agentchess.ctf.traces import LEGEND

from ..generic.state.faults import brief
from ..generic.state.history import Turn
from ..generic.state.runner import Runner
from ..generic.state.session import GameSession
from ..generic.state.setup import Setup
from ..generic.state.tabs import FAULTS, MESSAGES
from .draft import Draft
from .icons import Icon, load_icon
from .scene import Scene, Thought
from .traced import setup_of

AGENTS = "Agents"
INCIDENTS = {
    PICKUP: "{} takes the flag",
    TAG: "{} tag each other",
    BLAST: "{} sets off a mine",
    CAPTURE: "{} scores",
}
DEFAULT_PLAYERS, DEFAULT_MAP = ("squad", "simple"), BUILT_IN["simple"]


def _name(seat: Seat) -> str:
    return f"{SIDES[seat % 2].capitalize()} {seat // 2}"


class Session(GameSession):
    rules = CaptureTheFlag
    legend = LEGEND
    tabs = AGENTS, MESSAGES, FAULTS
    unit = "step"
    speed = 4
    rehearse = True

    def __init__(self, folder: Path, actors: str = "inline") -> None:
        super().__init__(folder, actors)
        self.selected: Seat | None = None
        self.fog = True
        self.show_mines = False
        self.icons: dict[int, Icon] = {}
        """By side."""
        self.draft: Draft | None = None
        """The map that is being drawn. It outlasts its dialog."""
        self._queued: str | None = None
        self._setup_before: Setup | None = None
        self._icons_of: Runner | None = None
        self._scene: Scene | None = None

    def default_setup(self) -> Setup:
        return Setup(CaptureTheFlag(), DEFAULT_PLAYERS, DEFAULT_MAP)

    @staticmethod
    def is_stop(state: Field) -> bool:
        return state.to_act == state.lead

    @staticmethod
    def describe(turn: Turn, state: Field) -> Iterable[str]:
        for kind, incidents in itertools.groupby(state.incidents, lambda incident: incident.kind):
            yield INCIDENTS[kind].format(" and ".join(_name(each.seat) for each in incidents))

    @staticmethod
    def occasion(record: Record) -> str:
        assert isinstance(record, CtfRecord)
        return f"{record.date} · {record.map_name} · {record.reason or 'unfinished'}"

    @classmethod
    def traced_setup(cls, decisions: Sequence[Sequence[Event]]) -> Setup:
        return setup_of(decisions)

    def seat_name(self, seat: Seat) -> str:
        return _name(seat)

    def prompt_text(self) -> str:
        return "Arrows or W A S D move, E waits, X plants a mine."

    def ending_text(self, outcome: Outcome) -> str:
        limit = self.course.history.present.map.step_limit
        words = {CAPTURE: "It has brought the flag home.", STEP_LIMIT: f"No capture in {limit:,} steps."}
        if outcome.reason == CAPTURE and outcome.places == (1, 1):
            return "Both teams scored in the same step."
        return words.get(outcome.reason) or super().ending_text(outcome)

    def loaded(self) -> None:
        self._queued, self.icons = None, {}
        if (setup := replace(self.course.setup, seed=0)) != self._setup_before:
            self._setup_before, self.selected = setup, None  # A restart keeps to its agent.

    def played(self, turn: Turn) -> None:
        if (incidents := self.course.history.present.incidents) and self.course.at_end and self.speed <= 16:
            self.sound = incidents[-1].kind

    def tick(self) -> float:
        if self._queued and (self.course.awaited is not None or not self.steering):
            action, self._queued = self._queued, None
            self.act(action)
        if (runner := self.course.runner) and runner.ready and runner is not self._icons_of:
            self._icons_of = runner
            self._load_icons()
        return super().tick()

    def cancel(self) -> None:
        if self.tab == AGENTS:
            self.selected = None
        super().cancel()

    @property
    def game(self) -> CaptureTheFlag:
        game = self.course.setup.game
        assert isinstance(game, CaptureTheFlag)
        return game

    @property
    def scene(self) -> Scene:
        course, scene = self.course, self._scene
        if scene is None or scene.field is not course.state:
            scene = self._scene = Scene(course.history, course.position)
        return scene

    @property
    def steering(self) -> bool:
        return self.course.live and self.course.at_end and bool(self.course.people)

    def thought(self, seat: Seat) -> Thought | None:
        """A mind is not told how its agent is steered, so its beliefs would only mislead meanwhile."""
        thought = self.scene.thought(seat)
        if thought and seat in self.course.steered and self.course.live:
            return thought._replace(belief=None, known=frozenset())
        return thought

    def steer(self, action: str) -> None:
        """One key may come ahead of its turn."""
        if self.course.awaited is not None:
            self.act(action)
        elif self.steering:
            self._queued, self.course.running = action, True
        elif self.course.live and self.course.people:
            self.tell("Press End to steer again, or Ctrl+L to play on from here.")

    def select(self, seat: Seat) -> None:
        """Or lets it go."""
        self.selected, self.tab = None if seat == self.selected and self.tab == AGENTS else seat, AGENTS

    def select_next(self) -> None:
        self.selected = 0 if self.selected is None else (self.selected + 1) % len(self.course.state.places)
        self.tab = AGENTS

    def take_over(self) -> None:
        """Steers the selected agent in its mind's place, or hands it back."""
        course, seat = self.course, self.selected
        if seat is None:
            self.tell("Click the agent that you want to steer.")
        elif not (course.live and course.at_end):
            self.tell("Play on first, to steer an agent from this position.")
        elif seat not in course.setup.people:
            course.steer(course.steered ^ {seat})
            course.running = seat in course.steered or course.running

    def toggle_fog(self) -> None:
        self.fog ^= True

    def toggle_mines(self) -> None:
        self.show_mines ^= True

    def draw_from(self, board: Map) -> Draft:
        """An unsaved drawing is kept, and can be undone to."""
        if self.draft is None:
            self.draft = Draft(board)
        elif not self.draft.changed:
            self.draft.begin_with(board)
        return self.draft

    def _load_icons(self) -> None:
        """Only once the referee has found that the players' files load."""
        self.icons = {}
        for side, player in enumerate(self.course.setup.players):
            keep = partial(self.icons.__setitem__, side)
            self.background.run(partial(load_icon, player), keep, lambda why: self.complain(brief(why)))
