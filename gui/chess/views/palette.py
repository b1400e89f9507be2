"""The colours that only chess has."""

from ...toolkit.paint.colors import AMBER_TEXT, BAD_TEXT, role

LIGHT_SQUARE = "#f0d9b5"
DARK_SQUARE = "#b58863"
LAST_MOVE = "#b4c70070"
PICKED_UP = "#14551e80"
PREMOVE = "#14307880"
JUDGEMENTS = {
    "inaccuracy": role("inaccuracy", "#6cc0f0", "#0b6aa2"),
    "mistake": AMBER_TEXT,
    "blunder": BAD_TEXT,
}
