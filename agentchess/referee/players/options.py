"""The values that an engine's options accept."""

from typing import NamedTuple

from agentchess.errors import InputError
from agentchess.formats.text import quoted
from agentchess.minds.options import Option

MOST_OPTIONS = 2000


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


def whole_number(text: str) -> int | None:
    try:
        return int(text) if len(text) < 20 else None
    except ValueError:
        return None
