"""The edits that were made to a game's variations and notes, so that each can be undone."""

import contextlib
from collections.abc import Iterator
from typing import Any, NamedTuple

from chess.pgn import ChildNode, GameNode

MOST_KEPT = 1000


class _Change(NamedTuple):
    node: GameNode
    field: str
    before: Any
    after: Any


class Edit(NamedTuple):
    name: str
    """Such as `the comment on 3. Bb5`."""
    node: GameNode
    """Where it was made."""
    changes: list[_Change]


class Edits:
    """Nodes are put back themselves, never copies, for reports and reviews know them by identity."""

    def __init__(self) -> None:
        self.done: list[Edit] = []
        self.undone: list[Edit] = []
        self.count = 0
        """It grows with every change."""

    @contextlib.contextmanager
    def making(self, name: str, node: GameNode, *others: GameNode | None) -> Iterator[None]:
        """Records as one edit whatever the block does to these nodes. Every change to a tree needs one."""
        nodes = [each for each in dict.fromkeys([node, *others]) if each is not None]
        before = [(each, field, getattr(each, field).copy()) for each in nodes for field in _fields(each)]
        yield
        changes = [_Change(each, field, old, getattr(each, field).copy()) for each, field, old in before]
        if changes := [change for change in changes if change.before != change.after]:
            self.done, self.undone = [*self.done[-MOST_KEPT:], Edit(name, node, changes)], []
            self.count += 1

    def undo(self) -> Edit | None:
        return self._turn(self.done, self.undone)

    def redo(self) -> Edit | None:
        return self._turn(self.undone, self.done)

    def _turn(self, source: list[Edit], target: list[Edit]) -> Edit | None:
        if not source:
            return None
        edit = source.pop()
        # The game may have gone on, or a move been taken back, since.
        if not all(getattr(node, field) == after for node, field, _, after in edit.changes):
            return None
        for node, field, before, _ in edit.changes:
            setattr(node, field, before.copy())
        reverse = [_Change(node, field, after, before) for node, field, before, after in edit.changes]
        target.append(edit._replace(changes=reverse))
        self.count += 1
        return edit


def _fields(node: GameNode) -> tuple[str, ...]:
    leading = ("starting_comments", "starting_nags") if isinstance(node, ChildNode) else ()
    return "variations", "comments", "nags", *leading
