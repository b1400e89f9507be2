"""Drawings in SVG, as pictures."""

import io
import os

from PIL import Image


def rasterize(svg: str, side: int, smoothing: int = 4) -> Image.Image:
    """Drawn `smoothing` times as large and scaled down, for smoother edges than the rasteriser gives."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    import pygame.image

    surface = pygame.image.load_sized_svg(io.BytesIO(svg.encode()), (smoothing * side, smoothing * side))
    image = Image.frombytes("RGBA", surface.get_size(), pygame.image.tobytes(surface, "RGBA"))
    return image.resize((side, side), Image.Resampling.LANCZOS)
