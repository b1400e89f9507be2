import sqlite3
from contextlib import closing
from pathlib import Path

import chess
import pytest

from agentchess.review import retry
from agentchess.review.puzzles.attempt import Attempt
from agentchess.review.puzzles.own import DAY, MINUTE, puzzle_of
from agentchess.review.puzzles.store import PuzzleStore
from agentchess.review.puzzles.trainer import Choice, Trainer
from tests.review.puzzles.samples import FORK, MATES, RANK, mistake


def play(attempt, san):
    tried = attempt.judge(attempt.board.parse_san(san))
    attempt.take(tried)
    return tried


def test_a_solution_is_followed_to_its_end_and_explained():
    attempt = Attempt(FORK)
    play(attempt, "Ne7+")
    assert (attempt.finished, attempt.outcome, attempt.board.peek().uci()) == (False, None, "g8f8")
    play(attempt, "Nxc8")
    assert (attempt.finished, attempt.outcome) == (True, "solved")
    assert attempt.explanation()[0].reasons[0].motif == "fork"


def test_any_mate_in_one_is_accepted():
    attempt = Attempt(MATES)
    assert (play(attempt, "Rc8#").kind, attempt.outcome) == ("right", "solved")
    assert attempt.explanation()[0].summary.startswith("Rc8#")


def test_a_wrong_try_says_why_and_keeps_the_solution_secret():
    attempt = Attempt(FORK)
    tried = play(attempt, "Nb6")
    assert "Rc1#" in tried.words and "Ne7" not in tried.words
    assert (attempt.outcome, attempt.line) == ("missed", [])
    play(attempt, "Ne7+"), play(attempt, "Nxc8")
    assert (attempt.finished, attempt.outcome) == (True, "missed")


def test_a_slower_mate_costs_nothing():
    board = chess.Board("7k/8/6K1/8/8/8/8/R7 w - - 0 1")
    attempt = Attempt(MATES._replace(board=board, solution=[board.parse_san("Ra8#")]))
    assert (play(attempt, "Kf7").kind, attempt.outcome, attempt.line) == ("other", None, [])


def test_a_mistake_is_mended_by_any_move_that_is_as_good():
    puzzle = puzzle_of(mistake(opening="e4 d5 exd5 Qxd5 Nc3", played="e5", best="Qa5"))
    assert play(Attempt(puzzle), "e5").kind == "wrong"
    attempt = Attempt(puzzle)
    assert (play(attempt, "Qd6").words, attempt.outcome) == ("Qd6 is as good as Qa5.", "solved")


def test_a_retry_that_is_not_even_an_inaccuracy_costs_nothing(monkeypatch):
    monkeypatch.setattr(retry, "AS_GOOD", -1)
    attempt = Attempt(puzzle_of(mistake(opening="e4 d5 exd5 Qxd5 Nc3", played="e5", best="Qa5")))
    assert (play(attempt, "Qd6").kind, attempt.outcome) == ("other", None)


def test_the_hint_for_a_sacrifice_does_not_call_it_a_capture():
    board = chess.Board("r1bq1rk1/pp2nppp/2n1p3/3pP3/1b1P4/2NB1N2/PP3PPP/R1BQK2R w KQ - 0 10")
    gift = FORK._replace(board=board, solution=[move := board.parse_san("Bxh7+")], played=move)
    assert "captures" not in Attempt(gift).hints()[0]


def test_the_hints_know_the_length_of_a_mate():
    idea, piece, move = Attempt(RANK).hints()
    assert "mate in two" in idea and "d2" in piece and "Rd8+" in move


def test_a_point_that_comes_late_is_neither_denied_nor_left_out():
    board = chess.Board("2r3k1/5p2/6pp/3N4/8/8/5PPP/6K1 w - - 0 1")
    line = [chess.Move.from_uci(each) for each in ["g2g3", "h6h5", "d5e7", "g8f8", "e7c8"]]
    attempt = Attempt(FORK._replace(board=board, solution=line))
    attempt.give_up()
    assert any(reason.motif == "fork" for why in attempt.explanation() for reason in why.reasons)
    quiet = [chess.Move.from_uci(each) for each in ["a2a3", "a7a6", "h2h3"]]
    assert "two moves" in Attempt(FORK._replace(board=chess.Board(), solution=quiet)).hints()[0]


class Clock:
    now = 1e9

    def __call__(self):
        return self.now


def test_a_mistake_comes_back_later_and_later_and_soon_after_a_miss(tmp_path):
    store = PuzzleStore(tmp_path, clock := Clock())
    assert store.keep([mistake(), mistake("inaccuracy", played="a6")]) == 1
    waits = []
    for outcome in "solved", "solved", "solved", "missed", "helped", "solved":
        puzzle = store.next_mistake(None, ())
        assert puzzle == puzzle_of(mistake())
        store.record(puzzle, "mistakes", outcome)
        assert store.keep([mistake()]) == 0
        assert (store.next_mistake(None, ()), store.standing().due) == (None, 0)
        waits.append(store.returns_in(puzzle))
        clock.now += waits[-1]
    assert waits == [DAY, 3 * DAY, 7 * DAY, 10 * MINUTE, 10 * MINUTE, DAY]
    assert store.history() == []


def test_to_solve_a_mistake_early_does_not_put_it_off(tmp_path):
    store = PuzzleStore(tmp_path, Clock())
    store.keep([mistake()])
    for _ in range(3):
        store.record(puzzle := store.next_mistake("opening", (), early=True), "mistakes", "solved")
    assert store.returns_in(puzzle) == DAY
    assert store.next_mistake("endgame", (), early=True) is None


def test_only_a_first_unaided_try_changes_the_rating(tmp_path):
    trainer = Trainer(tmp_path, pytest.fail)
    tries = (FORK, "solved"), (MATES, "helped"), (FORK, "solved"), (RANK, "missed")
    results = [trainer.record(puzzle, Choice(), outcome) for puzzle, outcome in tries]
    assert results[0].change > 0 > results[3].change and results[1].change is results[2].change is None
    assert [each.standing.streak for each in results] == [1, 1, 2, 0]
    assert results[3].standing.best_streak == 2
    assert trainer.store.results()["short"] == (2, 3)
    assert [rating for _, rating in trainer.store.history()] == [
        results[n].standing.rating.value for n in (0, 3)
    ]


def test_damaged_progress_is_left_alone_and_puzzles_go_on(tmp_path):
    (tmp_path / "progress.sqlite").write_text("not a database " * 20)
    trainer = Trainer(tmp_path, (complaints := []).append)
    trainer.record(trainer.next(Choice()), Choice(), "solved")
    assert len(complaints) == 1 and "damaged" in complaints[0]
    assert (tmp_path / "progress.sqlite").read_text() == "not a database " * 20


def test_the_first_version_of_the_tables_opens(tmp_path):
    with closing(sqlite3.connect(tmp_path / "progress.sqlite")) as database:
        database.executescript(Path(__file__).with_name("progress-1.sql").read_text())
    store = PuzzleStore(tmp_path)
    assert store.next_mistake(None, ()) == puzzle_of(mistake())
    assert (store.tried(), store.standing().streak, len(store.history())) == ({"fork"}, 1, 1)
