"""The JSON files of the data folder, each of which names its format and version."""

import itertools
import json
import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from agentchess.core.support.errors import InputError
from agentchess.core.support.text import read_text

from ..chess.state.setup import Setup

T = TypeVar("T")


def document(kind: str, version: int, content: Mapping[str, Any]) -> str:
    return json.dumps({"format": f"agentchess-{kind}", "version": version, **content}, indent=2) + "\n"


def read_document(
    path: Path,
    kind: str,
    version: int,
    build: Callable[[dict[str, Any]], T],
    complain: Callable[[str], object],
) -> T | None:
    """Gives None for a file that is not there, and for a damaged one, which it sets aside."""
    if not os.path.isfile(path):  # noqa: PTH113 (it takes a folder that cannot be read for empty)
        return None
    try:
        saved = json.loads(read_text(path))
        if not isinstance(saved, dict) or saved.get("format") != f"agentchess-{kind}":
            raise InputError("it does not name its format")
        if saved.get("version") != version:
            raise InputError(f"it is not of version {version}")
        return build(saved)
    except (ValueError, KeyError, OverflowError, RecursionError) as error:
        try:
            outcome = f"It was set aside as {set_aside(path, 'damaged').name}"
        except FileNotFoundError:
            return None  # Another window has just removed it.
        except OSError:
            outcome = "It was left out"
        complain(f"{path.name} could not be used: {_damage(error)}. {outcome}.")
        return None


def set_aside(path: Path, word: str) -> Path:
    names = (path.with_suffix(f".{word}-{number}{path.suffix}") for number in itertools.count(1))
    return path.rename(next(name for name in names if not name.exists()))


def filled(defaults: T, saved: object) -> T:
    """A dataclass with the values that were saved, each of the same type as its default."""
    if not isinstance(saved, dict):
        raise InputError("it is damaged")
    values = dict(vars(defaults))
    for name, default in values.items():
        value = saved.get(name, default)
        if isinstance(default, Setup) and name in saved:
            value = filled(default, value)
        if type(value) is not type(default):
            raise InputError(f"its {name} is of the wrong type")
        values[name] = value
    return type(defaults)(**values)


def _damage(error: Exception) -> str:
    match error:
        case InputError():
            return str(error)
        case json.JSONDecodeError():
            return f"it stops being JSON in line {error.lineno}"
        case KeyError():
            return f"it lacks {error}"
    return "a value in it cannot be read"
