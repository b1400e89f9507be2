"""Stratego's rule files."""

from pathlib import Path

from agentchess.core.rules.rulebook import Rulebook
from agentchess.core.rules.source import check_assertions, check_lengths
from agentchess.stratego.pieces import MOBILE, Rank

_KINDS = "unknown", "has-moved", "lower-rank", "equal-rank", "higher-rank", *sorted(MOBILE), Rank.BOMB

GIVEN = (
    dict.fromkeys(["i-have-moved", "my-rank-revealed"], 0)
    | {f"enemy-{what}-captured": 0 for what in ("bombs", "marshal", "spy")}
    | {f"enemy-{kind!s}": 1 for kind in _KINDS}
    | {"my-rank": 1, "planned": 1, "distance": 2, "friend": 2, "captured": 2, "offset": 3}
)
"""The facts that a piece is given, with the number of values in each."""
BEHAVIOURS = dict.fromkeys(["attack", "flee", "avoid", "attack-bomb", "attack-marshal"], 1) | {
    "stay": 0,
    "wander": 0,
}

RULEBOOK = Rulebook(Path(__file__).parent, tuple(map(str, sorted(MOBILE))), GIVEN | BEHAVIOURS)


def check_rules(folder: str) -> None:
    """Refuses the slips that CLIPS would pass over, and by which a rule would never work."""
    RULEBOOK.check(folder)
    constructs = RULEBOOK.constructs(folder)
    check_assertions(constructs)
    check_lengths(constructs, GIVEN | BEHAVIOURS)
