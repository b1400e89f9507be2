"""Finds a mind by the name that users give it: `NAME` or `NAME:key=value,key=value`.

A name is that of a built-in mind, of one that an installed package registers, or the path of a Python file.
"""

import pkgutil
import re
from pathlib import Path

from agentchess.chess.army.mind import Mind
from agentchess.core.plugins.options import description, read_options, split_options
from agentchess.core.support.errors import InputError, suggestion
from agentchess.core.support.mistakes import reporting_mistakes

# Named rather than imported, so that choosing one mind loads no other.
BUILT_IN = {
    "classic": "agentchess.chess.minds.classic:Classic",
    "lookahead": "agentchess.chess.minds.lookahead:Lookahead",
    "rules": "agentchess.chess.minds.rules:Rules",
    "auction": "agentchess.chess.minds.auction:Auction",
    "random": "agentchess.chess.minds.sparring:Random",
    "greedy": "agentchess.chess.minds.sparring:Greedy",
}

# A path may hold colons, as after a drive letter. A plain word before the first colon is a name, though.
FILE_SPEC = re.compile(r"(?![\w-]{2,}\s*:)(.*?\.py)\s*(?::(.*))?", re.IGNORECASE | re.DOTALL)


def mind_names() -> list[str]:
    """The built-in minds, then those of installed packages."""
    from agentchess.chess.minds.own.plugins import registered

    return list(dict.fromkeys([*BUILT_IN, *sorted(registered())]))


def is_file(spec: str) -> bool:
    """Whether making this mind runs a file. Make such a mind only when the user has given its path."""
    return FILE_SPEC.fullmatch(spec.strip()) is not None


def mind_class(name: str) -> type[Mind]:
    if name in BUILT_IN:
        found: type[Mind] = pkgutil.resolve_name(BUILT_IN[name])
        return found
    if is_file(name):
        from agentchess.core.plugins.files import mind_in_file

        return mind_in_file(name)
    from agentchess.chess.minds.own.plugins import mind_from, registered

    if name in registered():
        return mind_from(registered()[name])
    raise InputError(f"there is no mind called {name!r}; {_advice(name)}")


def describe(name: str) -> str:
    """The mind in one plain sentence."""
    return description(mind_class(name))


def split_spec(spec: str) -> tuple[str, str]:
    """The name, and the text of the options."""
    if file := FILE_SPEC.fullmatch(spec.strip()):
        return file[1], file[2] or ""
    name, _, options = spec.strip().partition(":")
    return name.strip(), options


def with_options(spec: str, **options: object) -> str:
    """The same mind with these options set, in place of any earlier values for them."""
    name, text = split_spec(spec)
    pairs = [pair for pair in split_options(text) if pair.partition("=")[0].strip() not in options]
    pairs += [f"{key}={value}" for key, value in options.items()]
    return f"{name}:{','.join(pairs)}" if pairs else name


def make_mind(spec: str) -> Mind:
    name, options = split_spec(spec)
    found = mind_class(name)
    values = read_options(found, name, options)
    if name in BUILT_IN:
        return found(**values)
    with reporting_mistakes(name):
        return found(**values)


def _advice(name: str) -> str:
    try:
        if name and Path(f"{name}.py").is_file():
            return f"did you mean {name + '.py'!r}?"
    except (OSError, ValueError):
        pass
    if re.search(r"[./\\]", name):
        return "a file of your own agents must end in .py"
    return suggestion(name, mind_names())
