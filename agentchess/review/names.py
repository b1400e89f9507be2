"""Finding the player's own side in a game."""

from collections.abc import Mapping, Sequence

import chess

from agentchess.review.spellings import TAGS, may_be


def side_of(tags: Mapping[str, str], names: Sequence[str]) -> chess.Color | None:
    """The one person in a game that was played in the window, or else the one side with one of the names."""
    played_here = tags.get("Site") == "AgentChess"
    people = [color for color, tag in TAGS.items() if played_here and _is_person(tags, tag)]
    named = [color for color, tag in TAGS.items() if any(may_be(name, tags.get(tag, "")) for name in names)]
    return next((sides[0] for sides in (people, named) if len(sides) == 1), None)


def _is_person(tags: Mapping[str, str], tag: str) -> bool:
    return tags.get(f"{tag}Type") == "human" or tags.get(tag) == "Human"
