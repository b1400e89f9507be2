"""The chess window."""
