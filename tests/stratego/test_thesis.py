"""The worked examples of chapters 5 to 7. The agents are Blue, so that north is up."""

import pytest

from agentchess import InputError
from agentchess.stratego.minds.catalogue import MINDS
from agentchess.stratego.minds.rules.facts import diamond, facts
from agentchess.stratego.minds.rules.rulebook import RULEBOOK
from agentchess.stratego.pieces import BLUE, Piece, Rank
from tests.stratego.positions import live, state_with

FAR_AWAY = " r7@00"
WANDER = {"stay": 0, "forward": 50, "left": 25, "backward": 10, "right": 25}
STAY = WANDER | {"stay": 250}
ATTACK = {"stay": 0, "forward": 250, "left": -25, "backward": -190, "right": -25}
FLEE = {"stay": 0, "forward": -150, "left": 75, "backward": 210, "right": 75}
BOMBS = [Rank.BOMB] * 6


def decide(pieces, captured=(), mind="rules", seed=0):
    """The move, and what each piece said."""
    with live(pieces + FAR_AWAY, blue=mind, to_act=BLUE, traced=True, seed=seed) as game:
        game.state.position.captured += [Piece(0, rank, 0, True, True) for rank in captured]
        game.step()
        assert not game.faults
        said = {each.sender: each.content for each in game.take_trace() if each.type == "Desire"}
        return game.steps[-1].action, said


def scores(pieces, captured=(), mind="rules"):
    _, said = decide(pieces, captured, mind)
    return next(content["scores"] for name, content in said.items() if name.endswith("-4-7"))


@pytest.mark.parametrize(
    ("pieces", "captured", "expected"),
    [
        pytest.param("b8@47m! r5@46", BOMBS, ATTACK, id="5.2.1 rule 1"),
        pytest.param("b8@47m! r5@46", BOMBS[1:], FLEE, id="5.2.1 rule 13"),
        pytest.param("b8@47 r5@46!", (), STAY, id="5.2.1 rule 22"),
        pytest.param("b8@47 rB@46!", (), WANDER | {"forward": 1050}, id="5.2.1 rule 27"),
        pytest.param("b6@47m r5@46!", (), STAY, id="5.3"),
        # The figure has 225 and 60: it swaps the wander scores for backward and right, which 7.4 does not.
        pytest.param("b8@47m r5@46 r9@56! b2@38 b9@58", (), FLEE, id="6.1 miner"),
        pytest.param("bs@47 r1@46!", (), WANDER | {"forward": 10050}, id="6.1 attack-marshal"),
        pytest.param("b2@47m rB@46!", (), WANDER | {"forward": -950}, id="6.1 avoid"),
        pytest.param("b3@47m! r8@46!", [*BOMBS, Rank.MARSHAL], ATTACK, id="7.4.1"),
        pytest.param("b2@47m r5@45", (), STAY, id="7.7 general"),
        pytest.param(
            "b2@47m r5@49 r6@37!",
            (),
            {"stay": 250, "forward": 0, "left": 225, "backward": -40, "right": -175},
            id="7.7 general between two",
        ),
        pytest.param("b7@47m! r2@46!", (), FLEE, id="7.7 sergeant"),
        pytest.param("b1@47m! r5@45", (), STAY, id="7.7 marshal from afar"),
        pytest.param("b1@47m! r5@46", (), ATTACK, id="7.7 marshal close by"),
        pytest.param("b6@47m! r5@46", (), ATTACK, id="7.7 lieutenant"),
        pytest.param("b4@47m r9@45!", (), WANDER, id="4.1 a major sees one square"),
    ],
)
def test_the_scores_of_a_worked_example(pieces, captured, expected):
    assert scores(pieces, captured) == expected


def test_7_2_a_marshal_sees_twelve_squares():
    around = "r1@48! r7@49! r4@57! r9@67! r5@45! r3@46! r2@37! r5@27! rs@56! r9@36! r8@58! r6@38! r4@44!"
    board = state_with("b1@47 " + around).observe(BLUE).board
    given = set(facts(board[74], 74, [(each, board[each]) for each in diamond(74, 2)], {}, None))
    assert {each for each in given if each.startswith("(enemy-") and "-rank" not in each} == {
        *("(enemy-marshal south)", "(enemy-sergeant south-south)", "(enemy-major east)"),
        *("(enemy-scout east-east)", "(enemy-captain north-north)", "(enemy-colonel north)"),
        *("(enemy-general west)", "(enemy-captain west-west)", "(enemy-spy north-east)"),
        *("(enemy-scout north-west)", "(enemy-miner south-east)", "(enemy-lieutenant south-west)"),
    }


def test_7_3_a_piece_tells_the_others_of_its_capture():
    with live("b4@99m rs@98! b1@47m r5@45" + FAR_AWAY, blue="rules", to_act=BLUE, traced=True) as game:
        game.step()
        game.step("0 0 DOWN")
        game.step()
        events = game.take_trace()
    (letter,) = [each for each in events if each.type == "Captured" and each.receiver == "blue.marshal-4-7"]
    assert (letter.sender, letter.content["rank"]) == ("blue.major-9-9", "spy")
    assert not any("missed" in each.content for each in events)
    before, after = [each.content for each in events if each.type == "Desire" and "marshal" in each.sender]
    assert (before["move"], after["move"]) == ("stay", "4 7 UP")


def test_7_5_the_best_score_moves_and_a_blocked_way_is_passed_over():
    assert decide("b3@47m! r8@46! b7@09 b6@99")[0] == "4 7 UP"
    assert decide("b7@26 b6@99")[0] == "9 9 UP"


@pytest.mark.parametrize(("spy", "first", "second"), [("27", 125, 225), ("56", 125, 225)])
def test_7_6_a_marshal_plans_two_steps(spy, first, second):
    with live(f"b1@47 rs@{spy}! b7@99" + FAR_AWAY, blue="rules", to_act=BLUE) as game:
        game.step()
        game.step("0 0 DOWN")
        game.step()
        one, two = (step.report["bids"][0] for step in game.steps[::2])
        assert (one["amount"], two["amount"]) == (first, second)
        assert f"plan: {game.steps[0].action}, then {game.steps[2].action}" in one["reasons"]
        assert [piece.rank for piece in game.state.position.captured] == [Rank.SPY]


def test_7_7_one_who_would_stay_moves_only_if_nobody_else_can():
    assert decide("b2@47m r5@49 r6@37! b7@99")[0] == "9 9 UP"
    assert decide("b2@47m r5@49 r6@37!")[0] == "4 7 LEFT"


@pytest.mark.parametrize(
    ("pick", "movers"), [("score", {"9 9"}), ("rank", {"0 9"}), ("random", {"0 9", "9 9"})]
)
def test_the_three_ways_of_picking(pick, movers):
    pieces = "b9@99 r5@98 b3@09 b1@47m r5@45"
    assert {decide(pieces, mind=f"rules:pick={pick}", seed=n)[0][:3] for n in range(6)} == movers


def test_red_has_its_own_north():
    with live("r3@42m! b8@32! b7@99", red="rules") as game:
        game.step()
        (bid,) = game.steps[0].report["bids"]
        assert (game.steps[0].action, bid["amount"], len(bid["sight"])) == ("4 2 LEFT", 225, 13)
        assert "right 225" in bid["reasons"][0] and "take-the-weaker" in bid["reasons"]


def test_a_rule_in_the_words_of_5_3_can_replace_the_built_in_ones(tmp_path):
    RULEBOOK.copy_to(tmp_path)
    conditions = "(not (my-rank-revealed)) (enemy-higher-rank ?enemy) (distance ?enemy 1)"
    rule = f"(defrule mine\r\n{conditions} => (assert (stay)))"
    (tmp_path / "scout.clp").write_text(rule, "utf-16")
    mind = MINDS.make(f"rules:dir={tmp_path}")
    mind.check_files()
    given = ["(enemy-higher-rank north)", "(distance north 1)", "(i-have-moved)"]
    conclusion = mind.rules_of(Rank.SCOUT).conclude(given, ["forward", "left", "backward", "right"], 0)
    assert {each.move: each.amount for each in conclusion.preferences} == STAY


@pytest.mark.parametrize(
    ("rule", "complaint"),
    [
        (
            "(enemy-unkown ?e) => (assert (stay))",
            "there is no fact called 'enemy-unkown'; did you mean 'enemy-unknown'",
        ),
        ("(enemy-unknown ?e) => (assert (atack ?e))", "no rule waits for 'atack'; did you mean 'attack'"),
        ("(enemy-unknown ?e) => (assert (flee))", "flee takes 1 value, not 0"),
        ("(enemy-unknown) => (assert (stay))", "enemy-unknown takes 1 value, not 0"),
        ("(enemy-unknown ?e) => (assert (attack ?f))", "Undefined variable"),
    ],
)
def test_a_rule_that_could_never_work_is_refused(tmp_path, rule, complaint):
    (tmp_path / "spy.clp").write_text(f"(defrule mine\n{rule})")
    with pytest.raises(InputError, match=f"spy.clp, line 2: {complaint}"):
        MINDS.make(f"rules:dir={tmp_path}").check_files()
