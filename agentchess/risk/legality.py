"""Which actions the rules allow. A percept is all that it takes, so a player can ask too."""

from collections import Counter

from agentchess.risk.actions import Action, Attack, EndTurn, Fortify, MoveIn, Pick, Place, Trade
from agentchess.risk.cards import FULL_HAND, is_set
from agentchess.risk.dice import ATTACK_DICE
from agentchess.risk.percept import NOBODY, Percept, Phase

PHASES = {
    Pick: (Phase.PICK,),
    Trade: (Phase.PLACE,),
    Place: (Phase.SETUP, Phase.PLACE),
    Attack: (Phase.ATTACK,),
    MoveIn: (Phase.MOVE_IN,),
    Fortify: (Phase.ATTACK, Phase.FORTIFY),
    EndTurn: (Phase.ATTACK, Phase.FORTIFY),
}
DUE = {
    Phase.PICK: "a country must be picked",
    Phase.SETUP: "the armies must be placed first",
    Phase.PLACE: "the armies must be placed first",
    Phase.ATTACK: "it is time to attack, fortify or end the turn",
    Phase.MOVE_IN: "the armies must move in first",
    Phase.FORTIFY: "it is time to fortify or end the turn",
    Phase.OVER: "the game is over",
}


def objection(view: Percept, action: Action) -> str | None:
    """Why this seat may not do that now, or None if it may."""
    if view.phase not in PHASES.get(type(action), ()):
        return DUE[view.phase]
    if view.to_act != view.seat:
        return "it is another player's turn"
    match action:
        case Attack():
            return _to_attack(view, action)
        case Place():
            if view.must_trade:
                return f"with {FULL_HAND} cards or more, a set must be traded first"
            return _not_mine(view, action.country) or _outside(action.armies, 1, view.to_place, "armies")
        case MoveIn():
            assert view.conquest is not None
            return _outside(action.armies, view.conquest.least, view.conquest.most, "armies")
        case Fortify():
            return _to_fortify(view, action)
        case Trade():
            if Counter(action.cards) - Counter(view.cards):
                return "those cards are not all in the hand"
            return None if is_set(action.cards) else "a set is three of a kind, or one of each"
        case Pick():
            free = action.country in view.map.countries and view.owners[action.country] == NOBODY
            return None if free else "that country is not free"
    return None


def destinations(view: Percept, source: int) -> list[int]:
    """Where armies may fortify to from a country of this seat's."""
    return view.cluster(source)[1:] if view.fortifying == "chain" else view.friends(source)


def _to_attack(view: Percept, attack: Attack) -> str | None:
    source, target, names = attack.source, attack.target, view.map.names
    if cause := _not_mine(view, source):
        return cause
    if target not in view.map.neighbours[source] or view.owners[target] == view.seat:
        return f"{names[source]} can attack only an enemy next to it"
    if view.armies[source] < 2:
        return f"{names[source]} has only one army"
    most = min(ATTACK_DICE, view.armies[source] - 1)
    return None if attack.dice is None else _outside(attack.dice, 1, most, "dice")


def _to_fortify(view: Percept, move: Fortify) -> str | None:
    if cause := _not_mine(view, move.source) or _not_mine(view, move.target):
        return cause
    source, target = view.map.names[move.source], view.map.names[move.target]
    if move.target not in destinations(view, move.source):
        return f"armies cannot get from {source} to {target} in one move"
    if not view.movable(move.source):
        return f"{source} has no army that may move"
    return _outside(move.armies, 1, view.movable(move.source), "armies")


def _not_mine(view: Percept, country: int) -> str | None:
    if country not in view.map.countries:
        return "there is no such country"
    return None if view.owners[country] == view.seat else f"{view.map.names[country]} is another player's"


def _outside(number: int, least: int, most: int, what: str) -> str | None:
    return None if least <= number <= most else f"the {what} must be from {least} to {most}, not {number}"
