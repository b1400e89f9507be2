"""Text that is being typed, with its caret and its selection. Nothing here draws or imports pygame."""

import re

from agentchess.core.support.text import printable

MOST_UNDONE = 200


class TextEdit:
    def __init__(self, text: str, longest: int) -> None:
        self.text, self.longest = text, max(longest, len(text))
        self.caret = self.anchor = len(text)
        """The selection lies between the two."""
        self._earlier: list[tuple[str, int]] = []

    @property
    def selection(self) -> slice:
        return slice(*sorted((self.caret, self.anchor)))

    def go(self, place: int, *, select: bool = False) -> None:
        self.caret = max(0, min(place, len(self.text)))
        if not select:
            self.anchor = self.caret

    def select_all(self) -> None:
        self.anchor, self.caret = 0, len(self.text)

    def beside(self, step: int, *, word: bool) -> int:
        """The place a letter or a word to the right of the caret, or to its left."""
        ahead = self.text[self.caret :] if step > 0 else self.text[: self.caret][::-1]
        found = re.match(r"\s*\S*" if word else r"(?s).?", ahead)
        return self.caret + step * (found.end() if found else 0)

    def move(self, step: int, *, word: bool, select: bool) -> None:
        if self.caret != self.anchor and not select:
            self.go(self.selection.stop if step > 0 else self.selection.start)
        else:
            self.go(self.beside(step, word=word), select=select)

    def insert(self, text: str) -> bool:
        """Puts it in the place of the selection, unless that would make the whole too long."""
        text, span = "\n".join(map(printable, re.split(r"\r\n?|\n", text))), self.selection
        changed = self.text[: span.start] + text + self.text[span.stop :]
        if len(changed) > self.longest:
            return False
        if changed != self.text:
            self._earlier = [*self._earlier[-MOST_UNDONE:], (self.text, self.caret)]
        self.text = changed
        self.go(span.start + len(text))
        return True

    def erase(self, step: int, *, word: bool) -> None:
        if self.caret == self.anchor:
            self.anchor = self.beside(step, word=word)
        self.insert("")

    def undo(self) -> None:
        if self._earlier:
            self.text, caret = self._earlier.pop()
            self.go(caret)
