"""Finding other chess programs."""

import shutil


def find_program(name: str) -> str | None:
    """Debian keeps its engines in /usr/games, which not every PATH has."""
    return shutil.which(name) or shutil.which(name, path="/usr/games")
