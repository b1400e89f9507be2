"""The parts of the screen, drawn afresh for each frame."""
