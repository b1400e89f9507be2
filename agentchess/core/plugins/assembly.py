"""Makes one mind of the classes that a user's module defines."""

import re
from collections.abc import Callable, Sequence

from agentchess.core.actors.learning import HOOKS, has_hooks, learning
from agentchess.core.actors.mind import TeamMind
from agentchess.core.actors.talk import Talker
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


def for_game(game: str, assemble: Assemble, name: str, classes: Sequence[type]) -> type[TeamMind]:
    """Refuses the agents or the mind of another game, and says which that is."""
    bases = (base for each in classes for base in each.__mro__ if issubclass(base, Talker | TeamMind))
    games = {game_of(base.__module__) for base in bases} - {""}
    if game and games and game not in games:
        other = min(games)
        command = "agentchess" if other == "chess" else f"agentchess {other}"
        raise InputError(f"{name} is written for {other}, and not for {game}: its commands begin `{command}`")
    return assemble(name, classes)


def game_of(module: str) -> str:
    """The game whose package has this module, if any."""
    found = re.match(r"agentchess\.(?!core\.)(\w+)\.", module)
    return found[1] if found else ""


def with_hooks(assemble: Assemble, name: str, classes: Sequence[type]) -> type[TeamMind]:
    """The mind, as one that learns if any of the classes has a hook."""
    mind = assemble(name, classes)
    learners = [each for each in classes if has_hooks(each)]
    for each in learners:
        for hook in (hook for hook in HOOKS if hasattr(each, hook)):
            check_call(getattr(each, hook), HOOKS[hook])
    return learning(mind) if learners else mind
