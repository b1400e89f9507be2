import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from agentchess.core.game import states
from agentchess.ctf import Belief
from agentchess.ctf.game import CaptureTheFlag
from agentchess.ctf.maps.making import BUILT_IN, random_map
from agentchess.ctf.maps.map import Map
from tests.ctf.playing import actions, live, played


def beliefs(record, side=0, **rules):
    """Each belief of one side, with the true state at that moment."""
    for state, step in zip(states(CaptureTheFlag(**rules), record), record.steps, strict=False):
        if step.seat % 2 == side:
            yield state, step, Belief.from_report(step.report, state.starts[step.seat])


def wins(board, seed, opponent="simple", **options):
    side = seed % 2
    record = played(*["squad", opponent][:: 1 - 2 * side], board, seed=seed, **options)
    assert record.faults == ()
    return record.points(side) == 1


def test_it_beats_simple_on_the_five_maps_from_both_sides():
    assert sum(wins(name, seed) for name in BUILT_IN for seed in range(8)) >= 38


def test_it_beats_simple_on_random_maps():
    assert sum(wins(random_map(6 + seed, seed), seed) for seed in range(25)) >= 22


@pytest.mark.parametrize("team_size", [1, 3])
def test_it_wins_with_other_team_sizes(team_size):
    assert sum(wins(name, seed, team_size=team_size) for seed, name in enumerate(BUILT_IN)) >= 4


@settings(max_examples=16, phases=[Phase.generate])
@given(
    size=st.integers(3, 9),
    seed=st.integers(0, 10**6),
    side=st.integers(0, 1),
    talk=st.booleans(),
    opponent=st.sampled_from(["simple", "bomber", "squad"]),
)
def test_what_a_pair_believes_is_true(size, seed, side, talk, opponent):
    board = random_map(size, seed)
    record = played(*["squad", opponent][:: 1 - 2 * side], board, seed=seed, talk=talk, explained=True)
    assert record.faults == ()
    cells = board.open_cells()
    for state, step, belief in beliefs(record, side, talk=talk):
        assert belief.place == state.places[step.seat]
        assert belief.size[0] <= size <= belief.size[1]
        assert cells >= set(belief.open) and cells.isdisjoint(belief.obstacles)
        for (west, north), (east, south) in belief.enemies:
            assert any(west <= x <= east and north <= y <= south for x, y in state.places[1 - side :: 2])


@pytest.mark.parametrize("size", [3, 4, 5])
@pytest.mark.parametrize("talk", [False, True])
def test_a_team_that_fills_its_column_plays_without_a_fault(size, talk):
    assert (
        played("squad", "squad", random_map(size, 1), team_size=size, talk=talk, explained=True).faults == ()
    )


def test_the_guard_mines_the_way_in_and_the_carrier_goes_round():
    record = played("squad", "simple", explained=True)
    seen = list(beliefs(record))
    assert {(step.seat, belief.role) for _, step, belief in seen} >= {
        (0, "attack"),
        (0, "carry"),
        (2, "guard"),
    }
    assert next(belief.place for _, step, belief in seen if step.action == "mine") == (1, 5)
    assert record.places == (1, 2)
    assert "mine" not in actions(played("squad:mines=false", "simple"), 0)


def test_it_finds_its_way_through_a_bombers_mines():
    assert sum(wins(name, seed, "bomber") for name in ("empty", "simple") for seed in range(4)) >= 6


def test_teammates_who_meet_in_a_blind_alley_get_out():
    assert all(wins("traps", seed, "random") for seed in range(6))


SHUT_IN = Map.of("north shut", 8, [(1, y) for y in range(4)])


@pytest.mark.parametrize("talk", [False, True])
def test_an_attacker_who_is_shut_in_leaves_the_attack_to_the_guard(talk):
    record = played("squad", "random", SHUT_IN, talk=talk, explained=True)
    roles = [belief.role for _, step, belief in beliefs(record, talk=talk) if step.seat == 2]
    assert record.places == (1, 2)
    assert (roles.index("attack") < 10) == talk, "only bids can hand the post over at once"


def letters(mind, talk):
    with live(mind, "simple", "x", talk=talk, traced=True) as game:
        for _ in range(60):
            game.step()
        return [each for each in game.take_trace() if "agent" in each.sender and "agent" in each.receiver]


def test_bids_and_surveys_are_real_messages_and_only_with_talk():
    sent = {(each.sender, each.receiver, each.type) for each in letters("squad", talk=True)}
    pair = "west.agent-0", "west.agent-1"
    assert sent == {(*way, kind) for way in (pair, pair[::-1]) for kind in ("Bid", "Survey")}
    assert letters("squad", talk=False) == letters("squad:talk=false", talk=True) == []


@pytest.mark.parametrize("talk", [False, True])
def test_only_with_talk_does_it_know_cells_that_it_has_not_been_next_to(talk):
    seen, unseen = {0: set(), 2: set()}, set()
    for state, step, belief in beliefs(played("squad", "simple", "x", talk=talk, explained=True), talk=talk):
        x, y = state.places[step.seat]
        seen[step.seat] |= {(x, y), (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)}
        unseen |= {*belief.open, *belief.obstacles} - seen[step.seat]
    assert bool(unseen) == talk


@pytest.mark.parametrize("name", BUILT_IN)
@pytest.mark.parametrize("way", ["east", "south east east"])
def test_it_finds_its_bearings_again_after_a_person_has_steered_it(name, way):
    with live("squad", "@human", name, team_size=1, explained=True) as game:
        steered = way.split() * 4
        while game.outcome is None:
            game.step("wait" if game.awaits_human else steered.pop() if steered else None, ask=True)
        record = game.record()
    is_right = [belief.place == state.places[0] for state, _, belief in beliefs(record, team_size=1)]
    assert (record.places, record.faults) == ((1, 2), ())
    assert is_right[-1] and not all(is_right)
