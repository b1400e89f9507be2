"""A bid in words."""

from agentchess.stratego.board import Move, coordinates
from agentchess.stratego.minds.belief.duels import duel
from agentchess.stratego.minds.belief.masks import BESIDE, squares_of
from agentchess.stratego.minds.belief.outlook import Outlook, chance_of
from agentchess.stratego.minds.belief.routes import Route
from agentchess.stratego.pieces import Rank

NOTICEABLE = 0.005


def of(
    outlook: Outlook,
    route: Route | None,
    move: Move,
    fight: float,
    progress: float,
    courtesy: float,
    habit: float,
) -> tuple[str, ...]:
    """A line for each part of the bid, with its points."""
    parts = (
        (fight, _fight(outlook, move, fight)),
        (progress, _route(outlook, route, progress) if route else ""),
        (courtesy, "makes way for a teammate"),
        (habit, "has made this move before" if _has_moved(outlook, move) else "shows that it is no bomb"),
    )
    lines = tuple(f"{points:+.2f} {words}" for points, words in parts if abs(points) >= NOTICEABLE)
    return lines or ("has nothing to gain by moving",)


def _has_moved(outlook: Outlook, move: Move) -> bool:
    piece = outlook.board[move.source]
    return piece is not None and piece.moved


def _fight(outlook: Outlook, move: Move, points: float) -> str:
    prices, cells = outlook.prices, outlook.cells
    if cells[move.target] is not None:
        wins = duel(prices, cells[move.source], cells[move.target]).won
        return f"attacks {_named(outlook, move.target)}, and wins {wins:.0%} of the time"
    if points < 0:
        return "would stand worse in the fight nearby"
    for square in squares_of(BESIDE[move.source] & outlook.enemy):
        if duel(prices, cells[square], cells[move.source]).gain > 0:
            return f"gets away from {_named(outlook, square)}"
    for square in squares_of(BESIDE[move.target] & outlook.enemy):
        if duel(prices, cells[move.source], cells[square]).gain > 0:
            return f"threatens {_named(outlook, square)}"
    return "stands better in the fight nearby"


def _route(outlook: Outlook, route: Route, points: float) -> str:
    moves = len(route.rings) - 1
    goal = f"{_named(outlook, route.goal)}, {moves} {'move' if moves == 1 else 'moves'} away"
    if points < 0:
        return f"leaves its route to {goal}"
    return f"seeks the cover of {goal}" if outlook.own >> route.goal & 1 else f"heads for {goal}"


def _named(outlook: Outlook, square: int) -> str:
    piece, (x, y) = outlook.board[square], coordinates(square)
    assert piece is not None
    if piece.rank is not None:
        return f"the {piece.rank} at {x} {y}"
    flag = chance_of(outlook.beliefs[square], Rank.FLAG)
    return f"the hidden piece at {x} {y}" + (f" ({flag:.0%} the flag)" if flag >= 0.1 else "")
