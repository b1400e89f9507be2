import re
from pathlib import Path

import chess
import pytest

from agentchess.chess.minds.book import named_lines
from agentchess.core.support.errors import InputError, InputWarning
from agentchess.library import openings
from agentchess.library.openings import Catalogue, add_lists, built_in, catalogue, read_list

LIST = "eco\tname\tpgn\nB90\tSicilian Defense: Najdorf Variation, Test Line\t" + (
    "1. e4 c5 2. Nf3 d6 3. d4 cxd4 4. Nxd4 Nf6 5. Nc3 a6 6. h4\nA00\tKádas Opening: Other Name\t1. h4\n"
)


@pytest.fixture(scope="module")
def names():
    return Catalogue(built_in())


def after(sans):
    board = chess.Board()
    for san in sans.split():
        board.push_san(san)
    return board


def test_every_code_and_every_line_of_the_book_is_there():
    assert len({each.code for each in built_in()}) == 500
    assert {(n, tuple(moves)) for n, moves, _ in named_lines()} <= {(e.name, e.sans) for e in built_in()}
    lines = Path(openings.__file__).with_suffix(".txt").read_text(encoding="utf-8").splitlines()
    assert all(re.fullmatch(r"|#.*|(  )*[A-E]\d\d [^:]+: [^:]+", line) for line in lines)


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("Sicilian", "B20 Sicilian Defence"),
        ("B90", "B90 Sicilian Defence, Najdorf Variation"),
        ("najdorf", "B90 Sicilian Defence, Najdorf Variation"),
        ("Grunfeld", "D80 Grünfeld Defence"),
        ("gruenfeld defense", "D80 Grünfeld Defence"),
        ("kings indian def", "E60 King's Indian Defence"),
        ("caro kann", "B10 Caro-Kann Defence"),
        ("spanish game", "C60 Ruy Lopez"),
        ("fried liv", "C57 Two Knights Defence, Fried Liver Attack"),
        ("c60-c99", "C60 Ruy Lopez"),
        ("1.e4 e6 2.d4 d5 3.e5", "C02 French Defence, Advance Variation"),
    ],
)
def test_search(names, query, first):
    assert str(names.search(query)[0]) == first


def test_what_is_not_found(names):
    assert names.search("zzz") == names.search("%") == names.search("Ke3 Ke6") == []
    assert {each.code for each in names.search("B9")} == {f"B9{digit}" for digit in range(10)}


def test_a_name_follows_a_transposition_and_outlasts_the_line(names):
    assert names.of(after("c4 e6 d4 Nf6 Nc3 Bb4 h3 h6")).name == "Nimzo-Indian Defence"
    assert names.of(chess.Board()) is None


@pytest.mark.parametrize(
    "saved",
    [
        LIST.encode(),
        ("My list\n\n\t" + LIST.replace("\n", "\n\t")).encode(),
        LIST.replace("\n", " \r\n").encode("utf-16"),
        re.sub(r"\t([^\t]*,[^\t]*)\t", r'\t"\1"\t', LIST).encode("utf-8-sig"),
        LIST.partition("\n")[2].encode("cp1252"),
    ],
)
def test_an_added_list_names_positions_from_then_on(tmp_path, saved):
    (tmp_path / "b.tsv").write_bytes(saved)
    assert add_lists(tmp_path / "data", [tmp_path]) == 2
    names = catalogue(tmp_path / "data")
    assert len(names) == len(built_in()) + 1
    assert names.of(after("h4")).name == "Kádas Opening, Other Name"
    assert names.search("test line")[0].name == "Sicilian Defense, Najdorf Variation, Test Line"


def test_a_bad_list_is_refused_whole_and_a_damaged_copy_is_left_out(tmp_path):
    (tmp_path / "a.tsv").write_text(LIST, encoding="utf-8")
    (tmp_path / "b.tsv").write_text("C20\tOdd\t1. e4 e4\n")
    with pytest.raises(InputError, match=r"b\.tsv, line 1: the moves 'e4 e4'"):
        add_lists(tmp_path, [tmp_path])
    assert not (tmp_path / "openings").exists()
    add_lists(tmp_path, [tmp_path / "a.tsv"])
    (tmp_path / "openings" / "a.tsv").write_text("notes")
    with pytest.warns(InputWarning, match="left out"):
        assert len(catalogue(tmp_path)) == len(built_in())


def test_our_codes_agree_with_those_of_lichess(public_data):
    theirs = {e.key: e.code for path in (public_data / "openings").glob("*.tsv") for e in read_list(path)}
    shared = [each.code == theirs[each.key] for each in built_in() if each.key in theirs]
    assert len(shared) > 800
    assert sum(shared) / len(shared) > 0.99
