import json

import pytest

from tests.command import output, refusal, run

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
    done = run("solve", suite, "--mind", "classic", "--json")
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
    [("7k/8/8/8/8/8/8/K6Q b - -\n", "give each a bm, am or dm"), (SUITE.replace("a4", "a5"), "line 5")],
)
def test_a_bad_suite_is_refused_before_any_work(suite, text, cause):
    suite.write_text(text)
    assert cause in refusal("solve", suite)
