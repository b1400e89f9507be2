"""The games of one file, as the chapters of a study. Those that were opened are held with their edits."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from agentchess.core.support.text import printable

if TYPE_CHECKING:
    from .game import LoadedGame

MOST_CHAPTERS = 500
"""A file with more is a collection of games, whatever its tags say."""


class Row(NamedTuple):
    players: str
    """Or the title of a chapter."""
    occasion: str = ""
    result: str = ""


class Listing(NamedTuple):
    row: Row
    open: Callable[[], "LoadedGame"]
    title: str = ""
    """That of a chapter, which may begin with the study's. A game has none."""
    path: Path | None = None


def known(tags: Mapping[str, str], name: str) -> str:
    return printable(tags.get(name, "")).replace(".??", "").strip("? ")


def title_of(tags: Mapping[str, str]) -> str:
    """Lichess has a tag for it, and used to write it as the event. So does anyone who names no players."""
    if title := known(tags, "ChapterName"):
        return title
    in_study = "lichess.org/study/" in tags.get("Site", "")
    return known(tags, "Event") if in_study or not (known(tags, "White") or known(tags, "Black")) else ""


def listing_of(
    tags: Mapping[str, str], open: Callable[[], "LoadedGame"], path: Path | None = None
) -> Listing:
    players = f"{known(tags, 'White') or 'White'} – {known(tags, 'Black') or 'Black'}"
    result = known(tags, "Result")
    if title := title_of(tags):
        named = known(tags, "White") or known(tags, "Black")
        return Listing(Row(title, players if named else "", result.strip("*")), open, title, path)
    occasion = " · ".join(filter(None, (known(tags, name) for name in ("Date", "Event"))))
    return Listing(Row(players, occasion, result), open, "", path)


def _shared_head(titles: list[str]) -> str:
    """What all titles begin with, up to a colon, is the study's own."""
    head = titles[0].rpartition(": ")[0] if len(titles) > 1 else ""
    while head and not all(title.startswith(f"{head}: ") for title in titles):
        head = head.rpartition(": ")[0]
    return head


class Chapters:
    def __init__(self, listings: Sequence[Listing], source: str) -> None:
        self.listings, self.source = list(listings), source
        self.path = listings[0].path if listings else None
        """The file that they were read from, or all saved to."""
        self.opened: dict[int, LoadedGame] = {}
        self.is_study = len(listings) <= MOST_CHAPTERS and all(each.title for each in listings)
        self.name = _shared_head([each.title for each in listings]) if self.is_study else ""
        self.word = "Chapter" if self.is_study else "Game"

    def __len__(self) -> int:
        return len(self.listings)

    def hold(self, index: int, game: "LoadedGame") -> "LoadedGame":
        """The game that was held before stands, with its edits."""
        game = self.opened.setdefault(index, game)
        game.chapter = Chapter(self, index)
        return game

    def add(self, game: "LoadedGame") -> None:
        self.listings.append(listing_of(game.record.headers, lambda: game))
        self.hold(len(self) - 1, game)

    def row(self, index: int) -> Row:
        row, game = self.listings[index].row, self.opened.get(index)
        if game:
            row = listing_of(game.record.headers, self.listings[index].open).row
            row = row._replace(occasion="Not saved") if game.analysis else row
        return row._replace(players=row.players.removeprefix(f"{self.name}: ")) if self.name else row

    @property
    def unsaved(self) -> list["LoadedGame"]:
        return [game for _, game in sorted(self.opened.items()) if game.analysis]


class Chapter(NamedTuple):
    among: Chapters
    place: int

    @property
    def title(self) -> str:
        return self.among.row(self.place).players

    @property
    def number(self) -> str:
        return f"{self.among.word} {self.place + 1:,} of {len(self.among):,}"

    def rename(self, title: str) -> None:
        """The study's name stays in front. Most programs show only the event, so that follows."""
        tags, study, old = self.among.opened[self.place].record.headers, self.among.name, self.title
        if (event := tags["Event"]) == old or event.endswith(f": {old}"):
            tags["Event"] = event.removesuffix(old) + title
        if title_of(tags) != (whole := f"{study}: {title}" if study else title):
            tags["ChapterName"] = whole
