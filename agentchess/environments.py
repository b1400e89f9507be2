"""`agentchess.env`: the games as environments of PettingZoo."""

import inspect
import pkgutil
from importlib.util import find_spec
from typing import Any

from agentchess.core.support.errors import AgentChessError, InputError, suggestion

ENCODINGS: dict[str, str] = {
    "chess": "agentchess.chess.referee.encoding:ChessEncoding",
    "ctf": "agentchess.ctf.encoding:CtfEncoding",
    "risk": "agentchess.risk.encoding:RiskEncoding",
    "stratego": "agentchess.stratego.encoding:StrategoEncoding",
}
"""For each game, its `Encoding` as "module:Class"."""


def env(name: str, /, *, render_mode: str | None = None, max_steps: int | None = None, **options: Any) -> Any:
    """A game as an `AECEnv` of PettingZoo, with the game's own options.

    `render_mode` is "ansi" or "human". After `max_steps`, a game is truncated.
    """
    if name not in ENCODINGS:
        raise InputError(f"there is no environment called {name!r}; {suggestion(str(name), ENCODINGS)}")
    if find_spec("pettingzoo") is None:
        raise AgentChessError("environments need PettingZoo: pip install 'agentchess[pettingzoo]'")
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper

    from agentchess.core.environment.adapter import Environment

    encoding = pkgutil.resolve_name(ENCODINGS[name])
    known = inspect.signature(encoding).parameters
    takes_any = any(each.kind is each.VAR_KEYWORD for each in known.values())
    for key in () if takes_any else (key for key in options if key not in known):
        raise InputError(
            f"{name} has no option {key!r}; {suggestion(key, [*known, 'render_mode', 'max_steps'])}"
        )
    return OrderEnforcingWrapper(Environment(encoding(**options), render_mode, max_steps))
