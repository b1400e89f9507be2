import json
import math
import statistics
import threading
from pathlib import Path

import chess
import chess.engine
import numpy as np
import pytest

from agentchess import Control, Engine, InputError
from agentchess.chess.kernel.notation import decode, game_of
from agentchess.chess.minds.lookahead.rated import HIGHEST, LOWEST, attacks, describe
from agentchess.chess.minds.lookahead.rated.features import _Play, features_of
from agentchess.chess.minds.lookahead.rated.model import Calibration, read_model
from agentchess.chess.minds.lookahead.rated.pace import thinking_seconds
from agentchess.chess.minds.lookahead.rated.records import Records
from agentchess.chess.minds.lookahead.rated.weigher import Weigher
from agentchess.chess.training.rated.duels import play_out, result
from agentchess.chess.training.rated.examples import new_searcher, survey
from tests.games import random_position, records

SAMPLE = Path(__file__).with_name("people-version-1.json")
ITALIAN = "r1bqk1nr/pppp1ppp/2n5/2b1p3/2B1P3/5N2/PPPP1PPP/RNBQK2R w KQkq - 4 4"
QUEEN_HANGS = "rnb1kbnr/pppp1ppp/8/4p1q1/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 2 3"
RARE_MOVES = [
    chess.Board("r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6 0 20"),
    chess.Board("1rk3r1/8/8/8/3Pp3/8/p7/1RK3R1 b GBgb d3 0 20", chess960=True),
]


@pytest.fixture(scope="module")
def engine():
    with Engine("lookahead:rating=1500", seed=1) as engine:
        yield engine


def surveyed(board):
    searcher = new_searcher()
    searcher.set_up(game_of(board), 1)
    looks, standards = survey(searcher)
    moves = [decode(look.code, board.chess960) for look in looks]
    return moves, Records.of(board, looks, standards, len(looks))


def chances(decision):
    return {each.move: each.chance for each in decision.ranking}


def men_of(board):
    sides = chess.WHITE, chess.BLACK
    masks = [[board.pieces_mask(kind, side) for side in sides] for kind in chess.PIECE_TYPES]
    return np.array(masks, np.uint64)[..., None]


@pytest.mark.parametrize("seed", range(12))
def test_attacks_and_pins_are_those_of_python_chess(seed):
    board = random_position(seed, 10 * seed)
    control = attacks.control(men_of(board))
    for side, color in enumerate((chess.WHITE, chess.BLACK)):
        for kind in chess.PIECE_TYPES:
            attacked = {square for origin in board.pieces(kind, color) for square in board.attacks(origin)}
            assert set(chess.SquareSet(int(control.by_kind[kind - 1, side, 0]))) == attacked
        attackers = {square: board.attackers(color, square) for square in chess.SQUARES}
        twice = {
            at for at, men in attackers.items() if len(men - board.knights) + bool(men & board.knights) > 1
        }
        assert set(chess.SquareSet(int(control.twice[side, 0]))) == twice
        pinned = {at for at in chess.SquareSet(board.occupied_co[color]) if board.is_pinned(color, at)}
        assert set(chess.SquareSet(int(control.pinned[side, 0]))) == pinned


@pytest.mark.parametrize("board", RARE_MOVES, ids=["standard", "chess960"])
def test_castling_promotion_and_en_passant_are_described_by_the_true_board(board):
    moves, rows = surveyed(board)
    men = np.repeat(men_of(board if board.turn else board.mirror()), len(moves), axis=2)
    play = _Play(rows.moves["code"], men, attacks.control(men))
    assert set(moves) == set(board.legal_moves)
    for index, move in enumerate(moves):
        after = board.copy()
        after.push(move)
        assert (play.men_after[..., [index]] == men_of(after if board.turn else after.mirror())).all(), move


def test_black_sees_the_board_as_white_would():
    white = chess.Board(QUEEN_HANGS)
    one, other = (features_of(surveyed(board)[1]) for board in (white, white.mirror()))
    assert (one.boards == other.boards).all()
    assert sorted(one.steps.tolist()) == sorted(other.steps.tolist())


@pytest.mark.parametrize("board", [random_position(3, 21), *RARE_MOVES], ids=["game", "fen", "chess960"])
def test_the_pieces_bid_what_the_fitting_and_the_figures_assume(engine, board):
    engine.new_game()
    moves, rows = surveyed(board)
    weights = np.exp(read_model().log_weights(rows, 1500).astype(float))
    expected = dict(zip(moves, weights / weights.sum(), strict=True))
    assert chances(engine.decide(board)) == pytest.approx(expected, rel=1e-3)


def test_each_piece_bids_its_own_moves_and_the_ranking_follows_from_the_trace():
    events, board = [], chess.Board(ITALIAN)
    with Engine("lookahead:rating=900", seed=3, trace=events.append) as engine:
        decision = engine.decide(board)
    weights = {}
    for event in (event for event in events if event.type == "Weights"):
        assert all(event.sender.endswith(move[:2]) for move in event.content["log_weights"])
        weights |= {
            chess.Move.from_uci(move): math.exp(log) for move, log in event.content["log_weights"].items()
        }
    total = sum(weights.values())
    assert set(weights) == set(board.legal_moves)
    assert chances(decision) == pytest.approx(
        {move: each / total for move, each in weights.items()}, abs=2e-3
    )
    others = [each.chance for each in decision.ranking[1:]]
    assert decision.ranking[0].move == decision.move and others == sorted(others, reverse=True)


def test_a_piece_that_is_replaced_catches_up(monkeypatch):
    answer, failed = Weigher.answer, []

    def fail_once(self, question):
        if question.phase == "weights" and self.me.square == chess.F3 and not failed:
            failed.append(self)
            raise RuntimeError("lost")
        return answer(self, question)

    monkeypatch.setattr(Weigher, "answer", fail_once)
    with Engine("lookahead:rating=2000", seed=0) as engine:
        engine.on_replaced = failed.append
        decision = engine.decide(chess.Board(QUEEN_HANGS))
    assert len(failed) == 2 and decision.move.uci() == "f3g5"


def test_an_error_is_not_called_best(engine):
    decision = engine.decide(chess.Board(QUEEN_HANGS))
    said = {each.move.uci(): decision.explain(each).summary for each in decision.ranking}
    assert "A short search prefers Nxg5" in said["a2a3"] and "prefers" not in said["f3g5"]
    assert not any("best" in summary for summary in said.values())
    assert [move for move, summary in said.items() if "the lot falls" in summary] == [decision.move.uci()]


def test_processes_play_the_same_seeded_game_and_another_seed_plays_another():
    def game(actors, seed):
        return records("lookahead:rating=1000", actors, seed, "4k3/pp6/8/8/8/8/8/R3K3 w - - 0 30", 4)

    assert game("inline", 1) == game("processes", 1) != game("inline", 2)


def test_only_the_given_moves_are_drawn_and_none_when_the_game_is_over(engine):
    given = {chess.Move.from_uci("a2a3"), chess.Move.from_uci("h2h4")}
    assert set(chances(engine.decide(chess.Board(QUEEN_HANGS), root_moves=given))) == given
    assert engine.decide(chess.Board("7k/5Q2/6K1/8/8/8/8/8 b - - 0 1")).move is None


def test_a_board_full_of_queens_gets_a_move(engine):
    board = chess.Board("kn6/nnqqqq2/1qqqqq2/8/8/2QQQQQ1/2QQQQNN/6NK w - - 0 1")
    assert engine.decide(board).move in board.legal_moves


def test_the_move_is_held_until_it_is_wanted(engine):
    control, shown = Control(), []

    def stop_soon(leaning):
        shown.append(leaning.move)
        threading.Thread(target=control.stop).start()

    decision = engine.decide(chess.Board(), chess.engine.Limit(), control=control, on_progress=stop_soon)
    assert shown == [decision.move]


def test_a_high_rating_beats_a_low_one():
    boards = [chess.Board() for _ in range(4)]
    play_out(read_model(), boards, [(HIGHEST, LOWEST)] * len(boards), 0)
    assert sum(map(result, boards)) <= 0.5


def test_a_queen_up_it_mates():
    boards = [chess.Board("8/8/8/4k3/8/8/8/3QK3 w - - 0 60") for _ in range(10)]
    play_out(read_model(), boards, [(1500, 1500)] * len(boards), 0)
    assert sum(board.is_checkmate() and len(board.move_stack) < 60 for board in boards) >= 8


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("rating=599", "at least 600"),
        ("rating=2401", "at most 2400"),
        ("rating=1500,level=3", "not both"),
        ("people=mine.json", "needs a rating"),
        ("rating=1500,people=absent.json", "there is no file"),
    ],
)
def test_bad_options_are_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        Engine(f"lookahead:{options}")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_model_of_version_1_is_read_however_it_was_saved(tmp_path, encoding):
    (path := tmp_path / "mine.json").write_text(SAMPLE.read_text(), encoding, newline="\r\n")
    model = read_model(path)
    assert model.calibration == Calibration(1.0, (600, 2400), (0.0, -1000.0))
    assert model.to_json() == SAMPLE.read_bytes()


def test_an_engine_keeps_the_model_that_it_was_given(tmp_path):
    (path := tmp_path / "mine.json").write_bytes(SAMPLE.read_bytes())
    with Engine(f"lookahead:rating=600,people={path},net=builtin") as engine:
        path.unlink()
        # The sample's network is all zeros.
        assert set(chances(engine.decide(chess.Board())).values()) == {1 / 20}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda saved: "1. e4 e5", "not a model"),
        (lambda saved: json.dumps(saved | {"format": "other"}), "not a model"),
        (lambda saved: json.dumps(saved | {"version": 2}), "version 2"),
        (lambda saved: json.dumps(saved)[:-50], "damaged"),
        (lambda saved: json.dumps(saved | {"widths": [2, 1]}), "damaged"),
        (lambda saved: json.dumps(saved | {"weights": saved["weights"].replace("A", "/")}), "damaged"),
        (lambda saved: json.dumps(saved | {"calibration": saved["calibration"] | {"tilts": []}}), "damaged"),
    ],
)
def test_a_bad_model_is_refused(tmp_path, change, cause):
    (path := tmp_path / "mine.json").write_text(change(json.loads(SAMPLE.read_text())))
    with pytest.raises(InputError, match=cause):
        read_model(path)


def test_each_rating_is_described():
    assert len({describe(rating) for rating in range(LOWEST, HIGHEST + 1, 50)}) == 6


def test_a_person_s_time_follows_the_clock_and_the_doubt(engine):
    def usual(decision, *clock):
        return statistics.mean(thinking_seconds(decision, *clock, seed=seed) for seed in range(30))

    quiet, obvious = (engine.decide(chess.Board(f"{fen[:-1]}20")) for fen in (ITALIAN, QUEEN_HANGS))
    opening = engine.decide(chess.Board(ITALIAN))
    assert usual(quiet, 300, 0) > 2 * usual(obvious, 300, 0)
    assert usual(quiet, 300, 5) > usual(quiet, 300, 0) > usual(opening, 300, 0) > usual(quiet, 20, 0)
    assert 1 < usual(quiet, None) < 10
    assert thinking_seconds(quiet, 60, seed=1) == thinking_seconds(quiet, 60, seed=1)

    clock = 60
    for seed in range(300):
        clock -= thinking_seconds(quiet, clock, seed=seed)
    assert clock > 0.99
    with Engine("classic") as other:
        assert thinking_seconds(other.decide(chess.Board()), 60) > 0


@pytest.mark.parametrize("loss", [0.4, 0.7])
def test_the_draw_goes_on_among_the_pieces_that_a_lossy_link_lets_through(loss):
    board, heard = chess.Board(ITALIAN), []
    for seed in range(4):
        with Engine(f"lookahead:rating=1500,link_loss={loss}", seed=seed) as engine:
            heard.append(chances(engine.decide(board)))
    assert all(sum(each.values()) == pytest.approx(1) for each in heard)
    assert min(map(len, heard)) < board.legal_moves.count()


def test_a_move_comes_when_no_piece_is_heard():
    with Engine("lookahead:rating=1500,link_loss=1", seed=0) as engine:
        assert engine.decide(chess.Board()).move in chess.Board().legal_moves
