"""What is drawn on the board to explain a position: arrows, badges, the enemy map and the evaluation bar."""

import math

import chess
from chess.engine import Score
from pygame import FRect

from agentchess.chess.army.explanation import figure
from agentchess.review import win_chance

from ...toolkit.paint import colors, sprites
from ...toolkit.paint.canvas import Canvas, Point
from ...toolkit.paint.widgets import Widgets
from ..state.report import evaluation_text
from ..state.scene import Arrow, Scene
from .grid import Grid

SLIGHT, STRONG = 0.15, 0.5
"""Opinions, in pawns."""


def signed(value: float) -> str:
    text = figure(value, 2 if abs(value) < 1 else 1)
    return f"+{text}" if value > 0 and text != "0" else text


def opinion_color(value: float | None) -> str:
    if value is None or abs(value) < SLIGHT:
        return colors.GREY
    return colors.GOOD if value > 0 else colors.BAD


def draw_arrows(canvas: Canvas, grid: Grid, arrows: list[Arrow]) -> None:
    for arrow in arrows:
        color = colors.ARROWS[arrow.color]
        (x, y), head = grid.center(arrow.tail), grid.center(arrow.head)
        if arrow.tail == arrow.head:
            canvas.picture(sprites.ring(canvas.px(grid.side), color, 7), head)
            continue
        # It starts clear of the piece's middle, so that the piece can still be told.
        dx, dy = head[0] - x, head[1] - y
        skipped = 0.28 * grid.side / math.hypot(dx, dy)
        span = canvas.px(dx * (1 - skipped)), canvas.px(dy * (1 - skipped))
        picture, tail = sprites.arrow(*span, max(2, canvas.px(grid.side * 0.16 * arrow.weight)), color)
        canvas.blit(picture, canvas.px(x + dx * skipped) - tail[0], canvas.px(y + dy * skipped) - tail[1])
    for arrow in arrows:
        if arrow.label:
            rect = grid.square(arrow.head)
            below = grid.center(arrow.tail)[1] < rect.centery
            place = rect.centerx, rect.centery + grid.side * (0.22 if below else -0.22)
            canvas.pill(arrow.label, place, colors.ARROWS[arrow.color][:7], _type_size(grid) - 1)


def draw_attacked(canvas: Canvas, grid: Grid, scene: Scene) -> None:
    for square in chess.SquareSet(scene.enemy_map & ~scene.board.occupied_co[scene.board.turn]):
        canvas.picture(sprites.hatch(canvas.px(grid.side)), grid.center(square))


def draw_shield(canvas: Canvas, center: Point, size: float) -> None:
    canvas.icon("shield", center, colors.WHITE, size + 4)
    canvas.icon("shield", center, colors.ACCENT, size)


def draw_badges(canvas: Canvas, grid: Grid, scene: Scene, pointed: chess.Square | None) -> None:
    size = _type_size(grid)
    for square in chess.SquareSet(scene.enemy_map & scene.board.occupied_co[scene.board.turn]):
        rect = grid.square(square)
        draw_shield(canvas, (rect.right - size * 0.85, rect.top + size * 0.9), size * 1.2)
    # What a piece is worth where it stands says nothing of a combination, and often the opposite.
    is_tactic = scene.speech is not None and scene.speech.unasked
    for square, value, _ in scene.voices:
        if value is None or (is_tactic and square != pointed):
            continue
        # A standing amount has no plus sign, and takes its colour from its change.
        stake = scene.changes.get(square, value)
        text = figure(value, 1) if square in scene.changes else signed(value)
        # During play only the pieces with much to say wear a badge.
        if abs(stake) >= STRONG or scene.caption or square == pointed:
            rect, own = grid.square(square), size * (0.8 if abs(stake) < SLIGHT else 1)
            half = max(canvas.measure(text, own, True) / 2 + own * 0.4, own * 0.8)
            canvas.pill(text, (rect.right - half - 2, rect.top + own * 0.8 + 2), opinion_color(stake), own)


def draw_evaluation_bar(ui: Widgets, rect: FRect, score: Score, flipped: bool) -> None:
    """White's share of the bar is at White's end of the board."""
    canvas, white = ui.canvas, rect.height * win_chance(score)
    canvas.box(rect.inflate(2, 2), colors.SLATE, 4)
    canvas.box(
        FRect(rect.left, rect.top if flipped else rect.bottom - white, rect.width, white), colors.PALE, 3
    )
    canvas.box(FRect(rect.left, rect.centery - 1, rect.width, 2), colors.ACCENT_HOVERED)
    ui.area("Evaluation", rect, None, f"{evaluation_text(score)} for White, in pawns")


def _type_size(grid: Grid) -> float:
    return max(12, round(grid.side * 0.18))
