"""The same player from any working folder."""

import os
from pathlib import Path

from agentchess.chess.minds.book import BUILTIN
from agentchess.chess.minds.catalogue import MINDS
from agentchess.core.plugins.specs import is_file, split_options, split_spec, with_options
from agentchess.core.support.paths import at_home

from .naming import entrant_of

SHARED_PATHS, BUILT_IN_PATHS = ("book", "syzygy"), ("dir", "net")


def located_path(text: str, folder: Path) -> str:
    return text if text in ("", BUILTIN) else str(folder / at_home(text))


def located_mind(spec: str, folder: Path) -> str:
    name, text = split_spec(spec)
    if is_file(spec):
        spec = located_path(name, folder) + (f":{text}" if text else "")
    for pair in split_options(text):
        key, _, value = (part.strip() for part in pair.partition("="))
        # A user's mind may have any option, so there it is a path if it names something.
        exists = bool(value) and os.path.exists(folder / value)  # noqa: PTH110 (it never raises)
        if key in SHARED_PATHS or (key in BUILT_IN_PATHS if name in MINDS.built_in else exists):
            parts = value.split(os.pathsep) if key == "syzygy" else [value]
            spec = with_options(spec, **{key: os.pathsep.join(located_path(part, folder) for part in parts)})
    return spec


def located_engine(player: str, folder: Path) -> str:
    """It is run in that folder, since any of its arguments and options may be a path."""
    if own := entrant_of(player).folder:
        return player.replace(f"dir={own}", f"dir={located_path(own, folder)}")
    # An engine that needs nothing from the folder can do without it.
    return f"{player}@dir={folder if folder.is_dir() else folder.anchor}"
