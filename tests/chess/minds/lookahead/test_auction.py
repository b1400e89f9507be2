import math
import subprocess
import sys
import threading
from contextlib import ExitStack

import chess
import numpy as np
import pytest
from chess.engine import Limit

from agentchess import Control, Decision, Engine, InputError
from agentchess.chess.army.explanation import Explanation, figure
from agentchess.chess.army.ranking import NOT_LOOKED_AT
from agentchess.chess.kernel.memory import load_network
from agentchess.chess.kernel.network.shape import MAX_TERM
from agentchess.chess.kernel.network.weights import image, write_weights
from agentchess.chess.kernel.notation import game_of
from agentchess.chess.kernel.searcher import Searcher
from agentchess.chess.minds.lookahead import deepening
from tests.games import random_position
from tests.networks import plain_evaluation, random_weights

MIDDLEGAME = "r1bq1rk1/pp3ppp/2n1pn2/3p4/1bPP4/2N2N2/PP2BPPP/R2QK2R w KQ - 0 9"
BACK_RANK = "r5k1/5ppp/8/8/8/8/3R1PPP/3R2K1 w - - 0 1"
LEGAL_TRAP = "r2qkbnr/ppp2ppp/2np4/4N3/2B1P3/2N4P/PPPP1PP1/R1BbK2R w KQkq - 0 7"
SCHOLAR = "r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq - 3 3"
QUEENS = "qqqqkqqq/q6q/8/8/8/8/Q6Q/QQQQKQQQ w - - 0 1"


@pytest.fixture
def engine():
    with Engine("lookahead:hash=2", seed=1) as engine:
        yield engine


def outcome(decision):
    return decision.effort, decision.to_dict()["ranking"]


def test_naming_the_mind_loads_neither_numba_nor_numpy():
    code = "import sys, agentchess.chess.minds.lookahead; print({'numba', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_with_one_line_the_other_pieces_moves_have_no_score(engine):
    board = chess.Board(MIDDLEGAME)
    decision = engine.decide(board, Limit(depth=7))
    winner, *others = decision.ranking
    assert (winner.exact, winner.depth, winner.line[0]) == (True, 7, winner.move)
    squares = {move.from_square for move in board.legal_moves} - {winner.move.from_square}
    assert [each.move.from_square for each in others] == sorted(squares)
    assert {(each.exact, each.score, each.mate) for each in others} == {(False, -math.inf, None)}
    assert {each["score"] for each in decision.to_dict()["ranking"][1:]} == {None}
    assert {decision.explain(each).summary for each in others} == {NOT_LOOKED_AT}
    assert Decision.from_record(decision.to_record()).to_dict()["ranking"] == decision.to_dict()["ranking"]


def test_a_bound_in_an_older_trace_is_not_read_as_a_score(engine):
    record = engine.decide(chess.Board(), Limit(depth=3)).to_record()
    record["ranking"][1]["score"] = 0.23
    record["explanations"][1]["summary"] = "Pawn h2 can offer no better than 0.23"
    decision = Decision.from_record(record)
    assert decision.to_dict()["ranking"][1]["score"] is None
    assert decision.explain(decision.ranking[1]).summary == NOT_LOOKED_AT


@pytest.mark.parametrize("fen", [chess.STARTING_FEN, MIDDLEGAME, SCHOLAR])
def test_the_lines_are_the_best_moves(engine, fen):
    board = chess.Board(fen)
    best = engine.decide(board, Limit(depth=10), lines=3).ranking[:3]
    engine.new_game()
    every = engine.decide(board, Limit(depth=10), lines=500).ranking
    scores = {each.move: each.score for each in every}
    noise = 0.25 + abs(every[0].score) / 40  # Two searches differ more about a large lead.
    assert all(scores[ours.move] > true.score - noise for ours, true in zip(best, every, strict=False))


@pytest.mark.parametrize("limit", [Limit(depth=1), Limit(nodes=1), Limit(depth=6)])
def test_a_move_that_allows_mate_is_scored_as_that(engine, limit):
    board = chess.Board(SCHOLAR)
    mated = {each.move for each in engine.decide(board, limit, lines=500).ranking if each.mate == -1}
    for move in list(board.legal_moves):
        board.push(move)
        assert (move in mated) == any(board.san(reply).endswith("#") for reply in board.legal_moves)
        board.pop()


@pytest.mark.parametrize("nodes", range(5000, 30_000, 5000))
def test_an_interrupted_ranking_is_that_of_the_last_whole_auction(engine, nodes):
    leanings = []
    decision = engine.decide(
        chess.Board(MIDDLEGAME), Limit(nodes=nodes), lines=4, on_progress=leanings.append
    )
    assert decision.ranking[:4] == leanings[-1].ranking[:4]
    assert {(each.depth, each.bid.bound) for each in decision.ranking[:4]} == {
        (decision.effort.depth, "exact")
    }


@pytest.mark.parametrize("level", [1, 4, 7])
def test_a_level_plays_the_same_and_ranks_no_other_move_however_many_lines_are_asked_for(level):
    with Engine(f"lookahead:level={level},hash=1", seed=1) as engine:
        plain = engine.decide(chess.Board(SCHOLAR))
        engine.new_game()
        assert outcome(engine.decide(chess.Board(SCHOLAR), lines=5)) == outcome(plain)
    assert [each.move for each in plain.ranking if each.exact] == [plain.move]


def test_the_trace_is_an_auction_in_which_pieces_bid_only_their_own_moves():
    events = []
    with Engine("lookahead", trace=events.append) as engine:
        decision = engine.decide(chess.Board(MIDDLEGAME), Limit(depth=5))
    answers = [event for event in events if event.type in ("Price", "Outbid", "Pass")]
    assert {event.type for event in answers} == {"Price", "Outbid", "Pass"}
    assert all(event.content["move"][:2] == event.sender[-2:] for event in answers)
    assert sum(event.content["nodes"] for event in answers) == decision.effort.nodes
    assert [event for event in answers if event.type != "Pass"][-1].content["move"] == decision.move.uci()
    assert [event.content["depth"] for event in events if event.type == "NameYourPrice"] == [2, 3, 4, 5]


def test_each_piece_gives_its_opinion_from_its_new_square(engine):
    decision = engine.decide(chess.Board(LEGAL_TRAP), Limit(depth=6))
    explanation = decision.explain(decision.choice)
    assert explanation.summary == "Bishop c4 bids mate in 2 at depth 6, and expects 7. Bxf7+ Ke7 8. Nd5#"
    voices = {voice.square: voice for voice in explanation.voices}
    assert len(voices) == chess.Board(LEGAL_TRAP).occupied_co[chess.WHITE].bit_count()
    assert voices[chess.F7].sentence.startswith("Bishop f7: ")
    assert voices[chess.E1].sentence.startswith("King e1: my square is worth ")


def test_each_piece_says_what_it_is_worth_in_the_trace_and_the_decision():
    events, board = [], chess.Board()
    with Engine("lookahead", trace=events.append) as engine:
        decision = engine.decide(board, Limit(depth=3))
    said = {event.sender[-2:]: event.content["worth"] for event in events if event.type == "Worth"}
    assert said == decision.to_dict()["opinions"]
    assert set(decision.opinions) == set(chess.SquareSet(board.occupied_co[chess.WHITE]))
    assert said["d1"] > said["a1"] > said["b1"] > said["a2"] > 0
    assert Decision.from_record(decision.to_record()).opinions == decision.opinions


def test_the_voices_give_the_worth_after_the_move_and_any_great_change(engine):
    board = chess.Board("r3k3/6P1/8/8/8/8/5K2/R7 w - - 0 1")
    decision = engine.decide(board, Limit(depth=2), root_moves=[chess.Move.from_uci("g7g8q")])
    (voice,) = (voice for voice in decision.explain(decision.choice).voices if voice.square == chess.G8)
    before = figure(decision.opinions[chess.G7])
    assert voice.sentence == f"Queen g8: I am worth {figure(voice.value)}, up from {before}"
    explanation = decision.explain(decision.choice)
    assert explanation.stake(voice) == pytest.approx(voice.value - decision.opinions[chess.G7])
    assert Explanation.from_dict(explanation.to_dict()) == explanation


@pytest.mark.parametrize("actors", ["inline", "processes"])
def test_a_network_of_one_s_own_judges_and_explains(tmp_path, actors):
    weights, board = random_weights(0, output=20), chess.Board("4k3/pp6/8/8/8/8/6PP/4K3 w - - 0 1")
    write_weights(tmp_path / "my.network", weights)
    with Engine(f"lookahead:net={tmp_path / 'my.network'},hash=1", actors=actors) as engine:
        decision = engine.decide(board, Limit(depth=1), root_moves=[chess.Move.from_uci("h2h3")])
    (tmp_path / "my.network").unlink()
    searcher = Searcher(network=bytearray(image(weights)))
    searcher.set_up(game_of(board))
    assert decision.opinions[chess.E1] == searcher.worth(chess.E1) / 100
    board.push(decision.move)
    searcher.set_up(game_of(board))
    assert decision.choice.score == -plain_evaluation(weights, board) / 100
    assert decision.explain(decision.choice).voices[0].value == searcher.worth(chess.E1) / 100


@pytest.mark.parametrize("actors", ["inline", "processes"])
def test_an_engine_keeps_its_network_and_a_new_one_reads_the_file_again(tmp_path, actors):
    path, board = tmp_path / "my.network", chess.Board("4k3/pp6/8/8/8/8/6PP/4K3 w - - 0 1")
    after, networks = board.copy(), [random_weights(seed, output=20) for seed in (0, 1)]
    after.push_uci("h2h3")
    with ExitStack() as stack:
        engines = []
        for weights in networks:
            write_weights(path, weights)
            engines.append(stack.enter_context(Engine(f"lookahead:net={path},hash=1", actors=actors)))
        for engine, weights in zip(engines, networks, strict=True):
            engine.new_game()
            decision = engine.decide(board, Limit(depth=1), root_moves=after.move_stack)
            assert decision.choice.score == -plain_evaluation(weights, after) / 100


def test_a_board_too_crowded_for_the_network_s_sums_is_refused(tmp_path):
    crowded = chess.Board("rnbqkbnr/pppppppp/8/8/8/P7/PPPPPPPP/RNBQKBNR w - - 0 1")
    weights, path = random_weights(0), tmp_path / "my.network"
    write_weights(path, weights._replace(terms=np.full_like(weights.terms, MAX_TERM)))
    with Engine(f"lookahead:net={path},hash=1") as engine:
        with pytest.raises(InputError, match="too large for 33 men"):
            engine.decide(crowded, Limit(depth=1))
        assert engine.decide(chess.Board(), Limit(depth=1)).move
    load_network("").check_men(64)


def test_mates_are_counted_for_both_sides(engine):
    board = chess.Board(BACK_RANK)
    assert engine.decide(board, Limit(mate=2)).choice.mate == 2
    board.push_san("Rd8+")
    assert engine.decide(board, Limit(depth=4)).choice.mate == -1


def test_a_search_for_a_mate_that_is_not_there_ends(engine):
    assert engine.decide(chess.Board("7k/7p/8/8/8/8/P7/K7 w - - 0 1"), Limit(mate=1)).choice.mate is None


@pytest.mark.parametrize("lines", [3, 500])
def test_several_lines_are_exact_and_in_order(engine, lines):
    board = chess.Board(MIDDLEGAME)
    best = engine.decide(board, Limit(depth=5), lines=lines).ranking[:lines]
    assert len({each.move for each in best}) == min(lines, board.legal_moves.count())
    assert all(each.exact and each.depth == 5 for each in best)
    assert [each.score for each in best] == sorted((each.score for each in best), reverse=True)


def test_two_lines_may_belong_to_one_piece(engine):
    first, second, third = engine.decide(
        chess.Board("7k/5K2/8/8/8/8/8/6Q1 w - -"), Limit(depth=4), lines=3
    ).ranking[:3]
    assert first.mate == second.mate == third.mate == 1


def test_only_the_given_moves_are_bid(engine):
    moves = [chess.Move.from_uci(uci) for uci in ("e1g1", "h2h3")]
    ranking = engine.decide(chess.Board(MIDDLEGAME), Limit(depth=4), root_moves=moves).ranking
    assert {each.move for each in ranking} == set(moves)


@pytest.mark.parametrize("fen", [MIDDLEGAME, QUEENS])
@pytest.mark.parametrize(
    "limit",
    [
        Limit(nodes=1),
        Limit(depth=0),
        Limit(time=0),
        Limit(white_clock=0),
        Limit(white_clock=-1, remaining_moves=0),
    ],
)
def test_there_is_a_move_however_little_is_allowed(engine, fen, limit):
    decision = engine.decide(chess.Board(fen), limit)
    assert decision.move in chess.Board(fen).legal_moves
    assert decision.explain(decision.choice).summary


@pytest.mark.parametrize("limit", [Limit(black_clock=60), Limit(white_inc=1), Limit(remaining_moves=5)])
def test_a_limit_that_does_not_bind_the_mover_counts_as_none(engine, monkeypatch, limit):
    monkeypatch.setattr(deepening, "USUAL_LIMIT", Limit(depth=3))
    control = Control()

    def stop_a_runaway(leaning):
        if leaning.effort.depth > 3:
            control.stop()

    assert engine.decide(chess.Board(), limit, control=control, on_progress=stop_a_runaway).effort.depth == 3


def test_a_move_wanted_at_once_is_not_a_random_one(engine):
    control = Control()
    control.stop()
    decision = engine.decide(chess.Board("7k/8/8/3q4/8/2N5/P7/K7 w - - 0 1"), Limit(), control=control)
    assert decision.move.uci() == "c3d5"


def test_there_is_no_move_when_the_game_is_over(engine):
    assert engine.decide(chess.Board("7k/5K2/8/8/8/8/8/7R b - - 0 1")).move is None


def test_a_node_limit_is_kept_and_repeats_itself(engine):
    first = engine.decide(chess.Board(MIDDLEGAME), Limit(nodes=20_000))
    engine.new_game()
    assert outcome(engine.decide(chess.Board(MIDDLEGAME), Limit(nodes=20_000))) == outcome(first)
    assert 20_000 <= first.effort.nodes < 20_050


def test_processes_decide_as_inline_actors_do(engine):
    def play(engine):
        board = chess.Board("8/5pk1/8/8/8/6P1/r4K2/1R6 w - - 0 1")
        for _ in range(2):
            decision = engine.decide(board, Limit(nodes=30_000), lines=2)
            yield outcome(decision)
            board.push(decision.move)
            board.push(decision.choice.line[1])

    with Engine("lookahead:hash=2", actors="processes") as other:
        assert list(play(other)) == list(play(engine))


def test_progress_is_reported_at_each_depth(engine):
    leanings = []
    decision = engine.decide(chess.Board(), Limit(depth=6), on_progress=leanings.append)
    assert [leaning.effort.depth for leaning in leanings] == [1, 2, 3, 4, 5, 6]
    assert leanings[-1].ranking == decision.ranking


@pytest.mark.parametrize(
    ("limit", "pondering", "release"),
    [
        (Limit(), False, Control.stop),
        (Limit(time=0.01), True, Control.ponderhit),
        (Limit(depth=2), True, Control.stop),
    ],
)
@pytest.mark.parametrize("fen", [MIDDLEGAME, BACK_RANK])
def test_the_move_is_held_until_it_is_wanted(engine, fen, limit, pondering, release):
    control, released = Control(pondering=pondering), threading.Event()
    threading.Timer(0.2, lambda: (released.set(), release(control))).start()
    assert engine.decide(chess.Board(fen), limit, control=control).move
    assert released.is_set()


def test_helper_threads_search_too_and_end_with_the_decision():
    events = []
    with Engine("lookahead:threads=3", trace=events.append) as engine:
        threads = threading.active_count()
        decision = engine.decide(chess.Board(MIDDLEGAME), Limit(depth=12))
        assert threading.active_count() <= threads
        by_pieces = sum(
            event.content.get("nodes", 0) for event in events if event.phase in ("price", "bidding")
        )
        assert engine.decide(chess.Board(LEGAL_TRAP), Limit(depth=8)).choice.mate == 2
    assert decision.effort.nodes > by_pieces > 0
    assert decision.effort.depth == 12


@pytest.mark.parametrize("seed", range(12))
def test_lines_are_legal_in_random_games(engine, seed):
    board = random_position(seed, 10 * seed)
    if not any(board.legal_moves):
        board.pop()
    best = engine.decide(board, Limit(nodes=4000), lines=3).ranking[:3]
    assert len(best) == min(3, board.legal_moves.count()) > 0
    for candidate in best:
        assert candidate.legal and candidate.line[0] == candidate.move
        board.variation_san(candidate.line)


@pytest.mark.parametrize("fen", ["8/8/8/4k3/8/8/8/KQ6 w - - 0 1", "8/8/8/4k3/8/8/8/KR6 w - - 0 1"])
def test_a_lone_king_is_mated(engine, fen):
    board = chess.Board(fen)
    while not board.is_game_over() and board.halfmove_clock < 100:
        board.push(engine.decide(board, Limit(nodes=20_000)).move)
    assert board.is_checkmate()


@pytest.mark.parametrize("option", ["level=9", "threads=0", "hash=0", "net=absent.network"])
def test_options_out_of_range_are_refused(option):
    with pytest.raises(InputError, match=option.partition("=")[0]):
        Engine(f"lookahead:{option}")


def test_cheap_auctions_are_skipped_only_against_the_clock(engine):
    def depths(limit):
        engine.new_game()
        reported = []
        engine.decide(chess.Board(), limit, on_progress=lambda sofar: reported.append(sofar.effort.depth))
        return sorted(set(reported))

    assert depths(Limit(depth=6, nodes=10**9)) == [1, 2, 3, 4, 5, 6]
    assert depths(Limit(depth=6, time=60)) == [1, 4, 6]


@pytest.mark.parametrize(
    "fen",
    [
        QUEENS,
        "1k6/8/rnbqrnbn/NBRNQBRN/bnrbnrb1/RBNRBNR1/8/6K1 w - - 0 1",
        "k7/pp6/2nbrqrb/2RNBQNR/2brnbrn/2NBRNBR/PP6/K7 w - - 0 1",
        "rnbqkbnr/pppppppp/nnnnnnnn/rrrrbbbb/RRRRBBBB/NNNNNNNN/PPPPPPPP/RNBQKBNR w - - 0 1",
    ],
)
def test_captures_on_every_square_do_not_swallow_the_search(engine, fen):
    engine.new_game()
    assert engine.decide(chess.Board(fen), Limit(nodes=100_000)).effort.depth >= 3
