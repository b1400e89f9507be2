"""The board and the panel, drawn afresh for each frame from what the session lets be seen."""
