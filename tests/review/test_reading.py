"""A review comes back from its PGN: whole if it is ours, and otherwise from the evaluations."""

import base64
import functools
import json
import zlib
from dataclasses import replace
from pathlib import Path

import chess
import pytest
from chess.engine import Cp, Mate, MateGiven
from hypothesis import given, settings
from hypothesis import strategies as st

from agentchess import InputError, InputWarning
from agentchess.chess.formats.pgn import game_text, read_game
from agentchess.review import annotated, stored
from agentchess.review.accuracy import accuracy
from agentchess.review.annotation import for_people
from agentchess.review.mistakes import missed_motifs, mistakes
from agentchess.review.reading import review_in
from agentchess.review.saving import save_review
from agentchess.review.stored import COMMAND
from tests.review.games import SCHOLAR, evaluated, game_of, searched

TESTS = Path(__file__).parents[1]


@functools.cache
def saved_text():
    return game_text(annotated(game_of(SCHOLAR), searched(SCHOLAR)))


def with_effort(review, effort, plies=None):
    return replace(review, moves=[replace(each, effort=effort) for each in review.moves[:plies]])


def test_a_review_comes_back_whole():
    text = saved_text()
    assert review_in(game_of(text)) == searched(SCHOLAR)
    assert max(map(len, text.splitlines())) < 80
    assert game_of(text).headers["BlackAccuracy"] == f"{accuracy(searched(SCHOLAR), chess.BLACK):.1f}"
    assert review_in(game_of(text.replace("} {", "").replace("\n", "\r\n"))) == searched(SCHOLAR)


def test_version_1_opens():
    game = read_game(TESTS / "review" / "version1.pgn")
    blunder = mistakes(game, review_in(game), chess.BLACK)[-1]
    assert (blunder.san, blunder.allowed, blunder.fault) == ("Nf6", ("mate",), "Qxf7# gives checkmate.")
    assert missed_motifs(game, chess.BLACK) == ["mate"]


def test_a_review_of_the_release_opens():
    game = read_game(TESTS / "released" / "samples" / "review.pgn")
    errors = mistakes(game, review_in(game))
    assert [(each.san, each.judgement, each.board.san(each.best)) for each in errors] == [
        ("Qh5", "inaccuracy", "Nf3"),
        ("Nf6", "blunder", "g6"),
    ]
    level = replace(searched(SCHOLAR), moves=[replace(each, after=Cp(0)) for each in searched(SCHOLAR).moves])
    assert "[%oldeval -0.42]" in game_text(annotated(game, level))  # Its depth is not known.


def test_a_shallower_review_never_replaces_a_deeper_one(tmp_path):
    path, game, review = tmp_path / "games.pgn", game_of(SCHOLAR), searched(SCHOLAR)
    assert save_review(path, game, with_effort(review, 2000))
    deep = path.read_bytes()
    assert not save_review(path, game, with_effort(review, 1999))
    assert path.read_bytes() == deep
    assert save_review(path, game, with_effort(review, 2001))
    assert review_in(read_game(path)).effort == 2001


def test_each_move_keeps_its_deepest_review():
    game, review = game_of(SCHOLAR), searched(SCHOLAR)
    deep, quick = with_effort(review, 9, plies=3), with_effort(review, 1)
    for first, second in (deep, quick), (quick, deep):
        kept = review_in(annotated(annotated(game, first), second))
        assert [each.effort for each in kept.moves] == [9, 9, 9, 1, 1, 1, 1]


def test_a_game_that_has_changed_keeps_the_review_of_the_moves_that_stay():
    game = game_of(saved_text())
    fork = list(game.mainline())[3]
    fork.add_main_variation(chess.Move.from_uci("g1f3"))
    assert review_in(game).moves == searched(SCHOLAR).moves[:4]
    assert game_text(annotated(game, searched(SCHOLAR))).count("%agentchess") == 1


def test_a_long_review_is_kept_in_short_comments_and_outlives_the_moves_that_are_cut_off(monkeypatch):
    monkeypatch.setattr(stored, "PART_BYTES", 500)
    review = searched(SCHOLAR)
    text = game_text(annotated(game_of(SCHOLAR), review))
    assert len(parts := COMMAND.findall(text)) > 2
    assert max(map(len, text.splitlines())) < 80
    assert review_in(game_of(text)) == review
    for plies in range(1, 7):
        game = game_of(text)
        list(game.mainline())[plies - 1].variations.clear()
        assert review_in(game).moves == review.moves[:plies]
    with pytest.warns(InputWarning, match="damaged"):
        assert review_in(game_of(text.replace(parts[1][1], parts[0][1]))).borrowed


def test_a_copy_for_people_has_the_remarks_without_the_data():
    text = game_text(for_people(game_of(saved_text())))
    assert "AgentChess says" in text and "[%eval" in text and "%agentchess" not in text


def test_a_newer_version_is_read_by_its_evaluations_and_not_replaced():
    game = game_of(saved_text().replace("%agentchess 1", "%agentchess 2"))
    with pytest.warns(InputWarning, match="newer"):
        assert review_in(game).borrowed
    with pytest.raises(InputError, match="newer"):
        annotated(game, searched(SCHOLAR))


def test_a_damaged_review_is_read_by_its_evaluations():
    text = saved_text()
    data = COMMAND.search(text)[2]
    for damaged in data[:200], data[:-6], data.swapcase():
        with pytest.warns(InputWarning, match="damaged"):
            review = review_in(game_of(text.replace(data, damaged)))
        assert (review.borrowed, review.moves[5].judgement) == (True, "blunder")


@pytest.mark.filterwarnings("ignore::agentchess.InputWarning")
@settings(max_examples=40)
@given(st.randoms(), st.sampled_from([None, -1, 99, 1e999, "e2e5", "0000", "\x1b[2J", [], [[70, 1]], {}]))
def test_no_altered_value_gets_through_to_the_board(dice, value):
    text = saved_text()
    data = COMMAND.search(text)[2]
    whole = json.loads(zlib.decompress(base64.b64decode(data)))
    holder = whole["moves"][5]
    while True:
        key = dice.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        if not isinstance(holder[key], dict | list) or not holder[key] or dice.random() < 0.2:
            break
        holder = holder[key]
    holder[key] = value
    game = game_of(text.replace(data, base64.b64encode(zlib.compress(json.dumps(whole).encode())).decode()))
    for each in mistakes(game, review_in(game)):
        each.board.variation_san(each.best_line)
        each.board.variation_san([each.move, *each.refutation])
        assert (each.reason + each.fault).isprintable()


@pytest.mark.parametrize(
    ("written", "score"),
    [("0.3", Cp(30)), ("-1.25,22", Cp(-125)), ("+2", Cp(200)), ("#-3", Mate(-3)), ("35,20", Cp(35))],
)
def test_evaluations_as_programs_write_them(written, score):
    assert review_in(evaluated(0.1, written)).evaluations[2] == score


def test_a_move_beside_a_gap_is_not_judged():
    review = review_in(evaluated(0.2, None, -5, -5, "nan", "#2"))
    assert review.gaps == {2, 5}
    assert [each.scored for each in review.moves] == [True, False, False, True, False, False]
    assert (accuracy(review, chess.BLACK), any(each.judgement for each in review.moves)) == (100, False)


def test_a_game_in_the_form_of_lichess():
    game = game_of(
        "1. f3 { [%eval -0.6] [%clk 0:05:00] } e5 { [%eval -0.6] } 2. g4?? { (-0.60 → Mate in 1) Checkmate is"
        " now unavoidable. Nc3 was best. } { [%eval #-1] } (2. Nc3 d5) 2... Qh4# 0-1"
    )
    review = review_in(game)
    assert [each.judgement for each in review.moves] == ["inaccuracy", None, "blunder", None]
    assert review.evaluations[-1] == -MateGiven
    assert [move.uci() for move in review.moves[2].best_line] == ["b1c3", "d7d5"]
    assert game_text(annotated(game, review)) == game_text(game)


def test_a_game_without_evaluations_has_no_review():
    assert review_in(game_of(SCHOLAR)) is None
    assert review_in(game_of("1. e4 ( 1. d4 { [%eval 0.2] } ) e5 *")) is None
