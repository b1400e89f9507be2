"""The parts of the main screen. Each draws the session afresh, and says what a click on it does."""
