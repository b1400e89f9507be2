"""The encoding and the line ends of a text file. Where it is not UTF-8, the guess is chardet's.

Files are joined and added to, so lines in UTF-8 may stand among lines in one code page.
"""

import codecs
import re
from typing import NamedTuple

from agentchess.core.support.errors import InputError

# Each further code page would win some short texts from the commoner ones.
_CODE_PAGES = "cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "koi8-r"
_WIDE = "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"

SURROGATE = re.compile("[\ud800-\udfff]")
"""How a byte arrives that does not decode, so that it can be written back."""


class Line(NamedTuple):
    """A line with its line end. `encode(*line)` gives its bytes back, even after a wrong guess."""

    text: str
    encoding: str


class Style(NamedTuple):
    encoding: str
    """UTF-8, UTF-16 or UTF-32: that of the line ends."""
    line_end: str
    in_code_page: bytes
    """Those of the first lines that are not UTF-8."""

    @classmethod
    def of(cls, head: bytes, name: str) -> "Style":
        """That of a file which starts with these bytes."""
        encoding = _detect(head, _WIDE) if b"\0" in head else "utf-8"
        if encoding is None:
            raise InputError(f"{name} is not a text file")
        if encoding in ("utf-16", "utf-32"):  # These would drop the byte order mark, which must be kept.
            encoding += "-le" if head[0] == 0xFF else "-be"
        text = codecs.getincrementaldecoder(encoding)(error_handler(encoding)).decode(head)
        line_end = re.search(r"\r\n?|\n", text)
        lines = filter(SURROGATE.search, re.split(r"[\r\n]", text)) if encoding == "utf-8" else ()
        return cls(encoding, line_end[0] if line_end else "\n", encode("\n".join(lines), encoding))

    def encoding_for(self, text: str) -> str:
        """The file's code page if this text reads back from it, and otherwise UTF-8, which always does."""
        if text.isascii() or not self.in_code_page:
            return self.encoding
        code_page = code_page_of(self.in_code_page)
        data = text.encode(code_page, "ignore")
        fits = data.decode(code_page) == text and data.decode("utf-8", "ignore").isascii()
        is_recognised = code_page_of(self.in_code_page + b"\n" + data) == code_page
        return code_page if fits and is_recognised else self.encoding

    def encode(self, text: str) -> bytes:
        return text.replace("\n", self.line_end).encode(self.encoding_for(text))


def encode(text: str, encoding: str) -> bytes:
    return text.encode(encoding, error_handler(encoding))


def error_handler(encoding: str) -> str:
    return "surrogatepass" if encoding in _WIDE else "surrogateescape"


def code_page_of(data: bytes) -> str:
    # Only the words with letters beyond ASCII: moves and English would mislead.
    words = [word for word in re.findall(rb"[A-Za-z\x80-\xff]+", data) if not word.isascii()]
    return _detect(b" ".join([b"", *words, b""]), _CODE_PAGES) or "cp1252"


def _detect(data: bytes, among: tuple[str, ...]) -> str | None:
    import chardet  # Slow to load, and UTF-8 does not need it.

    guess = chardet.detect(data, include_encodings=among, no_match_encoding=None, compat_names=False)
    return guess["encoding"]
