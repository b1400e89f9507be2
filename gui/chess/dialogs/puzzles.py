"""Choosing the source, the theme and the rating of puzzles."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import FRect

from agentchess.review.puzzles.store import Standing
from agentchess.review.puzzles.themes import title
from agentchess.review.puzzles.trainer import MISTAKES, Choice, Source
from agentchess.review.puzzles.words import source_title

from ...toolkit.dialogs.dialog import BUTTON, Dialog
from ...toolkit.dialogs.files import OpenDialog
from ...toolkit.paint import colors
from ...toolkit.paint.canvas import SMALL
from ...toolkit.paint.forms import CONTROL, draw_choice, draw_heading
from ...toolkit.paint.rects import columns, cut_bottom, cut_left, cut_right
from ...toolkit.paint.scroller import Scroller
from ...toolkit.paint.widgets import Action, Widgets
from ..state.solving import Solving

ROW = 27
LEVELS = {"Easier": -300, "My level": 0, "Harder": 300}
RATINGS = range(400, 3100, 100)


def describe(choice: Choice, standing: Standing) -> str:
    level = next(name for name, offset in LEVELS.items() if offset == choice.offset).lower()
    if choice.source == MISTAKES:
        level = f"{standing.due} of {standing.mistakes} due"
    elif choice.rating:
        level = f"near {choice.rating}"
    return f"{title(choice.theme) if choice.theme else 'Any theme'} · {level}"


class PuzzlesDialog(Dialog):
    title, size = "Choose puzzles", (740, 540)

    def __init__(self, solving: Solving, show: Callable[[Dialog], None]) -> None:
        self._solving, self._show, self.choice = solving, show, solving.choice._replace(again=False)
        self.sources: dict[str, Source] = {}
        self._lists = Scroller(), Scroller()
        trainer, session = solving.trainer, solving.session
        session.background.run(
            lambda: {name: trainer.source(name) for name in trainer.source_names()},
            self.sources.update,
            session.complain,
        )

    def draw_body(self, ui: Widgets, room: FRect) -> None:
        foot = cut_bottom(room, BUTTON, 14)
        self.draw_buttons(ui, foot, [("Solve", self.confirm), ("Cancel", self.cancel)])
        self._draw_rating(ui, cut_bottom(room, 28 + CONTROL, 10))
        self._draw_sources(ui, cut_left(room, 230, 16))
        self._draw_themes(ui, room)

    def step(self, rows: int) -> None:
        themes = list(self._themes())
        if self.choice.theme in themes:
            self._set(theme=themes[max(0, min(themes.index(self.choice.theme) + rows, len(themes) - 1))])

    def confirm(self) -> None:
        self.closed = True
        self._solving.choose(self.choice)

    def _themes(self) -> dict[str | None, int]:
        if not (source := self.sources.get(self.choice.source)):
            return {}
        return {None: source.puzzles, **dict(sorted(source.themes.items(), key=lambda each: title(each[0])))}

    def _set(self, **changes: object) -> None:
        self.choice = self.choice._replace(**changes)  # type: ignore[arg-type]
        if self.choice.theme not in self._themes():
            self.choice = self.choice._replace(theme=None)

    def _draw_sources(self, ui: Widgets, room: FRect) -> None:
        draw_heading(ui, room, "From")
        advice = (
            "Lichess’s millions of puzzles are free at database.lichess.org. Import the file as it comes."
        )
        ui.canvas.paragraph(advice, cut_bottom(room, 56, 6), colors.FAINT, SMALL)
        is_free = self._solving.importing is None
        ui.button("Import a file", cut_bottom(room, CONTROL, 8), self._browse, icon="folder", enabled=is_free)
        ui.canvas.box(room, colors.SUNKEN, 6)
        sources = list(self.sources.values())
        for index, row in self._lists[0].rows(ui, room.inflate(-8, -8), len(sources), ROW):
            name, count, _ = sources[index]
            choose = partial(self._set, source=name)
            _draw_item(ui, row, source_title(name), count, choose, name == self.choice.source)

    def _draw_themes(self, ui: Widgets, room: FRect) -> None:
        draw_heading(ui, room, "Theme")
        ui.canvas.box(room, colors.SUNKEN, 6)
        themes, chosen = self._themes(), self.choice.theme
        names = list(themes)
        follow = (names.index(chosen) // 2, chosen) if chosen in themes else None
        for index, row in self._lists[1].rows(ui, room.inflate(-8, -8), (len(names) + 1) // 2, ROW, follow):
            for theme, cell in zip(names[2 * index : 2 * index + 2], columns(row, 2), strict=False):
                label, choose = title(theme) if theme else "Any theme", partial(self._set, theme=theme)
                _draw_item(ui, cell, label, themes[theme], choose, theme == chosen)

    def _draw_rating(self, ui: Widgets, room: FRect) -> None:
        choice, own = self.choice, self._solving.standing.rating
        if choice.source == MISTAKES:
            draw_heading(ui, room, "Your own mistakes have no rating")
            words = "Each comes back after longer and longer waits, and soon after a miss."
            ui.canvas.text(words, room, colors.SOFT, SMALL)
            return
        draw_heading(ui, room, "Rating", f"Yours is {own}")
        rating = choice.rating or min(RATINGS, key=lambda each: abs(each - own.value - choice.offset))
        more, fixed, less = (cut_right(room, width, 4) for width in (CONTROL, 110, CONTROL))
        style = "chosen" if choice.rating else "plain"
        ui.button(f"Near {rating}", fixed, partial(self._set, rating=rating), style=style)
        for label, icon, cell, step in ("Lower", "minus", less, -100), ("Higher", "plus", more, 100):
            choose = partial(self._set, rating=rating + step)
            ui.button(label, cell, choose, icon=icon, enabled=rating + step in RATINGS, labelled=False)
        cut_right(room, 12)
        offset = None if choice.rating else choice.offset
        draw_choice(ui, room, LEVELS, offset, lambda level: self._set(offset=level, rating=None))

    def _browse(self) -> None:
        downloads = Path.home() / "Downloads"
        folder = downloads if downloads.is_dir() else Path.home()
        self._show(_ImportDialog("Import puzzles", folder, (".csv", ".tsv"), self._solving.import_file))


class _ImportDialog(OpenDialog):
    verb = "Import"

    def remark(self) -> str:
        return "Lichess’s is lichess_db_puzzle.csv.zst. It need not be unpacked."


def _draw_item(ui: Widgets, row: FRect, label: str, count: int, choose: Action, chosen: bool) -> None:
    ui.row(label, row, choose, chosen)
    inside = row.inflate(-16, 0)
    cut_right(inside, ui.canvas.text(f"{count:,}", inside, colors.FAINT, 12, align="right"), 6)
    ui.canvas.text(label, inside, size=14)
