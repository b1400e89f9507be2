"""The UCI options, and the mind that they add up to."""

import os
from collections.abc import Collection
from typing import Any

from agentchess.chess.army.mind import Mind
from agentchess.chess.engine.references import References
from agentchess.chess.engine.wdl import WdlModel
from agentchess.chess.minds.book import BUILTIN
from agentchess.chess.minds.catalogue import MINDS
from agentchess.chess.minds.lookahead import Lookahead
from agentchess.chess.minds.lookahead.rated import HIGHEST, LOWEST
from agentchess.core.plugins.options import Option, options_of
from agentchess.core.plugins.specs import is_file, split_options, split_spec, with_options
from agentchess.core.support.errors import InputError, suggestion
from agentchess.core.support.paths import at_home
from agentchess.core.support.text import file_name, printable

EMPTY = "<empty>"

# These reach any mind that has the option that they stand for.
SEARCH_OPTIONS = {"Hash": "hash", "Threads": "threads", "Level": "level", "EvalFile": "net"}
# These ask for a file or for memory, which may not be there.
CHECKED_OPTIONS = {"Hash": "hash", "EvalFile": "net", "BookFile": "book", "SyzygyPath": "syzygy"}


class UciOptions:
    def __init__(self, mind: str, seed: int) -> None:
        MINDS.make(mind)
        lookahead = options_of(MINDS.mind_class("lookahead"))
        options = [
            Option("Mind", str, mind),
            Option("Seed", int, seed, low=min(seed, 0), high=max(seed, 2**31 - 1)),
            Option("Move Overhead", int, 10, low=0, high=10_000),
            Option("MultiPV", int, 1, low=1, high=256),
            Option("Ponder", bool, False),
            Option("UCI_Chess960", bool, False),
            Option("UCI_ShowWDL", bool, False),
            Option("WDLFile", str, ""),
            lookahead["hash"]._replace(name="Hash"),
            lookahead["threads"]._replace(name="Threads"),
            lookahead["level"]._replace(name="Level", default=0, low=0),
            Option("UCI_LimitStrength", bool, False),
            Option("UCI_Elo", int, 1500, low=LOWEST, high=HIGHEST),
            Option("EvalFile", str, ""),
            Option("OwnBook", bool, False),
            Option("BookFile", str, ""),
            Option("SyzygyPath", str, ""),
        ]
        self._declared = {option.name.lower(): option for option in options}
        self._values = {option.name: option.default for option in options}
        self._model: WdlModel | None = None
        self.revision = 0
        """Grows whenever a file should be read afresh, though its name may be the same."""

    def __getitem__(self, name: str) -> Any:
        return self._values[name]

    def declarations(self) -> list[str]:
        return [f"option name {option.name} type {_kind(option)}" for option in self._declared.values()]

    def set(self, name: str, text: str) -> None:
        """A value that cannot be used is refused now, rather than in the middle of a game."""
        if name.lower() not in self._declared:
            raise InputError(f"there is no option {name!r}; {suggestion(name, self._values)}")
        option = self._declared[name.lower()]
        value = option.read("" if text.lower() == EMPTY else text)
        if option.name == "Mind":
            value = _as_spelled(value)
            _check(MINDS.make(value))
        elif option.name == "BookFile" and value.lower() == BUILTIN:
            value = BUILTIN
        elif option.name in CHECKED_OPTIONS:
            _check(MINDS.mind_class("lookahead")(**{CHECKED_OPTIONS[option.name]: value}))
        elif option.name == "WDLFile":
            self._model = _read_model(value) if value else None
        before, self._values[option.name] = self._values[option.name], value
        try:
            MINDS.make(self.mind())  # A path may read as more options than one.
        except InputError:
            self._values[option.name] = before
            raise
        if option.name in ("EvalFile", "BookFile", "SyzygyPath"):
            self.revision += 1
        if self["UCI_ShowWDL"] and self._model is None:
            self._model = WdlModel.read()

    def wdl_model(self) -> WdlModel | None:
        return self._model if self["UCI_ShowWDL"] else None

    def mind(self) -> str:
        """An option at its default leaves alone what `Mind` says, as many programs send every option."""
        named = MINDS.make(self["Mind"])
        known = options_of(type(named))
        changes = {
            key: self[name]
            for name, key in SEARCH_OPTIONS.items()
            if key in known and self[name] != self._declared[name.lower()].default
        }
        if isinstance(named, Lookahead):
            # Whichever is asked for here replaces the other kind of weakness.
            if self["UCI_LimitStrength"]:
                changes |= {"rating": self["UCI_Elo"]} | (
                    {"level": 0} if named.level or self["Level"] else {}
                )
            elif self["Level"] and named.rating:
                changes |= {"rating": 0, "people": ""}
        elif self["UCI_LimitStrength"] and "rating" in known:
            changes["rating"] = self["UCI_Elo"]
        if self["OwnBook"]:
            changes["book"] = self["BookFile"] or BUILTIN
        if self["SyzygyPath"]:
            changes["syzygy"] = self["SyzygyPath"]
        return with_options(self["Mind"], **changes)


def _check(mind: Mind) -> None:
    mind.check_files()
    References(mind).close()


def _read_model(name: str) -> WdlModel:
    """Only from a disk: `-` or a pipe would swallow the engine's commands, or wait for ever."""
    if not os.path.isfile(path := at_home(name).absolute()):  # noqa: PTH113 (Path raises on a long name)
        raise InputError(f"there is no file {file_name(name)}")
    return WdlModel.read(path)


def _as_spelled(spec: str) -> str:
    """UCI's values ignore case. Paths keep theirs."""

    def among(word: str, known: Collection[str]) -> str:
        return word if word in known else {each.lower(): each for each in known}.get(word.lower(), word)

    name, text = split_spec(spec)
    name = name if is_file(name) or name in MINDS.built_in else among(name, MINDS.names())
    known, pairs = options_of(MINDS.mind_class(name)), []
    for pair in split_options(text):
        key, equals, value = (part.strip() for part in pair.partition("="))
        key = among(key, known)
        choices = [BUILTIN] if key == "book" else known[key].choices if key in known else ()
        pairs.append(key + equals + among(value, choices))
    return f"{name}:{','.join(pairs)}" if pairs else name


def _kind(option: Option) -> str:
    if option.type is bool:
        return f"check default {str(option.default).lower()}"
    if option.type is int:
        return f"spin default {option.default} min {option.low} max {option.high}"
    return f"string default {printable(option.default) or EMPTY}"
