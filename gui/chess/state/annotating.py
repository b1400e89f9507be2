"""Editing the game on the board at the move shown: its variations, comments, marks and arrows."""

import contextlib
from collections.abc import Iterator

import chess
from chess.pgn import ChildNode, GameNode

from agentchess.chess.formats.pgn.tree import subtree
from agentchess.core.traces.words import counted

from . import notes, variations
from .edits import Edit
from .line import numbered
from .session import Session


def label_of(node: GameNode) -> str:
    return numbered(node.parent.board(), node.move) if isinstance(node, ChildNode) else "the first position"


class Annotating:
    """Each may be called at any time, and does nothing where it makes no sense."""

    def __init__(self, session: Session) -> None:
        self.session = session

    @property
    def possible(self) -> bool:
        """A rated game is played without notes, and a watched one's are replaced as they come in."""
        session = self.session
        return not (session.activity or session.unaided or (session.game.watched and not session.game.ending))

    @property
    def _highest(self) -> int:
        """The best place for an alternative to a move of the main line. What was played here stays."""
        return int(self.session.game.setup is not None or self.session.game.watched)

    def _place(self, step: int) -> tuple[ChildNode, int] | None:
        """The move whose line would go up or down among its alternatives, and to where."""
        node = self.session.line.node
        moved = next(iter(variations.forks(node)), None) if step < 0 else variations.nearest_choice(node)
        if not moved or not self.possible:
            return None
        index, highest = moved.parent.variations.index(moved), self._highest * moved.parent.is_mainline()
        allowed = range(highest, len(moved.parent.variations))
        return (moved, index + step) if index in allowed and index + step in allowed else None

    def can_shift(self, step: int) -> bool:
        return self._place(step) is not None

    @property
    def can_make_main(self) -> bool:
        return self.possible and not self._highest and self._is_aside

    @property
    def can_delete(self) -> bool:
        return self.possible and self.session.line.ply > 0 and (self._is_aside or not self._highest)

    @property
    def _is_aside(self) -> bool:
        return not self.session.line.node.is_mainline()

    def shift(self, step: int) -> None:
        """Promotes the variation with a step of -1, and demotes it with 1."""
        if place := self._place(step):
            moved, index = place
            name = f"{'promoting' if step < 0 else 'demoting'} {label_of(moved)}"
            with self._edit(name, moved.parent, *moved.parent.variations):
                variations.put_at(moved, index)
        elif step < 0:
            self._refuse(self._is_aside)

    def make_main(self) -> None:
        node = self.session.line.node
        if not self.can_make_main:
            self._refuse(self._is_aside)
            return
        forks = variations.forks(node)
        with self._edit(f"making {label_of(node)} the main line", *forks, *(each.parent for each in forks)):
            for fork in forks:
                variations.put_at(fork, 0)

    def delete(self) -> None:
        """The move shown, and all that follows it."""
        node = self.session.line.node
        if not self.can_delete or not isinstance(node, ChildNode):
            self._refuse(node.parent is not None)
            return
        label, count = label_of(node), len(subtree(node))
        what = label if count == 1 else f"{label} and {counted(count - 1, 'move')} after it"
        self.session.tell(f"Deleted {what}. Ctrl+Z undoes it.")
        with self._edit(f"deleting {label}", node.parent, *node.parent.variations):
            variations.remove(node)

    def comment(self, node: GameNode, text: str, *, before: bool = False) -> None:
        """Words that go `before` the move introduce its variation."""
        if self.possible and node.game() is self.session.game.record:
            with self._edit(f"the comment on {label_of(node)}", node):
                if before and isinstance(node, ChildNode):
                    node.starting_comments = notes.with_words(node.starting_comments, text)
                else:
                    node.comments = notes.with_words(node.comments, text)

    def mark(self, nag: int) -> None:
        if self.possible and (node := self.session.line.node).parent:
            with self._edit(f"the mark on {label_of(node)}"):
                notes.toggle_mark(node, nag)

    def draw(self, tail: chess.Square, head: chess.Square, color: str) -> None:
        """What a player draws while thinking is not part of the game."""
        session, node = self.session, self.session.line.node
        if session.at_present or not self.possible:
            session.board_input.marks = notes.toggled(session.board_input.marks, tail, head, color)
        else:
            with self._edit("a circle" if tail == head else "an arrow"):
                notes.set_arrows(node, notes.toggled(notes.arrows_of(node), tail, head, color))

    def rub_out(self) -> None:
        self.session.board_input.marks = {}
        if self.possible:
            with self._edit("rubbing out the arrows"):
                notes.set_arrows(self.session.line.node, {})

    def undo(self) -> None:
        if self.possible and self.session.game.edits.done:
            self._turned("Undone", self.session.game.edits.undo())

    def redo(self) -> None:
        if self.possible and self.session.game.edits.undone:
            self._turned("Done again", self.session.game.edits.redo())

    def _turned(self, word: str, edit: Edit | None) -> None:
        if edit is None:
            self.session.complain("That cannot be done any more: the game has changed there since.")
            return
        self.session.tell(f"{word}: {edit.name}.")
        self._changed(edit.node)

    def _refuse(self, is_meant: bool) -> None:
        if is_meant and self._highest and not self.session.activity:
            self.session.tell("The moves that were played stay the main line of this game.")

    @contextlib.contextmanager
    def _edit(self, name: str, *others: GameNode) -> Iterator[None]:
        edits, node = self.session.game.edits, self.session.line.node
        count = edits.count
        with edits.making(name, node, *others):
            yield
        if edits.count != count:
            self._changed(node)

    def _changed(self, node: GameNode) -> None:
        session = self.session
        if session.game.record.end() is not session.game.last:
            session.game.main_line_changed()
            if session.reviewing:
                session.reviewing.follow_edits()
        session.show(variations.still_there(node))
        session.keeping.keep()
