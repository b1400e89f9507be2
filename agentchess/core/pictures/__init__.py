"""A row of pictures as files."""
