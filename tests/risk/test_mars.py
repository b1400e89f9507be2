import itertools

import networkx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agentchess.risk import conflict
from agentchess.risk.actions import Attack, EndTurn, MoveIn, Place, Trade
from agentchess.risk.cards import JOKER
from agentchess.risk.minds.mars.bids import Prospects, defensive_bid
from agentchess.risk.minds.mars.country import CountryAgent
from agentchess.risk.minds.mars.mediator import Mars
from agentchess.risk.minds.mars.messages import Goal
from agentchess.risk.minds.mars.transport import Transport, maximum_flow, shortest_paths
from agentchess.risk.minds.mars.value import static_value, value_of
from agentchess.risk.percept import Phase
from agentchess.risk.rules import Risk
from agentchess.risk.tables import win_chance
from tests.risk.boards import ISLANDS, WORLD, at, played, position, turn_of

AUSTRALIA = ["indonesia", "new-guinea", "western-australia", "eastern-australia"]


def test_the_parameters_are_the_thesis_tables_3_1_and_3_2():
    first = [3.5, 170, 0.7375, 0.25, 0.9, 5, 1, 2.5, 2, 20, 5, 2, 5]
    values = [value for name, value in vars(Mars()).items() if not name.startswith("link_")]
    assert values[:21] == [*first, 70, 1.2, -0.3, 0.05, -0.03, 0.5, 20, 4]


def test_static_values():
    values = [5 / (9 * 3), 2 / (4 * 2), 5 / (7 * 4), 3 / (6 * 3), 7 / (12 * 5), 2 / (4 * 1)]
    assert list(map(static_value, WORLD.continents)) == values


def test_equation_3_2():
    view = position(dict(zip(AUSTRALIA[1:], (4, 2, 1), strict=True)), {"siam": 10}).observe(0)
    friends, enemy, abroad = 2 * 1.2 + 6 * 0.05, -0.3 - 10 * 0.03, 0.5
    assert value_of(at("indonesia"), view, Mars()) == pytest.approx(
        35 + friends + enemy + abroad + 2 * (0.75 + 20)
    )
    # The enemy has all of South America, and Brazil borders Africa.
    assert value_of(at("brazil"), view, Mars()) == pytest.approx(17.5 + 4 * (-0.3 - 0.03) + 0.5 + 2 * 4)


def test_equation_3_3():
    goals = [Goal((1,), (4,), 5, 10.0, 0), Goal((2,), (9,), 10, 11.0, 0)]
    prospects = Prospects(goals, 1, 6, Mars())
    prospects.avoid(frozenset())
    bid = prospects.bid(0, 6, has_goal=False)
    prices = {more: 170 * conflict(1 + more, 4).win * 10 / more for more in range(1, 7)}
    assert (bid.armies, bid.goal, bid.price) == (4, (1,), pytest.approx(max(prices.values())))
    prospects.avoid({1})
    assert prospects.bid(0, 6, has_goal=False).goal == (2,)


@settings(max_examples=25)
@given(st.lists(st.integers(1, 30), min_size=1, max_size=4), st.integers(0, 9), st.integers(1, 40))
def test_the_search_for_the_best_offensive_bid_stops_no_sooner_than_it_may(guards, attackers, offered):
    goals = [Goal((n,), (guard,), guard + 1, guard**2, 0) for n, guard in enumerate(guards)]
    prospects = Prospects(goals, attackers, offered, Mars(win_percentage_first=0, win_percentage_overkill=2))
    prospects.avoid({99})
    prices = [
        170 * win_chance(attackers + more, guard) * guard**2 / max(more, 1)
        for guard in guards
        for more in range(offered + 1)
    ]
    assert prospects.bid(0, offered, has_goal=False).price == pytest.approx(max(prices), rel=1e-4)


def test_a_goal_that_needs_no_armies_gets_a_bid_for_none():
    prospects = Prospects([Goal((1,), (1,), 2, 10.0, 0)], 9, 3, Mars())
    prospects.avoid(frozenset())
    assert prospects.bid(0, 3, has_goal=False).armies == 0
    assert prospects.bid(0, 3, has_goal=True) is None


def test_equation_3_4():
    prices = {more: 3.5 * 20 * (1 - conflict(12, 1 + more).win) / more for more in range(1, 16)}
    bid = defensive_bid(20, 1, 12, 15, Mars())
    assert (bid.armies, bid.price) == (max(prices, key=prices.get), pytest.approx(max(prices.values())))
    assert defensive_bid(20, 9, 2, 15, Mars()) is None


@pytest.mark.parametrize(
    ("hand", "rules", "traded"),
    [
        ([3, 6, 9], "fixed", (3, 6, 9)),
        ([3, 4, JOKER], "fixed", (JOKER, 3, 4)),
        ([3, JOKER, JOKER], "fixed", None),
        ([0, 3, 6, 9], "fixed", (0, 6, 9)),
        ([3, 6, 9], "rising", None),
        ([3, 6, 9, 1, 4], "rising", (3, 6, 9)),
    ],
)
def test_the_card_agent(hand, rules, traded):
    board = position({"alaska": 1}, phase=Phase.PLACE, to_place=3, hand=hand, cards=rules)
    (action,), *_ = turn_of(board, actions=1)
    assert (action.cards if isinstance(action, Trade) else None) == traded


def test_the_card_agent_finds_the_best_pair_of_sets():
    board = position({"peru": 1}, phase=Phase.PLACE, to_place=3, hand=[0, 3, 6, 1, 2, JOKER])
    assert [type(action) for action in turn_of(board, actions=2)[0]] == [Trade, Trade]


@pytest.mark.parametrize("length", [1, 3, 5])
def test_every_path_reaches_our_country_by_letters_between_neighbours(length, monkeypatch):
    heard, read = [], CountryAgent.read

    def listen(agent, letter):
        assert at(letter.sender.partition(".")[2]) in WORLD.neighbours[agent.here]
        heard.extend(goal for goal in letter.content.goals if agent.here == at("egypt"))
        read(agent, letter)

    monkeypatch.setattr(CountryAgent, "read", listen)
    board = position({"egypt": 30, "ural": 1}, {"congo": 4}, phase=Phase.PLACE, to_place=3)
    view = board.observe(0)
    turn_of(board, f"mars:goal_length={length}", actions=1)
    graph = networkx.from_dict_of_lists(dict(enumerate(WORLD.neighbours)))
    graph.remove_node(at("ural"))
    paths = networkx.all_simple_paths(graph, at("egypt"), set(graph) - {at("egypt")}, cutoff=length)
    assert sorted(goal.path for goal in heard) == sorted(tuple(path[1:]) for path in paths)
    for path, defenders, _, worth, threat in heard:
        assert defenders == tuple(view.armies[each] for each in path)
        assert worth == pytest.approx(sum(value_of(each, view, Mars()) for each in path))
        assert threat == sum(view.armies[each] - 1 for each in view.enemies(path[-1]) if each not in path)


def test_a_goal_is_won_and_handed_on_from_country_to_country():
    board = position({"siam": 12, "peru": 1}, {"brazil": 30}, phase=Phase.PLACE, to_place=3)
    actions, reports, events = turn_of(board, "mars:goal_length=4")
    goal = reports[0]["countries"]["siam"]["goal"]
    assert sorted(goal) == sorted(AUSTRALIA) and len(reports[0]["countries"]) == 42
    assert reports[0]["winners"][0]["country"] == "siam"
    marched = [(each.source, each.target) for each in actions if isinstance(each, Attack)]
    assert marched[:4] == list(itertools.pairwise(at("siam", *goal)))
    letters = [(each.receiver, each.content["goal"]) for each in events if each.type == "Handover"]
    assert letters[:-1] == [(f"blue.{goal[n]}", [at(each) for each in goal[n + 1 :]]) for n in range(3)]
    assert letters[-1][0] == "blue.venezuela"  # From Peru. At the end of a goal there is nothing to write.


def test_the_parameters_decide_between_offence_and_defence():
    def placed(mind):
        board = position({"siam": 3, "peru": 2}, {"brazil": 4, "venezuela": 2}, phase=Phase.PLACE, to_place=1)
        return turn_of(board, mind, actions=1)[0]

    assert placed("mars") == [Place(at("siam"), 1)]
    assert placed("mars:place_offensive_bonus=0") == [Place(at("peru"), 1)]


def test_it_goes_for_the_last_country_of_a_player_with_cards():
    def target(mind):
        board = position({"china": 9}, third={"mongolia": 2})
        board.hands[2] = [1, 2, 3]
        return turn_of(board, f"mars:goal_length=1,{mind}", actions=1)[0][0].target

    assert target("") == at("mongolia") != target("kill_eliminate_bonus=0,kill_card_value=0")


def test_the_first_conquest_of_a_turn_may_have_worse_odds():
    def first(conquered):
        board = position({"eastern-australia": 4}, {"new-guinea": 3, "western-australia": 3})
        board._conquered = conquered
        return type(turn_of(board, actions=1)[0][0])

    assert (first(False), first(True)) == (Attack, EndTurn)


@pytest.mark.parametrize(("rule", "arrived"), [("step", 4), ("chain", 9), ("single", 0)])
def test_spare_armies_go_to_the_front(rule, arrived):
    mine = dict(zip([*AUSTRALIA, "siam"], (4, 1, 1, 7, 1), strict=True))
    board = position(mine, {"india": 9, "china": 9}, fortify=rule)
    actions, *_ = turn_of(board)
    assert not any(isinstance(each, Attack | MoveIn) for each in actions)
    assert board.armies[at("siam")] - 1 == arrived


@settings(max_examples=40)
@given(st.lists(st.integers(0, 6), min_size=42, max_size=42), st.permutations(range(42)))
def test_the_maximum_flow_is_that_of_networkx_and_can_be_played(armies, order):
    source, sink = order[:2]
    network = networkx.DiGraph([(~each, other) for each in range(42) for other in WORLD.neighbours[each]])
    network.add_edges_from(
        (each, ~each, {"capacity": 9 if each == source else armies[each]}) for each in range(42)
    )
    most = networkx.maximum_flow_value(network, source, sink)
    flow = maximum_flow(dict(enumerate(WORLD.neighbours)), armies, source, sink, 9)
    assert sum(count for (_, head), count in flow.items() if head == sink) == most

    board = position({key: max(count, 1) for key, count in zip(WORLD.keys, armies, strict=True)})
    board.armies[source] = 10
    before, transport = list(board.armies), Transport(board.observe(0))
    path = shortest_paths(transport.graph, source)[sink]
    arriving = transport.arriving(path, 9)
    transport.send(path, arriving)
    for move in transport.moves:
        board.apply(move)
    before[source] -= arriving
    before[sink] += arriving
    assert board.armies == before and arriving >= most


def test_it_beats_a_simple_opponent():
    assert [played(["mars", "angry"], seed).places for seed in range(2)] == [(1, 2)] * 2


def test_a_process_for_each_agent_plays_the_same_game():
    rules = {"map_text": "risk map 1\nA = 1\nB: C\nC: D\nD:", "rounds": 4}
    inline, processes = (played(["mars", "quo"], 1, actors, **rules) for actors in ("inline", "processes"))
    assert [step.action for step in inline.steps] == [step.action for step in processes.steps]
    assert not processes.faults


def test_reports_are_made_only_when_wanted():
    for explained in False, True:
        record = played(["mars", "quo"], explained=explained, map_text=ISLANDS, countries="picked")
        auctions = {step.report["auction"] for step in record.steps if step.report}
        assert auctions >= {"pick", "placement", "attack"} if explained else not auctions


def test_letters_stay_short_on_a_map_with_many_borders(monkeypatch):
    sizes, read = set(), CountryAgent.read

    def listen(agent, letter):
        sizes.add(len(getattr(letter.content, "goals", ())))
        read(agent, letter)

    monkeypatch.setattr(CountryAgent, "read", listen)
    clique = "".join(f"C{n}: {', '.join(f'C{k}' for k in range(n))}\n" for n in range(13))
    board = Risk(2, map_text=f"risk map 1\nAll = 1\n{clique}").start(0)
    board.owners[:], board.armies[:] = [0] + [1] * 12, [20] + [1] * 12
    turn_of(board, actions=1)
    assert max(sizes) == 500  # Of 11 × 10 × 9 × 8.
