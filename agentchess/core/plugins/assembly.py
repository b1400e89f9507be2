"""Makes one mind of the classes that a user's module defines."""

from collections.abc import Callable, Sequence

from agentchess.core.actors.mind import TeamMind
from agentchess.core.plugins.checks import Checks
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
