import gzip
import json

import pytest

from agentchess import InputError
from agentchess.chess.formats.problems import read_problems
from tests.command import call, output, printed, refusal

SUITE = """\
7k/8/8/3q4/8/2N5/P7/K7 w - - bm Nxd5; id "free queen";
6k1/p4ppp/4p3/3p4/8/8/5PPP/3Q2K1 w - - am Qxd5; id "guarded pawn";
r5k1/5ppp/8/8/8/8/3R1PPP/3R2K1 w - - dm 2; id "back rank";
r5k1/5ppp/8/8/8/8/3R1PPP/3R2K1 w - - bm Rd8+; dm 1; id "too short";
7k/8/8/3q4/8/2N5/P7/K7 w - - bm a3 a4;
"""


@pytest.fixture
def suite(tmp_path):
    (tmp_path / "suite.epd").write_text(SUITE)
    return tmp_path / "suite.epd"


def test_the_misses_and_the_score(suite):
    lines = output("solve", suite, "--depth", 6).splitlines()
    assert lines[:2] == [
        "too short: played Rd8+ (mate in 2), wanted Rd8+, mate in 1",
        "line 5: played Nxd5, wanted a3 or a4",
    ]
    assert lines[2].startswith("lookahead solved 3 of 5 (60.0%)")


def test_a_mind_that_does_not_search_is_judged_by_its_move(suite):
    with suite.open("a") as file:
        file.write("7k/8/8/8/8/8/8/K6Q b - -\n")
    done = call("solve", suite, "--mind", "classic", "--json")
    assert "left out 1 of 6 positions" in done.stderr
    report = json.loads(done.stdout)
    assert (report["mind"], report["tried"], report["total"]) == ("classic", 5, 5)
    positions = {each["id"]: each for each in report["positions"]}
    assert positions["free queen"]["solved"]
    assert not positions["back rank"]["solved"]
    assert positions["too short"]["solved"] == (positions["too short"]["san"] == "Rd8+")
    assert report["solved"] == sum(each["solved"] for each in positions.values())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("7k/8/8/8/8/8/8/K6Q b - -\n", "give each a bm, am or dm"),
        (SUITE.replace("a4", "a5"), "line 5"),
        ("FEN,Moves\n7k/8/8/8/8/8/8/K5Q1 b - -,h8h6 g1g2", "line 2: 'h8h6' is an illegal move"),
    ],
)
def test_a_bad_suite_is_refused_before_any_work(suite, text, cause):
    suite.write_text(text)
    assert cause in refusal("solve", suite)


PROBLEMS = """\
[FEN "7k/8/8/3q4/8/2N5/P7/K7 w - - 0 1"]
1. Nxd5 *

[FEN "7k/8/8/3q4/8/2N5/P7/K7 w - - 0 1"]
1. Nxd5? (1. a3!) (1. a4) *

[Event "Either rook mates"]
[FEN "6k1/5ppp/8/8/8/8/8/RR4K1 b - - 0 1"]
1... Kh8 2. Rb8# 1-0

[White "Mate in 2"]
[FEN "r5k1/5ppp/8/8/8/8/3R1PPP/3R2K1 w - - 0 1"]
*

[Event "A whole game"]
1. e4 e5 *
"""
HEADER = "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags\n"
ROWS = """\
two,r6k/5ppp/8/8/8/8/3R1PPP/3R2K1 b - - 0 1,h8g8 d2d8 a8d8 d1d8,1010,75,88,413,mate short,,
either,6k1/5ppp/8/8/8/8/8/RR4K1 b - - 0 1,g8h8 b1b8,1199,75,88,413,mate,,
astray,7k/8/1r6/3q4/8/2N5/P7/K7 b - - 0 1,h8h7 c3d5 h7h8 a2a3,1200,75,88,413,short,,
"""


def test_problems_in_pgn(suite):
    suite.write_text(PROBLEMS)
    done = call("solve", suite, "--depth", 5)
    assert "left out 1 of 5" in done.stderr
    miss, score = done.stdout.splitlines()
    assert miss == "game 2: played Nxd5, wanted a3, not Nxd5"
    assert score.startswith("lookahead solved 3 of 4")


def test_puzzles_are_played_to_their_end_and_counted_by_rating_and_theme(suite):
    suite.write_bytes(gzip.compress((HEADER + ROWS).encode()))
    lines = [line.split() for line in printed("solve", suite, "--depth", 5).splitlines()]
    assert lines[0] == ["astray:", "played", "Nxb6,", "wanted", "a3"]
    assert ["1000-1199", "2", "2", "100.0%"] in lines
    assert ["short", "1", "2", "50.0%"] in lines
    report = json.loads(printed("solve", suite, "--depth", 5, "--json"))
    assert report["by_rating"]["1200-1399"] == {"solved": 0, "tried": 1, "share": 0}
    assert report["by_theme"]["mate"] == {"solved": 2, "tried": 2, "share": 1}


@pytest.mark.parametrize(
    "text",
    [
        ROWS,
        HEADER + ROWS.replace("mate short", '"mate\nshort"').replace("1010", "1.01E+03"),
        f"My puzzles\n\n{HEADER}{ROWS},,,\n".replace(",", ";"),
        (HEADER + ROWS).replace(",", "\t").replace("1010", '"1,010"'),
        "".join(",".join(line.split(",")[::-1]) + "\r\n" for line in (HEADER + ROWS).splitlines()),
    ],
)
def test_however_puzzles_were_saved_they_are_the_same(suite, text):
    suite.write_text(HEADER + ROWS)
    expected = read_problems(suite)
    suite.write_bytes(text.encode("utf-8-sig"))
    assert read_problems(suite) == expected


def test_a_large_table_is_read_only_as_far_as_asked(suite):
    suite.write_text(HEADER + ROWS * 34_000 + "junk")
    assert [problem.name for problem in read_problems(suite, 2)] == ["two", "either"]
    with pytest.raises(InputError, match="--first N"):
        read_problems(suite)


@pytest.mark.parametrize(("name", "count"), [("sample", 2000), ("themed", 1499)])
def test_public_puzzles(name, count, public_data):
    assert len(read_problems(public_data / "puzzles" / f"{name}.csv")) == count
