"""The choices for a new game: who plays each side, beside whatever the game adds."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Self

from pygame import FRect

from agentchess.core.plugins.specs import is_file, split_spec
from agentchess.core.referee.entrant import HUMAN, PROGRAM
from agentchess.core.support.errors import AgentChessError

from ..toolkit.dialogs.dialog import BUTTON, Dialog
from ..toolkit.dialogs.files import OpenDialog
from ..toolkit.exporting import last_folder
from ..toolkit.minds import descriptions
from ..toolkit.paint import colors
from ..toolkit.paint.canvas import SMALL
from ..toolkit.paint.forms import draw_choice, draw_option
from ..toolkit.paint.rects import cut_bottom, cut_left, cut_right, cut_top
from ..toolkit.paint.scroller import Scroller
from ..toolkit.paint.widgets import Widgets
from .state.session import GameSession
from .state.setup import Setup, title

FILE = "A file"
LABELS = {HUMAN: "You", PROGRAM: "A program"}
ROW = 44


@dataclass
class Pick:
    kind: str
    """A mind's name, or `HUMAN`, `FILE` or `PROGRAM`."""
    details: str = ""

    @classmethod
    def of(cls, player: str) -> Self:
        return cls(FILE, player) if is_file(player) else cls(*split_spec(player))

    @property
    def player(self) -> str:
        details = self.details.strip()
        if self.kind == FILE:
            return details
        return f"{self.kind}:{details}" if details or self.kind == PROGRAM else self.kind


class NewGameDialog(Dialog):
    title = "New game"
    size = 940, 640
    about_person = "A person at this window."
    terms_width = 290.0

    def __init__(self, session: GameSession, show: Callable[[Dialog], object]) -> None:
        self.session, self.show = session, show
        self.picks = [Pick.of(player) for player in session.choices.players]
        """By side. A game with a choice of how many adds to it or cuts it."""
        self.trouble = ""
        self._side, self._scroller = 0, Scroller()
        self._kinds = dict.fromkeys(session.rules.minds.names(), "") | {
            FILE: "Your own agent, in a Python file.",
            PROGRAM: "An agent in any language, which speaks JSON lines.",
            HUMAN: self.about_person,
        }
        self._kinds |= {pick.kind: "" for pick in self.picks if pick.kind not in self._kinds}
        session.background.run(partial(descriptions, session.rules.minds), self._kinds.update)

    # What a game supplies

    def side_names(self) -> Sequence[str]:
        return self.session.choices.game.sides

    def draw_terms(self, ui: Widgets, room: FRect) -> None:
        """The game's own choices."""

    def setup(self, players: tuple[str, ...]) -> Setup:
        """May raise `InputError`."""
        return Setup(self.session.choices.game, players, self.session.choices.opening)

    # The dialog

    def draw_body(self, ui: Widgets, room: FRect) -> None:
        foot = cut_bottom(room, BUTTON, 10)
        self.draw_buttons(ui, foot, [("Start", self.confirm), ("Cancel", self.cancel)])
        ui.canvas.paragraph(self.trouble, foot, colors.BAD_TEXT, SMALL)
        self.draw_terms(ui, cut_right(room, self.terms_width, 22))

        self._side = min(self._side, len(self.picks) - 1)
        sides = [
            (f"{name.capitalize()}: {title(pick.player) or '…'}", side)
            for side, (name, pick) in enumerate(zip(self.side_names(), self.picks, strict=False))
        ]
        for first in range(0, len(sides), 3):
            row, choose = cut_top(room, 34, 6), partial(setattr, self, "_side")
            draw_choice(ui, row, dict(sides[first : first + 3]), self._side, choose)
        pick, kinds = self.picks[self._side], list(self._kinds)
        self._draw_details(ui, cut_bottom(room, 58, 6), pick)
        height = max(ROW, min(54, room.height / len(kinds)))
        for index, row in self._scroller.rows(
            ui, room, len(kinds), height, (kinds.index(pick.kind), self._side)
        ):
            kind = kinds[index]
            draw_option(
                ui,
                row,
                LABELS.get(kind, kind),
                self._kinds[kind],
                kind == pick.kind,
                partial(self._pick, kind),
            )

    def step(self, rows: int) -> None:
        kinds = list(self._kinds)
        self._pick(kinds[max(0, min(kinds.index(self.picks[self._side].kind) + rows, len(kinds) - 1))])

    def confirm(self) -> None:
        for side, pick in enumerate(self.picks):
            if pick.kind == FILE and not is_file(pick.details):
                self._side, self.trouble = side, "Choose the agent’s file, whose name ends in .py."
                return
        try:
            self.session.start(self.setup(tuple(pick.player for pick in self.picks)))
            self.closed = True
        except AgentChessError as error:
            self.trouble = str(error)

    def show_over(self, dialog: Dialog) -> None:
        dialog.parent = self
        self.show(dialog)

    def take_file(self, path: Path) -> None:
        """For the side that is being chosen."""
        self.session.settings.folder = str(path.absolute().parent)
        self.picks[self._side], self.trouble = Pick(FILE, str(path.absolute())), ""

    def _draw_details(self, ui: Widgets, room: FRect, pick: Pick) -> None:
        if pick.kind == HUMAN:
            return
        name, row = self.session.rules.name, cut_top(room, 32, 6)
        label, example, help = {
            FILE: ("File", "path/to/mine.py", "It is read afresh for each game. You can also drop it here."),
            PROGRAM: ("Command", "node agent.js", "It is run as it stands, without a shell."),
        }.get(pick.kind, ("Options", "key=value,key=value", f"“agentchess {name} minds” lists them."))
        ui.canvas.text(label, cut_left(row, 92), bold=True)
        if pick.kind == FILE:
            ui.button("Browse", cut_right(row, 100, 6), self._browse, icon="folder")
        ui.entry(label, row, pick.details, partial(setattr, pick, "details"), example=example)
        ui.canvas.paragraph(help, room, colors.FAINT, SMALL)

    def _browse(self) -> None:
        self.show_over(
            OpenDialog("Choose an agent’s file", last_folder(self.session), (".py",), self.take_file)
        )

    def _pick(self, kind: str) -> None:
        if kind != self.picks[self._side].kind:
            self.picks[self._side], self.trouble = Pick(kind), ""
