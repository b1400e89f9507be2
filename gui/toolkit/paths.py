"""Questions about paths that never raise."""

import os
from pathlib import Path

PACKED = (".gz", ".bz2", ".xz", ".zst")

# Unlike the methods of a Path, these take a name that is too long or forbidden for one that is not there.
is_folder, is_file = os.path.isdir, os.path.isfile


def working_folder() -> str:
    try:
        return str(Path.cwd())
    except OSError:  # It has been deleted.
        return str(Path.home())


def unpacked(path: Path) -> Path:
    """`games.pgn` for `games.pgn.zst`."""
    return path.with_suffix("") if path.suffix.lower() in PACKED else path
