"""The minds and agents that a user's module defines, and the options that they declare."""

import copy
import dataclasses
import typing
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import Field
from types import ModuleType
from typing import Any, TypeVar

from agentchess.core.actors.learning import enrol
from agentchess.core.actors.mind import TeamMind
from agentchess.core.plugins.options import description
from agentchess.core.support.errors import InputError
from agentchess.core.support.mistakes import place_of, reporting_mistakes

T = TypeVar("T")
K = TypeVar("K")
M = TypeVar("M", bound=TeamMind)


def classes_in(module: ModuleType) -> list[type]:
    """Those that it defines, not those that it imports."""
    values = vars(module).values()
    return list(dict.fromkeys(v for v in values if isinstance(v, type) and v.__module__ == module.__name__))


def most_derived(classes: Sequence[type[T]]) -> list[type[T]]:
    return [
        one for one in classes if not any(other is not one and issubclass(other, one) for other in classes)
    ]


def share_out(
    classes: Sequence[type[T]],
    kinds: Mapping[K, str],
    claims: Callable[[type[T]], Collection[K]],
    example: str,
) -> dict[K, type[T]]:
    """The class for each kind of piece that has one, given the kinds' names and an example of a claim.

    A class that claims a kind goes before one that claims none, and a subclass before its base.
    """
    roles = {}
    for kind, name in kinds.items():
        willing = [each for each in classes if kind in claims(each)] or [
            each for each in classes if not claims(each)
        ]
        if len(rivals := most_derived(willing)) > 1:
            raise InputError(
                f"{place_of(rivals[1])}: {rivals[0].__name__} and {rivals[1].__name__} both want to be the "
                f"{name}; give each its own pieces, as in `{example}`"
            )
        if rivals:
            roles[kind] = rivals[0]
    return roles


def mind_among(classes: Sequence[type], base: type[M]) -> type[M] | None:
    """The one subclass of `base` that no other builds on."""
    minds = [each for each in classes if issubclass(each, base)]
    if not minds:
        return None
    for each in minds:
        _adopt_options(each)
    mind, *rivals = most_derived(minds)
    if rivals:
        both = f"{mind.__name__} and {rivals[0].__name__}"
        raise InputError(f"{place_of(rivals[0])}: a file holds one mind, and this one has {both}")
    return mind


def with_agents(mind: type[M], agents: Iterable[type], /, **attributes: object) -> type[M]:
    """A subclass of the mind, with these attributes, that has the agents' options for its own."""
    agents = list(dict.fromkeys(agents))
    options: dict[str, tuple[type, Field[Any]]] = {}
    for agent in agents:
        if any("help" in each.metadata for each in getattr(agent, "__dataclass_fields__", {}).values()):
            raise InputError(f"{place_of(agent)}: remove @dataclass, which hides the options of an Agent")
        for name, each in _options_on(agent).items():
            if not isinstance(each.default, bool | int | float | str | None):
                raise InputError(f"{place_of(agent)}: the option {name} must be a bool, int, float or str")
            if hasattr(mind, name):
                raise InputError(f"{place_of(agent)}: the name {name} is taken, so an option cannot have it")
            if name in options and options[name][1].default != each.default:
                raise InputError(f"{place_of(agent)}: the option {name} has another default in another class")
            options[name] = _type_of(agent, name, each), each

    users_own = [each for each in (mind, *agents) if not each.__module__.startswith("agentchess.")]
    made = dataclasses.make_dataclass(
        mind.__name__,
        [(name, kind, copy.copy(each)) for name, (kind, each) in options.items()],
        bases=(mind,),
        namespace=attributes | {"__doc__": next(filter(None, map(description, users_own)), None)},
    )
    # Left to Python 3.12, it would be of this module. It would pass for built in, and have no deadline.
    made.__module__ = (users_own or [mind])[0].__module__
    return made


def make_agent(kind: type[T], mind: TeamMind, **attributes: object) -> T:
    """For a mind made by `with_agents`. The options are set first, so that `__init__` can use them."""
    agent = kind.__new__(kind)
    vars(agent).update({name: getattr(mind, name) for name in _options_on(kind)}, **attributes)
    kind.__init__(agent)
    enrol(agent, mind)
    return agent


def _options_on(agent: type) -> dict[str, Field[Any]]:
    attributes = {name: value for base in reversed(agent.__mro__) for name, value in vars(base).items()}
    return {name: value for name, value in attributes.items() if isinstance(value, Field)}


def _adopt_options(mind: type[TeamMind]) -> None:
    """Forgives a missing `@dataclass` or annotation, either of which would leave an option unread."""
    with reporting_mistakes(place_of(mind)):
        typing.get_type_hints(mind)
    declared = {name: value for name, value in vars(mind).items() if isinstance(value, Field)}
    if declared:
        types = {name: _type_of(mind, name, each) for name, each in declared.items()}
        mind.__annotations__ = types | mind.__annotations__
        dataclasses.dataclass(mind)


def _type_of(owner: type, name: str, option: Field[Any]) -> type:
    """With no annotation, a whole default may stand for a weight, so any number is taken."""
    guess = float if type(option.default) is int else type(option.default)
    return typing.cast(type, typing.get_type_hints(owner).get(name, guess))
