"""The parts of the screen that all games have, drawn afresh for each frame."""
