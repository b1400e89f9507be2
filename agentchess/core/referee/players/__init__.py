"""What the referee asks of a player, and the players that any game has: minds and other programs."""
