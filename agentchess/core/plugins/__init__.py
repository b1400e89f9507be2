"""Minds by name or from users' files, and their options."""
