"""The mind `belief`, through its actors."""

import random
from collections import Counter

import pytest

from agentchess.core.actors.traced import TracedActor
from agentchess.core.referee.live import LiveGame
from agentchess.core.referee.players.mind import mind_player
from agentchess.core.support.errors import InputError
from agentchess.stratego.board import NEIGHBOURS, RAYS, SQUARES, Move
from agentchess.stratego.game import Stratego
from agentchess.stratego.minds.belief import masks
from agentchess.stratego.minds.belief.deployment import deploy
from agentchess.stratego.minds.belief.messages import MakeWay, Sighting, Tender
from agentchess.stratego.minds.catalogue import DEFAULT_MIND, MINDS
from agentchess.stratego.pieces import BLUE, RED, Rank
from agentchess.stratego.setups import PRESETS
from tests.stratego.endings import BLUE_FORT, RED_FORT, ending

FORTS = f"{RED_FORT} {BLUE_FORT}"


def live(*players, seed=0, **options):
    return LiveGame(Stratego(two_square=True), players, seed=seed, hire=mind_player, **options)


def first_turn(pieces):
    """Red's move, and the bid that won."""
    with ending(pieces) as game:
        game.step()
        assert not game.faults
        return game.state.history[-1].move, game.steps[-1].report["bids"][0]


@pytest.fixture
def overheard(monkeypatch):
    """The envelopes that reach any actor."""
    envelopes, receive = [], TracedActor.receiveMessage

    def overhear(actor, envelope, sender):
        if hasattr(envelope, "parcel"):
            envelopes.append(envelope)
        receive(actor, envelope, sender)

    monkeypatch.setattr(TracedActor, "receiveMessage", overhear)
    return envelopes


def letters(envelopes, kind):
    return [each for envelope in envelopes for each in envelope.mail if isinstance(each.parcel, kind)]


def test_it_is_the_default():
    assert DEFAULT_MIND == "belief"


@pytest.mark.parametrize(("side", "opponent"), [(RED, "random"), (BLUE, "belief:level=1")])
def test_a_whole_game_is_won_by_the_highest_bids_and_beliefs_that_fit_the_truth(side, opponent, overheard):
    with live(*(("belief", opponent) if side == RED else (opponent, "belief"))) as game:
        game.step(), game.step()
        while game.outcome is None:
            mine, board = game.state.to_act == side, list(game.state.position.board)
            left = game.state.observe(side).unrevealed(1 - side)
            overheard.clear()
            game.step()
            if not mine:
                continue
            tenders = [each.parcel for each in overheard if isinstance(each.parcel, Tender)]
            best = max(each.amount for each in tenders if each.move)
            assert game.state.history[-1].move in [each.move for each in tenders if each.amount == best]

            bid, expected = game.steps[-1].report["bids"][0], Counter()
            assert bid["reasons"]
            assert len(bid["beliefs"]) == left.total()
            for square, chances in bid["beliefs"].items():
                assert sum(chances.values()) == pytest.approx(1, abs=0.01)
                assert not (board[int(square)].moved and {"bomb", "flag"} & set(chances))
                expected.update(chances)
            assert expected == pytest.approx({str(rank): count for rank, count in left.items()}, abs=0.2)
        assert not game.faults
        assert game.outcome.places[side] == 1 < game.outcome.places[1 - side]


def test_the_same_seed_gives_the_same_game_whether_or_not_it_is_explained():
    def opening(seed, explained):
        with live("belief", "belief:level=3", seed=seed, explained=explained) as game:
            for _ in range(30):
                game.step()
            return str(game.state)

    assert opening(1, True) == opening(1, False) != opening(2, False)


def test_a_piece_tells_the_others_who_came_up_to_it(overheard):
    with ending(f"{FORTS} r4@44m! r7@20m b2@46m b7@90m") as game:
        game.step("2 0 RIGHT", ask=True)
        before = game.steps[-1].report["bids"][0]["beliefs"]["64"]["general"]
        game.step("4 6 UP")
        game.step()
        after = {bid["rank"]: bid["beliefs"]["54"]["general"] for bid in game.steps[-1].report["bids"]}
    written, letter = letters(overheard, Sighting)
    assert written.receiver == "all"
    assert (letter.sender.split("-")[0], letter.receiver.split("-")[0]) == ("red.major", "red.sergeant")
    assert after["sergeant"] == after["major"] > before + 0.1


def test_a_boxed_in_miner_has_the_way_cleared_and_takes_the_flag(overheard):
    with ending(f"rF@90 r8@00 rB@10 rs@01 {BLUE_FORT} b7@09m! bB@08 bB@29", blue="belief") as game:
        assert game.play().outcome.places == (1, 2)
    letter = letters(overheard, MakeWay)[0]
    assert (letter.sender, letter.receiver) == ("red.miner-0-0", "red.spy-0-1")


@pytest.mark.parametrize(
    ("pieces", "move", "reason"),
    [
        ("r3@44m! b4@45m! b7@09m!", Move(44, 54), "attacks the major at 4 5, and wins 100%"),
        ("rs@44m r7@20m b1@45m! b7@09m!", Move(44, 54), "attacks the marshal"),
        ("r3@44m! r7@20m b1@45m! b2@54m!", Move(44, 34), "gets away from the"),
    ],
)
def test_it_fights_and_says_why(pieces, move, reason):
    played, bid = first_turn(f"{FORTS} {pieces}")
    assert played == move
    assert reason in bid["reasons"][0]


def test_it_leaves_a_guarded_piece_alone():
    move, _ = first_turn(f"{FORTS} r3@44m! r7@20m b6@45m! b1@46m!")
    assert move != Move(44, 54)


def test_of_two_captures_it_takes_the_miner_at_its_flag():
    move, _ = first_turn(f"{FORTS} r6@21m! r3@55m! b8@11m! b6@56m!")
    assert move == Move(12, 11)


@pytest.mark.parametrize("two_square", [False, True])
@pytest.mark.parametrize(
    "pieces", ["r1@43m! r3@53m! b5@46m!", "r4@23m! r4@83m! b6@77m", "r1@43m! r3@53m! r5@12m b6@46m! b7@08m"]
)
def test_hunters_corner_pieces_that_run(pieces, two_square):
    with ending(f"{FORTS} {pieces}", blue="belief", max_turns=80, two_square=two_square) as game:
        assert game.play().outcome.places == (1, 2)


def test_a_miner_gets_past_a_better_piece_to_the_flag():
    with ending(f"{FORTS} r2@43m! r8@11m r5@22m b1@46m!", blue="belief", max_turns=80) as game:
        assert game.play().outcome.places == (1, 2)


def test_its_setups_vary_and_guard_the_flag():
    setups = [deploy(random.Random(seed)) for seed in range(100)]
    assert len(set(setups)) == len(setups)
    assert {setup.ranks.index(Rank.FLAG) for setup in setups} == set(range(30, 40))
    for setup in setups:
        setup.check()
        ranks = (None,) * 60 + setup.on_board(BLUE)
        assert {ranks[each] for each in NEIGHBOURS[ranks.index(Rank.FLAG)]} == {Rank.BOMB}


def test_it_takes_the_setups_of_every_mind_and_only_its_levels():
    assert MINDS.make("belief:setup=corner").arrange(random.Random(0)) == PRESETS["corner"]
    with pytest.raises(InputError, match="level must be at most 5"):
        MINDS.make("belief:level=6")


def test_masks_step_and_run_as_the_rules_do():
    dice = random.Random(0)
    for square in masks.squares_of(masks.LAND):
        assert set(masks.squares_of(masks.step(1 << square))) == set(NEIGHBOURS[square])
        empty, reached = {each for each in SQUARES if dice.random() < 0.7}, set()
        for ray in RAYS[square]:
            for move in ray:
                reached.add(move.target)
                if move.target not in empty:
                    break
        assert set(masks.squares_of(masks.run(1 << square, masks.mask_of(empty)))) == reached
