import random
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agentchess import InputError, InputWarning
from agentchess.stratego.pieces import BLUE, RED, Rank
from agentchess.stratego.setup_files import read_setups, setup_source, write_setup
from agentchess.stratego.setups import LANES, PRESETS, Setup, random_setup
from tests.stratego.positions import BLUE_ROWS, RED_ROWS

DEFAULT = PRESETS["default"]


@given(st.integers(0, 2**31))
def test_a_random_setup_guards_its_flag_and_serves_either_side(seed):
    setup = random_setup(random.Random(seed))
    setup.check()
    flag = setup.ranks.index(Rank.FLAG)
    assert flag >= 30 and setup.ranks[flag - 10] is Rank.BOMB
    assert Rank.BOMB not in [setup.ranks[lane] for lane in LANES]
    assert [Setup.from_board(side, setup.rows(side)) for side in (RED, BLUE)] == [setup, setup]


def test_the_first_version_of_the_file_opens_and_is_what_is_written(tmp_path):
    sample = Path(__file__).with_name("setup-1.txt")
    assert read_setups(sample) == [PRESETS["corner"]]
    write_setup(tmp_path / "mine", PRESETS["corner"])
    assert (tmp_path / "mine").read_text() == sample.read_text()


@pytest.mark.parametrize(
    "data",
    [
        BLUE_ROWS.replace("\n", " \r\n").encode("utf-8-sig"),
        BLUE_ROWS.encode("utf-16"),
        "\n".join("\t".join(row) for row in BLUE_ROWS.lower().split()).encode(),
        "\n".join(",".join(row) for row in BLUE_ROWS.upper().split()).encode(),
        "\n".join(["sep=;", *map(";".join, BLUE_ROWS.split())]).encode(),
        f"# mine\n\n{DEFAULT}".encode(),
        f"Red:\n{BLUE_ROWS[::-1]}".encode(),
    ],
)
def test_a_file_as_people_save_it(tmp_path, data):
    (path := tmp_path / "mine.txt").write_bytes(data)
    assert read_setups(path) == [DEFAULT]


def test_reds_rows_are_turned_round(tmp_path):
    (path := tmp_path / "log").write_text(
        f"a RED SETUP\n{RED_ROWS}b BLUE SETUP\n{BLUE_ROWS}1 RED: 0 3 DOWN OK\n"
    )
    assert read_setups(path) == [DEFAULT.mirrored(), DEFAULT]
    assert len({setup_source(str(path))(random.Random(seed)) for seed in range(9)}) == 2
    path.write_text(RED_ROWS)
    with pytest.warns(InputWarning, match="line 1: the flag is near the top"):
        assert read_setups(path) == [DEFAULT.mirrored()]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "holds no setup"),
        (BLUE_ROWS.replace("F", "X"), "line 4: 'X' is no piece"),
        (BLUE_ROWS.replace("31", "3"), "line 3: a row has 10 pieces, not 9"),
        (BLUE_ROWS.replace("1", "2"), r"line 1: the setup has 2 of 2 \(general\), not 1; 0 of 1 \(marshal\)"),
        (BLUE_ROWS + "\n" + BLUE_ROWS[:22], "line 6: this setup has 2 of its 4 rows"),
        ("stratego setup 2\n" + BLUE_ROWS, "line 1: this AgentChess reads only"),
    ],
)
def test_a_bad_file_is_refused_with_its_line(tmp_path, text, complaint):
    (path := tmp_path / "mine.txt").write_text(text)
    with pytest.raises(InputError, match=complaint):
        read_setups(path)


def test_a_misspelt_preset():
    with pytest.raises(InputError, match="did you mean 'centre'"):
        setup_source("center")
