"""How a text file was saved, so that what is added to it matches."""

import io
import re
from pathlib import Path
from typing import NamedTuple

from agentchess.core.support.compression import BLOCK_BYTES
from agentchess.core.support.encoding import code_page_of
from agentchess.core.support.text import AnyPath, encoding_of, file_name, not_utf8, unreadable


class Style(NamedTuple):
    encoding: str
    line_end: str
    in_code_page: bytes
    """Those of its first lines that are not UTF-8."""

    @classmethod
    def of(cls, path: AnyPath) -> "Style":
        try:
            with Path(path).open("rb") as stream:
                head = stream.read(BLOCK_BYTES)
        except OSError as error:
            raise unreadable(path, error) from None
        encoding = encoding_of(head, file_name(path))
        text = head.decode(encoding, "surrogateescape" if encoding == "utf-8" else "ignore")
        lines = io.StringIO(text, newline="").readlines()
        if len(head) == BLOCK_BYTES:
            lines.pop()  # It may end in half a character.
        line_end = re.search(r"\r\n?|\n", text)
        return cls(encoding, line_end[0] if line_end else "\n", not_utf8(lines))

    def encoding_for(self, text: str) -> str:
        """The file's code page if this text reads back from it, and otherwise UTF-8, which always does."""
        if text.isascii() or not self.in_code_page:
            return self.encoding
        code_page = code_page_of(self.in_code_page)
        data = text.encode(code_page, "ignore")
        fits = data.decode(code_page) == text and data.decode("utf-8", "ignore").isascii()
        return (
            code_page
            if fits and code_page_of(self.in_code_page + b" " + data) == code_page
            else self.encoding
        )

    def encode(self, text: str) -> bytes:
        return text.replace("\n", self.line_end).encode(self.encoding_for(text))

    def gap_after(self, tail: bytes, size: int) -> bytes:
        """What must follow a file's last bytes for it to end in a blank line."""
        line_end = self.encode("\n")
        if tail in (b"", "\ufeff".encode(self.encoding)) or tail.endswith(line_end * 2):
            return b""
        if tail.endswith(line_end):
            return line_end
        half_a_character = -size % len(" ".encode(self.encoding))
        return b" " * half_a_character + line_end * 2
