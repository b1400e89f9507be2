"""An agent's own icon."""

import inspect
from pathlib import Path

from agentchess.core.plugins.specs import split_spec
from agentchess.core.referee.entrant import MIND, read_entrant
from agentchess.core.support.errors import InputError
from agentchess.core.support.mistakes import place_of
from agentchess.core.support.text import file_name, printable
from agentchess.ctf.game import CaptureTheFlag

PICTURES = ".png", ".svg", ".jpg", ".jpeg"


def icon_of(player: str) -> str | Path | None:
    """One or two characters, or a picture's file. It loads the player's file, and may raise `InputError`."""
    game = CaptureTheFlag()
    if player.strip().lower() in ("human", "@human") or (entrant := read_entrant(game, player)).kind != MIND:
        return None
    agents = getattr(game.minds.mind_class(split_spec(entrant.target)[0]), "agents", ())
    if not agents or (icon := agents[0].icon) is None:
        return None
    if isinstance(icon, str) and 1 <= len(icon) <= 2:
        return printable(icon)
    if not isinstance(icon, str | Path) or Path(icon).suffix.lower() not in PICTURES:
        raise InputError(
            f"{place_of(agents[0])}: an icon is one or two characters, or a PNG, SVG or JPEG file"
        )
    if not (path := Path(inspect.getfile(agents[0])).parent / icon).is_file():
        raise InputError(f"{place_of(agents[0])}: its icon {file_name(path)} is missing")
    return path
