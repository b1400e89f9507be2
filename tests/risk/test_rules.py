import itertools
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agentchess.core.game import IllegalAction
from agentchess.core.record import Reason
from agentchess.core.support.errors import InputError
from agentchess.risk.actions import Attack, EndTurn, Fortify, MoveIn, Pick, Place, Trade
from agentchess.risk.cards import JOKER, is_set, rising_value, sets_in
from agentchess.risk.legality import objection
from agentchess.risk.percept import NOBODY, Phase
from agentchess.risk.rules import CHOICES, Risk
from tests.risk.boards import ISLANDS, WORLD, at, play, position

CHAIN = {"alaska": 6, "alberta": 2, "ontario": 1, "peru": 1}
AUSTRALIA = dict.fromkeys(["indonesia", "new-guinea", "western-australia", "eastern-australia"], 1)


def refused(board, text, cause):
    before = str(board)
    with pytest.raises(IllegalAction, match=cause):
        play(board, text)
    assert str(board) == before


@pytest.mark.parametrize("countries", CHOICES["countries"])
@pytest.mark.parametrize(("sides", "armies"), [(2, 40), (3, 35), (4, 30), (5, 25), (6, 20)])
def test_the_countries_are_shared_out_and_each_player_has_its_first_armies(sides, armies, countries):
    board, pickers = Risk(sides, countries).start(1), []
    while not board.round:
        view = board.observe(board.to_act)
        pickers += [view.seat] * (view.phase is Phase.PICK)
        board.apply(
            Place(view.mine()[0], view.to_place) if view.to_place else Pick(view.owners.index(NOBODY))
        )
    assert pickers == [turn % sides for turn in range(42 * (countries == "picked"))]
    assert {board.owners.count(seat) for seat in range(sides)} == {42 // sides, -(-42 // sides)}
    assert (board.observe(0).strengths(), board.to_act, board.phase) == ([armies] * sides, 0, Phase.PLACE)


def test_income_is_a_third_of_the_countries_and_the_continents():
    view = position(AUSTRALIA).observe(0)
    assert (view.income(0), view.income(1)) == (3 + 2, 38 // 3 + 5 + 2 + 5 + 3 + 7)
    assert play(position(AUSTRALIA), "end").observe(1).to_place == 34


def test_placing():
    board = position(CHAIN, phase=Phase.PLACE, to_place=3)
    refused(board, "place alaska 4", "from 1 to 3, not 4")
    refused(board, "place japan 1", "Japan is another player's")
    refused(board, "attack alaska kamchatka", "must be placed first")
    assert play(board, "place peru 2", "PLACE Alaska 1").phase is Phase.ATTACK
    assert (board.armies[at("peru")], board.armies[at("alaska")]) == (3, 7)


def test_any_five_cards_hold_a_set():
    assert all(sets_in(hand) for hand in itertools.combinations([*range(12), JOKER], 5))
    assert [is_set(cards) for cards in [(0, 3, 6), (0, 1, 2), (0, 3, JOKER), (0, 3, 1)]] == [True] * 3 + [
        False
    ]


@pytest.mark.parametrize(("cards", "value"), [("fixed", 5), ("rising", 4)])
def test_five_cards_must_be_traded_and_an_owned_country_gets_two(cards, value):
    board = position(CHAIN, phase=Phase.PLACE, to_place=3, hand=[0, 1, 2, 5, 7], cards=cards)
    refused(board, "place alaska 1", "must be traded first")
    refused(board, "trade alaska greenland quebec", "a set is")
    refused(board, "trade alaska alaska alaska", "not all in the hand")
    view = play(board, "trade alaska northwest-territory greenland").observe(0)
    assert (view.to_place, view.armies[:3], view.cards) == (3 + value, (8, 1, 1), (5, 7))
    assert view.set_value == {"fixed": 5, "rising": 6}[cards]
    assert [rising_value(traded) for traded in range(8)] == [4, 6, 8, 10, 12, 15, 20, 25]


def test_a_single_throw():
    board = position(CHAIN, {"kamchatka": 9})
    refused(board, "attack alaska japan", "only an enemy next to it")
    refused(board, "attack alaska alberta", "only an enemy next to it")
    refused(board, "attack peru brazil", "only one army")
    refused(board, "attack alberta northwest-territory 2", "dice must be from 1 to 1")
    refused(board, "attack alaska kamchatka 0", "dice must be from 1 to 3")
    battle = play(board, "attack alaska kamchatka 2").log[-1].battle
    ours, theirs, *_ = battle.last_throw
    assert battle.defender_lost == (ours[0] > theirs[0]) + (ours[1] > theirs[1]) == 2 - battle.attacker_lost
    assert board.armies[at("alaska")] + board.armies[at("kamchatka")] == 13


def test_a_conquest_moves_in_at_least_the_dice_and_earns_one_card():
    board = play(position({"alaska": 40}), "attack alaska kamchatka")
    most = board.observe(0).conquest.most
    refused(board, "move 2", f"from 3 to {most}")
    refused(board, f"move {most + 1}", f"from 3 to {most}")
    refused(board, "end", "must move in first")
    play(board, f"move {most}", "attack kamchatka japan", "move 3", "end")
    assert (board.armies[at("alaska")], board.armies[at("japan")], len(board.hands[0])) == (1, 3, 1)
    assert play(position(CHAIN), "end").hands[0] == []


def test_an_eliminated_player_hands_over_its_cards_and_five_are_traded_at_once():
    board = position({"alaska": 40}, third={"kamchatka": 1}, hand=[3, 4, 5])
    board.hands[2] = [6, 7]
    play(board, "attack alaska kamchatka", "move 20")
    assert board.log[0].battle.eliminated and board.observe(0).must_trade
    assert play(board, "trade alberta ontario quebec", "place kamchatka 5").phase is Phase.ATTACK
    assert play(board, "end").to_act == 1 and board.places() == (1, 1, 3)


def test_the_last_country_wins():
    board = play(position(dict.fromkeys(WORLD.keys[1:], 30)), "attack kamchatka alaska")
    assert (board.to_act, board.outcome) == (None, ((1, 2), "last player", False))


def test_each_army_fortifies_one_step():
    board = position(CHAIN)
    refused(board, "fortify alaska ontario 1", "cannot get from Alaska to Ontario")
    refused(board, "fortify alaska alberta 6", "from 1 to 5")
    play(board, "fortify alaska alberta 5")
    refused(board, "fortify alberta ontario 3", "from 1 to 2")
    refused(board, "attack alberta northwest-territory", "time to fortify")
    play(board, "fortify alberta ontario 2")
    refused(board, "fortify ontario alberta 2", "from 1 to 1")


def test_fortifying_along_a_chain_or_once():
    board = position(CHAIN, fortify="chain")
    refused(board, "fortify alaska peru 1", "cannot get")
    assert play(board, "fortify alaska ontario 5").armies[at("ontario")] == 6
    assert play(position(CHAIN, fortify="single"), "fortify alaska alberta 5").to_act == 1


def test_after_the_last_round_the_survivors_share_a_stalemate():
    board = position(CHAIN, third={"japan": 1}, rounds=1)
    board.penalize(1, Reason.CRASH)
    play(board, "end", "place japan 3", "end")
    assert board.outcome == ((1, 3, 1), "stalemate", False)


def test_only_its_holder_learns_a_card():
    boards = [play(position({"alaska": 40}), "attack alaska kamchatka", "move 3") for _ in range(2)]
    for board, card in zip(boards, (5, JOKER), strict=True):
        board._deck = [card]
        play(board, "end")
    one, other = ((board.observe(1), board.news(1, 0), Risk().scene(board)) for board in boards)
    assert one == other and boards[0].observe(0) != boards[1].observe(0)


@pytest.mark.parametrize("options", [{"side_count": 7}, {"cards": "risen"}, {"rounds": 0}])
def test_bad_options_are_refused(options):
    with pytest.raises(InputError):
        Risk(**options)


@settings(max_examples=40)
@given(
    st.builds(
        Risk, st.integers(2, 6), *map(st.sampled_from, CHOICES.values()), st.just(12), st.just(ISLANDS)
    ),
    st.integers(),
)
def test_any_legal_play_keeps_the_board_whole_and_ends(game, seed):
    board, dice = game.start(seed), random.Random(seed)
    while board.to_act is not None:
        view = board.observe(board.to_act)
        actions = [EndTurn(), *map(Pick, range(6)), *map(Trade, sets_in(view.cards))]
        actions += [MoveIn(dice.randint(*view.conquest[2:]))] if view.conquest else []
        for here in view.mine():
            actions += [Place(here, dice.randint(1, view.to_place or 1))]
            actions += [Attack(here, there, dice.choice([None, None, 1])) for there in view.enemies(here)]
            actions += [Fortify(here, dice.randrange(6), 1)]
        action = dice.choice([each for each in actions if objection(view, each) is None])
        assert game.read_action(board, game.write_action(action)) == action
        board.apply(action)
        assert all(
            (armies > 0) == (owner != NOBODY)
            for owner, armies in zip(board.owners, board.armies, strict=True)
        )
        assert sorted(sum(board.hands, board._deck + board._discards)) == [JOKER, JOKER, *range(6)]
        if isinstance(action, Attack | MoveIn | Fortify):
            battle = board.log[-1].battle
            assert sum(view.armies) - sum(board.armies) == (sum(battle[1:3]) if battle else 0)
    assert 1 in board.outcome.places
