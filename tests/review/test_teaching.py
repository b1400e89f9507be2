"""Accuracy, phases, turning points, praise, retries, and the reasons of quiet errors."""

from types import SimpleNamespace

import chess
import pytest
from chess.engine import Cp, Mate
from hypothesis import given, settings
from hypothesis import strategies as st

from agentchess import InputError
from agentchess.review.accuracy import accuracy
from agentchess.review.phases import phase_of
from agentchess.review.praise import praise
from agentchess.review.reading import review_in
from agentchess.review.reasons.case import Case
from agentchess.review.reasons.concessions import concession
from agentchess.review.reasons.probe import LOOK, Outlook, Probe
from agentchess.review.retry import judge_retry
from agentchess.review.spellings import spellings
from agentchess.review.turning_points import turn_text, turning_points
from tests.review.games import evaluated, position


def test_accuracy_halves_with_each_tenth_of_the_chances_that_a_move_loses_on_average():
    review = review_in(evaluated(0.2, 0, 0, 3))  # Black's moves lose nothing, and then a quarter.
    assert accuracy(review, chess.WHITE) == 100
    assert accuracy(review, chess.BLACK) == pytest.approx(100 * 0.5**1.25)
    assert accuracy(review, chess.BLACK, "opening") == accuracy(review, chess.BLACK)
    assert accuracy(review, chess.BLACK, "endgame") is None


@settings(max_examples=30)
@given(st.lists(st.integers(-20, 20), min_size=2, max_size=9).filter(lambda scores: len(scores) % 2 == 0))
def test_a_worse_last_move_never_raises_the_accuracy(scores):
    figures = [accuracy(review_in(evaluated(*scores, last)), chess.WHITE) for last in ("#2", 1, -1, "#-2")]
    assert figures == sorted(figures, reverse=True) and figures[0] <= 100 and figures[-1] > 0


def test_phases_never_go_back():
    developed = position("e4 e5 Nf3 Nc6 Bc4 Bc5 Nc3 Nf6 d3 d6 Bg5")
    assert (phase_of(position("e4 e5 Nf3")), phase_of(developed)) == ("opening", "middlegame")
    assert phase_of(position(fen="r3k2r/8/2n5/8/8/2N5/8/R3K2R w - - 0 1")) == "endgame"
    assert [phase_of(position(), phase) for phase in ("middlegame", "endgame")] == ["middlegame", "endgame"]


def test_turning_points_are_the_gravest_and_the_last_from_a_position_that_held():
    review = review_in(evaluated(-9, 9, -8, 0, 0, 1.5, 1.5, 3.5, 3.5, "#5"))
    turns = turning_points(review)
    assert [each.ply for each in turns] == [2, 3, 6]
    assert turn_text(turns[-1]) == "Black goes from level to worse."


OPERA = "4kb1r/p2n1ppp/4q3/4p1B1/4P3/1Q6/PPP2PPP/2KR4 w k - 0 16"


@pytest.mark.parametrize(
    ("fen", "before", "san", "expected"),
    [
        (OPERA, "", "Qb8+", "sacrifice"),
        ("r3k3/5ppp/8/3N4/8/8/5PPP/6K1 w - - 0 1", "", "Nc7+", "only move"),
        (chess.STARTING_FEN, "e4 d5 Nc3 Nf6 exd5 Qxd5 a3 Qxd2+", "Bxd2", None),  # A recapture.
        (chess.STARTING_FEN, "e4 e5 Nf3 Qg5", "Nxg5", None),  # A piece that hangs.
        (chess.STARTING_FEN, "e4 d5 exd5 Qxd5 Nc3", "Qa5", None),  # A piece that is attacked.
        (OPERA, "Qb8+ Nxb8", "Rd8#", None),
        ("7k/8/8/8/8/8/5PP1/r5K1 w - - 0 1", "", "Kh2", None),  # The only legal move.
        (chess.STARTING_FEN, "e4 e5 Bc4 Nc6", "Bxf7+", None),  # A sacrifice, but no sound one.
        (chess.STARTING_FEN, "e4 e5 Nf3 Nc6 Nc3 Nf6 Bc4", "Nxe4", None),  # The piece is won back by a fork.
        (chess.STARTING_FEN, "", "e4", None),
        ("k7/8/8/P7/P4B2/8/8/4K3 w - - 0 1", "", "Bb8", None),  # It is a draw with the bishop or without.
        ("7k/7p/7P/8/8/8/2q5/K5R1 w - - 0 1", "", "Rg8+", "sacrifice"),  # It saves the game by stalemate.
    ],
)
def test_praise(fen, before, san, expected):
    board = position(before, fen)
    played = Probe().search(board, LOOK, [board.parse_san(san)])
    assert praise(board, played, played) == expected


BACK_RANK = "6k1/5ppp/8/8/8/8/5PPP/RR4K1 w - - 0 1"


def tried(board, san, best, played=None):
    return judge_retry(board, board.parse_san(san), board.parse_san(best), played and board.parse_san(played))


def test_a_retry_accepts_any_move_as_good():
    board = position(fen=BACK_RANK)
    assert tried(board, "Ra8#", "Ra8#").words.startswith("Ra8# is the best move.")
    assert tried(board, "Rb8#", "Ra8#").accepted
    assert not tried(board, "Rb8#", "Ra8#", played="Rb8#").accepted
    with pytest.raises(InputError, match="not a legal move"):
        judge_retry(board, chess.Move.from_uci("a1h8"), board.parse_san("Ra8#"))


def test_a_retry_says_why_not_and_keeps_the_answer_to_itself():
    board = position("e4 e5 Bc4 Nc6 Qh5")
    verdict = tried(board, "a6", "g6")
    assert (verdict.accepted, verdict.words) == (False, "a6 is a blunder. Qxf7# gives checkmate.")
    assert [move.uci() for move in verdict.refutation] == ["h5f7"]
    verdict = tried(position(fen="r3k3/5ppp/8/3N4/8/8/5PPP/6K1 w - - 0 1"), "h3", "Nc7+")
    assert not verdict.accepted and "to win material" in verdict.words and "Nc7" not in verdict.words


def conceded(fen, played, better):
    """With the lines given, so that no search decides what is said."""
    board = chess.Board(fen)
    line, best = (tuple(position(moves, fen).move_stack) for moves in (played, better))
    probe = SimpleNamespace(search=lambda *_: Outlook(Mate(0)), worth=lambda *_: 0)
    case = Case(board, Outlook(Cp(-100), line), probe, Outlook(Cp(0), best))
    return (reason := concession(case)) and reason.remark


ROOKS = "r1r2k2/pp3ppp/3R4/8/8/8/PPP2PPP/4R1K1 b - - 0 1"
QUIET = "h6 h3 Kg8 a3 a6 Kh2 Kh7 Kg1"


@pytest.mark.parametrize(
    ("fen", "played", "better", "remark"),
    [
        (ROOKS, "Rc6 Rxc6 bxc6 h3 h6", QUIET, "Rc6 allows Rxc6 bxc6, which leaves an isolated pawn on c6."),
        (ROOKS, "g6 Rd7 b6 h3 h6", QUIET, "g6 allows Rd7, and the rook gets in on d7."),
        (ROOKS, "g6 Rd7 b6 h3 h6", "h6 Rd7 b6 h3 Kg8", None),  # The better move allows it too.
        (ROOKS, "g6 Rd7 h6 Rxb7 a6 h3 a5 a3", QUIET, "g6 costs a pawn after Rd7 h6 Rxb7."),
        (
            ROOKS,
            "g6 c3 h6 h3 a6 a3 a5 g3",
            "Rxc2 a3 h6 h3 a6 b4 b6 g3",
            "g6 passes up the chance to win a pawn.",
        ),
        (
            "8/6k1/8/3p1p2/2p5/5PP1/1P3KP1/8 b - - 0 1",
            "Kf6 Ke3 Ke6 Kd4 Kd6",
            "d4 Ke2 Kf6 Kd2 Ke5",
            "Kf6 allows Ke3 Ke6 Kd4, and the enemy king comes in on d4.",
        ),
    ],
)
def test_what_a_quiet_error_leads_to(fen, played, better, remark):
    assert conceded(fen, played, better) == remark


TAGS = "Carlsen, Magnus", "Carlsen,M", "Nowak, Żaneta", "ann", "ann_2", "Lee, Ann", "Lee, Bob"


@pytest.mark.parametrize(
    ("name", "found"),
    [
        ("magnus carlsen", {"Carlsen, Magnus", "Carlsen,M"}),
        ("CARLSEN", {"Carlsen, Magnus", "Carlsen,M"}),
        ("zaneta nowak", {"Nowak, Żaneta"}),
        ("Ann_2", {"ann_2"}),
        ("ann", {"ann"}),
        ("Ann Lee", {"Lee, Ann"}),
        ("Henrik Carlsen", set()),
        ("m", set()),
        ("?", set()),
    ],
)
def test_a_player_is_found_under_each_spelling(name, found):
    assert spellings(name, TAGS) == found


def test_a_name_that_two_people_have_is_refused():
    with pytest.raises(InputError, match=r"Lee, Ann.*Lee, Bob"):
        spellings("Lee", TAGS)
