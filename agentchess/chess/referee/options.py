"""The values that an engine's options accept."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from agentchess.core.plugins.options import Option
from agentchess.core.support.errors import InputError
from agentchess.core.support.text import quoted

MOST_OPTIONS = 2000

_BOOK_SWITCH = re.compile(r"(use|enable|own|engine|internal|opening|polyglot)*book(enabled?|1|2)?")


class EngineOption(NamedTuple):
    """`kind` is `check`, `spin`, `combo`, `button`, or any other word for text."""

    name: str
    kind: str
    low: int | None = None
    high: int | None = None
    choices: tuple[str, ...] = ()

    def read(self, text: str) -> bool | int | str:
        value: bool | int | str = text
        if self.kind in ("check", "spin"):
            kind = bool if self.kind == "check" else int
            value = Option(self.name, kind, None, low=self.low, high=self.high).read(text)
        elif self.kind == "combo" and self.choices:
            value = next((choice for choice in self.choices if choice.lower() == text.lower()), "")
            if not value:
                raise InputError(
                    f"{self.name} cannot be {quoted(text)}; choose from {', '.join(self.choices)}"
                )
        return value


def book_switches(options: Iterable[EngineOption]) -> list[str]:
    """The standard name is `OwnBook`, but engines also have `Use Book`, `Opening_Book` and the like."""
    checks = (option.name for option in options if option.kind == "check")
    return [name for name in checks if _BOOK_SWITCH.fullmatch(re.sub(r"[\W_]", "", name.lower()))]


def whole_number(text: str) -> int | None:
    try:
        return int(text) if len(text) < 20 else None
    except ValueError:
        return None
