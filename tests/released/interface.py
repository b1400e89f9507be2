"""Describes the public interface by using it as a program would."""

import inspect
import json
import pkgutil

from tests.command import output

GAME = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n"
SUITE = '6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8#; id "back rank";\n'
# Objects whose keys are squares, players and the like.
BY_NAME = {"opinions", "reasons", "against", "faults", "phases", "squares", "values", "options"}


def parameters(name):
    """Each with `*` before it if it must be named, and `=` after it if it has a default."""
    return [
        "*" * (each.kind == each.KEYWORD_ONLY) + each.name + "=" * (each.default is not each.empty)
        for each in inspect.signature(pkgutil.resolve_name(name)).parameters.values()
    ]


def members(name):
    kind = pkgutil.resolve_name(name)
    return {*dir(kind), *(each for base in kind.__mro__ for each in inspect.get_annotations(base))}


def json_keys(words, folder):
    (folder / "game.pgn").write_text(GAME)
    (folder / "suite.epd").write_text(SUITE)
    return set(_paths(json.loads(output(*words.split(), "--json", cwd=folder))))


def _paths(value, path=""):
    if isinstance(value, list):
        for each in value:
            yield from _paths(each, path)
    elif isinstance(value, dict):
        for key, each in value.items():
            yield path + key
            if key not in BY_NAME:
                yield from _paths(each, f"{path}{key}.")
