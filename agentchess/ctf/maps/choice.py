"""Maps as users name them: `NAME`, `FILE`, `random[:N]` or `mirrored[:N]`."""

import itertools
import os
import random
import re
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from agentchess.core.support.errors import InputError, InputWarning, suggestion
from agentchess.core.support.text import quoted
from agentchess.ctf.maps.files import read_map
from agentchess.ctf.maps.making import BUILT_IN, random_map
from agentchess.ctf.maps.map import Map, check_size

RANDOM = "random", "mirrored"
DEFAULT_SIZE = 10


class RandomMaps(NamedTuple):
    sizes: range
    mirrored: bool

    def draw(self, dice: random.Random) -> Map:
        return random_map(dice.choice(self.sizes), dice.getrandbits(32), mirrored=self.mirrored)


def choose_map(text: str, seed: int = 0, team_size: int = 1) -> Map:
    return next(maps_in_turn([text], seed, team_size))


def maps_in_turn(texts: Sequence[str], seed: int = 0, team_size: int = 1) -> Iterator[Map]:
    """Goes round these without end, with a new random map each time. All are checked at once."""
    choices, dice = [_read_choice(text, team_size) for text in texts], random.Random(f"maps {seed}")
    return (each if isinstance(each, Map) else each.draw(dice) for each in itertools.cycle(choices))


def is_random(text: str) -> bool:
    return text.partition(":")[0].strip().lower() in RANDOM


def files_among(texts: Sequence[str]) -> tuple[Path, ...]:
    return tuple(Path(text) for text in texts if text.lower() not in BUILT_IN and not is_random(text))


def _read_choice(text: str, team_size: int) -> Map | RandomMaps:
    if is_random(text):
        choice = _random_maps(text)
        Map.of(text, choice.sizes[0], ()).check(team_size)
        return choice
    if text.lower() in BUILT_IN:
        board = BUILT_IN[text.lower()]
    elif os.path.lexists(text) or re.search(r"[./\\]", text):
        board = read_map(text)
    else:
        raise InputError(
            f"there is no map or file called {quoted(text)}; {suggestion(text, [*BUILT_IN, *RANDOM])}"
        )
    board.check(team_size)
    if shut_in := board.shut_in(team_size):
        warning = f"on the map {quoted(board.name)}, {' and '.join(shut_in)} cannot reach the other flag"
        warnings.warn(warning, InputWarning, stacklevel=2)
    return board


def _random_maps(text: str) -> RandomMaps:
    kind, colon, widths = (part.strip() for part in text.lower().partition(":"))
    found = re.fullmatch(r"([0-9]{1,9})(?:-([0-9]{1,9}))?", widths if colon else str(DEFAULT_SIZE))
    if not found:
        raise InputError(
            f"{kind}: takes a width or a range, as in {kind}:12 or {kind}:6-30, not {quoted(widths)}"
        )
    low, high = sorted((int(found[1]), int(found[2] or found[1])))
    check_size(low)
    check_size(high)
    return RandomMaps(range(low, high + 1), kind == "mirrored")
