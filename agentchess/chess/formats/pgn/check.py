"""Tells a file of games from one that only has a game in it somewhere, before anything is added to it."""

import ast
import itertools
import warnings
from pathlib import Path

from agentchess.chess.formats.pgn.parser import parse
from agentchess.chess.formats.pgn.splitter import GameText, split_games
from agentchess.core.support.errors import InputError
from agentchess.core.support.text import AnyPath, file_name, read_lines

_LINES_READ = 2000
_GAMES_PLAYED = 10
_TITLE_LINES = 2
_ROSTER = {"event", "site", "date", "round", "white", "black", "result"}
_OTHER_KINDS = {".py", ".pyw", ".json", ".jsonl", ".epd", ".fen", ".csv", ".tsv", ".clp", ".md", ".html"}


def check_pgn(path: AnyPath) -> None:
    """Refuses a file that is not one of games. A faulty game, or no text at all, is no reason."""
    name, suffix = file_name(path), Path(path).suffix.lower()
    lines = list(itertools.islice(filter(str.strip, read_lines(path)), _LINES_READ))
    if all(line.startswith(("%", ";")) for line in lines) and (not lines or suffix == ".pgn"):
        return
    with warnings.catch_warnings(action="ignore"):
        texts = list(split_games(lines, name))
        if suffix in _OTHER_KINDS or _is_python(lines) or not _are_games(texts, lines, suffix == ".pgn"):
            raise InputError(f"{name} is not a file of games in PGN")


def _is_python(lines: list[str]) -> bool:
    try:
        statements = ast.parse("\n".join(lines)).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return not all(isinstance(each, ast.Expr) and isinstance(each.value, ast.Name) for each in statements)


def _are_games(texts: list[GameText], lines: list[str], is_named_pgn: bool) -> bool:
    has_tags = any(tag[0].isupper() or tag in _ROSTER for raw in texts for tag in raw.tags)
    if not has_tags and not any(map(_has_legal_moves, texts[:_GAMES_PLAYED])):
        return False
    if is_named_pgn:
        return True
    in_games = {number for raw in texts for number in range(raw.start[0], raw.end[0] + 1)}
    others = [line for number, line in enumerate(lines, 1) if number not in in_games and line[0] not in "%;"]
    if has_tags:
        return len(others) <= max(len(in_games) / 2, _TITLE_LINES)
    return len(others) < _TITLE_LINES and all(map(_has_legal_moves, texts[:_GAMES_PLAYED]))


def _has_legal_moves(raw: GameText) -> bool:
    try:
        return bool(parse(raw).game.variations)
    except InputError:
        return False
