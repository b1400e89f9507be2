"""Finds a mind by the name that users give it: `NAME` or `NAME:key=value,key=value`."""

import pkgutil

from agentchess.army.mind import Mind
from agentchess.errors import InputError
from agentchess.minds.options import read_options, suggestion

# Named rather than imported, so that choosing one mind loads no other.
BUILT_IN = {
    "classic": "agentchess.minds.classic:Classic",
    "lookahead": "agentchess.minds.lookahead:Lookahead",
    "rules": "agentchess.minds.rules:Rules",
    "auction": "agentchess.minds.auction:Auction",
    "random": "agentchess.minds.sparring:Random",
    "greedy": "agentchess.minds.sparring:Greedy",
}


def mind_names() -> list[str]:
    return list(BUILT_IN)


def mind_class(name: str) -> type[Mind]:
    if name not in BUILT_IN:
        raise InputError(f"there is no mind called {name!r}; {suggestion(name, mind_names())}")
    found: type[Mind] = pkgutil.resolve_name(BUILT_IN[name])
    return found


def describe(name: str) -> str:
    """The mind in one plain sentence: the first paragraph of its docstring."""
    return " ".join((mind_class(name).__doc__ or "").strip().split("\n\n")[0].split())


def split_spec(spec: str) -> tuple[str, str]:
    """The name, and the text of the options."""
    name, _, options = spec.strip().partition(":")
    return name.strip(), options


def with_options(spec: str, **options: object) -> str:
    """The same mind with these options set, in place of any earlier values for them."""
    name, text = split_spec(spec)
    pairs = [
        pair for pair in text.split(",") if pair.strip() and pair.partition("=")[0].strip() not in options
    ]
    pairs += [f"{key}={value}" for key, value in options.items()]
    return f"{name}:{','.join(pairs)}" if pairs else name


def make_mind(spec: str) -> Mind:
    name, options = split_spec(spec)
    found = mind_class(name)
    return found(**read_options(found, name, options))
