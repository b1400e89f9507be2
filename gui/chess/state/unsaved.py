"""Finding the edits that were made to a file and never saved, when it is opened again."""

import contextlib
from pathlib import Path

from agentchess.core.support.errors import InputError

from .chapters import Chapters
from .game import LoadedGame
from .saving import fingerprint, origin_in_name, read_with_origin


def analyses_of(chapters: Chapters, analyses: list[Path]) -> list[Path]:
    """Those that were made of this file, as their names tell."""
    return [each for each in analyses if chapters.path and origin_in_name(each.stem, chapters.path)[0]]


def unsaved_chapters(chapters: Chapters, analyses: list[Path]) -> dict[int, LoadedGame]:
    """By their places. A chapter's first analysis counts, if the file still has the chapter as it was."""
    found: dict[int, LoadedGame] = {}
    if (path := chapters.path) is None:
        return found
    for analysis in analyses:
        number, token = origin_in_name(analysis.stem, path)
        if 0 < number <= len(chapters) and number - 1 not in found:
            with contextlib.suppress(InputError):
                if fingerprint((origin := read_with_origin(path, number)[1]).text) == token:
                    game = found[number - 1] = LoadedGame(read_with_origin(analysis, 1)[0])
                    game.origin, game.analysis = origin, analysis.stem
    return found
