"""The options of a mind, and their values as users write them."""

import functools
import math
import types
import typing
from collections.abc import Sequence
from configparser import ConfigParser
from dataclasses import MISSING, fields
from typing import Any, NamedTuple

from agentchess.core.actors.mind import TeamMind
from agentchess.core.plugins.specs import split_options
from agentchess.core.support.errors import InputError, suggestion

TRUTHS = ConfigParser.BOOLEAN_STATES
"""`true`, `yes`, `on` and `1`, and their opposites."""

ABOUT = ("help", "low", "high", "choices")

_type_hints = functools.lru_cache(64)(typing.get_type_hints)
"""They are slow to find, and each new member makes its mind."""


class Option(NamedTuple):
    name: str
    type: type
    default: Any
    help: str = ""
    low: float | None = None
    high: float | None = None
    choices: Sequence[str] = ()

    def read(self, text: str) -> Any:
        if self.type is bool:
            if text.lower() not in TRUTHS:
                raise InputError(f"{self.name} must be true or false, not {text!r}")
            return TRUTHS[text.lower()]
        if self.type in (int, float):
            return self._read_number(text)
        if self.choices and text not in self.choices:
            raise InputError(f"{self.name} cannot be {text!r}; {suggestion(text, self.choices)}")
        return text

    def _read_number(self, text: str) -> float:
        try:
            number: float = self.type(text)
            if not math.isfinite(number):
                raise ValueError(text)
        except (ValueError, OverflowError):
            wanted = "a whole number" if self.type is int else "a number"
            raise InputError(f"{self.name} must be {wanted}, not {text!r}") from None
        if self.low is not None and number < self.low:
            raise InputError(f"{self.name} must be at least {self.low}, not {text}")
        if self.high is not None and number > self.high:
            raise InputError(f"{self.name} must be at most {self.high}, not {text}")
        return number


def description(kind: type) -> str:
    """The first paragraph of a class's docstring."""
    text = " ".join((kind.__doc__ or "").strip().split("\n\n")[0].split())
    # A dataclass that has no docstring is given its signature for one.
    return "" if text.startswith(f"{kind.__name__}(") else text


def options_of(mind: type[TeamMind]) -> dict[str, Option]:
    """The fields that users can set, which are those of a type that can be written as a word."""
    hints = _type_hints(typing.cast(Any, mind))
    options = {}
    for field in fields(mind):
        if field.init and (kind := _plain(hints[field.name])) in (bool, int, float, str):
            about = {key: value for key, value in field.metadata.items() if key in ABOUT}
            default = None if field.default is MISSING else field.default
            options[field.name] = Option(field.name, kind, default, **about)
    return options


def read_options(mind: type[TeamMind], name: str, text: str) -> dict[str, Any]:
    """Reads `key=value,key=value`."""
    known = options_of(mind)
    values: dict[str, Any] = {}
    for pair in split_options(text):
        key, equals, value = (part.strip() for part in pair.partition("="))
        if not equals:
            raise InputError(f"an option of {name} is written key=value, not {key!r}")
        if key not in known:
            raise InputError(f"{name} has no option {key!r}; {suggestion(key, known)}")
        if key in values:
            raise InputError(f"the option {key} of {name} is given twice")
        values[key] = known[key].read(value)
    return values


def _plain(hint: Any) -> type:
    """`int` for `int | None`."""
    if typing.get_origin(hint) not in (typing.Union, types.UnionType):
        return typing.cast(type, hint)
    plain: type = next((kind for kind in typing.get_args(hint) if kind is not type(None)), hint)
    return plain
