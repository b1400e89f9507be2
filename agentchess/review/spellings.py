"""Finds a player in the tags of games, however a file spells the name."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from itertools import combinations

import chess

from agentchess.core.support.errors import InputError
from agentchess.core.support.text import quoted

TAGS = {chess.WHITE: "White", chess.BLACK: "Black"}
MOST_LISTED = 5


def may_be(name: str, tag: str) -> bool:
    """Whether the tag has each word of the name, in any order. An initial may stand for all words but one."""
    wanted, words = _words(name), _words(tag)
    whole = [word for word in wanted if word in words]
    rest = [word for word in words if word not in whole]
    others = (any(_abbreviates(word, each) for each in rest) for word in wanted if word not in whole)
    return bool(whole) and (wanted == words or (max(map(len, whole)) > 1 and all(others)))


def spellings(name: str, tags: Iterable[str]) -> set[str]:
    """The tags that name this player. A name that may be that of two people is refused."""
    found = {tag for tag in tags if may_be(name, tag)}
    exact = {tag for tag in found if sorted(_words(tag)) == sorted(_words(name))}
    if exact and len(_words(name)) == 1:  # A user name, which is no part of anyone else's.
        return exact
    return exact if exact and not _is_one_person(found) else one_person(name, found)


def one_person(name: str, tags: set[str]) -> set[str]:
    """Refuses the name that found these tags, if they are of several people."""
    if not _is_one_person(tags):
        raise InputError(f"{quoted(name)} may be {listed(sorted(tags))}: give more of the name")
    return tags


def side_named(names: set[str], tags: Mapping[str, str]) -> chess.Color | None:
    """None if neither side has one of the names, or both have."""
    sides = [color for color, tag in TAGS.items() if tags.get(tag) in names]
    return sides[0] if len(sides) == 1 else None


def listed(names: list[str]) -> str:
    return " or ".join(map(quoted, names[:MOST_LISTED])) + " or others" * (len(names) > MOST_LISTED)


def _is_one_person(tags: set[str]) -> bool:
    return all(may_be(one, other) or may_be(other, one) for one, other in combinations(tags, 2))


def _words(name: str) -> list[str]:
    """Without case and accents. The `_` and `-` of a user name are part of it."""
    letters = (each for each in unicodedata.normalize("NFKD", name) if not unicodedata.combining(each))
    return re.findall(r"[\w-]+", "".join(letters).casefold())


def _abbreviates(one: str, other: str) -> bool:
    return one[0] == other[0] and 1 in (len(one), len(other))
