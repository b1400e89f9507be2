"""How an activity looks, and the input that it takes for itself."""

from typing import Generic, TypeVar

from pygame import FRect

from ...toolkit.paint.canvas import Point
from ...toolkit.paint.tour_card import draw_tour
from ...toolkit.paint.widgets import Widgets
from ..commands import Commands
from ..state.activity import Activity
from ..state.touring import Touring
from .grid import Grid

A = TypeVar("A", bound=Activity)


class ActivityView(Generic[A]):
    """One is made for each activity that begins. What returns False is left to the main screen."""

    def __init__(self, commands: Commands, activity: A) -> None:
        self.commands, self.session, self.activity = commands, commands.session, activity

    def draw_panel(self, ui: Widgets, rect: FRect) -> None:
        """In the place of the game's panel. It is drawn before the board."""
        raise NotImplementedError

    def draw_bars(self, ui: Widgets, top: FRect, bottom: FRect) -> bool:
        """In the place of the players' names."""
        return False

    def draw_above_widgets(self, ui: Widgets, grid: Grid) -> None:
        """Such as a piece that is being dragged."""

    @property
    def dragging(self) -> bool:
        return False

    def press(self, button: int, point: Point, grid: Grid) -> bool:
        return False

    def release(self, button: int, point: Point, grid: Grid) -> bool:
        return False

    def key(self, key: int, modifiers: int) -> bool:
        return False

    def letter(self, letter: str) -> bool:
        return False


class TourView(ActivityView[Touring]):
    def draw_panel(self, ui: Widgets, rect: FRect) -> None:
        draw_tour(ui, rect, self.activity.tour)
