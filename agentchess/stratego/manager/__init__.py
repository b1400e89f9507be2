"""`agentchess-stratego`, which takes the place of the manager of the 2012 competition."""
