"""The panel beside a puzzle: where it comes from, what to do, what a try was worth, and why."""

from functools import partial

from pygame import FRect

from agentchess.review.hints import STEPS
from agentchess.review.puzzles import words
from agentchess.review.puzzles.trainer import MISTAKES, Choice

from ...toolkit.paint import colors
from ...toolkit.paint.blocks import draw_link, draw_progress
from ...toolkit.paint.canvas import SMALL, Point
from ...toolkit.paint.command import Command, draw_command
from ...toolkit.paint.rects import columns, cut_bottom, cut_left, cut_right, cut_top
from ...toolkit.paint.widgets import Widgets
from ..commands import Commands
from ..dialogs.puzzles import PuzzlesDialog, describe
from ..state.game import side
from ..state.line import line_text
from ..state.solving import Round, Solving
from .activity import ActivityView
from .buttons import step_buttons
from .grid import Grid
from .moves import MoveList
from .reasons import ReasonList

BUTTON = 32
ENDINGS = {
    "solved": ("Solved", colors.GOOD_TEXT),
    "helped": ("Solved with a hint", colors.AMBER_TEXT),
    "missed": ("Not solved this time", colors.BAD_TEXT),
}


class PuzzleView(ActivityView[Solving]):
    def __init__(self, commands: Commands, activity: Solving) -> None:
        super().__init__(commands, activity)
        self._reasons = ReasonList(commands), ReasonList(commands)
        self._moves = MoveList(self.session, lambda node: None)

    def press(self, button: int, point: Point, grid: Grid) -> bool:
        """A click takes a wrong move back, and may already pick up the next piece."""
        self.activity.take_back_trial()
        return False

    def draw_panel(self, ui: Widgets, rect: FRect) -> None:
        solving, now, room = self.activity, self.activity.round, rect.inflate(-24, -20)
        ui.canvas.box(rect, colors.PANEL, 8)
        for row in reversed(self._buttons()):
            for command, cell in zip(row, columns(cut_bottom(room, BUTTON, 5), len(row), 5), strict=True):
                draw_command(ui, cell, command)
        if now and now.over:
            steps = step_buttons(self.commands)
            for command, cell in zip(steps, columns(cut_bottom(room, 28, 4), len(steps)), strict=True):
                draw_command(ui, cell, command, labelled=False, style="quiet")
        if solving.tabs:
            self._moves.draw(ui, room)
            return
        self._draw_head(ui, room)
        self._draw_import(ui, room)
        if now and now.over:
            self._draw_end(ui, room, now)
        elif now:
            self._draw_task(ui, room, now)
        elif solving.fetching:
            _heading(ui, room, "Finding a puzzle…")
        elif solving.retries is not None:
            _heading(ui, room, "That was the last" if solving.retries else "Nothing to retry")
            _say(ui, room, words.found(solving.solved, len(solving.retries)))
        else:
            _heading(ui, room, "Nothing to solve")
            _say(ui, room, words.none_left(solving.choice, solving.standing))

    def _buttons(self) -> list[list[Command]]:
        solving, now = self.activity, self.activity.round
        leave = Command("Leave", "", self.session.end_activity, "Esc", tip="Go back to your game")
        if now and now.over:
            onward = Command("Finish" if solving.is_last else "Next", "", solving.next, "Space", primary=True)
            if solving.tabs:
                return [[Command("Puzzle", "", solving.analyse, "Esc", tip="Close the analysis"), onward]]
            return [[Command("Analyse", "graph", solving.analyse, tip="Try any moves"), leave], [onward]]
        if now:
            ready = not (now.attempt.finished or now.judging)
            tip = "The idea, then the piece, then the move. The puzzle then does not count for your rating"
            label = STEPS[now.hints] if 0 < now.hints < len(STEPS) else "Hint"
            hint = Command(label, "hint", solving.hint, "Ctrl+H", ready and now.hints < len(STEPS), tip)
            solution = Command("Solution", "eye", solving.show_solution, "", ready, "It counts as a miss")
            return [[hint, solution], [Command("Skip", "", solving.next), leave]]
        if solving.fetching or solving.retries is not None:
            return [[leave._replace(primary=not solving.fetching)]]
        again = partial(solving.choose, solving.choice._replace(again=True))
        has_any = solving.choice.source != MISTAKES or solving.standing.mistakes > 0
        others = Command("Choose other puzzles", "", self._choose, primary=True)
        return [[others], [Command("Once more", "again", again, "", has_any, "Go through them again"), leave]]

    def _choose(self) -> None:
        self.commands.show(PuzzlesDialog(self.activity, self.commands.show))

    def _draw_head(self, ui: Widgets, room: FRect) -> None:
        canvas, solving, row = ui.canvas, self.activity, cut_top(room, 22)
        if solving.retries is not None:
            count = f"{solving.begun} of {len(solving.retries)}"
            cut_right(row, canvas.text(count, row, colors.SOFT, SMALL, align="right"), 6)
            canvas.text("Retry your mistakes", row, bold=True)
        else:
            draw_link(ui, row, "Change", self._choose)
            canvas.text(words.source_title(solving.choice.source), row, bold=True)
            canvas.text(describe(solving.choice, solving.standing), cut_top(room, 20, 6), colors.SOFT, SMALL)
            self._draw_standing(ui, room)
        cut_top(room, 6)
        canvas.rule(room.left, room.right, room.top)
        cut_top(room, 10)

    def _draw_standing(self, ui: Widgets, room: FRect) -> None:
        canvas, solving, standing = ui.canvas, self.activity, self.activity.standing
        change = solving.round.result.change if solving.round and solving.round.result else None
        figures = (
            ("Rating", str(standing.rating), "Your puzzle rating. It has a ? until it is sure"),
            (
                "Streak",
                str(standing.streak),
                f"Solved since your last miss. Your best is {standing.best_streak}",
            ),
        )
        for (label, figure, tip), cell in zip(figures, columns(cut_top(room, 46, 2), 2, 6), strict=True):
            canvas.box(cell, colors.SUNKEN, 6)
            ui.area(label, cell, None, tip)
            inside = cell.inflate(-20, -6)
            canvas.text(label, cut_top(inside, 16), colors.FAINT, 12)
            cut_left(inside, canvas.text(figure, inside, size=18, bold=True), 6)
            if label == "Rating" and change is not None:
                ink = colors.BAD_TEXT if change < 0 else colors.GOOD_TEXT
                canvas.text(f"{change:+}".replace("-", "−"), inside, ink, SMALL, bold=True)
        if standing.due and solving.choice.source != MISTAKES:
            row = cut_top(room, 22).move(0, 3)
            draw_link(ui, row, "Solve them", partial(solving.choose, Choice(MISTAKES)))
            canvas.text(f"Your mistakes: {standing.due} due", row, colors.SOFT, SMALL)

    def _draw_import(self, ui: Widgets, room: FRect) -> None:
        if job := self.activity.importing:
            strip = cut_bottom(room, 32, 6)
            row = cut_top(strip, 22)
            draw_link(ui, row, "Stop", job.stop)
            ui.canvas.text(f"Importing: {job.count:,} so far", row, colors.SOFT, SMALL)
            draw_progress(ui, cut_top(strip, 3), None)

    def _draw_task(self, ui: Widgets, room: FRect, now: Round) -> None:
        attempt, tried, session = now.attempt, now.tried, self.session
        typed = cut_bottom(room, 22, 4)
        if session.typed:
            ui.canvas.text("Enter plays", typed, colors.FAINT, SMALL, align="right")
            ui.canvas.text(session.typed, typed, bold=True)
        else:
            ui.canvas.text("Drag a piece, or type a move", typed, colors.FAINT, SMALL)

        if now.judging:
            _heading(ui, room, "Let’s see…")
            draw_progress(ui, cut_top(room, 3, 8), None)
        elif attempt.finished and not tried:
            _heading(ui, room, "The solution")
        elif tried and tried.kind == "right":
            _heading(ui, room, "That’s right", colors.GOOD_TEXT)
            _say(ui, room, "" if now.coming else f"{words.last_move(attempt.board)} Keep going.")
        elif tried:
            wrong = tried.kind == "wrong"
            _heading(
                ui, room, *(("Not that", colors.BAD_TEXT) if wrong else ("Good, but…", colors.AMBER_TEXT))
            )
            _say(ui, room, f"{tried.words} Try again.")
        else:
            _heading(ui, room, f"{side(attempt.solver)} to move")
            _say(ui, room, words.task(attempt.puzzle))
        if now.hints:
            _say(
                ui, room, " ".join(now.hint_words[: now.hints]) or "Looking for the idea…", colors.ACCENT_TEXT
            )
        if session.line.node is not session.game.last:
            _say(ui, room, "Press End to return to the puzzle.", colors.AMBER_TEXT)

    def _draw_end(self, ui: Widgets, room: FRect, now: Round) -> None:
        attempt, puzzle = now.attempt, now.attempt.puzzle
        assert attempt.outcome
        found_later = attempt.outcome == "missed" and now.tried is not None
        _heading(
            ui,
            room,
            *(("Found, after a miss", colors.AMBER_TEXT) if found_later else ENDINGS[attempt.outcome]),
        )
        if len(attempt.line) > 1:
            _say(ui, room, line_text(puzzle.board, tuple(attempt.line), len(attempt.line)))
        _say(ui, room, now.tried.words if now.tried else "")

        if now.result and now.result.returns_in:
            row = cut_bottom(room, 20)
            draw_link(ui, row, "Forget it", self.activity.forget)
            ui.canvas.text(f"It comes back {words.wait(now.result.returns_in)}.", row, colors.SOFT, SMALL)
        about = words.about(puzzle, now.choice.source)
        lines = min(3, len(ui.canvas.wrap(about, room.width, SMALL)))
        ui.canvas.paragraph(about, cut_bottom(room, lines * 18.2, 4), colors.FAINT, SMALL)
        if not now.explanation:
            _say(ui, room, "Working out why…", colors.FAINT)
            draw_progress(ui, cut_top(room, 3, 8), None)
            return
        for reasons, why in zip(self._reasons, now.explanation, strict=False):
            if room.height > 40:
                reasons.draw(ui, room, why)
        if puzzle.played and puzzle.remark and room.height > 20:
            title = f"In the game, {puzzle.board.san(puzzle.played)}"
            ui.area(title, room, partial(self.commands.read, title, puzzle.remark))
            ui.canvas.paragraph(f"{title}: {puzzle.remark}", room, colors.SOFT, SMALL)


def _heading(ui: Widgets, room: FRect, text: str, ink: str = colors.TEXT) -> None:
    ui.canvas.text(text, cut_top(room, 26, 4), ink, 18, bold=True)


def _say(ui: Widgets, room: FRect, text: str, ink: str = colors.TEXT) -> None:
    if text and room.height > 18:
        cut_top(room, ui.canvas.paragraph(text, room, ink, 14), 8)
