"""A player as users name it: `PLAYER@setting=value@setting=value`."""

import math
import os
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from agentchess.core.game import Game
from agentchess.core.plugins.specs import Given, is_file, reworded
from agentchess.core.referee.limits import Limits, TimeControl
from agentchess.core.support.errors import InputError, suggestion
from agentchess.core.support.paths import at_home
from agentchess.core.support.shell_words import split_command
from agentchess.core.support.text import printable, quoted

MIND, HUMAN, NETWORK, PROGRAM = "mind", "@human", "@network", "program"

_LIMITS = ("tc", "movetime", "nodes", "depth")
_SETTINGS = {
    MIND: ("name", *_LIMITS),
    HUMAN: ("name", "tc"),
    NETWORK: ("name", "tc", "listen"),
}
_ENGINE_SETTINGS = ("name", *_LIMITS, "dir", "init", "option.NAME")
# Only an @ before `word=` begins a setting, so that one in a path or an address stays where it is.
_SETTING = re.compile(r"(?<=.)@(?=\s*(?:option\.[^@=]+|[A-Za-z][\w ]*)=)")


@dataclass(frozen=True)
class Entrant:
    """All that is needed to start a player, in any process."""

    kind: str
    """`mind`, `@human`, `@network`, or the protocol of an engine."""
    target: str
    """The mind with its options, the engine's command, or the address to join."""
    name: str
    limits: Limits = Limits()  # noqa: RUF009
    options: tuple[tuple[str, str], ...] = ()
    """For an engine."""
    folder: str = ""
    init: str = ""
    """A line for an engine to read after its options."""
    listen: str = ""
    actors: str = "inline"

    @property
    def attended(self) -> bool:
        """Whether it needs this terminal or one connection, and so can play only one game at a time."""
        return self.kind in (HUMAN, NETWORK)

    @property
    def is_engine(self) -> bool:
        return self.kind != MIND and not self.attended

    @property
    def is_file(self) -> bool:
        """Whether it is a user's Python file."""
        return self.kind == MIND and not isinstance(self.target, Given) and is_file(self.target)

    @property
    def is_own(self) -> bool:
        """Whether it is a user's Python code, in a file or not."""
        return self.is_file or isinstance(self.target, Given)

    def words(self) -> list[str]:
        """The engine's command, split as a shell would split it. No shell runs it."""
        if os.path.isfile(at_home(self.folder) / at_home(self.target)):  # noqa: PTH113 (Path raises if long)
            return [self.target]
        try:
            return split_command(self.target)
        except ValueError as error:
            raise InputError(f"cannot read the command {quoted(self.target)}: {str(error).lower()}") from None


class LeftOut(NamedTuple):
    """Something that was handed in, and does not play."""

    name: str
    """Empty for what is nobody's work, such as a hidden file."""
    file: str
    cause: str

    def __str__(self) -> str:
        for name in (self.file, Path(self.file).name):
            if self.cause.startswith((f"{name}, ", f"{name} ")):
                return self.file + self.cause.removeprefix(name)
        return f"{self.file}: {self.cause}"


def split_player(text: str) -> tuple[str, list[str]]:
    """The player, and each `setting=value` after it."""
    player, *pairs = _SETTING.split(text.strip())
    return reworded(text, player), pairs


def read_entrant(game: Game, text: str, actors: str = "inline") -> Entrant:
    """Checks the spelling only. `Arena.admit` finds out whether the player can really play."""
    player, pairs = split_player(text)
    kind, target = (MIND, player) if isinstance(text, Given) else _kind_of(game, player.strip())
    known = _SETTINGS.get(kind, _ENGINE_SETTINGS)
    settings: dict[str, str] = {}
    for pair in pairs:
        key, _, value = (part.strip() for part in pair.partition("="))
        if ("option.NAME" if key.startswith("option.") else key) not in known:
            raise InputError(f"{player} has no setting {quoted(key)}; {suggestion(key, known)}")
        if key in settings:
            raise InputError(f"the setting {key} of {player} is given twice")
        if printable(pair) != pair:
            raise InputError(f"the setting {quoted(key)} of {player} holds a control character")
        settings[key] = value
    if target and "listen" in settings:
        raise InputError("@network either joins an address or listens at one, not both")

    entrant = Entrant(
        kind,
        reworded(text, target),
        settings.get("name", ""),
        _limits_in(settings),
        tuple((key[7:], value) for key, value in settings.items() if key.startswith("option.")),
        settings.get("dir", ""),
        settings.get("init", ""),
        settings.get("listen", ""),
        actors,
    )
    return replace(entrant, name=entrant.name or printable(_plain_name(entrant, settings)))


def read_entrants(game: Game, texts: Iterable[str], actors: str = "inline") -> list[Entrant]:
    return with_own_names(read_entrant(game, text, actors) for text in texts)


def with_own_names(players: Iterable[Entrant]) -> list[Entrant]:
    """Players who share a name are numbered."""
    entrants = list(players)
    namesakes = Counter(entrant.name for entrant in entrants)
    taken = set(namesakes)
    for index, entrant in enumerate(entrants):
        if namesakes[entrant.name] > 1:
            names = (f"{entrant.name} #{number}" for number in range(1, 2 * len(entrants) + 1))
            entrants[index] = replace(entrant, name=next(name for name in names if name not in taken))
            taken.add(entrants[index].name)
    return entrants


def _kind_of(game: Game, player: str) -> tuple[str, str]:
    prefix, _, rest = (part.strip() for part in player.partition(":"))
    kind, attended = prefix.lower(), [each for each in (HUMAN, NETWORK) if each in game.players]
    if (kind in game.players or kind == PROGRAM) and kind != MIND and not (kind == HUMAN and rest):
        if kind not in attended and not rest.strip("'\" "):
            raise InputError(f"{kind}: needs the engine's command after it, as in {kind}:path/to/engine")
        return kind, rest
    if player.startswith("@") or f"@{kind}" in attended:
        hint = f"; {suggestion(kind, attended)}" if attended else ""
        raise InputError(f"there is no player called {quoted(player)}{hint}")
    return MIND, player


def _plain_name(entrant: Entrant, settings: dict[str, str]) -> str:
    """The player with the settings that change its play, and without the folders in its command."""
    if entrant.is_engine:
        program, *arguments = entrant.words()
        name = " ".join(Path(word).name for word in [program, *arguments] if not word.startswith("-"))
    else:
        name = str(entrant.target) if entrant.kind == MIND else entrant.kind.removeprefix("@")
    shown = {key: value for key, value in settings.items() if key not in ("name", "dir", "init", "listen")}
    return name + "".join(f"@{key.removeprefix('option.')}={value}" for key, value in shown.items())


def _limits_in(settings: dict[str, str]) -> Limits:
    def number(key: str, kind: type[int] | type[float], most: float) -> float | None:
        if key not in settings:
            return None
        try:
            value = kind(settings[key])
        except ValueError:
            value = math.nan
        if not 0 < value <= most:
            wanted = "whole number" if kind is int else "number of seconds"
            raise InputError(f"{key} must be a positive {wanted}, not {quoted(settings[key])}")
        return value

    nodes, depth = number("nodes", int, 2**62), number("depth", int, 10_000)
    return Limits(
        TimeControl.read(settings["tc"]) if "tc" in settings else None,
        number("movetime", float, 1e8),
        int(nodes) if nodes else None,
        int(depth) if depth else None,
    )
