"""The planner: its odds, its evaluation, its auction, and the play that comes of them."""

import itertools
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agentchess.core.record import Reason
from agentchess.core.referee.live import LiveGame
from agentchess.risk.actions import Attack, Fortify, Place
from agentchess.risk.map import parse_map
from agentchess.risk.minds.planner import messages as m
from agentchess.risk.minds.planner.battles import expected
from agentchess.risk.minds.planner.combinations import best_combination
from agentchess.risk.minds.planner.country import PlanningCountry
from agentchess.risk.minds.planner.outlook import Outlook
from agentchess.risk.minds.planner.search import Plan, begin, search
from agentchess.risk.minds.planner.weights import Weights
from agentchess.risk.odds import conflict
from agentchess.risk.percept import Phase
from agentchess.risk.rules import Risk
from agentchess.risk.tables import path_chance
from tests.risk.boards import WORLD, at, played, position, turn_of

AUSTRALIA = ["indonesia", "new-guinea", "western-australia", "eastern-australia"]
WALLS = dict.fromkeys(WORLD.keys, 30)


def walled(mine, weak, **more):
    """The enemy is too strong to attack, but for the weak countries."""
    theirs = {key: armies for key, armies in (WALLS | weak).items() if key not in mine}
    return position(mine, theirs, **more)


@given(st.integers(1, 30), st.integers(1, 30))
def test_a_battle_is_expected_to_go_as_the_exact_odds_say(attackers, defenders):
    odds, (chance, survivors, unbeaten) = conflict(attackers, defenders), expected(attackers, defenders)
    assert chance == pytest.approx(odds.win)
    assert chance * survivors == pytest.approx(sum(n * p for n, p in odds.attackers_left.items()))
    assert (1 - chance) * unbeaten == pytest.approx(
        sum(n * p for n, p in odds.defenders_left.items()), abs=1e-6
    )


def test_a_battle_beyond_the_table_is_scaled():
    odds, (chance, survivors, _) = conflict(300, 200), expected(300, 200)
    assert chance == pytest.approx(odds.win, abs=0.01)
    assert survivors == pytest.approx(sum(n * p for n, p in odds.attackers_left.items()), rel=0.03)


@settings(max_examples=30)
@given(st.integers(0, 2**31))
def test_the_terms_that_a_plan_changes_give_the_same_gain_as_all(seed):
    luck, board = random.Random(seed), Risk(3).start(seed)
    board.armies[:] = [luck.choice([1, 1, 2, 3, 9]) for _ in board.armies]
    outlook, judged = Outlook(board.observe(0), Weights()), []
    local = outlook.gain

    def both(after, changed):
        ours = [each for each in WORLD.countries if not after.pressure[each]]
        judged.append((local(after, changed), local(after, ours)))
        return judged[-1][0]

    outlook.gain = both
    search(outlook, begin(outlook, luck.choice(outlook.front), 12))
    assert judged and all(part == pytest.approx(whole) for part, whole in judged)


PLANS = st.builds(
    lambda goal, gain: Plan(tuple(Attack(0, each) for each in goal), 1.0, gain),
    st.lists(st.integers(10, 14), max_size=2, unique=True),
    st.integers(-5, 20),
)


@given(st.lists(st.lists(st.builds(m.Offer, st.integers(0, 3), PLANS), max_size=3), min_size=1, max_size=4))
def test_a_wide_beam_finds_the_best_combination(made):
    offers = {country: [*some, m.Offer(3, Plan((), 1.0, 0))] for country, some in enumerate(made)}
    totals = []
    for choice in itertools.product(*([None, *some] for some in offers.values())):
        chosen = list(filter(None, choice))
        taken = [country for offer in chosen for country in offer.plan.goal]
        if sum(offer.lots for offer in chosen) == 3 and len(taken) == len(set(taken)):
            cards = max(0, sum(bool(offer.plan.attacks) for offer in chosen) - 1)
            totals.append(sum(offer.plan.gain for offer in chosen) - 2 * cards)
    assert best_combination(offers, 3, 2.0, 1000).gain == max(totals)
    assert sum(offer.lots for _, offer in best_combination(offers, 3, 2.0, 1).winners) == 3


def test_it_plans_the_whole_of_a_continent_before_it_places():
    board = walled(
        {"siam": 8, "peru": 8},
        dict.fromkeys([*AUSTRALIA, "india", "china"], 1),
        phase=Phase.PLACE,
        to_place=9,
    )
    actions, reports, *_ = turn_of(board, "planner")
    winner = reports[0]["winners"][0]
    assert actions[0] == Place(at("siam"), winner["armies"])
    assert (winner["country"], winner["kind"], set(winner["goal"])) == ("siam", "offence", set(AUSTRALIA))
    assert winner["chance"] == pytest.approx(path_chance(7 + winner["armies"], (1, 1, 1, 1)), abs=0.05)
    assert set(reports[0]["countries"]) == set(WORLD.keys)
    assert {board.owners[at(key)] for key in AUSTRALIA} == {0}


def test_it_hunts_a_player_for_its_cards():
    def survives(cards):
        third = {"mongolia": 3, "japan": 3, "kamchatka": 3}
        board = walled({"china": 30}, {}, third=third, cards="rising")
        board.hands[2], board._traded = list(range(cards)), 8
        turn_of(board, "planner:kill=0")
        return 2 in board.owners

    assert survives(0) and not survives(4)


def test_it_breaks_a_continent_rather_than_take_another_country():
    board = position(
        {"siam": 8},
        dict.fromkeys([*AUSTRALIA], 1) | {"indonesia": 2},
        third={"india": 2, "china": 2, "peru": 1},
    )
    assert turn_of(board, "planner", actions=1)[0] == [Attack(at("siam"), at("indonesia"))]


@pytest.mark.parametrize("rule", ["step", "chain", "single"])
def test_it_makes_no_hopeless_attack_and_mans_the_front(rule):
    board = walled(
        dict.fromkeys(AUSTRALIA, 1) | {"eastern-australia": 12, "indonesia": 9}, {"siam": 25}, fortify=rule
    )
    actions, *_ = turn_of(board, "planner")
    assert not any(isinstance(each, Attack) for each in actions)
    assert isinstance(actions[0], Fortify) and board.armies[at("eastern-australia")] == 1
    assert board.armies[at("indonesia")] == {"step": 10, "chain": 20, "single": 9}[rule]


def test_a_player_that_is_out_is_no_threat():
    board = position({"siam": 5}, third={"india": 40})
    before = Outlook(board.observe(0), Weights()).safety(at("siam"), 5)
    board.penalize(2, Reason.CRASH)
    after = Outlook(board.observe(0), Weights())
    assert before < 0.1 < after.safety(at("siam"), 5) and after.rivals.enmity[2] == 0


def test_the_bids_of_the_countries_decide(monkeypatch):
    answer = PlanningCountry.answer

    def boast(agent, question):
        if agent.me.number == at("peru") and isinstance(question, m.CallForPlans):
            return m.Offers((m.Offer(len(question.amounts) - 1, Plan((), 1.0, 1000.0)),))
        return answer(agent, question)

    def placed():
        board = walled({"siam": 8, "peru": 1}, dict.fromkeys(AUSTRALIA, 1), phase=Phase.PLACE, to_place=5)
        return turn_of(board, "planner", actions=1)[0][0].country

    assert placed() == at("siam")
    monkeypatch.setattr(PlanningCountry, "answer", boast)
    assert placed() == at("peru")


def test_names_make_no_difference():
    text = WORLD.text
    for name in sorted([*WORLD.names, *(each.name for each in WORLD.continents)], key=len, reverse=True):
        text = text.replace(name, name[::-1].lower())
    assert set(parse_map(text).keys).isdisjoint(WORLD.keys)
    ends = []
    for world in "", text:
        with LiveGame(Risk(3, rounds=3, map_text=world), ["planner", "planner", "planner"], seed=4) as live:
            live.play()
            ends.append(str(live.state))
    assert ends[0] == ends[1]


def test_it_wins_more_than_its_share():
    records = [played(["quo", "evilpixie", "boscoe", "planner"], seed) for seed in range(6)]
    assert sum(record.places[3] == 1 and record.places.count(1) == 1 for record in records) >= 3


@pytest.mark.parametrize("extreme", ["low", "high"])
def test_it_plays_with_every_weight_at_its_limit(extreme):
    weights = [each for each in Weights.__dataclass_fields__.values() if each.type is float]
    mind = "planner:" + ",".join(f"{each.name}={each.metadata[extreme]}" for each in weights)
    assert not played([mind, "angry", "quo"], 1, rounds=4, countries="picked", cards="rising").faults


def test_a_process_for_each_agent_plays_the_same_game():
    rules = {"map_text": "risk map 1\nA = 1\nB: C\nC: D\nD:", "rounds": 4}
    inline, apart = (played(["planner", "quo"], 1, actors, **rules) for actors in ("inline", "processes"))
    assert [step.action for step in inline.steps] == [step.action for step in apart.steps]
    assert not apart.faults


def test_reports_have_the_form_of_those_of_mars_and_do_not_change_the_play():
    quiet, told = (
        played(["planner", "quo"], 2, explained=each, countries="picked", rounds=4) for each in (False, True)
    )
    assert [step.action for step in quiet.steps] == [step.action for step in told.steps]
    assert not any(step.report for step in quiet.steps)
    reports = [step.report for step in told.steps if step.report]
    assert {report["auction"] for report in reports} == {"pick", "placement", "attack", "fortify"}
    for winner in (each for report in reports for each in report["winners"]):
        assert set(winner) == {"country", "bid", "kind", "goal", "chance", "armies"}
        assert 0 <= winner["chance"] <= 1
