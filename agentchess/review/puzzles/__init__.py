"""Puzzles: the built-in ones, Lichess's, and the player's own mistakes.

To make them:   `errors` finds where a game went wrong, `proof` the only way to punish it, and `mining` joins
                these with `themes` and `difficulty`.
To keep them:   `builtin` and `imported` hold the puzzles, and `store` what the player has done.
To solve them:  `trainer` chooses the next, and an `Attempt` follows the player through it.
"""
