"""The window on the desktop."""

import contextlib
import os
import sys
from collections.abc import Iterator

import pygame

from agentchess.core.support.errors import AgentChessError

from .data_folder import WindowSettings
from .paint import colors, fonts
from .paint.canvas import Canvas, Point
from .paint.painter import Painter

SMALLEST = 800, 600
NO_DISPLAY = (
    "there is no display to open the window on; "
    "move, trace, bench, review, replay, match and uci work without one (see agentchess --help)"
)


def scale_for(size: tuple[int, int], *, large: bool = False) -> float:
    """Pixels to a unit. It moves in steps, so that dragging an edge does not remake every picture."""
    width, height = size
    cramped = min(width / 888, height / 666, 0.9 * max(1, min(width / 1280, height / 800)))
    roomy = min(width / 1270, height / 760)
    largest = min(width / 888, height / 600) if large else 0
    return max(0.3, int(max(cramped, roomy, largest) * 20 + 1e-6) / 20)


class Display:
    def __init__(self, size: tuple[int, int], settings: WindowSettings, *, fit: bool) -> None:
        """With `fit`, the window is kept within the desktop, and a size of 0 is chosen to suit it."""
        os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
        os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
        os.environ.setdefault("SDL_VIDEO_ALLOW_SCREENSAVER", "1")
        os.environ.setdefault("SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR", "0")
        if sys.platform == "linux":
            # X11 takes a finished picture directly. A detour through OpenGL is slow without a graphics card.
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0" if _is_x11() else "1")
        _start_video()
        pygame.font.init()
        if fit:
            desktop = pygame.display.get_desktop_sizes()[0]
            if not all(size):
                height = max(800, desktop[1] * 2 // 3)
                size = height * 8 // 5, height
            size = min(size[0], desktop[0]), min(size[1], desktop[1] - 70)
        size = max(size[0], SMALLEST[0]), max(size[1], SMALLEST[1])
        self.window = pygame.Window("AgentChess", size, resizable=True, allow_high_dpi=True)
        self.window.minimum_size = SMALLEST
        self.window.get_surface()  # Pictures take their pixel format from it.
        self.painter = Painter()
        self._settings = settings
        self._size_before: tuple[int, int] | None = None
        """While it fills the screen."""

    @property
    def windowed_size(self) -> tuple[int, int]:
        return self._size_before or self.window.size

    @property
    def density(self) -> float:
        """Pixels to one of the points in which the desktop measures windows and the mouse."""
        return self.window.get_surface().width / self.window.size[0]

    def canvas(self) -> Canvas:
        """For the next frame, as the settings now want it."""
        self._fill_screen(self._settings.full_screen)
        theme = colors.LIGHT if self._settings.light else colors.DARK
        return Canvas(self.window.get_surface().size, self._scale * self.density, theme)

    def show(self, canvas: Canvas) -> None:
        if self.painter.paint(self.window.get_surface(), canvas.strokes):
            self.window.flip()

    def units(self, point: Point) -> Point:
        return (point[0] + 0.5) / self._scale, (point[1] + 0.5) / self._scale

    def close(self) -> None:
        self.window.destroy()
        fonts.forget()
        pygame.quit()

    @property
    def _scale(self) -> float:
        return scale_for(self.window.size, large=self._settings.large_text)

    def _fill_screen(self, wanted: bool) -> None:
        if wanted == (self._size_before is not None):
            return
        if wanted:
            self._size_before = self.window.size
            self.window.set_fullscreen(desktop=True)
        else:
            self._size_before = None
            self.window.set_windowed()
        self.painter.forget()


def _is_x11() -> bool:
    return bool(os.environ.get("DISPLAY")) and os.environ.get("SDL_VIDEODRIVER", "x11") == "x11"


def _start_video() -> None:
    asked = os.environ.get("SDL_VIDEODRIVER")
    if sys.platform == "linux" and not (
        asked or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    ):
        raise AgentChessError(NO_DISPLAY)
    try:
        with without_complaints():
            pygame.display.init()
    except pygame.error:
        raise AgentChessError(NO_DISPLAY) from None
    # SDL falls back on a driver that shows nothing.
    if not asked and pygame.display.get_driver() in ("offscreen", "dummy", "evdev"):
        pygame.display.quit()
        raise AgentChessError(NO_DISPLAY)


@contextlib.contextmanager
def without_complaints() -> Iterator[None]:
    """The libraries under SDL write at length to standard error about each device that is not there."""
    original, nowhere = os.dup(2), os.open(os.devnull, os.O_WRONLY)
    try:
        os.dup2(nowhere, 2)
        yield
    finally:
        os.dup2(original, 2)
        os.close(original)
        os.close(nowhere)
