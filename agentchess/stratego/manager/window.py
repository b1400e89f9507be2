"""The manager's plain window, in which a person moves with two clicks."""

import math
import os
import time
from collections.abc import Sequence

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # Standard output is for the result.

import pygame

from agentchess.core.support.errors import AgentChessError
from agentchess.stratego import pictures
from agentchess.stratego.board import Move
from agentchess.stratego.manager.film import picture_of
from agentchess.stratego.manager.human import Human
from agentchess.stratego.manager.screens import Scene, Stopped
from agentchess.stratego.pieces import Piece
from agentchess.stratego.setups import Setup

FRAME_MILLISECONDS = 50


class Window:
    _scene: Scene

    def __init__(self, title: str) -> None:
        try:
            pygame.display.init()
            if pygame.display.get_driver() in ("offscreen", "dummy") and "SDL_VIDEODRIVER" not in os.environ:
                raise pygame.error("there is no display")
            self._surface = pygame.display.set_mode((pictures.WIDTH, pictures.HEIGHT))
        except pygame.error as error:
            raise AgentChessError(f"cannot open a window: {error}") from None
        pygame.display.set_caption(title)

    def __call__(self, scene: Scene) -> None:
        self._scene = scene
        self.draw()
        if scene.side is not None and pygame.event.get(pygame.QUIT):
            raise Stopped

    def draw(self, selected: int | None = None, caption: str | None = None) -> None:
        picture = picture_of(self._scene._replace(caption=caption or self._scene.caption), selected)
        self._surface.blit(pygame.image.frombytes(picture.tobytes(), picture.size, "RGB"))
        pygame.display.flip()

    def wait(self, seconds: float) -> None:
        """A key ends the wait."""
        until = time.monotonic() + seconds
        while (left := until - time.monotonic()) > 0 and self._event(left).type != pygame.KEYDOWN:
            pass

    def click(self) -> int:
        while True:
            event = self._event(math.inf)
            if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
                square = pictures.square_under(*event.pos)
                if square is not None:
                    return square

    def _event(self, seconds: float) -> pygame.Event:
        event = pygame.event.wait(math.ceil(min(1000 * seconds, FRAME_MILLISECONDS)))
        if event.type == pygame.QUIT:
            raise Stopped
        if event.type == pygame.WINDOWEXPOSED:
            pygame.display.flip()
        return event


class Clicker(Human):
    """A person at the window."""

    def __init__(self, setup: Setup, window: Window) -> None:
        super().__init__(setup, sees_board=True)
        self._window, self._told = window, ""

    def move(self, board: Sequence[Piece | None], side: int) -> str:
        source = None
        while True:
            self._window.draw(source, self._told)
            square = self._window.click()
            if (piece := board[square]) and piece.side == side:
                source = square
            elif source is not None and (move := Move(source, square)).is_straight:
                return str(move)

    def tell(self, line: str) -> None:
        self._told = line
