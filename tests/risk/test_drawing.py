"""The world's outlines, the layout of other maps, and the pictures of a game."""

import itertools
import math

import pytest

from agentchess.risk.drawing.emblems import badge
from agentchess.risk.drawing.globe import globe, ways
from agentchess.risk.drawing.picture import picture
from agentchess.risk.drawing.sheet import SEA, Sheet
from agentchess.risk.layout import layout
from agentchess.risk.map import classic_map, parse_map
from agentchess.risk.rules import Risk

STAR = "risk map 1\nAll = 1\nHub: A, B, C, D, E, F\n" + "".join(f"{name}:\n" for name in "ABCDEF")
PAIR = "risk map 1\nAll = 1\nA: B\nB:"


@pytest.mark.parametrize("size", [(780, 382), (1500, 900)])
def test_the_world_shows_just_the_borders_of_the_rules(size):
    world, sheet = classic_map(), Sheet(size)
    shown, areas = {frozenset(route[:2]) for route in globe().routes}, sheet.countries
    for one, other in (areas[1:], areas[:-1]), (areas[:, 1:], areas[:, :-1]):
        border = (one != other) & (one != SEA) & (other != SEA)
        shown |= set(map(frozenset, zip(one[border].tolist(), other[border].tolist(), strict=True)))
    assert shown == {frozenset((one, other)) for one in world.countries for other in world.neighbours[one]}
    under_the_armies = {
        each: sheet.country_at(x * size[0], y * size[1]) for each, (x, y) in globe().places.items()
    }
    assert under_the_armies == {each: each for each in world.countries}


def test_the_way_from_alaska_to_kamchatka_leads_round_the_back():
    assert ways((5, 1), (95, 2), 100) == [((5, 1), (0, 1)), ((100, 2), (95, 2))]
    assert ways((5, 1), (95, 2), 0) == [((5, 1), (95, 2))]


def test_players_differ_without_their_colours():
    assert len({badge(seat, 24).getchannel("A").tobytes() for seat in range(6)}) == 6


@pytest.mark.parametrize("text", [PAIR, STAR, classic_map().text])
def test_a_layout_keeps_countries_apart(text):
    places = layout(parse_map(text))
    assert all(0 <= share <= 1 for place in places for share in place)
    assert min(itertools.starmap(math.dist, itertools.combinations(places, 2))) > 0.04


@pytest.mark.parametrize("text", ["", STAR])
def test_a_picture_shows_who_holds_a_country_and_with_how_many(text):
    game = Risk(2, map_text=text)
    board = game.start(1)
    pictures = [picture(board, game.sides)]
    board.owners[0], board.owners[1] = 1 - board.owners[0], 1 - board.owners[1]
    pictures.append(picture(board, game.sides))
    board.armies[0] = 120
    pictures.append(picture(board, game.sides))
    assert len({each.crop((0, 0, 1100, 660)).tobytes() for each in pictures}) == 3
