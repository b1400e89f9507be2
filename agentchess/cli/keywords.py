"""A command's flags as keyword arguments, so that a program has the same defaults, checks and limits."""

import contextlib
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import click

from agentchess.core.support.errors import InputError, suggestion

FOR_THE_TERMINAL = {"json", "print", "delay", "step", "watch", "plot", "csv", "mind", "help"}
_FLAG = re.compile(r"(?<![\w-])'?--([a-z][a-z-]*[a-z])(?![\w-])'?")


@contextlib.contextmanager
def parsed(
    command: click.Command, words: Sequence[str], keywords: Mapping[str, Any]
) -> Iterator[dict[str, Any]]:
    """Gives the command's options. `words` follow the flags. In the block, errors name keywords."""
    options = {
        flag[2:].replace("-", "_"): option
        for option in command.params
        for flag in option.opts
        if isinstance(option, click.Option) and flag.startswith("--") and flag[2:] not in FOR_THE_TERMINAL
    }

    def keyword(flag: re.Match[str]) -> str:
        name = flag[1].replace("-", "_")
        return flag[0] if name not in options else f"{name}=True" if options[name].is_flag else name

    for name in keywords.keys() - options.keys():
        raise InputError(f"{command.name} has no option {name!r}; {suggestion(name, options)}")
    flags = [word for name, value in keywords.items() for word in _words(name, options[name], value)]
    try:
        with command.make_context(command.name, [*flags, *words]) as context:
            yield dict(context.params)
    except click.ClickException as error:
        raise InputError(_FLAG.sub(keyword, error.format_message())) from None
    except InputError as error:
        raise InputError(_FLAG.sub(keyword, str(error))) from None


def _words(name: str, option: click.Option, value: Any) -> list[str]:
    if value is None:
        return []
    flag = f"--{name.replace('_', '-')}"
    if option.is_flag:
        if value not in (True, False):
            raise InputError(f"{name} must be True or False, not {value!r}")
        return [flag] if value else option.secondary_opts[:1]
    several = isinstance(value, list | tuple)
    if option.nargs > 1:
        if not several or len(value) != option.nargs:
            raise InputError(f"{name} takes {option.nargs} values, {option.metavar}, not {value!r}")
        return [flag, *map(_text, value)]
    if several and not option.multiple:
        raise InputError(f"{name} takes one value, not {value!r}")
    return [f"{flag}={_text(each)}" for each in (value if several else [value])]


def _text(value: Any) -> str:
    if callable(getattr(value, "fen", None)):
        return str(value.fen())
    return os.fsdecode(value) if isinstance(value, os.PathLike) else str(value)
