"""A game as an environment of PettingZoo, for agents that learn."""
