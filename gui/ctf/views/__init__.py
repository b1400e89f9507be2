"""The board and the panel, drawn afresh for each frame."""
