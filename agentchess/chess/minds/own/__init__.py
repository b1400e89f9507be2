"""Users' own agents: one method, a piece's opinion of a position, in a file of their own."""
