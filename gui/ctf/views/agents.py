"""The Agents tab: all of them in a list, or what one perceives and believes."""

from functools import partial

from pygame import FRect

from agentchess.core.record import Seat
from agentchess.core.traces.words import counted
from agentchess.ctf.grid import MINE, STEPS, WAIT
from agentchess.ctf.percept import Percept

from ...generic.state.history import Turn
from ...generic.views.log import Log
from ...toolkit.paint import colors
from ...toolkit.paint.blocks import draw_link
from ...toolkit.paint.canvas import SMALL, Canvas
from ...toolkit.paint.command import Command, draw_command
from ...toolkit.paint.rects import columns, cut_bottom, cut_left, cut_right, cut_top
from ...toolkit.paint.scroller import BAR, Scroller
from ...toolkit.paint.widgets import Widgets
from ..scene import Thought
from ..session import Session
from .perception import THINGS
from .symbols import draw_agent, draw_symbol

ROW, LINE = 44, 19
INTRODUCTION = "Click an agent to see what it perceives and believes, or to steer it."
KEY = (("flag", "Flag"), ("base", "Base"), ("mine", "Mine"))


def deed(turn: Turn, *, done: bool = True) -> str:
    if turn.faults or turn.action is None:
        return "lost its move to a fault" if done else "is about to lose its move to a fault"
    past, future = {WAIT: ("waited", "wait"), MINE: ("planted a mine", "plant a mine")}.get(
        turn.action, (f"chose {turn.action}", f"choose {turn.action}")
    )
    return past if done else f"is about to {future}"


class AgentsTab:
    def __init__(self, session: Session) -> None:
        self.session = session
        self._list, self._beliefs = Scroller(), Scroller()
        self._log = Log(session)

    def draw(self, ui: Widgets, room: FRect) -> None:
        if self.session.selected is None:
            self._draw_all(ui, room)
        else:
            self._draw_one(ui, room, self.session.selected)

    def _draw_all(self, ui: Widgets, room: FRect) -> None:
        session, canvas, scene = self.session, ui.canvas, self.session.scene
        cut_top(room, canvas.paragraph(INTRODUCTION, room, size=14), 8)
        for (name, label), cell in zip(KEY, columns(cut_bottom(room, 24, 4), len(KEY)), strict=True):
            for side in 0, 1:
                draw_symbol(canvas, name, side, cut_left(cell, 22).center, 20)
            canvas.text(label, cell.move(6, 0), colors.SOFT, SMALL)
        seats = sorted(range(len(scene.field.places)), key=lambda seat: seat % 2)
        height = ROW * min(len(seats), max(4, int(room.height * 0.6 / ROW)))
        for index, row in self._list.rows(ui, cut_top(room, height, 6), len(seats), ROW):
            seat, name = seats[index], session.seat_name(seats[index])
            ui.row(f"Look at {name}", row, partial(session.select, seat), False)
            row.inflate_ip(-8, -6)
            draw_agent(canvas, seat, cut_left(row, 32, 10).center, 32, session.icons.get(seat % 2))
            head, thought = cut_top(row, 21), session.thought(seat)
            role = (
                "steered by you"
                if seat in session.course.people
                else thought and thought.belief and thought.belief.role
            )
            cut_right(head, canvas.text(role or "", head, colors.ACCENT_TEXT, SMALL, align="right"))
            canvas.text(name, head, bold=True)
            turn = scene.last_turn(seat)
            facts = [
                deed(turn) if turn else "has not acted yet",
                *["has the flag"] * (seat in scene.field.carriers),
            ]
            canvas.text(", ".join(facts).capitalize(), row, colors.SOFT, SMALL)

        if session.course.history.notes:
            canvas.rule(room.left, room.right, cut_top(room, 6).top)
            self._log.draw(ui, room)

    def _draw_one(self, ui: Widgets, room: FRect, seat: Seat) -> None:
        session, canvas, scene = self.session, ui.canvas, self.session.scene
        head, thought = cut_top(room, 30, 4), session.thought(seat)
        draw_agent(canvas, seat, cut_left(head, 30, 8).center, 30, session.icons.get(seat % 2))
        close = Command("All agents", "close", partial(session.select, seat), "Esc")
        draw_command(ui, cut_right(head, 30, 4), close, labelled=False)
        fog = Command("Fog", "", session.toggle_fog, "F", tip="Hide what it does not know")
        draw_command(ui, cut_right(head, 48, 4), fog, style="chosen" if session.fog else "plain")
        if seat not in session.course.setup.people:
            steered = seat in session.course.steered
            tip = "Hand it back to its mind" if steered else "Steer it by keyboard, in its mind’s place"
            steer = Command("Steer", "", session.take_over, "T", tip=tip)
            draw_command(ui, cut_right(head, 60, 4), steer, style="chosen" if steered else "plain")
        canvas.text(session.seat_name(seat), head, size=17, bold=True)

        row = cut_top(room, 22, 4)
        if thought and thought.position < scene.position:
            draw_link(ui, row, "See what it saw then", partial(session.course.go, thought.position))
        words = deed(thought.turn, done=thought.position < scene.position) if thought else "has not acted yet"
        canvas.text(f"It {words}.", row, colors.SOFT, SMALL)
        _draw_percept(ui, room, scene.field.observe(seat), seat % 2)
        is_past = thought and thought.position < scene.position
        if not (seat in session.course.people and session.course.live):
            self._draw_beliefs(ui, room, _beliefs(thought), "as of its last turn" if is_past else "now")

    def _draw_beliefs(self, ui: Widgets, room: FRect, facts: list[tuple[str, str]], when: str) -> None:
        canvas = ui.canvas
        canvas.rule(room.left, room.right, cut_top(room, 4).top)
        canvas.text("It believes", head := cut_top(room, 22), size=14, bold=True)
        canvas.text(when * bool(facts), head, colors.SOFT, 12, align="right")
        if not facts:
            canvas.paragraph(
                "Nothing that it tells of. An agent tells through its method believe().", room, size=SMALL
            )
        lines = [
            ("" if number else label, line)
            for label, text in facts
            for number, line in enumerate(canvas.wrap(text, room.width - 64 - BAR, SMALL))
        ]
        for index, row in self._beliefs.rows(ui, room, len(lines), LINE):
            canvas.text(lines[index][0], cut_left(row, 64), colors.SOFT, SMALL)
            canvas.text(lines[index][1], row, size=SMALL)


def _draw_percept(ui: Widgets, room: FRect, percept: Percept, side: int) -> None:
    canvas, step = ui.canvas, 24 if room.height > 420 else LINE
    head = cut_top(room, 22)
    canvas.text("It perceives", cut_left(head, 126), size=14, bold=True)
    for direction, cell in zip(STEPS, columns(head, 4, 0), strict=True):
        canvas.text(direction.capitalize(), cell, colors.SOFT, SMALL, align="center")
    for index, (key, label, name, theirs) in enumerate([*THINGS, ("obstacle", "An obstacle", "", False)]):
        row = cut_top(room, step)
        anywhere, near = getattr(percept, key), getattr(percept, f"{key}_near" if name else key)
        ui.area(
            label,
            row,
            None,
            f"percept.{key}" + (f", and percept.{key}_near for the next cell" if name else ""),
        )
        if index % 2 == 0:
            canvas.box(row, colors.STRIPE, 3)
        mark = cut_left(row, 22, 4)
        if name:
            draw_symbol(canvas, name, side ^ theirs, mark.center, 15)
        else:
            canvas.box(FRect(mark.centerx - 6, mark.centery - 6, 12, 12), colors.GREY, 2)
        canvas.text(label, cut_left(row, 100), size=SMALL)
        for direction, cell in zip(STEPS, columns(row, 4, 0), strict=True):
            _draw_answer(canvas, cell, direction in near, direction in anywhere)
    ours = "It has their flag." if percept.has_flag else "We have their flag." if percept.we_have_flag else ""
    words = f"{ours} {'They have ours.' * percept.they_have_flag}".strip() or "Nobody has a flag."
    canvas.text(words, cut_top(room, 22, 4).move(4, 0), size=SMALL)


def _draw_answer(canvas: Canvas, cell: FRect, near: bool, anywhere: bool) -> None:
    if near:
        canvas.box(cell.inflate(-8, -2), colors.ACCENT, 8)
        canvas.text("near", cell, colors.WHITE, 12, bold=True, align="center")
    elif anywhere:
        canvas.icon("tick", cell.center, colors.TEXT, 15)
    else:
        canvas.disc(cell.center, 3, colors.DISABLED)


def _beliefs(thought: Thought | None) -> list[tuple[str, str]]:
    if thought is None or (belief := thought.belief) is None:
        return []
    facts = {"Note": belief.note, "Role": belief.role}
    if belief.bid is not None:
        facts["Role"] = f"{belief.role}, with a bid of {belief.bid:g}".lstrip(", ")
    if belief.place:
        truth = "rightly" if belief.place == thought.place else f"but it was at {thought.place}"
        facts["Place"] = f"{belief.place}, {truth}"
    if belief.size:
        low, high = belief.size
        facts["Board"] = f"{low} wide" if low == high else f"{low} to {high} wide"
    if belief.open or belief.obstacles:
        wrong = len(thought.mistaken)
        cells = f"{counted(len(belief.open), 'open cell')}, {counted(len(belief.obstacles), 'obstacle')}"
        facts["Map"] = cells + f"; {wrong:,} wrong (crossed)" * bool(wrong)
    if belief.plan:
        facts["Plan"] = f"{counted(len(belief.plan), 'step')} to {belief.plan[-1]} (dotted)"
    if belief.enemies:
        facts["Enemies"] = "one in the framed area" if len(belief.enemies) == 1 else "one in each framed area"
    if belief.mines:
        facts["Mines"] = ", ".join(map(str, belief.mines[:20]))
    return [(label, text) for label, text in facts.items() if text]
