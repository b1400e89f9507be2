import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agentchess import InputError, InputWarning
from agentchess.ctf.maps.choice import choose_map, maps_in_turn
from agentchess.ctf.maps.files import read_map, write_map
from agentchess.ctf.maps.making import BUILT_IN, random_map
from agentchess.ctf.maps.map import Map

CLEAN = "4\n0 1 0 0\n0 0 0 0\n0 0 1 0\n0 0 0 0\n"
ROWS = ".#..", "....", "..#.", "...."


@pytest.mark.parametrize("name", BUILT_IN)
def test_the_built_in_maps_are_the_courses(name, public_data):
    assert read_map(public_data / "ctf" / f"{name}.txt") == BUILT_IN[name]


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode(),
        CLEAN.replace("\n", " \r\n").encode("utf-8-sig"),
        CLEAN.replace(" ", "\t").encode("utf-16"),
        CLEAN.replace("\n", "\r").rstrip().encode(),
        CLEAN.replace("\n", "\n\n").encode(),
        CLEAN.replace("\n", " ").encode(),
        CLEAN.replace(" ", ",").replace("4", "4,,,").encode(),
        CLEAN.replace("4", "// mine\n4 // wide").encode(),
    ],
)
def test_a_file_reads_alike_however_it_was_saved(data, tmp_path):
    (tmp_path / "mine.txt").write_bytes(data)
    assert read_map(tmp_path / "mine.txt") == ("mine", ROWS)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (" \n", "is empty"),
        ("four\n", "line 1: a map begins with its width, not with 'four'"),
        (CLEAN[2:], "line 1: .* from 3 to 100, not '0'"),
        ("101\n", "line 1: .* from 3 to 100"),
        ("9" * 5000, "line 1: .* from 3 to 100"),
        (CLEAN.replace("0 0 1 0", "0 0 2 0"), "line 4: a cell is 0 or 1.* not '2'"),
        (CLEAN.replace("0 0 1 0", "0010"), "line 4: a cell is 0 or 1, with a space"),
        (CLEAN.replace("0 0 1 0", "0 1 0"), "line 4: the map is 4 wide, and this row has 3 cells"),
        (CLEAN.replace("0 0 1 0\n", "0 0 1\n0 "), "line 4: .* this row has 3 cells"),
        (CLEAN[:-8], "line 4: the map ends after 12 of its 16 cells"),
        (CLEAN + "0 0 0 0\n", "line 6: .* goes on after its 16 cells"),
        (CLEAN.replace("0 0 1 0", "1 0 0 0"), "line 4: no obstacle may stand in the first column"),
        (CLEAN.replace("0 1 0 0", "0 0 0 1"), "line 2: no obstacle may stand in the last column"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_gets_its_line_and_cause(text, complaint, tmp_path):
    (tmp_path / "bad.txt").write_text(text)
    with pytest.raises(InputError, match=rf"bad\.txt.*{complaint}"):
        read_map(tmp_path / "bad.txt")


@settings(max_examples=25)
@given(size=st.integers(3, 20), seed=st.integers(0, 10**6), mirrored=st.booleans())
def test_a_random_map_is_legal_solvable_and_written_as_it_is(size, seed, mirrored, tmp_path_factory):
    board = random_map(size, seed, mirrored=mirrored)
    assert board == random_map(size, seed, mirrored=mirrored)
    assert len(board.obstacles()) <= size**2 // 4 and not board.shut_in(1)
    assert not mirrored or all(row == row[::-1] for row in board.rows)
    write_map(path := tmp_path_factory.getbasetemp() / "drawn.txt", board)
    assert read_map(path).rows == board.rows


def test_named_maps_come_round_again_and_random_ones_are_new():
    maps = list(itertools.islice(maps_in_turn(["X", "random:6-9"], 1), 20))
    assert set(maps[::2]) == {BUILT_IN["x"]}
    assert len(set(maps[1::2])) == 10 and {each.size for each in maps[1::2]} <= {6, 7, 8, 9}
    assert choose_map("random", 1) != choose_map("random", 2)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("trap", "did you mean 'traps'"),
        ("gone.txt", "no such file"),
        ("random:", "takes a width"),
        ("random:2", "from 3 to 100 cells wide"),
        ("mirrored:6-500", "from 3 to 100 cells wide"),
        ("random:3-9", "a team of 4 does not fit"),
    ],
)
def test_a_bad_choice_is_refused(text, complaint):
    with pytest.raises(InputError, match=complaint):
        choose_map(text, team_size=4)


def test_a_map_that_nobody_can_cross_is_played_with_a_warning(tmp_path):
    write_map(tmp_path / "shut.txt", Map.of("shut", 3, [(1, 0), (1, 1), (1, 2)]))
    with pytest.warns(InputWarning, match="west and east cannot reach"):
        assert choose_map(str(tmp_path / "shut.txt")).size == 3
