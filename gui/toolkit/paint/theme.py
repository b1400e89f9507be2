"""Our look for pygame_gui's widgets, in a canvas's scale and colours."""

from typing import Any

from . import colors
from .canvas import BODY, Canvas
from .fonts import font_path

# For each style of button: at rest, pointed at, and disabled.
BUTTONS = {
    "plain": (colors.RAISED, colors.HOVERED, colors.STRIPE),
    "primary": (colors.ACCENT, colors.ACCENT_HOVERED, colors.STRIPE),
    "chosen": (colors.ACCENT, colors.ACCENT, colors.STRIPE),
    "quiet": (colors.PANEL, colors.RAISED, colors.PANEL),
}


def theme(canvas: Canvas) -> dict[str, Any]:
    def painted(**parts: str) -> dict[str, str]:
        return {part: canvas.color(color) for part, color in parts.items()}

    scale = canvas.scale
    shape = {
        "shape": "rounded_rectangle",
        "shape_corner_radius": str(round(6 * scale)),
        "shadow_width": "0",
        "border_width": "0",
    }
    buttons = {
        f"@{style}": {
            "colours": painted(normal_bg=rest, hovered_bg=hover, active_bg=rest, disabled_bg=disabled),
            "misc": shape,
        }
        for style, (rest, hover, disabled) in BUTTONS.items()
    }
    entry = {
        "colours": painted(
            dark_bg=colors.SUNKEN,
            normal_border=colors.LINE,
            normal_text=colors.TEXT,
            text_cursor=colors.TEXT,
            selected_bg=colors.ACCENT,
            selected_text=colors.WHITE,
        ),
        "font": {"name": "agentchess", "size": str(round(BODY * scale)), "regular_path": font_path(False)},
        "misc": shape | {"border_width": str(max(1, round(scale))), "padding": f"{round(6 * scale)},0"},
    }
    return {**buttons, "text_entry_line": entry}
