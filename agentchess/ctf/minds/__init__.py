"""The ways in which a team decides. In each, every agent chooses its own action."""
