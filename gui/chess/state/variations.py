"""Finding one's way in a game's tree of moves, and changing the order of its branches."""

from collections.abc import Iterator

from chess.pgn import ChildNode, GameNode


def path_up(node: GameNode) -> Iterator[ChildNode]:
    """The move, and those that led to it."""
    while isinstance(node, ChildNode):
        yield node
        node = node.parent


def forks(node: GameNode) -> list[ChildNode]:
    """The first moves of the variations that it is in, the innermost first."""
    return [each for each in path_up(node) if each.parent.variations[0] is not each]


def nearest_choice(node: GameNode) -> ChildNode | None:
    """The last move on the way to it that has an alternative."""
    return next((each for each in path_up(node) if len(each.parent.variations) > 1), None)


def still_there(node: GameNode) -> GameNode:
    """The node, or if that was deleted, the one that it was cut from."""
    cut = [each.parent for each in path_up(node) if each not in each.parent.variations]
    return cut[-1] if cut else node


def put_at(node: ChildNode, index: int) -> None:
    """Gives a move another place among its alternatives."""
    siblings = node.parent.variations
    siblings.remove(node)
    siblings.insert(index, node)
    _settle(node.parent)


def remove(node: ChildNode) -> None:
    node.parent.variations.remove(node)
    _settle(node.parent)


def _settle(parent: GameNode) -> None:
    """In PGN only a variation can have words before its move. Any other's would pass to the move before."""
    if first := parent.next():
        first.comments, first.starting_comments = [*first.starting_comments, *first.comments], []
        first.nags, first.starting_nags = first.nags | first.starting_nags, set()
