import chess
import pytest

from agentchess import Engine
from agentchess.core.plugins.specs import with_options

# Round numbers, and no quiet goals, so that each bid can be checked on paper whatever the defaults are.
PLAIN = (
    "auction:offence=1,defence=1,threshold=0.1,goal_length=4,loyalty=1.5,caution=1,caution_ahead=1,alarm=0.5,"
    "piece_stays=0.2,pawn_stays=0.5,way_stays=0.7,contested=0.7,runner=0,siege=0,march=0,confine=0"
)


def mind(**changes):
    return with_options(PLAIN, **changes)


def decide(fen, **changes):
    with Engine(mind(**changes), seed=1) as engine:
        return engine.decide(chess.Board(fen))


def bid_of(decision, square):
    return next(each.to_dict() for each in decision.ranking if each.to_dict()["bidder"] == square)


def test_a_free_piece_is_bid_for_at_its_worth():
    decision = decide("4k3/8/8/3r4/8/2N5/7P/4K3 w - - 0 1", offence=2)
    assert decision.move.uci() == "c3d5"
    assert decision.choice.score == 2 * 5


def test_hold_is_the_share_of_the_prize_that_the_enemy_cannot_win_back():
    bid = bid_of(decide("4k3/8/4p3/3r4/8/2N5/8/4K3 w - - 0 1"), "c3")
    assert bid["goal"]["hold"] == pytest.approx((5 - 3) / 5)
    assert bid["score"] == pytest.approx(2)


def test_a_longer_route_is_less_likely_and_is_divided_by_its_moves():
    bid = bid_of(decide("7k/8/8/4p3/8/8/8/K3N3 w - - 0 1"), "e1")
    assert bid["goal"]["route"] in (["e1", "d3", "e5"], ["e1", "f3", "e5"])
    assert bid["score"] == pytest.approx(0.5 * 1 / 2)


@pytest.mark.parametrize("change", [{"threshold": 0.6}, {"goal_length": 1}])
def test_a_goal_that_is_unlikely_or_far_gets_no_bid(change):
    assert bid_of(decide("7k/8/8/4p3/8/8/8/K3N3 w - - 0 1", **change), "e1")["goal"] is None


def test_a_route_avoids_squares_on_which_the_piece_would_be_lost():
    bid = bid_of(decide("7k/8/8/4p3/2p5/8/8/K3N3 w - - 0 1", goal_length=2), "e1")
    assert bid["goal"]["route"] == ["e1", "f3", "e5"]


def test_a_pawn_plans_its_promotion():
    bid = bid_of(decide("7k/8/8/P7/8/8/8/K7 w - - 0 1"), "a5")
    assert (bid["goal"]["aim"], bid["goal"]["route"]) == ("promote", ["a5", "a6", "a7", "a8"])
    assert bid["score"] == pytest.approx(0.7**2 * 8 / 3)


def test_squares_near_the_king_are_worth_more_than_far_ones():
    bid = bid_of(decide("7k/8/8/8/8/8/8/KR6 w - - 0 1", siege=0.1, goal_length=1), "b1")
    assert bid["goal"]["aim"] == "besiege"
    assert bid["move"] in ("b1b7", "b1b8", "b1g1", "b1h1")


def test_each_piece_bids_the_larger_of_offence_and_defence():
    fen = "4k3/8/8/p7/1p6/2Q5/8/n3K3 w - - 0 1"
    assert bid_of(decide(fen), "c3")["goal"]["aim"] == "defend"
    assert bid_of(decide(fen, offence=4), "c3")["goal"]["aim"] == "capture"
    assert decide(fen, defence=2).choice.score == 2 * 9


def test_a_piece_that_flees_takes_what_it_can_on_the_way():
    assert decide("4k3/8/8/p7/1p6/2Q5/8/n3K3 w - - 0 1").move.uci() == "c3a1"


def test_a_spare_piece_answers_a_call_for_help():
    fen = "7k/8/8/3p4/r2P4/8/8/6NK w - - 0 1"
    helped = decide(fen, goal_length=1)
    assert helped.move.uci() in ("g1f3", "g1e2")
    assert bid_of(helped, "g1")["goal"] | {"route": None} == {
        "aim": "defend", "targets": ["d4"], "route": None, "worth": 1, "chance": 1, "hold": 1,
        "multiplier": 1, "kept": False,
    }  # fmt: skip
    assert bid_of(decide(fen, goal_length=1, help=False), "g1")["goal"] is None
    assert bid_of(decide(fen, goal_length=1, alarm=2), "g1")["goal"] is None


def test_a_piece_that_guards_something_dearer_is_not_spare():
    # The knight could defend d4, but it alone guards the other on h3.
    fen = "k1b5/8/8/3p4/r2P4/7N/8/6NK w - - 0 1"
    assert bid_of(decide(fen, goal_length=1), "g1")["goal"] is None


def test_the_king_calls_for_help_against_a_threat_of_mate():
    decision = decide("4r1k1/5ppp/8/p7/8/1N6/5PPP/6K1 w - - 0 1")
    assert decision.move.uci() != "b3a5"
    assert bid_of(decision, chess.square_name(decision.move.from_square))["goal"]["targets"] == ["g1"]


def test_mate_outbids_everything():
    decision = decide("6k1/5ppp/8/8/7r/5N2/8/R2K4 w - - 0 1")
    assert (decision.move.uci(), decision.choice.mate) == ("a1a8", 1)


def test_a_capture_that_stalemates_gets_no_bid():
    stalemating, harmless = (
        bid_of(decide(f"{rank}/8/6n1/8/8/8/2Q5/K7 w - -"), "c2") for rank in ("7k", "3k4")
    )
    assert (harmless["move"], harmless["goal"]["aim"]) == ("c2g6", "capture")
    assert stalemating["move"] != "c2g6"


def play_on(engine, board, reply):
    board.push(engine.decide(board).move)
    board.push_uci(reply)
    return engine.decide(board)


def test_the_winner_keeps_its_goal_and_bids_more_for_it():
    with Engine(mind(), seed=1) as engine:
        second = play_on(engine, chess.Board("7k/8/8/P7/8/8/8/K7 w - - 0 1"), "h8h7")
    assert bid_of(second, "a6")["goal"]["kept"]
    assert second.choice.score == pytest.approx(1.5 * 0.7 * 8 / 2)


def test_the_winner_drops_a_goal_that_has_gone_bad():
    with Engine(mind(), seed=1) as engine:
        second = play_on(engine, chess.Board("2k5/8/8/P7/8/8/8/K7 w - - 0 1"), "c8b8")
    assert bid_of(second, "a6")["goal"] is None


@pytest.mark.parametrize("fen", ["8/P7/8/8/8/8/8/K6k w - - 0 1", "k6K/8/8/8/8/8/p7/8 b - - 0 1"])
def test_a_route_ends_on_the_last_rank_even_if_promotion_is_worth_nothing(fen):
    assert [each.to_dict()["goal"] for each in decide(fen, promotion=0).ranking] == [None, None]
