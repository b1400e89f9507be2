"""Text files in whatever encoding and line ends they were saved with."""

import contextlib
import io
import os
import re
import sys
from collections.abc import Iterator

from agentchess.core.support.compression import BLOCK_BYTES, unpacked
from agentchess.core.support.encoding import SURROGATE, Line, Style, code_page_of, encode, error_handler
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


def read_lines(path: AnyPath, longest: int = MAX_LINE_LENGTH) -> Iterator[str]:
    """Streams the lines of a text file, without their line ends."""
    for line, _ in exact_lines(path, longest):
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


def exact_lines(path: AnyPath, longest: int = MAX_LINE_LENGTH) -> Iterator[Line]:
    """Streams the lines of a text file, packed or not."""
    name = file_name(path)
    with _opened(path) as stream:
        style, code_page = _style(stream, name), None
        text = io.TextIOWrapper(stream, style.encoding, error_handler(style.encoding), newline="")
        for number, line in enumerate(iter(lambda: text.readline(longest + 2), ""), 1):
            if len(line) > longest and len(line.rstrip("\r\n")) > longest:
                raise InputError(f"{name}, line {number}: longer than {longest:,} characters")
            if "\0" in line:
                raise InputError(f"{name}, line {number}: binary data in a text file")
            if line.isascii() or style.encoding != "utf-8" or _is_utf8(line):
                yield Line(line, style.encoding)
            else:
                data = encode(line, "utf-8")
                if code_page is None:
                    sample = style.in_code_page or Style.of(data + stream.peek(), name).in_code_page
                    code_page = code_page_of(sample)
                yield Line(data.decode(code_page, "surrogateescape"), code_page)


def style_of(path: AnyPath) -> Style:
    """How a file was saved, so that what is added to it can match."""
    with _opened(path) as stream:
        return _style(stream, file_name(path))


def tidy_lines(text: str) -> list[str]:
    return [tidy_line(line) for line in re.split(r"\r\n?|\n", text)]


def tidy_line(line: str) -> str:
    """An exact line as it reads. Every character keeps its column."""
    line = line.rstrip("\r\n\x1a")  # DOS programs end a file with Ctrl-Z.
    return line if line.isascii() else SURROGATE.sub("\N{REPLACEMENT CHARACTER}", line)


def unreadable(path: AnyPath, error: OSError) -> InputError:
    """The one-line form of a failure to read."""
    name = file_name(path)
    if isinstance(error, FileNotFoundError):
        return InputError(f"{name}: no such file")
    if os.path.isdir(path):  # noqa: PTH112 (Path raises on a name that is too long)
        return InputError(f"{name} is a folder, not a file")
    return InputError(f"cannot read {name}: {(error.strerror or str(error)).lower()}")


@contextlib.contextmanager
def _opened(path: AnyPath) -> Iterator[io.BufferedReader]:
    """The file's bytes, unpacked. A failure to read them becomes one line."""
    name, is_stdin = file_name(path), os.fspath(path) == "-"
    try:
        if "\0" in os.fspath(path):
            raise FileNotFoundError
        raw = io.FileIO(sys.stdin.fileno() if is_stdin else path, closefd=not is_stdin)
        file: io.BufferedReader = io.BufferedReader(raw, BLOCK_BYTES)
        with file, unpacked(file, name) as stream:
            yield stream
    except UnicodeDecodeError as error:
        raise InputError(f"{name} is damaged: it is not valid {error.encoding.upper()} throughout") from None
    except OSError as error:
        raise unreadable(path, error) from None


def _style(stream: io.BufferedReader, name: str) -> Style:
    head = stream.peek()
    for signatures, complaint in _NOT_TEXT.items():
        if head.startswith(signatures):
            raise InputError(f"{name} {complaint}")
    return Style.of(head, name)


def _is_utf8(line: str) -> bool:
    return line[0] == "\ufeff" or not SURROGATE.search(line)
