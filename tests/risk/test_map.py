import pickle
import re

import numpy as np
import pytest

from agentchess.core.support.errors import InputError
from agentchess.risk.map import parse_map, read_map
from agentchess.risk.rules import Risk
from agentchess.risk.stage import RADIUS, stage_of
from tests.risk.boards import ISLANDS, WORLD, at


def test_the_classic_map():
    assert (len(WORLD.countries), sum(map(len, WORLD.neighbours)) // 2) == (42, 83)
    assert [(each.name, each.bonus, len(each.countries), len(each.borders)) for each in WORLD.continents] == [
        ("North America", 5, 9, 3),
        ("South America", 2, 4, 2),
        ("Europe", 5, 7, 4),
        ("Africa", 3, 6, 3),
        ("Asia", 7, 12, 5),
        ("Australia", 2, 4, 1),
    ]
    assert WORLD.neighbours[at("japan")] == at("kamchatka", "mongolia")


def test_a_map_of_version_1():
    world = parse_map(ISLANDS)
    assert world.keys == ("ash", "birch", "cedar", "dune", "elm-isle", "fjörd")
    assert world.neighbours == ((1, 2), (0, 2), (0, 1, 3), (2, 4, 5), (3, 5), (3, 4))
    assert world.continents[1] == ("Côte Sud", 1, (3, 4, 5), (3,))
    assert world.text == ISLANDS
    assert pickle.loads(pickle.dumps(world)) == world


@pytest.mark.parametrize(
    "data",
    [
        ISLANDS.encode("utf-8-sig"),
        ISLANDS.replace("\n", "\r\n").encode("utf-16"),
        ISLANDS.replace(" ", "\t").replace("\n", "  # so\n").encode(),
        ISLANDS.replace("Fjörd:", "Fjörd: DUNE, elm isle,").replace("= 2", "=+2").encode(),
    ],
)
def test_a_map_reads_the_same_however_it_was_saved(data, tmp_path):
    (tmp_path / "map.txt").write_bytes(data)
    assert read_map(tmp_path / "map.txt") == parse_map(ISLANDS)


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("risk map 1", "", "line 3: a map begins with 'risk map 1'"),
        ("map 1", "map 2", "line 1: this map needs a newer AgentChess"),
        ("Birch: Cedar", "Birch: Ceder", "line 5: there is no country 'Ceder'; did you mean 'cedar'"),
        ("Birch: Cedar", "Birch: Birch", "line 5: Birch cannot border itself"),
        ("Birch: Cedar", "Birch Cedar", "line 5: write 'CONTINENT = BONUS' or"),
        ("Birch: Cedar", "ash: Cedar", "line 5: ash is on the map already"),
        ("Birch: Cedar", "Joker: Cedar", "line 5: the name 'Joker' has another use"),
        ("Birch: Cedar", "Bi\x1brch: Cedar", "line 5: a name has 1 to 40 printable"),
        ("Cedar: Dune", "Cedar:", "no chain of borders leads from Ash to Dune"),
        ("North = 2", "North = 2.5", "line 3: a bonus is a whole number from 0 to 1000, not '2.5'"),
        ("North = 2", "", "line 4: Ash is in no continent"),
        ("North = 2", "West = 1\nNorth = 2", "the continent West has no countries"),
        ("Fjörd:", "Fjörd:\n" + "".join(f"{n}: Ash\n" for n in range(11)), "Ash has more than 12 neighbours"),
        ("Fjörd:", "Fjörd:\n" + "".join(f"{n}:\n" for n in range(995)), "at most 1,000 countries"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_map_is_refused_with_its_line(old, new, complaint):
    with pytest.raises(InputError, match=complaint):
        parse_map(ISLANDS.replace(old, new))


def test_each_player_needs_a_country():
    with pytest.raises(InputError, match="2 countries, too few for 3"):
        Risk(3, map_text="risk map 1\nA = 1\nB: C\nC:")


def test_no_border_on_a_traces_page_runs_through_a_third_country():
    stage = stage_of(WORLD, [0] * 42, [1] * 42)
    places = np.array([stage.places[f"blue.{key}"] for key in WORLD.keys])
    lines = re.findall(r"M(\d+) (\d+)([LH])(\d+) ?(\d*)", stage.pictures[0].svg)
    assert len(lines) == 83 + 1  # Alaska and Kamchatka each have a half.
    for x, y, _, to_x, to_y in lines:
        along = np.linspace((int(x), int(y)), (int(to_x), int(to_y or y)), 200)
        touched = np.linalg.norm(places[:, None] - along, axis=2).min(1) < RADIUS
        assert touched.sum() == (2 if to_y else 1)
