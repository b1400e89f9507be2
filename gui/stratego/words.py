"""Pieces, moves and fights in a player's words."""

from collections.abc import Mapping

from agentchess.stratego.board import Move, coordinates
from agentchess.stratego.pieces import MOBILE, SIDES, Piece, Rank, Result
from agentchess.stratego.position import Moved


def number(rank: Rank) -> str:
    """As on today's sets, where the higher number wins."""
    return str(int(rank)) if rank in MOBILE else rank.symbol


def place(square: int) -> str:
    return "{},{}".format(*coordinates(square))


def route(move: Move) -> str:
    return f"{place(move.source)} → {place(move.target)}"


def named(side: int, rank: Rank | None) -> str:
    return f"{SIDES[side].capitalize()} {'piece' if rank is None else rank}"


def told(moved: Moved) -> str:
    side, move, attacker, defender = moved
    if defender is None:
        return f"{named(side, Rank.SCOUT) if move.steps > 1 else SIDES[side].capitalize()} {route(move)}"
    first, second = named(side, attacker), named(1 - side, defender).lower()
    if moved.result is Result.BOTHDIE:
        return f"{first} and {second} fall"
    if moved.result is Result.DIES:
        return f"{first} falls to {second}"
    return f"{first} {'defuses' if defender is Rank.BOMB else 'takes'} {second}"


def known(piece: Piece) -> str:
    """What the other side knows of it."""
    enemy = SIDES[1 - piece.side].capitalize()
    if piece.revealed:
        return "Both sides know its rank."
    if piece.rank is not None:
        return f"{enemy} knows only that it has moved." if piece.moved else f"{enemy} knows nothing of it."
    return "It has moved, so it is no bomb or flag." if piece.moved else "It has never moved."


def percent(chance: float) -> str:
    return "<1%" if 0 < chance < 0.005 else ">99%" if 0.995 <= chance < 1 - 1e-9 else f"{chance:.0%}"


def likeliest(chances: Mapping[Rank, float], most: int = len(Rank)) -> str:
    ranks = sorted(chances, key=lambda rank: -chances[rank])[:most]
    return ", ".join(f"{rank} {percent(chances[rank])}" for rank in ranks)
