import json
import random

import chess
import pytest
from hypothesis import given
from hypothesis import strategies as st

from agentchess import Decision, Engine
from agentchess.chess.minds.auction import Auction
from agentchess.chess.minds.auction.danger import attack_map, attacks, can_mate
from agentchess.core.plugins.options import options_of


@st.composite
def boards(draw):
    dice = random.Random(draw(st.integers(0, 2**32)))
    board = chess.Board.from_chess960_pos(dice.randrange(960)) if dice.random() < 0.3 else chess.Board()
    for _ in range(dice.randrange(200)):
        if not (moves := list(board.legal_moves)):
            break
        board.push(dice.choice(moves))
    return board


@st.composite
def extreme_minds(draw):
    numbers = [each for each in options_of(Auction).values() if each.low is not None]
    numbers = [each for each in numbers if not each.name.startswith("link_")]
    chosen = draw(st.lists(st.sampled_from(numbers), max_size=6, unique=True))
    return Auction(**{each.name: draw(st.sampled_from([each.low, each.high])) for each in chosen})


def play(board, white, black):
    while not (board.is_game_over() or board.is_repetition() or board.is_fifty_moves()):
        board.push((white if board.turn else black).decide(board).move)
    return board


@given(boards(), extreme_minds(), st.randoms())
def test_an_allowed_move_is_always_chosen_and_explained(board, mind, dice):
    moves = list(board.legal_moves)
    allowed = dice.sample(moves, dice.randint(1, len(moves))) if moves else []
    with Engine(mind, seed=1) as engine:
        decision = engine.decide(board, root_moves=allowed)
    assert {each.move.from_square for each in decision.ranking} == {move.from_square for move in allowed}
    assert all(each.move in allowed for each in decision.ranking)
    assert Decision.from_record(json.loads(json.dumps(decision.to_record()))).move == decision.move
    for each in decision.ranking:
        after = board.copy()
        after.push(each.move)
        speakers = {voice.square for voice in decision.explain(each).voices}
        assert speakers == set(chess.SquareSet(after.occupied_co[board.turn]))


@given(boards())
def test_attacks_agree_with_python_chess(board):
    for square, piece in board.piece_map().items():
        assert attacks(piece.piece_type, piece.color, square, board.occupied) == board.attacks_mask(square)
    for color in chess.COLORS:
        attacked = chess.SquareSet(square for square in chess.SQUARES if board.is_attacked_by(color, square))
        assert attack_map(board, color) == int(attacked)


@pytest.mark.parametrize(
    ("fen", "mate"),
    [
        ("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", True),
        ("6k1/5pp1/7p/8/8/8/8/R3K3 w - - 0 1", False),
        ("6rk/6pp/8/4N3/8/8/8/4K3 w - - 0 1", True),
        ("4k3/8/8/8/8/8/1p3PPP/6K1 b - - 0 1", True),
        ("8/8/6pp/6pk/7p/7K/6P1/8 w - - 0 1", False),
        ("8/8/6pp/6pk/8/7K/6P1/8 w - - 0 1", True),
        # The king cannot hide behind itself, nor take a queen whom her own move has given a guard.
        ("3k4/8/3K4/8/8/8/8/R7 w - - 0 1", True),
        ("5rk1/5pp1/8/8/8/3Q4/8/KB6 w - - 0 1", True),
        ("5rk1/5pp1/8/8/8/3Q4/8/K7 w - - 0 1", False),
    ],
)
def test_mates_in_one_are_seen(fen, mate):
    board = chess.Board(fen)
    assert can_mate(board) == mate == any(map(board.gives_checkmate, list(board.legal_moves)))


@pytest.mark.parametrize("pieces", ["Q7", "R7", "8/PP6"])
def test_a_won_ending_is_finished(pieces):
    rows = f"8/8/8/4k3/8/{pieces if '/' in pieces else '8/' + pieces}/K7"
    with Engine("auction", seed=1) as white, Engine("classic", seed=1) as black:
        assert play(chess.Board(f"{rows} w - - 0 1"), white, black).result() == "1-0"


def test_it_beats_classic_with_either_colour():
    results = []
    for seed in range(2):
        with Engine("auction", seed=seed) as auction, Engine("classic", seed=seed) as classic:
            results += [play(chess.Board(), auction, classic).result() == "1-0"]
            results += [play(chess.Board(), classic, auction).result() == "0-1"]
    assert sum(results) >= 3


def test_rankings_are_the_same_on_both_kinds_of_actors():
    rankings = {}
    for actors in ("inline", "processes"):
        board = chess.Board("r3k3/1p3p2/2n5/8/8/2N5/P4P2/4K2R w K - 0 1")
        with Engine("auction", actors=actors, seed=3) as engine:
            for _ in range(8):
                decision = engine.decide(board)
                rankings.setdefault(actors, []).append(decision.to_record() | {"seconds": 0})
                board.push(decision.move)
                board.push(min(board.legal_moves, key=str))
    assert rankings["inline"] == rankings["processes"]


def test_the_trace_shows_the_calls_the_bids_and_the_award():
    events = []
    with Engine("auction", seed=1, trace=events.append) as engine:
        decision = engine.decide(chess.Board("7k/8/8/3p4/r2P4/8/8/6NK w - - 0 1"))
    said = {(event.sender, event.type): event for event in events}
    assert said["white.pawn-d4", "CallForHelp"].content == {"loss": 1}
    announced = said["white.supervisor", "CallForBids"].content
    assert announced["calls"] == {"d4": 1}
    assert announced["targets"]["pieces"]["a4"] == 5
    assert said["white.knight-g1", "SealedBid"].content["move"] == decision.move.uci()
    assert [event.receiver for event in events if event.type == "Award"] == ["white.knight-g1"]
    assert said["white.supervisor", "Award"].content["price"] == round(decision.choice.score, 4)


def test_the_explanation_gives_the_route_and_the_arithmetic():
    with Engine("auction:offence=1,way_stays=0.5,threshold=0.1,promotion=1,confine=0", seed=1) as engine:
        decision = engine.decide(chess.Board("7k/8/8/P7/8/8/8/K7 w - - 0 1"))
    explanation = decision.explain(decision.choice)
    assert explanation.route == (chess.A5, chess.A6, chess.A7, chess.A8)
    assert explanation.voices[1].sentence == (
        "Pawn a5: I bid to promote on a8 by way of a6–a7: chance 0.25 × worth 8 × hold 1 ÷ 3 moves = 0.67"
    )
