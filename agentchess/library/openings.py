"""Openings by name and code: our own list, and any of Lichess's that the user has added."""

import functools
import re
import unicodedata
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import chess

from agentchess.chess.minds.book import named_lines
from agentchess.core.support.errors import InputError, InputWarning
from agentchess.core.support.files import reporting_failure, write_atomically
from agentchess.core.support.text import file_name, printable, quoted, read_text, unreadable
from agentchess.library.replay import key_of, quick_trail, unpacked, written

CODE = "[A-E][0-9][0-9]"
HEADING = "eco", "name", "pgn"

_SPELLINGS = {
    **{"defense": "defence", "center": "centre", "gruenfeld": "grunfeld", "saemisch": "samisch"},
    **{"huebner": "hubner", "petroff": "petrov", "petroffs": "petrovs", "mccutcheon": "maccutcheon"},
}
_ALSO_KNOWN_AS = {
    "Ruy Lopez": "Spanish Game Opening",
    "Petrov": "Russian Game",
    "Queen's Gambit Declined": "QGD",
    "Queen's Gambit Accepted": "QGA",
    "King's Indian Defen": "KID",
    "King's Indian Attack": "KIA",
    "Benko": "Volga",
    "Scandinavian": "Centre Counter",
    "Polish Opening": "Sokolsky Orangutan",
}


@dataclass(frozen=True)
class Opening:
    code: str
    name: str
    sans: tuple[str, ...]
    key: int
    """Of the position that it names."""

    def __str__(self) -> str:
        return f"{self.code} {self.name}"

    @property
    def family(self) -> str:
        """Its name without the variation."""
        return re.split(",| with ", self.name)[0]

    @property
    def line(self) -> str:
        return " ".join(san if ply % 2 else f"{ply // 2 + 1}. {san}" for ply, san in enumerate(self.sans))

    def board(self) -> chess.Board:
        """With its moves."""
        board = chess.Board()
        for san in self.sans:
            board.push_san(san)
        return board


class Catalogue:
    def __init__(self, openings: Iterable[Opening]) -> None:
        """Of two names for one position, the later is given, and both are found."""
        self._named: dict[int, Opening] = {}
        self._words: dict[int, str] = {}
        for opening in openings:
            self._named[opening.key] = opening
            words = searchable(" ".join([opening.code, opening.name, *_other_names(opening)]))
            self._words[opening.key] = f"{self._words.get(opening.key, '')} {words}"

    def __len__(self) -> int:
        return len(self._named)

    def along(self, keys: Sequence[int]) -> Opening | None:
        """That of the last of these positions that has a name."""
        return next(filter(None, map(self._named.get, reversed(keys))), None)

    def of(self, board: chess.Board) -> Opening | None:
        """That of the latest position in the board's history that has a name."""
        board = board.copy()
        while not (opening := self._named.get(key_of(board))) and board.move_stack:
            board.pop()
        return opening

    def search(self, query: str) -> list[Opening]:
        """By the beginnings of words, by codes such as B9 or B90-B99, or by the first moves."""
        query = query.strip()
        listed = sorted(self._named.values(), key=lambda each: (each.code, len(each.sans), each.name))
        if span := re.fullmatch(rf"({CODE})\s*[-–]\s*([A-E]?)([0-9][0-9])", query.upper()):
            return [each for each in listed if span[1] <= each.code <= (span[2] or span[1][0]) + span[3]]
        if not query:
            return listed
        words = [f" {word}" for word in searchable(query).split()]
        found = [each for each in listed if words and all(word in self._words[each.key] for word in words)]

        def rank(opening: Opening) -> tuple[bool, int]:
            """An opening comes before variations that are called after it."""
            names = (f" {searchable(name)}" for name in (opening.name, *_other_names(opening)))
            return not any(name.startswith(words[0]) for name in names), len(opening.sans)

        return list(dict.fromkeys([*self._beginning_with(query), *sorted(found, key=rank)]))

    def _beginning_with(self, text: str) -> list[Opening]:
        if not (trail := quick_trail([written(word) for word in move_words(text)])) or not trail.moves:
            return []
        board = chess.Board()
        sans = tuple(board.san_and_push(unpacked(move)) for move in trail.moves)
        found = [each for each in self._named.values() if each.sans[: len(sans)] == sans]
        reached = self.along(trail.keys)
        return [*filter(None, [reached]), *sorted(found, key=lambda each: (len(each.sans), each.code))]


@functools.lru_cache(1 << 14)
def searchable(text: str) -> str:
    """Its words, without case, accents or apostrophes, and in one spelling."""
    text = text.casefold()
    if not text.isascii():
        letters = unicodedata.normalize("NFKD", text.replace("ø", "o").replace("ł", "l"))
        text = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(_SPELLINGS.get(word, word) for word in re.findall(r"\w+", re.sub("['’]", "", text)))


def _other_names(opening: Opening) -> list[str]:
    return [words for start, words in _ALSO_KNOWN_AS.items() if opening.name.startswith(start)]


def move_words(text: str) -> list[str]:
    """Without their numbers."""
    return re.sub(r"\b\d+\s*[.…]+", " ", text).replace("0-0-0", "O-O-O").replace("0-0", "O-O").split()


def catalogue(folder: Path) -> Catalogue:
    """With the lists in this data folder. It is read again only when they change."""
    try:
        lists = [(path, path.stat().st_mtime_ns) for path in sorted((folder / "openings").glob("*.tsv"))]
    except OSError:
        lists = []
    return _catalogue(tuple(lists))


@functools.lru_cache(2)
def _catalogue(lists: tuple[tuple[Path, int], ...]) -> Catalogue:
    openings = list(built_in())
    for path, _ in lists:
        try:
            openings += read_list(path)
        except InputError as error:
            warnings.warn(f"{error}, so this list of openings is left out", InputWarning, stacklevel=2)
    return Catalogue(openings)


@functools.cache
def built_in() -> tuple[Opening, ...]:
    """Where the engine's book names a position too, its name stands."""
    found: dict[int, Opening] = {}
    above: list[Opening] = []
    for line in Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").splitlines():
        if entry := re.fullmatch(rf"( *)({CODE}) (.+): (.+)", line):
            del above[len(entry[1]) // 2 :]
            name = above[-1].family + entry[3] if entry[3][0] == "," else entry[3]
            sans = (*(above[-1].sans if above else ()), *entry[4].split())
            above.append(Opening(entry[2], name, sans, _keys(sans)[-1]))
            found.setdefault(above[-1].key, above[-1])
    coded = dict(found)
    for name, moves, _ in named_lines():
        keys = _keys(moves)
        last = next(coded[key] for key in reversed(keys) if key in coded)
        found[keys[-1]] = replace(last, name=name, sans=tuple(moves), key=keys[-1])
    return tuple(found.values())


def _keys(sans: Sequence[str]) -> list[int]:
    if not sans or not (trail := quick_trail([written(san) for san in sans])):
        raise InputError(f"the moves {quoted(' '.join(sans))} cannot be played")
    return trail.keys


def read_list(path: Path) -> list[Opening]:
    """A file of lichess-org/chess-openings: a code, a name and the moves on each line, divided by tabs."""
    found = []
    for number, (code, name, moves) in _rows(path):
        sans = tuple(move_words(moves))
        try:
            if not re.fullmatch(CODE, code.upper()) or not name:
                raise InputError("a code such as B90, a name and the moves are expected, with tabs between")
            found.append(Opening(code.upper(), printable(name).replace(": ", ", "), sans, _keys(sans)[-1]))
        except InputError as error:
            raise InputError(f"{file_name(path)}, line {number}: {error}") from None
    if not found:
        raise InputError(f"{file_name(path)} holds no openings")
    return found


def _rows(path: Path) -> Iterator[tuple[int, list[str]]]:
    """The heading says which column is which, and whatever stands above it is a title."""
    rows = [[_unquoted(cell.strip()) for cell in line.split("\t")] for line in read_text(path).split("\n")]
    names = [[cell.lower() for cell in cells] for cells in rows]
    first = next((at for at, cells in enumerate(names, 1) if set(HEADING) <= set(cells)), 0)
    places = [names[first - 1].index(name) for name in HEADING] if first else [0, 1, 2]
    for number, cells in enumerate(rows[first:], first + 1):
        if any(cells) and not set(HEADING) <= set(names[number - 1]):
            yield number, [cells[place] if place < len(cells) else "" for place in places]


def _unquoted(cell: str) -> str:
    """A spreadsheet puts quotes round a cell that has a comma."""
    return cell[1:-1].replace('""', '"').strip() if cell[:1] == cell[-1:] == '"' else cell


def add_lists(folder: Path, paths: Iterable[Path]) -> int:
    """Keeps copies of these lists, or of those in these folders, or of none. Gives the number of lines."""
    files = []
    for path in paths:
        try:
            files += (sorted(path.glob("*.tsv")) or [path]) if path.is_dir() else [path]
        except OSError as error:
            raise unreadable(path, error) from None
    lists = [(path, read_list(path)) for path in files]
    with reporting_failure(kept := folder / "openings"):
        kept.mkdir(parents=True, exist_ok=True)
    for path, openings in lists:
        copy = kept / f"{path.name.partition('.tsv')[0]}.tsv"
        # Two lists may have one name, and the earlier must not be lost.
        earlier = read_list(copy) if copy.exists() else []
        merged = {each.key: each for each in (*earlier, *openings)}
        rows = [HEADING, *((each.code, each.name, each.line) for each in merged.values())]
        write_atomically(copy, "".join("\t".join(row) + "\n" for row in rows))
    return sum(len(openings) for _, openings in lists)
