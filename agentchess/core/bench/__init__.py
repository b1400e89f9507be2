"""The times of a team's decisions, beside those of a plain loop without actors."""
