"""Which encoding bytes are in that are not UTF-8. The guess is chardet's."""

import re

# Each further code page would win some short texts from the commoner ones.
_CODE_PAGES = "cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "koi8-r"
_WIDE = "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"
_WORD = re.compile(rb"[A-Za-z\x80-\xff]+")


def code_page_of(data: bytes) -> str:
    """The code page with one byte for each letter in which the words of a text make most sense."""
    # Moves and the names of tags would only mislead.
    words = [word for word in _WORD.findall(data) if not word.isascii()]
    return _detect(b" ".join([b"", *words, b""]), _CODE_PAGES) or "cp1252"


def wide_encoding_of(head: bytes) -> str | None:
    """UTF-16 or UTF-32, with its byte order so that the mark is kept as a character, or None for neither."""
    encoding = _detect(head, _WIDE)
    if encoding in ("utf-16", "utf-32"):
        return f"{encoding}-{'le' if head[0] == 0xFF else 'be'}"
    return encoding


def _detect(data: bytes, among: tuple[str, ...]) -> str | None:
    import chardet  # Slow to load, and UTF-8 does not need it.

    return chardet.detect(
        data, include_encodings=among, no_match_encoding=None, empty_input_encoding=None, compat_names=False
    )["encoding"]
