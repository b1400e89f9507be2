"""Makes one mind of the classes that a user's module defines."""

from collections.abc import Callable, Sequence

from agentchess.core.actors.learning import HOOKS, has_hooks, learning
from agentchess.core.actors.mind import TeamMind
from agentchess.core.plugins.checks import Checks, check_call
from agentchess.core.plugins.classes import mind_among
from agentchess.core.support.errors import InputError

Assemble = Callable[[str, Sequence[type]], type[TeamMind]]
"""Takes what the user calls the module, and its classes."""


def assemble(name: str, classes: Sequence[type]) -> type[TeamMind]:
    """For a game whose users write whole minds, and no agents."""
    if (mind := mind_among(classes, TeamMind)) is None:
        raise InputError(f"{name} defines no mind")
    Checks().apply(mind, classes)
    return mind


def with_hooks(assemble: Assemble, name: str, classes: Sequence[type]) -> type[TeamMind]:
    """The mind, as one that learns if any of the classes has a hook."""
    mind = assemble(name, classes)
    learners = [each for each in classes if has_hooks(each)]
    for each in learners:
        for hook in (hook for hook in HOOKS if hasattr(each, hook)):
            check_call(getattr(each, hook), HOOKS[hook])
    return learning(mind) if learners else mind
