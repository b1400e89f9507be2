"""Makes one mind of the classes that a user's module defines."""

import copy
import dataclasses
import typing
from collections.abc import Sequence
from dataclasses import Field
from types import ModuleType
from typing import Any

from agentchess.chess.army.mind import Mind
from agentchess.chess.minds.own.agent import Agent
from agentchess.chess.minds.own.checks import check_protocol
from agentchess.chess.minds.own.council import Council
from agentchess.chess.minds.own.roles import cast, most_derived, options_on
from agentchess.core.plugins.options import description
from agentchess.core.support.errors import InputError
from agentchess.core.support.mistakes import place_of, reporting_mistakes


def classes_in(module: ModuleType) -> list[type]:
    """Those that it defines, not those that it imports."""
    values = vars(module).values()
    return list(dict.fromkeys(v for v in values if isinstance(v, type) and v.__module__ == module.__name__))


def assemble(name: str, classes: Sequence[type]) -> type[Mind]:
    minds = [each for each in classes if issubclass(each, Mind)]
    agents = [each for each in classes if issubclass(each, Agent)]
    if not minds and not agents:
        raise InputError(f"{name} defines no subclass of agentchess.Agent or agentchess.Mind")
    for each in minds:
        _adopt_options(each)

    mind, *rivals = most_derived(minds) or [Council]
    if rivals:
        both = f"{mind.__name__} and {rivals[0].__name__}"
        raise InputError(f"{place_of(rivals[0])}: a file holds one mind, and this one has {both}")
    if not issubclass(mind, Council):
        check_protocol(mind, classes)
        return typing.cast(type[Mind], mind)
    if not agents:
        raise InputError(f"{place_of(mind)}: {mind.__name__} needs a subclass of agentchess.Agent beside it")
    return _seated(mind, agents)


def _adopt_options(mind: type[Mind]) -> None:
    """Forgives a missing `@dataclass` or annotation, either of which would leave an option unread."""
    with reporting_mistakes(place_of(mind)):
        typing.get_type_hints(mind)
    declared = {name: value for name, value in vars(mind).items() if isinstance(value, Field)}
    if declared:
        mind.__annotations__ = {name: _type_of(mind, name, each) for name, each in declared.items()} | dict(
            mind.__annotations__
        )
        dataclasses.dataclass(mind)


def _seated(council: type[Council], agents: Sequence[type[Agent]]) -> type[Mind]:
    """A subclass of the council that knows the agents, and has their options for its own."""
    roles = cast(agents)
    options: dict[str, tuple[type, Field[Any]]] = {}
    for role in dict.fromkeys(roles.values()):
        if any("help" in each.metadata for each in getattr(role, "__dataclass_fields__", {}).values()):
            raise InputError(f"{place_of(role)}: remove @dataclass, which hides the options of an Agent")
        for name, each in options_on(role).items():
            if not isinstance(each.default, bool | int | float | str | None):
                raise InputError(f"{place_of(role)}: the option {name} must be a bool, int, float or str")
            if hasattr(council, name):
                raise InputError(f"{place_of(role)}: the name {name} is taken, so an option cannot have it")
            if name in options and options[name][1].default != each.default:
                raise InputError(f"{place_of(role)}: the option {name} has another default in another class")
            options[name] = _type_of(role, name, each), each

    # A docstring is not inherited, so the council has one only if the user wrote it.
    described = [] if council is Council else [council]
    texts = [text for each in (*described, *roles.values()) if (text := description(each))]
    return dataclasses.make_dataclass(
        council.__name__,
        [(name, kind, copy.copy(each)) for name, (kind, each) in options.items()],
        bases=(council,),
        namespace={"agents": roles, "__doc__": texts[0] if texts else None},
    )


def _type_of(owner: type, name: str, option: Field[Any]) -> type:
    """With no annotation, a whole default may stand for a weight, so any number is taken."""
    guess = float if type(option.default) is int else type(option.default)
    return typing.cast(type, typing.get_type_hints(owner).get(name, guess))
