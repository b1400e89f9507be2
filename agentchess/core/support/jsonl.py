"""JSON Lines files whose first line names their format and its version."""

import copy
import json
import warnings
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple, TypeVar

from agentchess.core.support.errors import InputError, InputWarning
from agentchess.core.support.text import MAX_LINE_LENGTH, AnyPath, file_name, printable, read_lines

T = TypeVar("T")


class Format(NamedTuple):
    name: str
    version: int
    """The one that is written. The earlier ones are read too."""
    noun: str
    """What users call such a file, as in "a trace"."""
    longest_line: int = MAX_LINE_LENGTH

    def header(self, **fields: Any) -> str:
        return json_line({"format": self.name, "version": self.version, **fields})


def json_line(fields: Mapping[str, Any]) -> str:
    return json.dumps(fields, separators=(",", ":")) + "\n"


class Reader:
    """Reads the header at once, and the other lines as they are asked for."""

    def __init__(self, path: AnyPath, expected: Format) -> None:
        self._name = file_name(path)
        numbered = enumerate(read_lines(path, expected.longest_line), 1)
        self._lines = ((number, line) for number, line in numbered if line.strip())
        self.number, first = next(self._lines, (0, ""))
        header = _parse(first)
        if not isinstance(header, dict) or header.get("format") != expected.name:
            raise InputError(
                f"{self._name} is not {expected.noun}: its first line does not name {expected.name}"
            )
        if (version := header.get("version")) not in range(1, expected.version + 1):
            raise InputError(
                f"{self._name} is {expected.noun} of version {version!r:.20}, "
                f"and this AgentChess reads up to version {expected.version}"
            )
        self.header: dict[str, Any] = header
        self.line = first
        """The latest."""

    def lines(self, kind: type[T]) -> Iterator[T]:
        """Each line as a `kind`. A last line that was cut short is left out, with a warning."""
        import msgspec

        decode = msgspec.json.Decoder(kind).decode
        for number, line in self._lines:
            self.number, self.line = number, line
            try:
                value = decode(line)
            except (msgspec.DecodeError, ValueError, RecursionError):
                value = None  # The slow way takes more, such as NaN, and knows what is wrong with the rest.
            if value is not None:
                yield value
            elif (value := _parse(line)) is not None:
                yield self.checked(value, kind)
            elif _is_torn(line) and next(self._lines, None) is None:
                warnings.warn(f"{self._place} was cut short, and is left out", InputWarning, stacklevel=2)
            else:
                raise self.error("this is not a line of JSON")

    def over(self, lines: Iterable[tuple[int, str]]) -> "Reader":
        """A reader of lines that were kept from this one, each with its number."""
        reader = copy.copy(self)
        reader._lines = (line for line in lines)
        return reader

    def checked(self, value: object, kind: type[T]) -> T:
        """The header or a part of the latest line as a `kind`, which is any type that msgspec knows."""
        import msgspec  # Slow to import, and writing does not need it.

        try:
            return msgspec.convert(value, kind)
        except (msgspec.ValidationError, RecursionError) as error:
            raise self.error(f"the line is damaged: {printable(str(error)):.120}") from None

    def error(self, cause: str) -> InputError:
        """An error that names the latest line."""
        return InputError(f"{self._place}: {cause}")

    @property
    def _place(self) -> str:
        return f"{self._name}, line {self.number}"


def _parse(line: str) -> Any:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return None


def _is_torn(line: str) -> bool:
    """Whether it could be the beginning of a JSON object."""
    import msgspec

    try:
        msgspec.json.decode(line.rstrip(".eE+-"))  # Half a number would count as a wrong one.
    except (msgspec.DecodeError, RecursionError) as error:
        return line.lstrip().startswith("{") and "truncated" in str(error)
    return False
