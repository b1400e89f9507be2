"""The board, with the pieces as they may be seen, the move on its way, and an agent's view."""

from collections.abc import Collection
from functools import lru_cache

import pygame
from pygame import FRect

from agentchess.stratego import art
from agentchess.stratego.army import Soldier
from agentchess.stratego.board import HOMES, SIZE, SQUARES, coordinates, square_at
from agentchess.stratego.pieces import RED, Piece
from agentchess.stratego.position import Moved

from ...toolkit.paint import colors, sprites
from ...toolkit.paint.canvas import Canvas, Point, between
from ...toolkit.paint.widgets import Widgets
from .. import words
from ..bids import Bid
from ..hand import Hand
from ..motion import SLIDE
from ..session import Session
from .pieces import draw_badge, draw_fight, draw_piece

EDGE = 16
"""For the numbers of the rows and columns."""
LABEL = 0.27
"""The share of a square that a belief takes."""
HOME, LAST, CHOSEN, FOG, TARGET = "#ffffff70", "#f7e04ab0", "#ffffffc0", "#10141c90", "#1a1c2190"
SUSPENSE = 0.35
"""Seconds for which a fight shows both pieces before it shows who falls."""


@lru_cache(2)
def _ground(pixels: int) -> pygame.Surface:
    return sprites.from_svg(art.ground(), "0 0 100 100", (pixels, pixels)).convert()


class BoardView:
    def __init__(self, session: Session, hand: Hand) -> None:
        self.session, self._hand = session, hand
        self.rect, self.cell = FRect(), 1.0

    def rect_of(self, square: int) -> FRect:
        x, y = coordinates(self._turned(square))
        return FRect(self.rect.left + x * self.cell, self.rect.top + y * self.cell, self.cell, self.cell)

    def square_at(self, point: Point) -> int | None:
        x, y = ((point[axis] - self.rect.topleft[axis]) // self.cell for axis in (0, 1))
        return None if (square := square_at(int(x), int(y))) is None else self._turned(square)

    def place_of(self, agent: str) -> Point | None:
        for square, piece in enumerate(self.session.sight.board):
            if piece and piece.rank and Soldier(piece.side, piece.rank, piece.origin).name == agent:
                return self.rect_of(square).center
        return None

    def draw(self, ui: Widgets, room: FRect) -> None:
        canvas, session, bid = ui.canvas, self.session, self.session.bid
        moving = None if bid else session.motion.moved
        self._draw_ground(canvas, room)
        if session.arranging:
            home = HOMES[session.course.awaited or RED]
            canvas.box(self.rect_of(home[0]).union(self.rect_of(home[-1])), HOME)
        last = moving or session.sight.last
        for square in last.move if last and not bid else ():
            canvas.box(self.rect_of(square), LAST)
        if (chosen := bid.square if bid else session.selected) is not None:
            canvas.box(self.rect_of(chosen), CHOSEN)
            canvas.frame(self.rect_of(chosen), colors.INK, 2)
        lifted = moving.move.source if moving else session.selected if self._hand.held else None
        for square in SQUARES:
            if square != lifted and (piece := self._hand.piece_at(square)):
                self._draw_piece(ui, square, piece, bid.beliefs if bid else ())
        if bid:
            self._draw_bid(canvas, bid)
        elif moving:
            self._draw_moving(ui, moving)
        elif session.covered:
            self._draw_cover(ui)
        elif session.course.awaited is not None:
            self._draw_targets(canvas)

    def _turned(self, square: int) -> int:
        return len(SQUARES) - 1 - square if self.session.near_side == RED else square

    def _draw_ground(self, canvas: Canvas, room: FRect) -> None:
        pixels = canvas.px(min(room.size) - EDGE) // SIZE * SIZE
        left, top = canvas.px(room.left + EDGE), canvas.px(room.top)
        canvas.blit(_ground(pixels), left, top)
        self.rect = FRect(*(each / canvas.scale for each in (left, top, pixels, pixels)))
        self.cell = self.rect.width / SIZE
        for index in range(SIZE):
            cell = self.rect_of(index * (SIZE + 1))
            beside = FRect(room.left, cell.top, EDGE - 4, self.cell)
            for place in beside, FRect(cell.left, self.rect.bottom, self.cell, EDGE):
                canvas.text(str(index), place, colors.FAINT, 12, align="center")

    def _draw_piece(self, ui: Widgets, square: int, piece: Piece, believed: Collection[int]) -> None:
        session, rect = self.session, self.rect_of(square)
        label = LABEL * self.cell if square in believed else 0
        draw_piece(ui.canvas, piece, rect.move(0, label / 2).center, self.cell - label)
        if piece.revealed and piece.side in session.open_sides:
            corner = rect.right - 0.14 * self.cell, rect.bottom - 0.16 * self.cell
            draw_badge(ui.canvas, "eye", corner, 0.25 * self.cell, colors.WHITE, colors.INK)
        if ui.hovers(rect) and not self._hand.held:
            tip = words.named(piece.side, piece.rank)
            if session.bid and (chances := session.bid.chances(square)):
                tip += f". Believed to be: {words.likeliest(chances)}"
            elif not session.arranging:
                tip += f". {words.known(piece)}"
            ui.area("Piece", rect, None, tip)

    def _draw_targets(self, canvas: Canvas) -> None:
        sight = self.session.sight
        for source, target in sight.moves:
            if source == self.session.selected and sight.board[target]:
                canvas.frame(self.rect_of(target), art.GOLD, self.cell / 11, 4)
            elif source == self.session.selected:
                canvas.disc(self.rect_of(target).center, 0.3 * self.cell, TARGET)

    def _draw_moving(self, ui: Widgets, moved: Moved) -> None:
        canvas, motion = ui.canvas, self.session.motion
        source, target = (self.rect_of(square) for square in moved.move)
        if motion.seconds < SLIDE and (piece := self.session.sight.board[moved.move.source]):
            draw_piece(
                canvas, piece, between(source.center, target.center, motion.seconds / SLIDE), self.cell
            )
            ui.wake_in(0)
        elif moved.defender is not None:
            canvas.frame(target, art.GOLD, self.cell / 11, 4)
            card = FRect(0, 0, 3.5 * self.cell, 1.9 * self.cell)
            above = target.centery > self.rect.centery - self.cell
            card.center = target.centerx, target.centery + (-1.55 if above else 1.55) * self.cell
            card.clamp_ip(self.rect)
            canvas.box(card.inflate(4, 4), colors.INK, 12)
            canvas.box(card, colors.PALE, 10)
            wait = SLIDE + SUSPENSE - motion.seconds
            draw_fight(canvas, moved, card.center, 1.5 * self.cell, decided=wait <= 0)
            ui.wake_in(wait if wait > 0 else motion.left)

    def _draw_cover(self, ui: Widgets) -> None:
        session = self.session
        label = f"Show {session.seat_name(session.course.awaited or RED)}’s pieces"
        place = FRect(0, 0, 190, 38).move_to(center=self.rect.center)
        ui.button(label, place, session.uncover, icon="eye", style="primary", tip=f"{label}  (Enter)")

    def _draw_bid(self, canvas: Canvas, bid: Bid) -> None:
        for square in SQUARES if bid.sight else ():
            if square not in bid.sight:
                canvas.box(self.rect_of(square), FOG)
        for square in bid.beliefs:
            if chances := bid.chances(square):
                rank, rect = max(chances, key=chances.__getitem__), self.rect_of(square)
                strip = FRect(rect.topleft, (self.cell, LABEL * self.cell)).inflate(-2, 0).move(0, 1)
                canvas.box(strip, colors.WHITE, 4)
                label = f"{words.number(rank)}? {words.percent(chances[rank])}"
                size = max(10, 0.2 * self.cell)
                size *= min(1, (strip.width - 2) / canvas.measure(label, size, True))
                canvas.text(label, strip.inflate(12, 0), colors.INK, size, bold=True, align="center")
        if bid.move and bid.move[0] != bid.move[1]:
            (x, y), end = (self.rect_of(square).center for square in bid.move)
            start = pygame.Vector2(x, y).move_towards(end, 0.3 * self.cell)
            span = canvas.px(end[0] - start.x), canvas.px(end[1] - start.y)
            picture, tail = sprites.arrow(*span, canvas.px(self.cell / 7), "#17181cdd")
            canvas.blit(picture, canvas.px(start.x) - tail[0], canvas.px(start.y) - tail[1])
