"""Text files in whatever encoding and line ends they were saved with."""

import codecs
import io
import os
import re
import sys
from collections.abc import Iterator

from agentchess.errors import InputError

AnyPath = str | os.PathLike[str]

MAX_LINE_LENGTH = 1_000_000
MAX_TEXT_LENGTH = 10_000_000
HEAD_BYTES = 65_536

# UTF-32 comes first, because its little-endian mark begins with that of UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_NOT_TEXT = {
    (b"\x1f\x8b", b"BZh9", b"\x28\xb5\x2f\xfd", b"\xfd7zXZ", b"7z\xbc\xaf"): "is compressed: unpack it first",
    (b"PK\x03\x04",): "is a ZIP archive or an office document, not plain text",
    (b"{\\rtf",): "is rich text (RTF): save it as plain text",
    (b"%PDF-",): "is a PDF document, not plain text",
}

# A byte that is not UTF-8 arrives as a lone surrogate. It is read as Windows-1252, which extends Latin-1.
_STRAY_BYTES = {
    0xDC00 + byte: bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(128, 256)
}
_SURROGATE = re.compile("[\ud800-\udfff]")
_LINE_BREAKS = re.compile("[\t-\r\x85\u2028\u2029]+")
_HARMFUL = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """The text on one line, with nothing in it that could steer a terminal."""
    return _HARMFUL.sub("\N{REPLACEMENT CHARACTER}", _LINE_BREAKS.sub(" ", text))


def quoted(text: str, limit: int = 40) -> str:
    """A short, harmless excerpt for a message."""
    return f"'{printable(text[:limit])}{'...' if len(text) > limit else ''}'"


def file_name(path: AnyPath) -> str:
    """How a message names a file."""
    return printable(os.fspath(path)) or "''"


def read_lines(path: AnyPath) -> Iterator[str]:
    """Streams the lines of a text file, without their line ends."""
    for line in exact_lines(path):
        yield tidy_line(line).lstrip("\ufeff")


def read_text(path: AnyPath) -> str:
    """A whole text file, each line ended with a line feed."""
    lines = []
    length = 0
    for line in read_lines(path):
        length += len(line) + 1
        if length > MAX_TEXT_LENGTH:
            raise InputError(f"{file_name(path)} is too large: the limit is {MAX_TEXT_LENGTH:,} characters")
        lines.append(line + "\n")
    return "".join(lines)


def exact_lines(path: AnyPath) -> Iterator[str]:
    """Streams lines from which `encode` gives the file's bytes back exactly."""
    name = file_name(path)
    try:
        with _open(path) as stream:
            encoding = detect_encoding(stream.peek(HEAD_BYTES), name)
            text = io.TextIOWrapper(stream, encoding, _error_handler(encoding), newline="")
            for number, line in enumerate(iter(lambda: text.readline(MAX_LINE_LENGTH + 2), ""), 1):
                if len(line) > MAX_LINE_LENGTH and len(line.rstrip("\r\n")) > MAX_LINE_LENGTH:
                    raise InputError(f"{name}, line {number}: longer than {MAX_LINE_LENGTH:,} characters")
                if "\0" in line:
                    raise InputError(f"{name}, line {number}: binary data in a text file")
                yield line
    except UnicodeDecodeError as error:
        raise InputError(f"{name} is damaged: it is not valid {error.encoding.upper()} throughout") from None
    except OSError as error:
        raise unreadable(path, error) from None


def tidy_line(line: str) -> str:
    """An exact line as it reads. Every character keeps its column."""
    line = line.rstrip("\r\n\x1a")  # DOS programs end a file with Ctrl-Z.
    if not line.isascii() and _SURROGATE.search(line):
        return _SURROGATE.sub("\N{REPLACEMENT CHARACTER}", line.translate(_STRAY_BYTES))
    return line


def encode(text: str, encoding: str) -> bytes:
    return text.encode(encoding, _error_handler(encoding))


def detect_encoding(head: bytes, name: str) -> str:
    """The encoding of a file that starts with these bytes. Latin-1 counts as UTF-8 with stray bytes."""
    for mark, encoding in _MARKS.items():
        if head.startswith(mark):
            return encoding
    for signatures, complaint in _NOT_TEXT.items():
        if head.startswith(signatures):
            raise InputError(f"{name} {complaint}")
    if b"\0" not in head:
        return "utf-8"
    # Without a mark, UTF-16 shows itself by a zero beside nearly every letter.
    for encoding, high, low in ("utf-16-le", head[1::2], head[::2]), ("utf-16-be", head[::2], head[1::2]):
        if high.count(0) > len(high) / 2 and low.count(0) <= len(low) / 50:
            return encoding
    raise InputError(f"{name} is not a text file")


def unreadable(path: AnyPath, error: OSError) -> InputError:
    """The one-line form of a failure to read."""
    name = file_name(path)
    if isinstance(error, FileNotFoundError):
        return InputError(f"{name}: no such file")
    if os.path.isdir(path):  # noqa: PTH112 (Path raises on a name that is too long)
        return InputError(f"{name} is a folder, not a file")
    return InputError(f"cannot read {name}: {(error.strerror or str(error)).lower()}")


def _open(path: AnyPath) -> io.BufferedReader:
    if os.fspath(path) == "-":
        return io.BufferedReader(io.FileIO(sys.stdin.fileno(), closefd=False), HEAD_BYTES)
    if "\0" in os.fspath(path):
        raise FileNotFoundError
    return io.BufferedReader(io.FileIO(path), HEAD_BYTES)


def _error_handler(encoding: str) -> str:
    return "surrogateescape" if encoding == "utf-8" else "surrogatepass"
