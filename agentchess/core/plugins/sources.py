"""The files that a mind is made of, found without running any of them."""

import ast
import contextlib
import os
from collections.abc import Iterator, Mapping
from pathlib import Path

from agentchess.core.plugins.specs import is_file, split_options, split_spec
from agentchess.core.support.errors import InputError
from agentchess.core.support.paths import at_home
from agentchess.core.support.text import read_text


def files_of(spec: str, folders: Mapping[str, str]) -> list[Path]:
    name, options = split_spec(spec)
    found = _with_neighbours(at_home(name)) if is_file(spec) else []
    for pair in split_options(options):
        key, _, value = (part.strip() for part in pair.partition("="))
        if key in folders and value:
            for folder in value.split(os.pathsep):
                with contextlib.suppress(OSError, ValueError):
                    found += sorted(at_home(folder).glob(folders[key]))
        else:
            found.append(at_home(value))
    return [path for path in found if os.path.isfile(path)]  # noqa: PTH113 (Path raises on a long name)


def _with_neighbours(first: Path) -> list[Path]:
    found = [first]
    for path in found:
        for module in _relative_imports(path):
            for candidate in (module.parent / f"{module.name}.py", module / "__init__.py"):
                if candidate.is_file() and not any(map(candidate.samefile, found)):
                    found.append(candidate)
    return found


def _relative_imports(path: Path) -> Iterator[Path]:
    """Where the modules would be that the file imports with a leading dot."""
    try:
        tree = ast.parse(read_text(path))
    except (InputError, SyntaxError, ValueError, RecursionError):
        return  # Loading the mind names the cause.
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.level:
            package = path.parent.joinpath(*[".."] * (node.level - 1))
            for part in node.module.split(".") if node.module else ():
                yield (package := package / part)
            yield from (package / alias.name for alias in node.names)
