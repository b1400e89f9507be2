"""The palette. A colour is `#rrggbb`, or `#rrggbbaa` if it lets what is under it show through."""

BACKGROUND = "#16181c"
PANEL = "#22252b"
SUNKEN = "#1a1c21"
RAISED = "#32363f"
HOVERED = "#3f4450"
STRIPE = "#282b32"
LINE = "#3a3e48"

TEXT = "#e9eaed"
SOFT = "#aeb3bd"
FAINT = "#868c99"
DISABLED = "#5d626d"
WHITE = "#ffffff"
INK = "#1a1c21"

ACCENT = "#2f6fc4"
ACCENT_HOVERED = "#3f80d8"
ACCENT_TEXT = "#82b6ff"
SELECTED = "#2b4468"
GOOD = "#23804a"
GOOD_TEXT = "#7fd49c"
BAD = "#c23b32"
BAD_TEXT = "#ff8f85"
AMBER = "#f2b441"

ARROWS = {
    "green": "#15781bb0",
    "red": "#a52020b0",
    "blue": "#1650b8b8",
    "yellow": "#b86200d0",
    "grey": "#30405c78",
}
