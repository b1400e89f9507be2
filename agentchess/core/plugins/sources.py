"""The files that a mind is made of, found without running any of them."""

import ast
import contextlib
import itertools
import os
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path

from agentchess.core.plugins.specs import is_file, split_options, split_spec
from agentchess.core.support.errors import InputError
from agentchess.core.support.paths import at_home
from agentchess.core.support.text import read_text


def files_of(spec: str, folders: Mapping[str, str]) -> list[Path]:
    name, options = split_spec(spec)
    found = with_neighbours(at_home(name)) if is_file(spec) else []
    for pair in split_options(options):
        key, _, value = (part.strip() for part in pair.partition("="))
        if key in folders and value:
            for folder in value.split(os.pathsep):
                with contextlib.suppress(OSError, ValueError):
                    found += sorted(at_home(folder).glob(folders[key]))
        else:
            found.append(at_home(value))
    return [path for path in found if os.path.isfile(path)]  # noqa: PTH113 (Path raises on a long name)


def with_neighbours(first: Path) -> list[Path]:
    """The file, and the modules beside it that it imports."""
    found = [first]
    for path in found:
        for module in _imports(path, first.parent):
            for candidate in (module.parent / f"{module.name}.py", module / "__init__.py"):
                if os.path.isfile(candidate) and not any(map(candidate.samefile, found)):  # noqa: PTH113
                    found.append(candidate)
    return found


def _imports(path: Path, folder: Path) -> Iterator[Path]:
    """Where the modules would be that the file imports. Without a leading dot, they are in `folder`."""
    try:
        tree = ast.parse(read_text(path))
    except (InputError, SyntaxError, ValueError, RecursionError, MemoryError):
        return  # Loading the mind names the cause.
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            start, names = folder, [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            start = path.parent.joinpath(*[".."] * (node.level - 1)) if node.level else folder
            names = [f"{node.module or ''}.{alias.name}".lstrip(".") for alias in node.names]
        else:
            continue
        for parts in (name.split(".") for name in names):
            if getattr(node, "level", 0) or not _is_installed(parts[0]):
                yield from itertools.islice(
                    itertools.accumulate(parts, Path.joinpath, initial=start), 1, None
                )


def _is_installed(name: str) -> bool:
    """Such a module goes before a neighbour of its name."""
    return name in sys.stdlib_module_names or name in ("agentchess", "chess", "numpy")
