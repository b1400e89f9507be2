"""The palette. A colour is `#rrggbb`, `#rrggbbaa` if it lets what is under it show through, or a role."""

from collections.abc import Mapping

Theme = Mapping[str, str]
"""The colour of each role."""

DARK: dict[str, str] = {}
LIGHT: dict[str, str] = {}


def role(name: str, dark: str, light: str) -> str:
    """A colour that the canvas looks up in its theme."""
    DARK[name], LIGHT[name] = dark, light
    return name


BACKGROUND = role("background", "#16181c", "#e4e7ec")
PANEL = role("panel", "#22252b", "#ffffff")
SUNKEN = role("sunken", "#1a1c21", "#eff1f5")
RAISED = role("raised", "#32363f", "#dde1e8")
HOVERED = role("hovered", "#3f4450", "#ccd2dc")
STRIPE = role("stripe", "#282b32", "#f2f4f7")
LINE = role("line", "#3a3e48", "#c2c8d2")
SHADE = role("shade", "#606064", "#9a9ca2")
"""What the screen behind a dialog is multiplied by."""

TEXT = role("text", "#e9eaed", "#12151a")
SOFT = role("soft", "#aeb3bd", "#363c47")
FAINT = role("faint", "#868c99", "#555d6b")
DISABLED = role("disabled", "#5d626d", "#9aa1ad")

ACCENT_TEXT = role("accent text", "#82b6ff", "#1450a8")
SELECTED = role("selected", "#2b4468", "#cfe1fb")
GOOD_TEXT = role("good text", "#7fd49c", "#11692f")
BAD_TEXT = role("bad text", "#ff8f85", "#b3231a")
AMBER_TEXT = role("amber text", "#f2b441", "#8f5a00")

WHITE = "#ffffff"
PALE = "#e9eaed"
GREY = "#5d626d"
SLATE = "#4a4f5a"
INK = "#1a1c21"
NAVY = "#2b4468"
ACCENT = "#2f6fc4"
ACCENT_HOVERED = "#3f80d8"
GOOD = "#23804a"
BAD = "#c23b32"
AMBER = "#f2b441"

ARROWS = {
    "green": "#15781bb0",
    "red": "#a52020b0",
    "blue": "#1650b8b8",
    "yellow": "#b86200d0",
    "grey": "#30405c78",
}
