"""The panel while a person sets up."""

from functools import partial

from pygame import FRect

from agentchess.stratego.pieces import RED
from agentchess.stratego.setups import PRESETS

from ...toolkit.paint import colors
from ...toolkit.paint.canvas import SMALL
from ...toolkit.paint.command import Command, draw_command
from ...toolkit.paint.forms import CONTROL, draw_choice, draw_heading
from ...toolkit.paint.rects import columns, cut_bottom, cut_top
from ...toolkit.paint.widgets import Widgets
from ..hand import Hand
from ..session import Session
from ..setup_files import SetupFiles
from .armies import BY_STRENGTH, power
from .pieces import draw_rank

DIMMED = colors.role("stratego dimmed", "#22252b99", "#ffffff99")


def draw_arranging(ui: Widgets, room: FRect, session: Session, hand: Hand, files: SetupFiles) -> None:
    draft, spare = session.draft, session.draft.spare.total()
    ready = Command("Ready", "tick", session.ready, "Enter", tip="Play with this setup", primary=True)
    draw_command(ui, cut_bottom(room, 38, 6), ready)
    draw_heading(ui, room, "Your setup", "drag pieces to swap them")
    presets = {name.capitalize(): setup for name, setup in PRESETS.items()}
    draw_choice(ui, cut_top(room, CONTROL, 4), presets, draft.setup, draft.take)
    rows = (
        Command("Random", "again", session.shuffle, "R", tip="A sound setup, drawn at random"),
        Command("Mirror", "flip", draft.mirror, tip="Swap left and right"),
        Command("Clear", "close", draft.clear, tip="Take all the pieces off"),
    ), (
        Command("Load", "folder", files.browse, tip="Load a setup from a file"),
        Command("Save as", "save", files.save, tip="Save this setup in a file"),
        Command("Fill", "plus", draft.fill, enabled=spare > 0, tip="Place the rest at random"),
    )  # fmt: skip
    for commands in rows:
        for command, cell in zip(commands, columns(cut_top(room, CONTROL, 4), len(commands)), strict=True):
            draw_command(ui, cell, command)
    cut_top(room, 4)
    draw_heading(ui, room, "Still to place", str(spare or "none"))
    _draw_tray(ui, room, session, hand)
    if room.height > 56:
        advice = "Bombs and the flag never move. Most players hide the flag at the back, behind bombs."
        ui.canvas.paragraph(advice, room.move(0, 10), size=SMALL)


def _draw_tray(ui: Widgets, room: FRect, session: Session, hand: Hand) -> None:
    canvas, spare = ui.canvas, session.draft.spare
    across = 4 if room.height > 250 else 6
    height = min(92 if across == 4 else 68, room.height * across / len(BY_STRENGTH))
    cells = [
        cell for _ in range(len(BY_STRENGTH) // across) for cell in columns(cut_top(room, height), across, 0)
    ]
    for rank, cell in zip(BY_STRENGTH, cells, strict=True):
        pick = partial(hand.pick_spare, rank) if spare[rank] else None
        if (ui.area(f"Spare {rank}", cell, pick, power(rank)) or rank == hand.spare) and pick:
            canvas.box(cell, colors.SELECTED if rank == hand.spare else colors.RAISED, 6)
        whole, name = cell.copy(), cut_bottom(cell, 16)
        size = min(cell.size) - 6
        draw_rank(canvas, session.course.awaited or RED, rank, cell.center, size)
        if pick:
            canvas.pill(
                str(spare[rank]), (cell.centerx + 0.42 * size, cell.centery + 0.34 * size), colors.INK, 11
            )
        else:
            canvas.box(whole, DIMMED)
        canvas.text(str(rank), name, colors.SOFT, 12 if across == 4 else 10.5, align="center")
