"""Paths as users write them in options, where no shell has expanded them."""

import os
from pathlib import Path

from agentchess.core.support.errors import InputError


def at_home(path: str) -> Path:
    """Expands a leading `~`. That of an unknown user stays as it is, where `Path.expanduser` would raise."""
    if "\0" in path:
        raise InputError(f"{path!r} is not a usable file name")
    return Path(os.path.expanduser(path))  # noqa: PTH111
