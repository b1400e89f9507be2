"""What a player can do, and each action as text."""

from dataclasses import asdict, dataclass
from typing import Any

from agentchess.core.game import IllegalAction
from agentchess.core.support.text import quoted
from agentchess.core.traces.event import plain
from agentchess.risk.cards import JOKER
from agentchess.risk.map import Map, key_of, unknown_country


@dataclass(frozen=True, slots=True)
class Pick:
    country: int


@dataclass(frozen=True, slots=True)
class Trade:
    cards: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Place:
    country: int
    armies: int


@dataclass(frozen=True, slots=True)
class Attack:
    source: int
    target: int
    dice: int | None = None
    """For a single throw. Without it the attack goes on until the country falls, or one army is left."""


@dataclass(frozen=True, slots=True)
class MoveIn:
    armies: int
    """All that are to stand in the conquered country."""


@dataclass(frozen=True, slots=True)
class Fortify:
    """The first one ends the turn's attacks."""

    source: int
    target: int
    armies: int


@dataclass(frozen=True, slots=True)
class EndTurn:
    pass


Action = Pick | Trade | Place | Attack | MoveIn | Fortify | EndTurn

FORMS = "pick C, trade C C C, place C N, attack FROM TO [DICE], move N, fortify FROM TO N, end"


@plain.register
def _in_a_trace(action: Action) -> dict[str, Any]:
    """The fields alone would not tell one kind of action from another."""
    return {"kind": type(action).__name__, **plain(asdict(action))}


def write_action(world: Map, action: Action) -> str:
    keys = world.keys
    match action:
        case Attack():
            dice = "" if action.dice is None else f" {action.dice}"
            return f"attack {keys[action.source]} {keys[action.target]}{dice}"
        case Place():
            return f"place {keys[action.country]} {action.armies}"
        case MoveIn():
            return f"move {action.armies}"
        case Fortify():
            return f"fortify {keys[action.source]} {keys[action.target]} {action.armies}"
        case EndTurn():
            return "end"
        case Trade():
            return " ".join(["trade", *(card_key(world, card) for card in action.cards)])
        case Pick():
            return f"pick {keys[action.country]}"
    raise TypeError(f"{action!r} is no action of Risk")


def card_key(world: Map, card: int) -> str:
    return "joker" if card == JOKER else world.keys[card]


def read_action(world: Map, text: str) -> Action:
    match text.lower().split():
        case ["attack", source, target]:
            return Attack(_country(world, source), _country(world, target))
        case ["place", country, armies]:
            return Place(_country(world, country), _number(armies))
        case ["move", armies]:
            return MoveIn(_number(armies))
        case ["fortify", source, target, armies]:
            return Fortify(_country(world, source), _country(world, target), _number(armies))
        case ["end"]:
            return EndTurn()
        case ["attack", source, target, dice]:
            return Attack(_country(world, source), _country(world, target), _number(dice))
        case ["trade", *cards] if len(cards) == 3:
            return Trade(tuple(JOKER if card == "joker" else _country(world, card) for card in cards))
        case ["pick", country]:
            return Pick(_country(world, country))
    raise IllegalAction(f"{quoted(text)} is none of: {FORMS}")


def _country(world: Map, word: str) -> int:
    if (country := world.numbers.get(word)) is None and (country := world.numbers.get(key_of(word))) is None:
        raise IllegalAction(unknown_country(word, world.numbers))
    return country


def _number(word: str) -> int:
    if not (word.isascii() and word.isdigit() and len(word) < 10):
        raise IllegalAction(f"{quoted(word)} is no number")
    return int(word)
