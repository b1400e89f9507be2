"""The ways in which an army decides."""
