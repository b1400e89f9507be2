"""The errors that reach users. Each message is one line that names the cause."""

from collections.abc import Iterable


class AgentChessError(Exception):
    """Something failed while running. Commands exit with status 1."""


class InputError(AgentChessError, ValueError):
    """A position, file, name or option cannot be used. Commands exit with status 2."""


class AgentError(AgentChessError):
    """An agent kept failing, so the decision could not be finished."""


class Mistake(AgentError):
    """A user's agent raised. That costs it one answer, and not its memory."""


class Nonsense(Mistake):
    """A user's agent gave an answer that cannot be used."""


class Hang(AgentError):
    """A user's agent passed its deadline."""


class InputWarning(UserWarning):
    """The input was usable after a repair that the user should know about."""


def suggestion(word: str, known: Iterable[str]) -> str:
    import difflib  # Every command imports this module, and few need it.

    names = list(known)
    nearest = difflib.get_close_matches(word.lower(), names, n=1)
    return f"did you mean {nearest[0]!r}?" if nearest else f"choose from {', '.join(names)}"
