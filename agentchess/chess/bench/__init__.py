"""The positions on which decisions are timed, and the plain loop to compare with."""
