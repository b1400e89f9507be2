"""Times decisions in running games, beside the classic rule without actors."""
