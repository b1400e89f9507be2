"""A game's moves in the order in which PGN writes them, each with its number and its SAN."""

from collections.abc import Iterator
from typing import Literal, NamedTuple
from weakref import WeakKeyDictionary

import chess
from chess.pgn import ChildNode, Game, GameNode


class Ply(NamedTuple):
    node: ChildNode
    number: int
    turn: chess.Color
    san: str


# SAN is most of the cost of writing a game, and an edit changes it for no move that was there.
_SANS: WeakKeyDictionary[Game, tuple[str, WeakKeyDictionary[ChildNode, str]]] = WeakKeyDictionary()


def walk(game: Game) -> Iterator[Ply | Literal["(", ")"]]:
    """A move, then the variations that could replace it, then the moves that follow it."""
    start = game.board()
    sans = _sans(game, start)
    pending: list[tuple[ChildNode, int] | Literal["(", ")"]] = []

    def follow(parent: GameNode, ply: int) -> None:
        if parent.variations:
            pending.append((parent.variations[0], ply))

    follow(game, start.ply())
    while pending:
        if isinstance(step := pending.pop(), str):
            yield step
            continue
        node, ply = step
        if node not in sans:
            _add_sans(node, sans)
        yield Ply(node, ply // 2 + 1, ply % 2 == 0, sans[node])
        follow(node, ply + 1)
        siblings = node.parent.variations
        if len(siblings) > 1 and siblings[0] is node:
            for sibling in reversed(siblings[1:]):
                pending += ")", (sibling, ply), "("


def subtree(node: GameNode) -> list[GameNode]:
    """The node and all that come after it, its main line first."""
    nodes, pending = [], [node]
    while pending:
        nodes.append(pending.pop())
        pending += reversed(nodes[-1].variations)
    return nodes


def _sans(game: Game, start: chess.Board) -> WeakKeyDictionary[ChildNode, str]:
    known, position = _SANS.get(game), f"{start.fen()} {start.chess960}"
    if known is None or known[0] != position:
        known = _SANS[game] = position, WeakKeyDictionary()
    return known[1]


def _add_sans(first: ChildNode, sans: WeakKeyDictionary[ChildNode, str]) -> None:
    """For a move and all that come after it."""
    board = first.parent.board()
    pending: list[ChildNode | None] = [first]
    while pending:
        if node := pending.pop():
            sans[node] = board.san_and_push(node.move)
            pending += None, *node.variations
        else:
            board.pop()
