"""Finds a game's minds by the names that users give them."""

import os
import pkgutil
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import Generic, TypeVar, cast

from agentchess.core.actors.learning import Learning, has_hooks, learning
from agentchess.core.actors.mind import TeamMind
from agentchess.core.plugins.assembly import Assemble, assemble, for_game, game_of, with_hooks
from agentchess.core.plugins.given import Contents
from agentchess.core.plugins.installed import installed_mind, registered
from agentchess.core.plugins.options import description, read_options
from agentchess.core.plugins.specs import Given, is_file, split_spec
from agentchess.core.support.errors import InputError, suggestion
from agentchess.core.support.mistakes import reporting_mistakes

M = TypeVar("M", bound=TeamMind, covariant=True)


@dataclass(frozen=True, eq=False)
class Catalogue(Generic[M]):
    """A name is that of a built-in mind, of one that an installed package registers, or a file's path."""

    built_in: Mapping[str, str]
    """Each as "module:Class", so that choosing one mind loads no other."""
    group: str | None = None
    """The entry-point group in which packages register minds."""
    assemble: Assemble = assemble
    """Makes one mind of the classes that a user defines."""
    folders: Mapping[str, str] = field(default_factory=dict)
    """For each option that names a folder, the pattern of the files that are read from it."""
    load_seconds: float = 20.0
    """For the code at the top of a user's file."""

    def names(self) -> list[str]:
        """The built-in minds, then those of installed packages."""
        return list(dict.fromkeys([*self.built_in, *sorted(registered(self.group))]))

    def make(self, spec: str) -> M:
        name, options = split_spec(spec)
        if isinstance(spec, Given):
            return cast(M, self._make_given(spec))
        found = self.mind_class(name)
        values = read_options(found, name, options)
        if name in self.built_in:
            return found(**values)
        with reporting_mistakes(name):
            return found(**values)

    def mind_class(self, name: str) -> type[M]:
        if name in self.built_in:
            found = pkgutil.resolve_name(self.built_in[name])
        elif is_file(name):
            from agentchess.core.plugins.files import mind_in_file

            found = mind_in_file(name, self._assemble, self.load_seconds)
        elif entry := registered(self.group).get(name):
            found = installed_mind(entry, self._assemble)
        else:
            raise InputError(f"there is no mind called {name!r}; {self._advice(name)}")
        return cast(type[M], found)

    def learns(self, spec: str) -> bool:
        """Whether the mind or its agents have hooks for the start and the end of a game."""
        if isinstance(spec, Given):
            return isinstance(self.make(spec), Learning)
        return issubclass(self.mind_class(split_spec(spec)[0]), Learning)

    def describe(self, name: str) -> str:
        """The mind in one plain sentence."""
        return description(self.mind_class(name))

    def files_of(self, spec: str) -> list[Path]:
        """A user's file with the neighbours that it imports, and the files that the options name."""
        from agentchess.core.plugins.sources import files_of

        return files_of(spec, self.folders)

    @cached_property
    def _assemble(self) -> Assemble:
        game = game_of(next(iter(self.built_in.values()), ""))
        return partial(for_game, game, partial(with_hooks, self.assemble))

    def _make_given(self, spec: Given) -> TeamMind:
        name, options = split_spec(spec)
        contents: Contents = spec.contents
        with reporting_mistakes(name):
            found = contents.mind_class(self._assemble)
            values = read_options(found, name, options) if options else {}
            if isinstance(contents.value, tuple):
                return found(**values)
            mind = contents.mind(**values)
        if any(map(has_hooks, [found, *contents.neighbours])):
            mind.__class__ = learning(found)
        return mind

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "_assemble"}

    def _advice(self, name: str) -> str:
        if name and os.path.isfile(f"{name}.py"):  # noqa: PTH113 (Path raises on a long name)
            return f"did you mean {name + '.py'!r}?"
        if re.search(r"[./\\]", name):
            return "a file of your own agents must end in .py"
        return suggestion(name, self.names())
