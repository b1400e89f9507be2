"""The mind with no boss."""

import chess
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agentchess import Decision, Engine
from agentchess.core.traces.event import kind_of
from tests.games import random_position, records


def decide(fen, options="", seed=1):
    events = []
    with Engine(f"consensus:{options}", seed=seed, trace=events.append) as engine:
        decision = engine.decide(chess.Board(fen))
    return decision, decision.explain(decision.choice).summary, events


@pytest.mark.parametrize(
    ("fen", "move"),
    [
        ("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", "a1a8"),
        ("4k3/8/8/3q4/4P3/8/8/4K3 w - - 0 1", "e4d5"),
        ("8/P6k/8/8/8/8/8/K7 w - - 0 1", "a7a8q"),
    ],
)
def test_it_mates_takes_and_promotes(fen, move):
    assert decide(fen)[0].move.uci() == move


def test_a_knight_leaves_a_pawn_only_if_it_hears_the_kings_objection():
    fen = "4r1k1/5ppp/8/8/3p4/8/4NPPP/6K1 w - - 0 1"
    assert "e2d4" not in [each.move.uci() for each in decide(fen)[0].ranking]
    assert "e2d4" in {decide(fen, "link_loss=1", seed)[0].move.uci() for seed in range(20)}


def test_the_supervisor_hears_of_one_move_only_when_a_majority_has_voted_for_it():
    decision, words, events = decide(chess.STARTING_FEN)
    replies = [each for each in events if kind_of(each) == "reply" and each.phase in ("hearing", "ballot")]
    assert [(each.type, each.content) for each in replies if each.content] == [
        ("Carried", {"move": decision.move.uci(), "votes": "16 of 16"})
    ]
    assert words.startswith("Carried by 16 of 16 in ballot 1")
    assert sum(each.type == "Vote" for each in events) == 15


def test_without_agreement_a_lot_decides_and_it_says_so():
    decision, words, _ = decide(chess.STARTING_FEN, "link_loss=1")
    assert words.startswith("No majority in 3 ballots; drawn by lot from 10 motions")
    assert "15 pieces unheard" in words
    stored = Decision.from_record(decision.to_record())
    assert stored.explain(stored.choice).summary == words


def test_a_motion_passes_from_neighbour_to_neighbour():
    _, words, _ = decide(chess.STARTING_FEN, "link_range=1,ballots=8")
    assert words.startswith("No majority in 8 ballots; the only motion left")


@settings(max_examples=12)
@given(st.integers(0, 999), st.sampled_from([0, 0.2, 0.5]), st.integers(0, 2))
def test_at_most_one_motion_is_carried(seed, loss, delay):
    board, events = random_position(seed, seed % 80), []
    with Engine(f"consensus:link_loss={loss},link_delay={delay}", seed=seed, trace=events.append) as engine:
        decision = engine.decide(board)
    carried = [each.content["move"] for each in events if each.type == "Carried"]
    if any(board.legal_moves):
        assert decision.move in board.legal_moves
        assert carried == [decision.move.uci()] or (not carried and (loss or delay))


def test_both_kinds_of_actors_agree_on_a_poor_link():
    game = "consensus:link_loss=0.3,link_delay=1", 3, "4k3/8/8/3p4/8/2N5/P7/4K3 w - - 0 1", 3
    assert records(game[0], "processes", *game[1:]) == records(game[0], "inline", *game[1:])
