"""The progress page: rating, accuracy, the motifs missed most, and results by opening."""

from functools import partial

import chess
from pygame import FRect

from agentchess.core.traces.words import counted
from agentchess.library.index import Index
from agentchess.library.progress import MOTIF_GAMES, RECENT, Progress, Repertoire, progress_of
from agentchess.review.mistakes import motif_name
from agentchess.review.puzzles.themes import THEMES

from ...toolkit.dialogs.dialog import Dialog
from ...toolkit.paint import colors
from ...toolkit.paint.blocks import draw_link
from ...toolkit.paint.canvas import SMALL
from ...toolkit.paint.rects import columns, cut_bottom, cut_left, cut_right, cut_top
from ...toolkit.paint.scroller import Scroller
from ...toolkit.paint.widgets import Action, Widgets
from ..commands import Commands
from .indexed import Indexed
from .my_games import MyGamesDialog, open_own
from .parts import BY_OUTCOME, ROW, draw_row, draw_shares, draw_side, ready
from .plot import Series, draw_plot

OUTCOMES = {1: "won", 0.5: "drawn", 0: "lost"}


class ProgressDialog(Dialog):
    title = "Progress"
    size = 1040, 680

    def __init__(self, commands: Commands) -> None:
        self._commands, session = commands, commands.session
        folder = session.store.folder
        read = partial(progress_of, folder)
        self._indexed = Indexed(session.background, Index(folder), read)
        self._progress: Progress | None = None
        self._motifs, self._openings = Scroller(), Scroller()
        self._of_puzzles = False

    def draw_body(self, ui: Widgets, room: FRect) -> None:
        if (progress := ready(ui, room, self._indexed)) is None:
            return
        if progress is not self._progress:
            self._take(progress)
        if trouble := progress.trouble or self._indexed.left_out:
            ui.canvas.paragraph(trouble, cut_bottom(room, 38, 6), colors.AMBER_TEXT, SMALL)
        cards = columns(cut_top(room, room.height * 0.52, 12), 2, 12) + columns(room, 2, 12)
        parts = self._draw_rating, self._draw_accuracy, self._draw_motifs, self._draw_openings
        for card, draw in zip(cards, parts, strict=True):
            ui.canvas.box(card, colors.SUNKEN, 8)
            draw(ui, card.inflate(-24, -18), progress)

    def _take(self, progress: Progress) -> None:
        self._progress = progress
        self._of_puzzles |= bool(progress.puzzles) and not progress.rated
        self._ratings = Series.of(
            [
                (
                    e.rating.value,
                    e.rating.value,
                    str(e.ended),
                    f"{e.rating}, {OUTCOMES[e.score]} against {e.opponent}",
                )
                for e in progress.rated
            ]
        )
        self._puzzles = Series.of(
            [(value, value, str(when), f"{value:.0f}") for when, value in progress.puzzles]
        )
        games = zip(progress.reviewed, progress.accuracies, progress.averages, strict=True)
        self._accuracies = Series.of(
            [(value, mean, game.date, f"{value:.0f}% against {game.opponent}") for game, value, mean in games]
        )

    def _draw_rating(self, ui: Widgets, room: FRect, progress: Progress) -> None:
        head = cut_top(room, 26, 10)
        if self._puzzles:
            other = "In games" if self._of_puzzles else "In puzzles"
            draw_link(ui, head, other, partial(setattr, self, "_of_puzzles", not self._of_puzzles))
        if self._puzzles and self._of_puzzles:
            remark = counted(len(progress.puzzles), "puzzle")
            _draw_head(ui, head, "Puzzle rating", f"{self._puzzles.values[-1]:.0f}", remark)
            draw_plot(ui, "Puzzle rating", room, self._puzzles)
        elif self._ratings and (rating := progress.rating):
            remark = f"±{2 * rating.deviation:.0f}, after {counted(len(progress.rated), 'game')}"
            _draw_head(ui, head, "Rating", str(rating), remark)
            draw_plot(ui, "Rating", room, self._ratings)
        else:
            _draw_head(ui, head, "Rating")
            words = "Play a rated game, with no hints or takebacks, to get a rating."
            self._draw_empty(ui, room, words, "New game", self._commands.new_game)

    def _draw_accuracy(self, ui: Widgets, room: FRect, progress: Progress) -> None:
        head = cut_top(room, 26, 10)
        if not self._accuracies:
            _draw_head(ui, head, "Accuracy")
            words = "Review a game that you have finished, and its accuracy is plotted here."
            if sum(progress.record):
                self._draw_empty(ui, room, words, "Choose a game", lambda: self._list(""))
            else:
                self._draw_empty(ui, room, words)
            return

        def open_game(index: int) -> None:
            self._leave(partial(open_own, self._commands, progress.reviewed[index]))

        remark = progress.last_reviewed(RECENT)
        _draw_head(ui, head, "Accuracy", f"{self._accuracies.curve[-1]:.0f}%", remark)
        draw_plot(ui, "Accuracy", room, self._accuracies, open_game)

    def _draw_motifs(self, ui: Widgets, room: FRect, progress: Progress) -> None:
        canvas, games = ui.canvas, progress.last_reviewed(MOTIF_GAMES)
        _draw_head(ui, cut_top(room, 26, 4), "Missed most", "", games * bool(progress.motifs))
        if not progress.motifs:
            words = "The forks, pins and other tactics that your reviews show you missed are counted here."
            self._draw_empty(ui, room.move(0, 6), words, "Solve puzzles", self._commands.puzzles)
            return
        for index, row in self._motifs.rows(ui, room, len(progress.motifs), ROW):
            motif, count = progress.motifs[index]
            name, link = motif_name(motif).capitalize(), cut_right(row.copy(), 62)
            if motif in THEMES:
                train = partial(self._leave, partial(self._commands.puzzles, theme=motif))
                draw_row(ui, name, row, train, 0, False, "Solve puzzles with this motif")
                canvas.text("Puzzles", link, colors.ACCENT_TEXT, SMALL, align="center")
            row.width -= link.width
            canvas.text(name, cut_left(row, 160).move(6, 0), size=14)
            canvas.text(str(count), cut_left(row, 30, 8), colors.SOFT, SMALL, align="right")
            bar = cut_left(row, (row.width - 8) * count / progress.motifs[0][1])
            canvas.box(bar.inflate(0, -18), colors.AMBER, 3)

    def _draw_openings(self, ui: Widgets, room: FRect, progress: Progress) -> None:
        record = str(progress.record) * bool(sum(progress.record))
        _draw_head(ui, cut_top(room, 26, 4), "Openings", "", record)
        if not progress.openings:
            words = "Your results in each opening appear here, with White and with Black."
            self._draw_empty(ui, room.move(0, 6), words)
        for index, row in self._openings.rows(ui, room, len(progress.openings), ROW):
            self._draw_opening(ui, row, progress.openings[index])

    def _draw_opening(self, ui: Widgets, row: FRect, each: Repertoire) -> None:
        color, games = chess.COLOR_NAMES[each.side], sum(each.record)
        show = partial(self._list, f"{each.opening} {color}")
        draw_row(ui, f"{each.opening} as {color}", row, show, 0, False, str(each.record))
        draw_side(ui.canvas, cut_left(row, 30, 2).center, each.side)
        bar = cut_right(row, row.width * 0.34, 2).inflate(-8, -11)
        draw_shares(ui.canvas, bar, [count / games for count in each.record], BY_OUTCOME)
        ui.canvas.text(f"{games:,}", cut_right(row, 36, 2), colors.SOFT, SMALL, align="right")
        ui.canvas.text(each.opening, row, size=14)

    def _draw_empty(
        self, ui: Widgets, room: FRect, words: str, label: str = "", action: Action | None = None
    ) -> None:
        cut_top(room, ui.canvas.paragraph(words, room, size=14), 12)
        if action:
            ui.button(label, cut_left(cut_top(room, 32), 140), partial(self._leave, action))

    def _list(self, query: str) -> None:
        games = MyGamesDialog(self._commands, query)
        games.parent, self.closed = self, False
        self._commands.show(games)

    def _leave(self, action: Action) -> None:
        self.closed = True
        action()


def _draw_head(ui: Widgets, row: FRect, title: str, figure: str = "", remark: str = "") -> None:
    cut_left(row, ui.canvas.text(title, row, bold=True), 10)
    if figure:
        cut_left(row, ui.canvas.text(figure, row, colors.ACCENT_TEXT, 18, bold=True), 10)
    ui.canvas.text(remark, row, colors.FAINT, SMALL)
