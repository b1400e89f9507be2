"""What the user can ask for in a study: its variations, notes and chapters, by button, menu or key."""

from collections.abc import Callable
from functools import partial

import pygame
from chess.pgn import GameNode
from pygame import FRect

from ..toolkit.dialogs.dialog import Dialog
from ..toolkit.dialogs.menu import Item, Menu
from ..toolkit.dialogs.writing import WritingDialog
from ..toolkit.layouts import is_chord
from ..toolkit.paint.command import Command
from .import_export import ImportExport
from .state import notes, variations
from .state.annotating import Annotating, label_of
from .state.chapters import Chapter
from .state.editor import Editor
from .state.session import Session


class Study:
    """Each may be called at any time, and does nothing where it makes no sense."""

    def __init__(self, session: Session, show: Callable[[Dialog], None], files: ImportExport) -> None:
        self.session, self.annotating, self.files = session, Annotating(session), files
        self._show = show
        self.beside_board = FRect(0, 0, 300, 400)
        """Where words are written. The screen tells."""

    # Keys

    def press(self, key: int, modifiers: int) -> bool:
        """Tells whether the key was one of these."""
        annotating, shifted = self.annotating, bool(modifiers & pygame.KMOD_SHIFT)
        actions: dict[int, Callable[[], object]] = {pygame.K_DELETE: annotating.delete}
        if is_chord(modifiers):
            actions = {
                pygame.K_b: self.edit_position,
                pygame.K_t: self.write,
                pygame.K_l: self.files.list_chapters,
                pygame.K_y: annotating.redo,
                pygame.K_UP: annotating.make_main if shifted else partial(annotating.shift, -1),
                pygame.K_DOWN: partial(annotating.shift, 1),
                pygame.K_PAGEUP: partial(self.files.turn_chapter, -1),
                pygame.K_PAGEDOWN: partial(self.files.turn_chapter, 1),
            }
            if shifted or self.undoes:
                actions[pygame.K_z] = annotating.redo if shifted else annotating.undo
        elif shifted:
            actions = {
                pygame.K_UP: partial(self.to_alternative, -1),
                pygame.K_DOWN: partial(self.to_alternative, 1),
                pygame.K_LEFT: partial(self.to_choice, -1),
                pygame.K_RIGHT: partial(self.to_choice, 1),
            }
        if action := actions.get(key):
            action()
        return action is not None

    @property
    def letters(self) -> dict[str, Callable[[], object]]:
        turn = self.files.turn_chapter
        return {"[": partial(turn, -1), "]": partial(turn, 1), "!": self.choose_mark}

    @property
    def undoes(self) -> bool:
        """Whether Ctrl+Z undoes an edit. At the last move of a game that was played here it takes back."""
        game = self.session.game
        if not game.edits.done:
            return False
        return (
            not game.setup or game.last is not self.session.line.node or game.last is game.edits.done[-1].node
        )

    # Looking around

    def to_alternative(self, step: int) -> None:
        """The variation above or below the one that is shown."""
        if choice := variations.nearest_choice(self.session.line.node):
            rivals = choice.parent.variations
            if 0 <= (index := rivals.index(choice) + step) < len(rivals):
                self.session.show(rivals[index])

    def to_choice(self, step: int) -> None:
        """The next move of this line that has an alternative, or the last before it."""
        line = self.session.line
        plies = range(line.ply + 1, line.end) if step > 0 else range(line.ply - 1, 0, -1)
        found = (ply for ply in plies if len(line.nodes[ply - 1].variations) > 1)
        self.session.go(next(found, line.end if step > 0 else 0))

    def to_main_line(self) -> None:
        line = self.session.line
        if (fork := line.fork) is not None and (played := line.nodes[fork].next()):
            self.session.show(played if line.ply > fork else line.node)

    # Editing

    def edit_position(self) -> None:
        if not isinstance(self.session.activity, Editor):
            self.session.begin(Editor(self.session))

    def write(self, *, before: bool | None = None) -> None:
        """Words go after the move, unless its only ones so far stand before it."""
        if self.annotating.possible:
            node = self.session.line.node
            if before is None:
                before = bool(notes.introduction_to(node)) and not notes.words_of(node.comments)
            title = f"{'Before' if before else 'On'} {label_of(node)}"
            text = notes.introduction_to(node) if before else notes.words_of(node.comments)
            keep = partial(self.annotating.comment, node, before=before)
            self._show(WritingDialog(title, text, keep, lambda: self.beside_board))

    def rename(self) -> None:
        if chapter := self.session.game.chapter:
            keep = partial(self._set_title, chapter)
            self._show(
                WritingDialog(
                    "The chapter’s title", chapter.title, keep, lambda: self.beside_board, one_line=True
                )
            )

    def choose_mark(self) -> None:
        position = "The position…", "", partial(self.choose_among, notes.POSITION_MARKS)
        others = "Other marks…", "", partial(self.choose_among, notes.OTHER_MARKS)
        self.choose_among(notes.MOVE_MARKS, position, others)

    def choose_among(self, marks: dict[int, notes.Mark], *more: Item) -> None:
        node = self.session.line.node
        if self.annotating.possible and node.parent:
            has = notes.marks_of(node.nags)
            items: list[Item] = [
                (mark.meaning + " (remove)" * (nag in has), mark.sign, partial(self.annotating.mark, nag))
                for nag, mark in marks.items()
            ]
            self._show(Menu([*items, *more]))

    def tree_commands(self) -> list[Command]:
        edit, edits = self.annotating, self.session.game.edits
        undo, redo = (each[-1].name if each else "" for each in (edits.done, edits.undone))
        return [
            Command(
                "Promote",
                "up",
                partial(edit.shift, -1),
                "Ctrl+Up",
                edit.can_shift(-1),
                "Move the variation up",
            ),
            Command(
                "Demote", "below", partial(edit.shift, 1), "Ctrl+Down", edit.can_shift(1), "Move it down"
            ),
            Command("Make main line", "top", edit.make_main, "Ctrl+Shift+Up", edit.can_make_main),
            Command("Delete from here", "bin", edit.delete, "Delete", edit.can_delete),
            Command("Undo", "undo", edit.undo, "Ctrl+Z" * self.undoes, bool(undo), f"Undo {undo}"),
            Command("Redo", "redo", edit.redo, "Ctrl+Y", bool(redo), f"Redo {redo}"),
        ]

    def offer_edits(self, node: GameNode) -> None:
        """The menu of a move."""
        self.session.show(node)
        if not self.annotating.possible:
            return
        introduce = partial(self.write, before=True)
        commands = [
            Command("Comment…", "", partial(self.write, before=False), "Ctrl+T"),
            Command("Comment before the move…", "", introduce, enabled=node.starts_variation()),
            Command("Mark…", "", self.choose_mark, "!", node.parent is not None),
            *self.tree_commands(),
        ]
        self._show(Menu([(each.label, each.key, each.run) for each in commands if each.enabled]))

    def offer_chapter(self) -> None:
        side = "black" if self.session.flipped else "white"
        items: list[Item] = [
            ("All chapters…", "Ctrl+L", self.files.list_chapters),
            ("Rename this chapter…", "", self.rename),
            (f"Always show it from {side.capitalize()}’s side", "", partial(self._face, side)),
            ("New chapter…", "Ctrl+B", self.edit_position),
        ]
        self._show(Menu(items))

    def _set_title(self, chapter: Chapter, title: str) -> None:
        if title := " ".join(title.split()):
            chapter.rename(title)
            self.session.keeping.keep()

    def _face(self, side: str) -> None:
        tags = self.session.game.record.headers
        if tags.get("Orientation") != side:
            tags["Orientation"] = side
            self.session.keeping.keep()
