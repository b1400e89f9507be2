"""Text files in whatever encoding and line ends they were saved with."""

import codecs
import io
import itertools
import os
import re
import sys
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from agentchess.chess.formats.addresses import ADDRESS, how_to_export
from agentchess.core.support.compression import BLOCK_BYTES, blocks
from agentchess.core.support.encoding import code_page_of, wide_encoding_of
from agentchess.core.support.errors import InputError

AnyPath = str | os.PathLike[str]

MAX_LINE_LENGTH = 1_000_000
MAX_TEXT_LENGTH = 10_000_000

_NOT_TEXT = {
    (b"7z\xbc\xaf", b"Rar!\x1a"): "is an archive: unpack it first",
    (b"PK\x03\x04",): "is a ZIP archive or an office document, not plain text",
    (b"{\\rtf",): "is rich text (RTF): save it as plain text",
    (b"%PDF-",): "is a PDF document, not plain text",
}

_SURROGATE = re.compile("[\ud800-\udfff]")
_LINE_BREAKS = re.compile("[\t-\r\x85\u2028\u2029]+")
_HARMFUL = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


class Line(NamedTuple):
    """A line with its line end. `encode(*line)` gives its bytes back, even after a wrong guess."""

    text: str
    encoding: str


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
    for line, _ in exact_lines(path):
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


def exact_lines(path: AnyPath) -> Iterator[Line]:
    """Streams the lines of a text file, packed or not."""
    name = file_name(path)
    try:
        with _open(path) as stream:
            for number, line in enumerate(_decoded(blocks(stream, name), name), 1):
                if len(line.text) > MAX_LINE_LENGTH and len(line.text.rstrip("\r\n")) > MAX_LINE_LENGTH:
                    raise InputError(f"{name}, line {number}: longer than {MAX_LINE_LENGTH:,} characters")
                if "\0" in line.text:
                    raise InputError(f"{name}, line {number}: binary data in a text file")
                yield line
    except UnicodeDecodeError as error:
        raise InputError(f"{name} is damaged: it is not valid {error.encoding.upper()} throughout") from None
    except OSError as error:
        raise unreadable(path, error) from None


def _decoded(data: Iterator[bytes], name: str) -> Iterator[Line]:
    """Files are joined and added to, so lines in UTF-8 may stand among lines in one code page."""
    head = next(data, b"")
    encoding, code_page = encoding_of(head, name), None
    for lines in _split(itertools.chain([head], data), encoding):
        for line in lines:
            if line.isascii() or encoding != "utf-8" or line[0] == "\ufeff" or not _SURROGATE.search(line):
                yield Line(line, encoding)
            else:
                code_page = code_page or code_page_of(not_utf8(lines))
                yield Line(encode(line, encoding).decode(code_page, "surrogateescape"), code_page)


def _split(data: Iterable[bytes], encoding: str) -> Iterator[list[str]]:
    """The whole lines of each block. A byte that is not UTF-8 arrives as a lone surrogate."""
    decoder = codecs.getincrementaldecoder(encoding)(_error_handler(encoding))
    rest = ""
    for block in data:
        lines = io.StringIO(rest + decoder.decode(block), newline="").readlines()
        unfinished = lines and not lines[-1].endswith("\n") and len(lines[-1]) <= MAX_LINE_LENGTH + 1
        rest = lines.pop() if unfinished else ""
        yield lines
    yield io.StringIO(rest + decoder.decode(b"", final=True), newline="").readlines()


def not_utf8(lines: Iterable[str]) -> bytes:
    """The bytes of those lines that could not be read as UTF-8."""
    return encode("".join(filter(_SURROGATE.search, lines)), "utf-8")


def tidy_line(line: str) -> str:
    """An exact line as it reads. Every character keeps its column."""
    line = line.rstrip("\r\n\x1a")  # DOS programs end a file with Ctrl-Z.
    return line if line.isascii() else _SURROGATE.sub("\N{REPLACEMENT CHARACTER}", line)


def encode(text: str, encoding: str) -> bytes:
    return text.encode(encoding, _error_handler(encoding))


def encoding_of(head: bytes, name: str) -> str:
    """UTF-8, UTF-16 or UTF-32: that in which the line ends are of a file that starts with these bytes."""
    for signatures, complaint in _NOT_TEXT.items():
        if head.startswith(signatures):
            raise InputError(f"{name} {complaint}")
    if encoding := wide_encoding_of(head) if b"\0" in head else "utf-8":
        return encoding
    raise InputError(f"{name} is not a text file")


def unreadable(path: AnyPath, error: OSError) -> InputError:
    """The one-line form of a failure to read."""
    name = file_name(path)
    if ADDRESS.match(os.fspath(path)):
        return InputError(f"{name} is an address, and nothing is fetched: {how_to_export(os.fspath(path))}")
    if isinstance(error, FileNotFoundError):
        return InputError(f"{name}: no such file")
    if os.path.isdir(path):  # noqa: PTH112 (Path raises on a name that is too long)
        return InputError(f"{name} is a folder, not a file")
    return InputError(f"cannot read {name}: {(error.strerror or str(error)).lower()}")


def _open(path: AnyPath) -> io.BufferedReader:
    if os.fspath(path) == "-":
        return io.BufferedReader(io.FileIO(sys.stdin.fileno(), closefd=False), BLOCK_BYTES)
    if "\0" in os.fspath(path):
        raise FileNotFoundError
    return io.BufferedReader(io.FileIO(path), BLOCK_BYTES)


def _error_handler(encoding: str) -> str:
    return "surrogatepass" if encoding.startswith(("utf-16", "utf-32")) else "surrogateescape"
