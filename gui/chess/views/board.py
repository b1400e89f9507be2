"""The board, the pieces, and what the mouse does to them."""

from functools import lru_cache, partial

import chess
import pygame
from pygame import FRect

from ...toolkit.paint import colors, fonts, sprites
from ...toolkit.paint.canvas import Canvas, between
from ...toolkit.paint.widgets import Widgets
from ..state.annotating import Annotating
from ..state.board_input import PROMOTIONS, moves_from, premove_targets
from ..state.scene import Arrow, Scene
from ..state.session import Session
from . import marks, palette
from .animation import Animation
from .grid import Grid
from .pieces import draw_piece, glow


class BoardView:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.grid = Grid(FRect(0, 0, 8, 8), False)
        self._animation = Animation()
        self._scene = Scene(chess.Board())

    def draw(self, ui: Widgets, rect: FRect, scene: Scene) -> None:
        session, canvas, board_input = self.session, ui.canvas, self.session.board_input
        self.grid = grid = Grid(rect, session.flipped)
        pieces = scene.board.piece_map()
        glide = (scene.playing and self._scene.playing) or not (scene.caption or self._scene.caption)
        self._animation.follow(pieces, board_input.dropped, glide=glide)
        board_input.dropped, self._scene = None, scene

        if scene.caption:
            canvas.frame(rect.inflate(6, 6), colors.ACCENT_TEXT, 4, 3)
        canvas.picture(_squares(canvas.px(grid.side), grid.flipped), rect.center)
        self._draw_highlights(canvas, scene)
        marks.draw_attacked(canvas, grid, scene)
        if not scene.caption:
            self._draw_input(ui, scene.board)
        marks.draw_arrows(canvas, grid, scene.trail)
        self._draw_pieces(ui, pieces)

        arrows = list(scene.arrows)
        if board_input.marking is not None and (head := grid.at(ui.pointer)) is not None:
            arrows.append(Arrow(board_input.marking, head, self._pen, 0.8))
        marks.draw_arrows(canvas, grid, arrows)
        if self._animation.progress == 1:
            marks.draw_badges(canvas, grid, scene, self.pointed_square(ui))
        if board_input.promoting and not scene.caption:
            self._draw_promotion(ui, board_input.promoting.to_square, scene.board.turn)

    def draw_dragged(self, ui: Widgets) -> None:
        """The dragged piece goes over everything else."""
        board_input = self.session.board_input
        if (
            board_input.dragging
            and board_input.selected is not None
            and (piece := self.session.line.board.piece_at(board_input.selected))
        ):
            draw_piece(ui.canvas, piece.symbol(), ui.pointer, self.grid.side)

    def pointed_square(self, ui: Widgets) -> chess.Square | None:
        board_input = self.session.board_input
        return None if board_input.dragging or board_input.promoting else self.grid.at(ui.pointer)

    def press(self, button: int, point: tuple[float, float]) -> None:
        session, board_input, square = self.session, self.session.board_input, self.grid.at(point)
        session.ended = 0
        if (
            square is None
            or board_input.promoting
            or (button == pygame.BUTTON_RIGHT and board_input.cancel())
        ):
            board_input.cancel()
        elif session.playback:
            if agent := session.playback.agent_on(square):
                session.playback.follow(agent)
            elif session.awaiting_person:
                session.tell("These are the messages behind the last move. Esc returns to the game.")
        elif self._scene.caption:
            session.return_to_game()
        elif button == pygame.BUTTON_RIGHT:
            board_input.marking = square
        else:
            session.moving.move(board_input.press(session.line.board, square, session.moving.movable))

    def release(self, button: int, point: tuple[float, float]) -> None:
        session, square = self.session, self.grid.at(point)
        if button == pygame.BUTTON_RIGHT:
            tail, session.board_input.marking = session.board_input.marking, None
            if tail is not None and square is not None:
                Annotating(session).draw(tail, square, self._pen)
        else:
            session.moving.move(session.board_input.release(session.line.board, square))

    @property
    def _pen(self) -> str:
        """The keys that choose a colour are those of Lichess."""
        held = pygame.key.get_mods()
        red, blue = held & (pygame.KMOD_SHIFT | pygame.KMOD_CTRL), held & (pygame.KMOD_ALT | pygame.KMOD_GUI)
        return (
            "yellow" if red and blue else "red" if red else "blue" if blue else self.session.board_input.pen
        )

    def _draw_highlights(self, canvas: Canvas, scene: Scene) -> None:
        if move := scene.last_move:
            for square in move.from_square, move.to_square:
                canvas.box(self.grid.square(square), palette.LAST_MOVE)
        # A move that the listener dropped leaves the side that made it in check.
        for color in chess.COLORS:
            king = scene.board.king(color)
            if king is not None and scene.board.is_attacked_by(not color, king):
                side = canvas.px(self.grid.side)
                canvas.picture(glow(side), self.grid.center(king))
                canvas.picture(sprites.ring(side, "#8a0c00", 4), self.grid.center(king))

    def _draw_input(self, ui: Widgets, board: chess.Board) -> None:
        canvas, grid, board_input = ui.canvas, self.grid, self.session.board_input
        if premove := board_input.premove:
            for square in premove.from_square, premove.to_square:
                canvas.box(grid.square(square), palette.PREMOVE)
            marks.draw_arrows(canvas, grid, [Arrow(premove.from_square, premove.to_square, "grey", 0.55)])
        if board_input.selected is None:
            return
        on_move = board.color_at(board_input.selected) == board.turn
        color = palette.PICKED_UP if on_move else palette.PREMOVE
        canvas.box(grid.square(board_input.selected), color)
        for target in (
            moves_from(board, board_input.selected)
            if on_move
            else premove_targets(board, board_input.selected)
        ):
            if target == grid.at(ui.pointer):
                canvas.box(grid.square(target), color[:7] + "50")
            elif board.piece_at(target):
                canvas.picture(sprites.ring(canvas.px(grid.side), color, 9), grid.center(target))
            else:
                canvas.disc(grid.center(target), grid.side * 0.27, color)

    def _draw_pieces(self, ui: Widgets, pieces: dict[chess.Square, chess.Piece]) -> None:
        canvas, grid, board_input, progress = (
            ui.canvas,
            self.grid,
            self.session.board_input,
            self._animation.progress,
        )
        origins = self._animation.origins if progress < 1 else {}
        if origins:
            ui.wake_in(0)
            for square, piece in self._animation.fading.items():
                draw_piece(canvas, piece.symbol(), grid.center(square), grid.side, 130)
        for square, piece in pieces.items():
            if square not in origins:
                lifted = board_input.dragging and square == board_input.selected
                draw_piece(canvas, piece.symbol(), grid.center(square), grid.side, 80 if lifted else 255)
        for square, origin in origins.items():
            place = between(grid.center(origin), grid.center(square), progress)
            draw_piece(canvas, pieces[square].symbol(), place, grid.side)

    def _draw_promotion(self, ui: Widgets, square: chess.Square, color: chess.Color) -> None:
        canvas, grid, session = ui.canvas, self.grid, self.session
        step = -8 if color == chess.WHITE else 8
        canvas.box(grid.rect, "#16181ca8")
        for index, kind in enumerate(PROMOTIONS):
            rect, name = grid.square(square + index * step), chess.piece_name(kind).capitalize()
            pointed = ui.area(
                name, rect, partial(session.moving.promote, kind)
            )  # A tip would hide the next piece.
            canvas.disc(rect.center, grid.side * 0.98, colors.AMBER if pointed else "#dfe1e6")
            draw_piece(canvas, chess.Piece(kind, color).symbol(), rect.center, grid.side * 0.8)
        rect = grid.square(square + len(PROMOTIONS) * step)
        pointed = ui.area("Cancel", rect, session.board_input.cancel, "Cancel  (Esc)")
        canvas.disc(rect.center, grid.side * 0.55, colors.HOVERED if pointed else colors.PANEL)
        canvas.icon("close", rect.center, size=grid.side * 0.35)


@lru_cache(2)
def _squares(side: int, flipped: bool) -> pygame.Surface:
    """The empty board with its coordinates."""
    picture = pygame.Surface((8 * side, 8 * side)).convert()
    grid, size = Grid(FRect(picture.get_rect()), flipped), max(10, side // 6)
    for square in chess.SQUARES:
        rect, light = grid.square(square), chess.BB_SQUARES[square] & chess.BB_LIGHT_SQUARES
        picture.fill(palette.LIGHT_SQUARE if light else palette.DARK_SQUARE, rect)
        file, rank = chess.square_name(square)[0], chess.square_name(square)[1]
        ink = "#8f6544" if light else "#fbecd2"
        if rect.left == 0:
            label, middle = fonts.render(rank, size, True, ink)
            picture.blit(label, (size // 4, rect.top + size * 0.7 - middle))
        if rect.bottom == picture.height:
            label, middle = fonts.render(file, size, True, ink)
            picture.blit(label, (rect.right - label.width - size // 4, rect.bottom - size * 0.7 - middle))
    return picture
