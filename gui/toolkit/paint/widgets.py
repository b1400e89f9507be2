"""pygame_gui's widgets, declared anew in each frame by whoever draws.

A widget lives for as long as it is declared, so no view has to create, move or remove one. Labels are
drawn by the canvas, because pygame_gui would translate them or read them as HTML.
"""

import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass

import pygame
import pygame_gui
from pygame import FRect
from pygame_gui.core import ObjectID
from pygame_gui.elements import UIButton, UITextEntryLine

from . import colors, painter
from .canvas import Canvas, Point
from .theme import theme

Action = Callable[[], object]

LABEL = 14
LONGEST_ENTRY = 1000


@dataclass
class Target:
    """Something to click. Its name is what the user reads on it, or in its tip."""

    name: str
    rect: FRect
    action: Action | None
    tip: str = ""
    element: UIButton | UITextEntryLine | None = None
    chosen: bool = False
    drag: Callable[[Point], object] | None = None


class Widgets:
    """One layer of things to click: the main screen's, or a dialog's."""

    canvas: Canvas

    def __init__(self) -> None:
        self.targets: list[Target] = []
        self.pointer: Point = (-1, -1)
        self.wake = math.inf
        """Seconds until something in this frame changes by itself."""
        self._look: tuple[float, colors.Theme] | None = None
        self._elements: dict[Hashable, UIButton | UITextEntryLine] = {}
        self._labels: list[Action] = []
        self._writers: dict[UITextEntryLine, Callable[[str], object]] = {}
        self._wheels: list[tuple[FRect, Callable[[int], object]]] = []
        self._pressed: UIButton | None = None
        self._focus: Target | None = None
        self._drag: Callable[[Point], object] | None = None

    def begin(self, canvas: Canvas, pointer: Point, density: float) -> None:
        """Starts a frame. `density` is the pixels in one of the points that the mouse is measured in."""
        if (canvas.scale, canvas.theme) != self._look:
            self._look = canvas.scale, canvas.theme
            self._manager = pygame_gui.UIManager(canvas.size, theme(canvas), False)
            self._elements, self._focus = {}, None
        if self._manager.window_resolution != canvas.size:
            self._manager.set_window_resolution(canvas.size)
        # pygame_gui asks for the mouse itself. A layer under a dialog must not find it.
        self._manager.mouse_pos_scale_factor = [density * (pointer[0] >= 0)] * 2
        self.canvas, self.pointer, self.wake = canvas, pointer, math.inf
        self.targets, self._labels, self._wheels, self._writers = [], [], [], {}

    def end(self, seconds: float) -> None:
        self._remove_undeclared()
        self._manager.update(seconds)
        for element in self._elements.values():
            assert element.image is not None
            looks = object() if element in self._writers else _state(element)
            area = int(element.rect.x), int(element.rect.y), element.image.width, element.image.height
            self.canvas.strokes.append((area, painter.blit_widget, (element.image, looks)))
        for draw_label in self._labels:
            draw_label()
        if focus := self._focused():
            self.canvas.frame(focus.rect.inflate(4, 4), colors.ACCENT_TEXT, 2, 7)
        if self.typing:
            self.wake_in(0.2)
        if not pygame.key.get_repeat()[0]:  # An entry turns this off as it loses the keyboard.
            pygame.key.set_repeat(400, 50)

    def clear(self) -> None:
        self._writers, self.targets, self._drag = {}, [], None
        self._remove_undeclared()

    def wake_in(self, seconds: float) -> None:
        self.wake = min(self.wake, seconds)

    def hovers(self, rect: FRect) -> bool:
        return rect.collidepoint(self.pointer)

    def area(self, name: str, rect: FRect, action: Action | None, tip: str = "") -> bool:
        """Makes something that the caller draws clickable, and tells whether it is pointed at."""
        self.targets.append(Target(name, rect.copy(), action, tip))
        return self.hovers(rect)

    def draggable(
        self, name: str, rect: FRect, press: Callable[[Point], object], drag: Callable[[Point], object]
    ) -> bool:
        """An area that is told where it is pressed, and where the pointer goes until it is released."""
        self.targets.append(Target(name, rect.copy(), lambda: press(self.pointer), drag=drag))
        return self.hovers(rect) or self._drag == drag

    def row(self, name: str, rect: FRect, action: Action, selected: bool, tip: str = "") -> None:
        """The ground of an item in a list."""
        if self.area(name, rect, action, tip) or selected:
            self.canvas.box(rect, colors.SELECTED if selected else colors.RAISED, 4)

    def wheel(self, rect: FRect, turn: Callable[[int], object]) -> None:
        self._wheels.append((rect.copy(), turn))

    def button(
        self,
        label: str,
        rect: FRect,
        action: Action,
        *,
        icon: str = "",
        style: str = "plain",
        enabled: bool = True,
        tip: str = "",
        labelled: bool = True,
    ) -> None:
        """Unless it is `labelled`, it shows the icon alone and leaves the label to its tip."""
        rect, area = rect.copy(), self.canvas.pixels(rect)
        key = tuple(area), style
        if key not in self._elements:
            made = UIButton(area, "", self._manager, object_id=ObjectID(None, f"@{style}"))
            made.bind(pygame_gui.UI_BUTTON_PRESSED, lambda: setattr(self, "_pressed", made))
            self._elements[key] = made
        element = self._elements[key]
        if element.is_enabled != enabled:
            (element.enable if enabled else element.disable)()  # type: ignore[no-untyped-call]
        tip = tip or ("" if labelled else label)
        self.targets.append(Target(label, rect, action if enabled else None, tip, element, style == "chosen"))
        ink = colors.DISABLED if not enabled else colors.TEXT if style in ("plain", "quiet") else colors.WHITE
        bold = style in ("primary", "chosen")
        self._labels.append(lambda: self._label(label if labelled else "", icon, rect, ink, bold))

    def entry(
        self,
        name: str,
        rect: FRect,
        text: str,
        write: Callable[[str], object],
        *,
        example: str = "",
        focused: bool = False,
    ) -> None:
        """A line to type in. `focused` gives it the keyboard when it first appears."""
        rect, area = rect.copy(), self.canvas.pixels(rect)
        key = name, tuple(area)
        if key not in self._elements:
            self._elements[key] = UITextEntryLine(area, self._manager)
            if focused:
                self._manager.set_focus_set(self._elements[key])
        element = self._elements[key]
        assert isinstance(element, UITextEntryLine)
        if element.get_text() != text[:LONGEST_ENTRY]:
            element.set_text(text[:LONGEST_ENTRY])
        self._writers[element] = write
        self.targets.append(Target(name, rect, lambda: None, "", element))
        if element.is_focused:
            self._labels.append(lambda: self.canvas.frame(rect, colors.ACCENT_TEXT, 1, 6))
        if not text:
            self._labels.append(lambda: self.canvas.text(example, rect.inflate(-22, 0), colors.FAINT, LABEL))

    @property
    def typing(self) -> bool:
        return any(entry.is_focused for entry in self._writers)

    @property
    def dragging(self) -> bool:
        return self._drag is not None

    def pointed(self) -> Target | None:
        return next((target for target in reversed(self.targets) if self.hovers(target.rect)), None)

    def handle(self, event: pygame.Event, pointer: Point) -> bool:
        """Acts on an event, and tells whether it was meant for a widget."""
        self.pointer = pointer
        if event.type == pygame.MOUSEBUTTONUP:
            self._drag = None
        elif event.type == pygame.MOUSEMOTION and self._drag:
            self._drag(pointer)
        before = {entry: entry.get_text() for entry in self._writers}
        consumed = bool(self._manager.process_events(event))
        for entry, text in before.items():
            if entry.get_text() != text:
                self._writers[entry](entry.get_text())

        pressed, self._pressed = self._pressed, None
        if pressed is not None:
            return _run(next((target for target in self.targets if target.element is pressed), None))
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._focus = None
            target = self.pointed()
            if target is None or target.element is None:
                self._manager.set_focus_set(None)
                self._drag = target.drag if target else None
                return _run(target)
        if event.type == pygame.MOUSEWHEEL:
            for rect, turn in reversed(self._wheels):
                if self.hovers(rect):
                    turn(-event.y)
                    return True
        return consumed

    def move_focus(self, step: int) -> None:
        """Gives the keyboard to the next button or entry."""
        stops = [target for target in self.targets if target.element and target.action]
        if not stops:
            return
        typing = (each for each in stops if each.element in self._writers and each.element.is_focused)
        focus = next(typing, None) or self._focused()
        target = stops[(stops.index(focus) + step if focus in stops else min(step, 0)) % len(stops)]
        writes = isinstance(target.element, UITextEntryLine)
        self._manager.set_focus_set(target.element if writes else None)
        self._focus = None if writes else target

    def press_focus(self) -> bool:
        """Presses the button that has the keyboard, unless it is a choice that is already made."""
        focus = self._focused()
        return focus is not None and not focus.chosen and _run(focus)

    def drop_focus(self) -> None:
        self._focus = None

    def stop_typing(self) -> None:
        self._manager.set_focus_set(None)

    def _remove_undeclared(self) -> None:
        declared = {target.element for target in self.targets}
        for key, element in list(self._elements.items()):
            if element not in declared:
                element.kill()  # type: ignore[no-untyped-call]
                del self._elements[key]

    def _focused(self) -> Target | None:
        return next((each for each in self.targets if self._focus and each.rect == self._focus.rect), None)

    def _label(self, label: str, icon: str, rect: FRect, ink: str, bold: bool) -> None:
        canvas = self.canvas
        picture = 18 + 6 * bool(label) if icon else 0
        width = min(canvas.measure(label, LABEL, bold), rect.width - picture - 6)
        left = rect.centerx - (picture + width) / 2
        if icon:
            canvas.icon(icon, (left + 9, rect.centery), ink)
        canvas.text(label, FRect(left + picture, rect.top, width + 1, rect.height), ink, LABEL, bold=bold)


def _state(element: UIButton | UITextEntryLine) -> Hashable:
    return element.drawable_shape.active_state.state_id if element.drawable_shape else None


def _run(target: Target | None) -> bool:
    if target is None or target.action is None:
        return False
    target.action()
    return True
