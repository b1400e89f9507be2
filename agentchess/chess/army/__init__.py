"""The supervisor and its pieces: their actors, their messages, and what a mind has to provide."""
