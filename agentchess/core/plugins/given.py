"""A mind that a program gives as classes or as an object, where a command would give a name or a path."""

import contextlib
import copy
import dataclasses
import inspect
import os
import pickle
import reprlib
import sys
from collections.abc import Callable, Sequence
from functools import cached_property
from types import ModuleType
from typing import Any, TypeVar

from agentchess.core.actors.mind import TeamMind
from agentchess.core.plugins.classes import classes_in
from agentchess.core.plugins.specs import Given
from agentchess.core.support.errors import InputError

T = TypeVar("T")

Source = str | os.PathLike[str] | type | TeamMind | Sequence[type]

_received: dict[bytes, "Contents"] = {}


class Contents:
    """The user's own objects, or in another process, copies of them as they were when first sent."""

    def __init__(self, value: tuple[type, ...] | TeamMind) -> None:
        self.value = value
        self.made: dict[object, type[TeamMind]] = {}

    @property
    def name(self) -> str:
        return self.value[0].__name__ if isinstance(self.value, tuple) else type(self.value).__name__.lower()

    @cached_property
    def parcel(self) -> bytes:
        return bytes(self._pickled((self.value, self.companions)).data)

    @cached_property
    def companions(self) -> list[type]:
        """The user's classes that these refer to, such as members' minds and messages."""
        try:
            return list(self._pickled(self.value).classes)
        except InputError:  # It can still play in this process.
            return []

    @property
    def neighbours(self) -> list[type]:
        """The classes that may belong to a whole mind: its companions, or else those of its module."""
        found = [each for module in self._modules() for each in classes_in(module)]
        return [each for each in (*self.companions, *found) if not issubclass(each, TeamMind)]

    def seal(self) -> None:
        """Fixes what other processes will get, or raises `InputError` if it cannot go to them."""
        _ = self.parcel

    def digest(self) -> str:
        """It is the same for the same code in another notebook."""
        pickled = self._pickled(self.value)
        if isinstance(self.value, TeamMind):
            plain = [each for each in vars(self.value).items() if isinstance(each[1], int | float | str)]
            pickled.code.update(repr(plain).encode())
        for module in self._modules():
            with contextlib.suppress(OSError, TypeError):
                pickled.code.update(inspect.getsource(module).encode())
        return str(pickled.code.hexdigest()[:16])

    def mind_class(self, assemble: Callable[[str, Sequence[type]], type[TeamMind]]) -> type[TeamMind]:
        if not isinstance(self.value, tuple):
            return type(self.value)
        if assemble not in self.made:
            given = self.value
            has_mind = any(issubclass(each, TeamMind) for each in given)
            bases = [each for each in self.companions if any(issubclass(one, each) for one in given)]
            others = self.neighbours if has_mind and len(given) == 1 else []
            self.made[assemble] = assemble(self.name, list(dict.fromkeys([*given, *bases, *others])))
        return self.made[assemble]

    def mind(self, **options: Any) -> TeamMind:
        """A copy of the object."""
        assert isinstance(self.value, TeamMind)
        mind = copy.deepcopy(self.value)
        return dataclasses.replace(mind, **options) if options else mind

    def _modules(self) -> list[ModuleType]:
        """Those of the user's from which another process will import these classes."""
        kinds = self.value if isinstance(self.value, tuple) else (type(self.value),)
        names = dict.fromkeys(each.__module__ for each in kinds if each not in self.companions)
        theirs = (name for name in names if name != "__main__" and not name.startswith("agentchess."))
        return [sys.modules[name] for name in theirs if name in sys.modules]

    def _pickled(self, value: object) -> Any:
        from agentchess.core.support.pickling import Pickler

        try:
            return Pickler(value)
        except Exception as error:
            cause = f"it uses something that cannot be pickled ({error})"
            raise InputError(f"{self.name} cannot go to another process: {cause}") from None

    def __reduce__(self) -> tuple[Any, ...]:
        return _receive, (self.parcel,)


def as_spec(source: Source) -> str:
    if isinstance(source, str | os.PathLike):
        return source if isinstance(source, str) else os.fspath(source)
    classes = tuple(source) if isinstance(source, list | tuple) else (source,)
    if isinstance(source, TeamMind):
        contents = Contents(source)
    elif classes and all(isinstance(each, type) for each in classes):
        contents = Contents(classes)
    else:
        wanted = "a mind is a name, a path, a class, a list of classes or a mind object"
        is_users = type(source).__module__ != "builtins"
        advice = f"give the class {type(source).__name__} itself" if is_users else wanted
        raise InputError(f"{reprlib.repr(source)} cannot play: {advice}")
    return Given(contents.name, contents)


def separate_copy(kind: type[T]) -> type[T]:
    """A class that came from another process, with variables that nobody else has. Any other stays itself."""
    for contents in _received.values():
        if kind in contents.companions:
            twins: list[type[T]] = pickle.loads(contents.parcel)[1]
            return twins[contents.companions.index(kind)]
    return kind


def _receive(parcel: bytes) -> Contents:
    if parcel not in _received:
        value, companions = pickle.loads(parcel)
        _received[parcel] = contents = Contents(value)
        vars(contents).update(parcel=parcel, companions=companions)
        # Messages name their classes, so these must be found where their sender has them.
        for each in companions:
            if each.__module__ == "__main__" and each.__name__ == each.__qualname__:
                setattr(sys.modules["__main__"], each.__name__, each)
    return _received[parcel]
