import chess
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agentchess import Engine, InputError
from agentchess.chess.minds.catalogue import MINDS
from agentchess.chess.minds.rules.rulebook import RULEBOOK
from tests.games import random_position, records

ENDING = "7k/8/8/8/8/8/P6N/K3Q3 w - - 0 1"


def decide(mind, fen, seed=1):
    with Engine(mind, seed=seed) as engine:
        return engine.decide(chess.Board(fen))


@pytest.fixture
def with_desires(tmp_path):
    """A mind whose only rules give each kind a desire to move, and one to stay."""

    def mind(**desires):
        for name in RULEBOOK.names:
            move, stay = desires.get(name.removesuffix(".clp"), (0, 0))
            rules = f'(defrule go (move (id ?m)) => (wander ?m {move} "")) (defrule rest => (stay {stay} ""))'
            (tmp_path / name).write_text(rules)
        return f"rules:dir={tmp_path}"

    return mind


def mover(mind, fen=ENDING, seed=1):
    return chess.square_name(decide(mind, fen, seed).move.from_square)


def test_the_three_ways_of_choosing(with_desires):
    mind = with_desires(pawn=(3, 0), knight=(2, 0), queen=(1, 0), king=(5, 9))
    assert mover(mind) == "a2"
    assert mover(mind + ",choose=hierarchy") == "e1"
    drawn = [mover(mind + ",choose=random", seed=seed) for seed in range(45)]
    assert set(drawn) == {"a2", "h2", "e1"}
    assert drawn.count("e1") < 25, "a piece with many moves gets one lot, like the others"


def test_ties_are_broken_by_the_seed(with_desires):
    mind = with_desires(pawn=(1, 0), knight=(1, 0))
    assert {mover(mind, seed=seed) for seed in range(12)} == {"a2", "h2"}


@pytest.mark.parametrize("choose", ["score", "random", "hierarchy"])
def test_if_all_abstain_the_least_reluctant_is_forced(with_desires, choose):
    decision = decide(
        with_desires(pawn=(0, 3), knight=(0, 1), queen=(0, 2), king=(0, 2)) + f",choose={choose}", ENDING
    )
    assert decision.move.from_square == chess.H2
    assert "moves only if forced" in decision.explain(decision.choice).summary


def test_an_illegal_choice_gives_way_to_the_next(with_desires):
    decision = decide(with_desires(knight=(2, 0), pawn=(1, 0)), "4r2k/8/8/8/8/8/P3N3/4K3 w - - 0 1")
    assert not decision.ranking[0].legal and decision.move.from_square == chess.A2


@pytest.mark.parametrize(
    ("options", "radii"),
    [
        ("", [3, 6, 6, 7, 9, 9]),
        ("knight_radius=1", [3, 1, 6, 7, 9, 9]),
        ("radius=0", [0] * 6),
        ("radius_scale=0.5", [2, 3, 3, 4, 5, 5]),
        ("radius=8,radius_scale=2", [14] * 6),
    ],
)
def test_the_radii(options, radii):
    assert list(MINDS.make(f"rules:{options}").radii.values()) == radii


def test_radii_that_contradict_each_other():
    with pytest.raises(InputError, match="either it or rook_radius"):
        MINDS.make("rules:radius=2,rook_radius=4")


def test_a_rook_takes_only_the_queen_that_it_sees():
    fen = "q6k/8/8/8/8/8/1P6/R5K1 w - - 0 1"
    scores = [
        next(
            each.score
            for each in decide(f"rules:rook_radius={radius}", fen).ranking
            if each.move.uci() == "a1a8"
        )
        for radius in (6, 7)
    ]
    assert scores[0] < 1 and scores[1] > 9


@pytest.mark.parametrize(
    ("fen", "move"),
    [
        ("r1bqkb1r/pppp1ppp/2n2n2/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR w KQkq - 4 4", "h5f7"),
        ("7k/P7/8/8/8/8/8/K7 w - - 0 1", "a7a8q"),
        ("r3k3/8/8/1N6/8/8/7P/7K w - - 0 1", "b5c7"),
        ("rnbqk2r/pppp1ppp/5n2/2b1p3/4P3/3P1N2/PPP1BPPP/RNBQK2R b KQkq - 0 4", "e8g8"),
    ],
    ids=["mate", "promote", "fork", "castle"],
)
def test_the_built_in_rules_find(fen, move):
    assert decide("rules", fen).move.uci() == move


def test_the_trace_and_the_explanation_tell_why():
    events = []
    with Engine("rules", seed=1, trace=events.append) as engine:
        decision = engine.decide(chess.Board("7k/8/8/3r4/4P3/8/8/K7 w - - 0 1"))
    (pawn,) = [e.content for e in events if e.type == "Desires" and e.sender == "white.pawn-e4"]
    assert "capture: attack e4d5 +5.2" in pawn["preferences"] and pawn["fired"]["capture"] == 1
    assert any("(kind rook)" in fact and "(direction ahead-left)" in fact for fact in pawn["facts"])
    voice = decision.explain(decision.choice).voices[0]
    assert voice.square == chess.D5 and voice.sentence.startswith("Pawn d5: I take a rook (attack +5.2)")


def test_a_piece_remembers_where_it_came_from():
    board = chess.Board(ENDING)
    with Engine("rules", seed=1) as engine:
        board.push(engine.decide(board, root_moves=[chess.Move.from_uci("h2f3")]).move)
        board.push_san("Kg8")
        ranking = engine.decide(board).to_dict()["ranking"]
    back = [each["move"] for each in ranking if "avoid-going-back" in str(each["preferences"])]
    assert back == ["f3h2"]


@settings(max_examples=25)
@given(
    st.integers(0, 10_000), st.integers(0, 120), st.sampled_from(["radius=0", "radius=14", "choose=random"])
)
def test_every_move_is_ranked_and_its_preferences_add_up(seed, plies, options):
    board = random_position(seed, plies)
    with Engine(f"rules:{options}", seed=seed) as engine:
        record = engine.decide(board).to_record()
    assert sorted(each["move"] for each in record["ranking"]) == sorted(map(str, board.pseudo_legal_moves))
    for each in record["ranking"]:
        assert each["desire"] == pytest.approx(sum(part["amount"] for part in each["preferences"]), abs=1e-4)
        assert each["score"] == pytest.approx(each["desire"] - each["stay"], abs=1e-5)


def test_processes_give_the_same_rankings(tmp_path):
    (tmp_path / "knight.clp").write_text(
        '(defrule whim (move (id ?m)) => (wander ?m (random 0 9) "why not"))'
    )

    mind, fen = f"rules:choose=random,dir={tmp_path}", "4k3/P6p/8/8/8/8/8/1N2K3 w - - 0 1"
    assert records(mind, "processes", 3, fen, 6) == records(mind, "inline", 3, fen, 6)


def test_it_beats_a_random_mover():
    wins = 0
    for seed in range(4):
        board, side = chess.Board(), bool(seed % 2)
        with Engine("rules", seed=seed) as rules, Engine("random", seed=seed) as chance:
            while not board.is_game_over():
                board.push((rules if board.turn == side else chance).decide(board).move)
        wins += board.outcome().winner == side
    assert wins >= 3
