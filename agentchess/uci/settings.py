"""The UCI options, and the mind that they add up to."""

from typing import Any

from agentchess.errors import InputError
from agentchess.formats.text import printable
from agentchess.minds.book import open_book
from agentchess.minds.catalogue import make_mind, mind_class, with_options
from agentchess.minds.options import Option, options_of, suggestion

EMPTY = "<empty>"

# These reach any mind that has the option that they stand for.
SEARCH_OPTIONS = {"Hash": "hash", "Threads": "threads", "Level": "level", "EvalFile": "net"}


class Settings:
    def __init__(self, mind: str, seed: int) -> None:
        make_mind(mind)
        lookahead = options_of(mind_class("lookahead"))
        options = [
            Option("Mind", str, mind),
            Option("Seed", int, seed, low=min(seed, 0), high=max(seed, 2**31 - 1)),
            Option("Move Overhead", int, 10, low=0, high=10_000),
            Option("MultiPV", int, 1, low=1, high=256),
            Option("Ponder", bool, False),
            Option("UCI_Chess960", bool, False),
            lookahead["hash"]._replace(name="Hash"),
            lookahead["threads"]._replace(name="Threads"),
            lookahead["level"]._replace(name="Level", default=0, low=0),
            Option("EvalFile", str, ""),
            Option("OwnBook", bool, False),
            Option("BookFile", str, ""),
            Option("SyzygyPath", str, ""),
        ]
        self._options = {option.name.lower(): option for option in options}
        self._values = {option.name: option.default for option in options}
        self.edition = 0
        """Grows whenever a file should be read afresh, though its name may be the same."""

    def __getitem__(self, name: str) -> Any:
        return self._values[name]

    def declarations(self) -> list[str]:
        return [f"option name {option.name} type {_kind(option)}" for option in self._options.values()]

    def set(self, name: str, text: str) -> None:
        """A value that cannot be used is refused now, rather than in the middle of a game."""
        if name.lower() not in self._options:
            raise InputError(f"there is no option {name!r}; {suggestion(name, self._values)}")
        option = self._options[name.lower()]
        value = option.read("" if text == EMPTY else text)
        if option.name == "Mind":
            make_mind(value).check_files()
        elif option.name == "EvalFile" and value:
            from agentchess.kernel.network.weights import read_weights

            read_weights(value)
        elif option.name == "BookFile" and value:
            open_book(value).close()
        elif option.name == "SyzygyPath" and value:
            from agentchess.minds.tablebase import open_tablebase

            open_tablebase(value).close()
        before, self._values[option.name] = self._values[option.name], value
        try:
            make_mind(self.mind())  # A path may read as more options than one.
        except InputError:
            self._values[option.name] = before
            raise
        if option.name == "EvalFile":
            self.edition += 1

    def mind(self) -> str:
        """An option at its default leaves alone what `Mind` says, as many programs send every option."""
        known = options_of(type(make_mind(self["Mind"])))
        changes = {
            key: self[name]
            for name, key in SEARCH_OPTIONS.items()
            if key in known and self[name] != self._options[name.lower()].default
        }
        if self["OwnBook"]:
            changes["book"] = self["BookFile"] or "builtin"
        if self["SyzygyPath"]:
            changes["syzygy"] = self["SyzygyPath"]
        return with_options(self["Mind"], **changes)


def _kind(option: Option) -> str:
    if option.type is bool:
        return f"check default {str(option.default).lower()}"
    if option.type is int:
        return f"spin default {option.default} min {option.low} max {option.high}"
    return f"string default {printable(option.default) or EMPTY}"
