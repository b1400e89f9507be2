"""The explorer's tab: the moves that were played in the position shown, and the games."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import chess
from pygame import FRect

from agentchess.core.support.text import file_name
from agentchess.core.traces.words import counted
from agentchess.library.entries import PLIES
from agentchess.library.explorer import Choice, Continuation, Explorer, Findings, Sighting, Tally
from agentchess.library.games import shown_name

from ...toolkit.dialogs.dialog import BUTTON, Dialog
from ...toolkit.dialogs.files import OpenDialog
from ...toolkit.dialogs.menu import Menu
from ...toolkit.exporting import last_folder
from ...toolkit.paint import colors
from ...toolkit.paint.blocks import draw_link, draw_words
from ...toolkit.paint.canvas import SMALL
from ...toolkit.paint.forms import CONTROL, draw_choice
from ...toolkit.paint.rects import cut_bottom, cut_left, cut_right, cut_top
from ...toolkit.paint.scroller import Scroller
from ...toolkit.paint.widgets import Action, Widgets
from ..commands import Commands
from .exploring import Exploring, opened
from .parts import BY_COLOR, draw_row, draw_shares, ready

ROW = 26
COLORS = {"Either colour": None, "As White": chess.WHITE, "As Black": chess.BLACK}


class ExplorerView:
    def __init__(self, commands: Commands) -> None:
        self._commands, self._session = commands, commands.session
        self.exploring = Exploring(self._session)
        self._moves, self._games = Scroller(), Scroller()

    def draw(self, ui: Widgets, room: FRect) -> None:
        canvas, indexed, board = ui.canvas, self.exploring.indexed, self._session.line.board
        tip = "Choose the games to look in"
        ui.button(self.exploring.title, cut_top(room, CONTROL, 6), self._choose, icon="down", tip=tip)
        if (explorer := ready(ui, room, indexed)) is None:
            return
        if indexed.left_out:
            row = cut_bottom(room, 20, 2)
            ui.area("Left out", row, partial(self._commands.read, "Left out", indexed.left_out))
            canvas.text(indexed.left_out, row, colors.AMBER_TEXT, SMALL)
        if not (found := self.exploring.findings(explorer, board)):
            return
        if not found.tally.games:
            self._draw_nothing(ui, room.inflate(-8, -8), explorer)
            return

        rows = max(2, int(room.height / ROW) - 2)
        shown = min(len(found.continuations), max(rows - len(found.games), (rows * 2 + 2) // 3))
        moves = cut_top(room, shown * ROW)
        for index, row in self._moves.rows(ui, moves, len(found.continuations), ROW, (0, found.tally)):
            self._draw_move(ui, row, found.continuations[index], index)
        total = cut_top(room, ROW, 2)
        total.width -= 10 * (shown < len(found.continuations))
        canvas.rule(total.left, total.right, total.top)
        _draw_tally(ui, total, "All", found.tally)
        self._draw_games(ui, room, found)

    def _draw_move(self, ui: Widgets, row: FRect, each: Continuation, index: int) -> None:
        tally, following = each.tally, self._session.line.node.next()
        tip = f"White won {tally.white:,}, {tally.draws:,} drawn, Black won {tally.black:,}"
        tip += f", {tally.unfinished:,} without a result" * bool(tally.unfinished)
        is_next = following is not None and following.move == each.move
        draw_row(ui, f"Explore {each.san}", row, partial(self._play, each.move), index, is_next, tip)
        _draw_tally(ui, row, each.san, tally)

    def _draw_games(self, ui: Widgets, room: FRect, found: Findings) -> None:
        canvas = ui.canvas
        heading = "Highest rated games" if self.exploring.file else "Latest games"
        is_all = len(found.games) == found.tally.games
        canvas.text("Games" if is_all else heading, cut_top(room, 24).move(6, 0), colors.FAINT, SMALL)
        for index, row in self._games.rows(ui, room, len(found.games), ROW, (0, found.tally)):
            game = found.games[index]
            tip = " · ".join(filter(None, [game.players, game.event, game.date]))
            draw_row(ui, f"Game {index + 1}", row, partial(self._open, game), index, False, tip)
            canvas.text(game.date[:4], cut_right(row, 36, 2), colors.SOFT, SMALL)
            canvas.text(game.result.replace("1/2", "½"), cut_right(row, 40, 2), size=SMALL, align="center")
            row = row.inflate(-8, 0).move(2, 0)
            fits = canvas.measure(game.players, SMALL) <= row.width
            canvas.text(game.players if fits else _surnames(game), row, size=SMALL)

    def _draw_nothing(self, ui: Widgets, room: FRect, explorer: Explorer) -> None:
        if len(explorer):
            is_late = self._session.line.ply >= PLIES
            limit = f"Games are found by their first {PLIES // 2} moves."
            count = f"The explorer has looked in {counted(len(explorer), 'game')}, by any order of moves."
            draw_words(ui, room, "No game reached this position", limit if is_late else count)
        elif self.exploring.file:
            draw_words(ui, room, "No games", "The file has none that match your choice.")
        else:
            words = "The games that you finish appear here, with what you played and how it went."
            draw_words(ui, room, "No games yet", words)
            label = "Look in a PGN file…"
            draw_link(
                ui, cut_left(cut_top(room, 22), ui.canvas.measure(label, SMALL) + 2), label, self._browse
            )

    def _play(self, move: chess.Move) -> None:
        session = self._session
        if session.line.node.has_variation(move):
            session.show(session.line.node.variation(move))
        elif session.moving.movable == session.line.board.turn:
            session.moving.move(move)
        else:
            session.tell("You cannot move here. Openings gives you a board to explore on.")

    def _open(self, game: Sighting) -> None:
        read = partial(opened, self.exploring.indexed.index, game.path, game.number)
        self._commands.import_export.take(read, game.ply)

    def _choose(self) -> None:
        exploring = self.exploring
        items: list[tuple[str, str, Action]] = [
            (f"My games{words}", "", partial(exploring.choose, None, Choice(color=color)))
            for words, color in (("", None), (" as White", chess.WHITE), (" as Black", chess.BLACK))
        ]
        for path in exploring.recent[:6]:
            items.append((file_name(path.name)[:60], "", partial(exploring.choose, path, Choice())))
        items.append(("A PGN file…", "", self._browse))
        if exploring.file:
            dialog = PlayerDialog(exploring.choice, partial(exploring.choose, exploring.file))
            items.append(("One player of this file…", "", partial(self._commands.show, dialog)))
        self._commands.show(Menu(items))

    def _browse(self) -> None:
        def take(path: Path) -> None:
            self._session.settings.folder = str(path.absolute().parent)
            self.exploring.choose(path.resolve(), Choice())

        self._commands.show(OpenDialog("Explore a PGN file", last_folder(self._session), (".pgn",), take))


class PlayerDialog(Dialog):
    title = "One player’s games"
    size = 480, 220

    def __init__(self, choice: Choice, take: Callable[[Choice], object]) -> None:
        self._name, self._color, self._take = choice.player, choice.color, take

    def draw_body(self, ui: Widgets, room: FRect) -> None:
        write, example = partial(setattr, self, "_name"), "A name, or the beginning of one"
        ui.entry("Player", cut_top(room, 34, 8), self._name, write, example=example, focused=True)
        draw_choice(ui, cut_top(room, CONTROL), COLORS, self._color, partial(setattr, self, "_color"))
        self.draw_buttons(ui, cut_bottom(room, BUTTON), [("Explore", self.confirm), ("Cancel", self.cancel)])

    def confirm(self) -> None:
        self.closed = True
        self._take(Choice(self._name.strip(), self._color) if self._name.strip() else Choice())


def _draw_tally(ui: Widgets, row: FRect, label: str, tally: Tally) -> None:
    row = row.inflate(-12, 0)
    ui.canvas.text(label, cut_left(row, 56), size=14, bold=True)
    ui.canvas.text(f"{tally.games:,}", cut_left(row, 62, 10), colors.SOFT, SMALL, align="right")
    draw_shares(ui.canvas, row.inflate(0, -9), tally.shares, BY_COLOR)


def _surnames(game: Sighting) -> str:
    white, black = (shown_name(name).partition(",")[0] for name in (game.white, game.black))
    return f"{white or 'White'} – {black or 'Black'}"
