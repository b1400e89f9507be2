"""The trace player, for any game. The game says what its agents are called, and where they stand."""
