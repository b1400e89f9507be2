"""The icon that a user's agent has chosen."""

import io
from pathlib import Path

from PIL import Image

from agentchess.core.support.errors import InputError
from agentchess.ctf.icons import icon_of

LARGEST_FILE = 5_000_000
SIDE = 256

Icon = str | bytes | None
"""Letters, or a small picture as PNG or SVG."""


def load_icon(player: str) -> Icon:
    """Raises `InputError` for a picture that cannot be read."""
    if not isinstance(icon := icon_of(player), Path):
        return icon
    try:
        if icon.stat().st_size > LARGEST_FILE:
            raise InputError(f"The icon {icon.name} is larger than 5 MB.")
        if icon.suffix.lower() == ".svg":
            return icon.read_bytes()
        with Image.open(icon) as picture:
            picture.thumbnail((SIDE, SIDE))
            picture.convert("RGBA").save(png := io.BytesIO(), "png")
        return png.getvalue()
    except (OSError, Image.DecompressionBombError):
        raise InputError(f"The icon {icon.name} is not a picture that can be read.") from None
