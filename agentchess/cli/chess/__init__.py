"""The commands that are about chess."""
