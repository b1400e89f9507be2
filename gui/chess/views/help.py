"""The card with a hint, the answer to “Why not this?”, or the coach's warning."""

from functools import partial

from pygame import FRect

from agentchess.review.hints import STEPS, hint_steps

from ...toolkit.paint import colors
from ...toolkit.paint.blocks import draw_link, draw_progress
from ...toolkit.paint.canvas import SMALL
from ...toolkit.paint.command import Command, draw_command
from ...toolkit.paint.rects import columns, cut_bottom, cut_left, cut_right, cut_top
from ...toolkit.paint.widgets import Widgets
from ..commands import Commands
from ..state.game import side
from ..state.helping import Advice, Kind
from ..state.line import line_text
from .reasons import ReasonList

LINE_PLIES = 7
INVITATION = "Make or type any move. It is not played: the pieces say what is good or bad about it."


class HelpView:
    def __init__(self, commands: Commands) -> None:
        self.commands, self.session, self.helping = commands, commands.session, commands.session.helping
        self._reasons = ReasonList(commands)

    def draw(self, ui: Widgets, room: FRect, advice: Advice) -> None:
        canvas, head = ui.canvas, cut_top(room, 24, 8)
        cross = cut_right(head, 24, 4)
        pointed = ui.area("Close the help", cross, self.helping.dismiss, "Close  (Esc)")
        canvas.icon("close", cross.center, colors.TEXT if pointed else colors.FAINT)
        heading = {Kind.HINT: f"A hint for {side(self.session.line.board.turn)}", Kind.COACH: "Wait a moment"}
        canvas.text(heading.get(advice.kind, advice.kind), head, size=17, bold=True)
        if buttons := self._buttons(advice):
            for command, cell in zip(buttons, columns(cut_top(room, 32, 10), len(buttons), 6), strict=True):
                draw_command(ui, cell, command)

        if advice.kind == Kind.WHY_NOT and not advice.move:
            canvas.paragraph(INVITATION, room, size=14)
        elif advice.why is None:
            canvas.text("Looking…", cut_top(room, 22, 6), colors.SOFT, 14)
            draw_progress(ui, cut_top(room, 4), None)
        elif advice.kind == Kind.HINT:
            rows = list(zip(STEPS, hint_steps(advice.why), strict=True))[: advice.steps]
            if advice.steps == len(STEPS) and len(advice.why.line) > 1:
                rows.append(("The line", line_text(advice.why.board, advice.why.line, LINE_PLIES)))
            for label, words in rows:
                row = room.copy()
                canvas.paragraph(label, cut_left(row, 80), colors.FAINT, 14)
                cut_top(room, canvas.paragraph(words, row, colors.TEXT, 14), 6)
            if advice.steps == len(STEPS):
                self._reasons.draw(ui, room, advice.why, headed=False)
        else:
            foot = cut_bottom(room, 18)
            self._reasons.draw(ui, room, advice.why)
            if advice.kind == Kind.COACH:
                draw_link(ui, foot, "Turn the coach off", self.commands.toggle_coach)
                return
            if advice.why.verdict == "good" or (advice.why.verdict == "best" and advice.why.reasons):
                best = advice.why.board.san(advice.why.best)
                words = (
                    "It is the best move."
                    if advice.why.verdict == "best"
                    else f"It is sound. {best} is best."
                )
                canvas.paragraph(words, room, colors.SOFT, SMALL)
            canvas.text("Try another move, or point at a reason.", foot, colors.FAINT, SMALL)

    def _buttons(self, advice: Advice) -> list[Command]:
        session, helping, line = self.session, self.helping, self.session.line
        if advice.kind == Kind.COACH:
            back = Command("Take it back", "undo", session.moving.take_back, "Ctrl+Z", primary=True)
            return [back, Command("Play on", "play", helping.dismiss, "Space")]
        if advice.kind == Kind.HINT and advice.steps < len(STEPS):
            later = enumerate(STEPS[advice.steps :], advice.steps + 1)
            return [
                Command(f"Show {step.lower()}", "", partial(helping.hint, number), "Ctrl+H" * (not index))
                for index, (number, step) in enumerate(later)
            ]
        move = advice.move or (advice.why.move if advice.why else None)
        if move:
            label, allowed = f"Play {line.board.san(move)}", session.moving.mover == line.board.turn
            return [Command(label, "", partial(helping.play, move), enabled=allowed)]
        if advice.kind == Kind.WHY_NOT and line.node.move:
            return [Command(f"Explain the last move, {line.sans[line.ply]}", "", helping.why_not_last)]
        return []


def draw_help_links(ui: Widgets, row: FRect, commands: Commands) -> None:
    """At the right end of the row, which is left as the room before them."""
    session = commands.session
    if session.unaided or session.activity:
        return
    if session.game.live and session.game.humans:
        draw_link(ui, row, f"Coach: {'on' if session.settings.coach else 'off'}", commands.toggle_coach)
        cut_right(row, 4)
    if session.helping.possible and not session.helping.of(Kind.WHY_NOT):
        draw_link(ui, row, Kind.WHY_NOT if row.width > 265 else "Why not?", session.helping.why_not)
