import json
import subprocess
import sys
from pathlib import Path

import chess
import pytest

from agentchess import AgentError, Engine, InputError
from agentchess.chess.minds.rules.rulebook import RULEBOOK
from agentchess.core.rules.reasoner import Reasoner

FEN = "8/p6k/8/8/8/8/8/R6K w - - 0 1"
CHARGE = '; Straight on\n(defrule charge (move (id ?m) (direction right)) => (attack ?m 50 "olé"))\n'


def ranking(folder="", options=""):
    with Engine(f"rules:dir={folder}{options}", seed=1) as engine:
        return engine.decide(chess.Board(FEN)).to_dict()["ranking"]


def complaint(fault, folder):
    with pytest.raises(fault) as raised:
        ranking(folder)
    assert "\n" not in str(raised.value)
    return str(raised.value)


def test_copies_play_as_the_built_in_files_do(tmp_path):
    RULEBOOK.copy_to(tmp_path)
    assert ranking(tmp_path) == ranking()


def test_version_1_is_read():
    best = ranking(Path(__file__).with_name("vocabulary-1"), ",radius=14")[0]
    assert (best["move"], best["desire"], best["stay"]) == ("a1a7", 1450.1, 25)


@pytest.mark.parametrize(
    ("name", "encoding"), [("rook.clp", "utf-8-sig"), ("Rook.CLP", "utf-16"), ("rook.clp.txt", "cp1252")]
)
def test_one_file_as_editors_save_it_and_the_rest_built_in(tmp_path, name, encoding):
    (tmp_path / name).write_bytes(CHARGE.replace("\n", "\r\n").encode(encoding))
    mine = ranking(tmp_path)
    assert {"rule": "charge", "preference": "attack", "amount": 50, "why": "olé"} in mine[0]["preferences"]
    assert next(each for each in mine if each["move"] == "a1a7")["preferences"][0]["rule"] == "capture"


def test_a_common_rule_may_wait_for_a_fact_that_one_kind_asserts(tmp_path):
    (tmp_path / "common.clp").write_text('(defrule obey (bold) (move (id ?m)) => (attack ?m 50 "told to"))')
    (tmp_path / "rook.clp").write_text("(defrule dare => (assert (bold)))")
    assert {each["move"][:2] for each in ranking(tmp_path) if each["desire"] >= 50} == {"a1"}


def test_a_folder_that_would_be_ignored_is_refused(tmp_path):
    assert "there is no folder" in complaint(InputError, tmp_path / "absent")
    assert "there is no folder" in complaint(InputError, "~nobody-at-all/rules")
    assert "too long" in complaint(InputError, "x" * 5000)
    assert "holds none of the rule files" in complaint(InputError, tmp_path)
    (tmp_path / "knigth.clp").touch()
    assert "did you mean 'knight.clp'?" in complaint(InputError, tmp_path)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("(defrule a\n  (me)\n  (see (distanc 1))\n  =>)", 3, "Invalid slot 'distanc'"),
        ("(defrule a\n  (see (kind knigth))\n  (me)\n  =>)", 2, "allowed values"),
        (
            "(defrule a\n  (or (me) (not (see)))\n  (test (> 2 1))\n  (news (of mate))\n  =>)",
            4,
            "allowed values",
        ),
        ('(defrule a\n  (me)\n  =>\n  (stay 1 "x")\n  (atack 1))', 5, "'atack'"),
        ('(defrule a\n  =>\n  (attack ?m 1 "x")\n  (stay 1 "x"))', 3, "Undefined variable ?m"),
        ("(defrule a\n  =>\n  (stay 1))", 3, "expected exactly 2"),
        ("(defrule a\n  (move (takes queen))\n  =>)", 2, "allowed values for slot 'takes'"),
        ("(defrule a\n  (me)\n  (not (endgame))\n  =>)", 3, "there is no fact called 'endgame'"),
        ("(defrule a\n  (mov (id ?m))\n  =>)", 2, "did you mean 'move'?"),
        ("(defrule a\n  (me)\n)", 3, "syntax"),
        ("\n(defrule a (me =>)\n(defrule b =>)", 2, "never closed"),
        ('(defrule a =>\n  (stay 1 "x))\n(defrule b => (stay 1 "y"))', 2, "never closed"),
        ("(defrule a =>)\n)", 2, "outside any rule"),
        ("# a comment", 1, "outside any rule"),
        ("()", 1, "expected defrule"),
        ("(defrule)", 1, "name"),
        ("\n(defrul a =>)", 2, "expected defrule"),
        ("(defrule a =>)\n(defrule a =>)", 2, "two rules called a"),
        ("(defrule a => (stay 1 “x”))", 1, "straight quotes"),
        ("(defrule a =>\n (exit))", 2, "may not use the CLIPS command exit"),
        ("(vocabulary 2)", 1, "reads only (vocabulary 1)"),
        ("(defrule a => " + "(+ 1 " * 5000, 1, "nested"),
        ("(deffunction f () (f))\n(defglobal ?*x* = (f))", 2, "loop for ever"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_syntax_error_names_its_file_and_line(tmp_path, text, line, cause):
    (tmp_path / "queen.clp").write_text(text, encoding="utf-8")
    words = complaint(InputError, tmp_path)
    assert words.startswith(f"{tmp_path / 'queen.clp'}, line {line}: ") and cause in words


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        ("?f <- (me (worth ?w)) => (modify ?f (worth (+ ?w 1)))", "loop for ever"),
        ("=> (while TRUE do)", "loop for ever"),
        ("=> (loop-for-count 1000000000000)", "loop for ever"),
        ("=> (deeper 1)", "loop for ever"),
        ('=> (stay (/ 1 0) "x")', "divide by zero"),
        ("(me (kind ?k&:(> (nth$ 1 (create$ ?k)) 1))) =>", "expected argument"),
        ('=> (attack e2e4 1 "x")', "e2e4 is not the id of one of this piece's moves"),
        ('=> (stay much "x")', "must be a number"),
        ('=> (stay (* 1e300 1e300) "x")', "must be a number"),
    ],
)
def test_a_rule_that_fails_is_named(tmp_path, rule, cause):
    (tmp_path / "rook.clp").write_text(f"(deffunction deeper (?n) (+ 1 (deeper ?n)))\n(defrule bad {rule})")
    words = complaint(AgentError, tmp_path)
    assert f"{tmp_path / 'rook.clp'}, line 2: rule bad: " in words and cause in words


def test_a_function_that_fails_in_a_condition_is_named(tmp_path):
    (tmp_path / "common.clp").write_text(
        "(deffunction f (?n) (f ?n))\n(defrule a (me (rank ?r)) (test (f ?r)) =>)"
    )
    assert "common.clp, line 1: function f: it seems to loop" in complaint(AgentError, tmp_path)


def test_loops_and_recursion_that_end_are_allowed_and_nothing_is_kept(tmp_path):
    (tmp_path / "rook.clp").write_text("""
        (defglobal ?*sum* = 0)
        (deffunction triangle (?n) (if (= ?n 0) then 0 else (+ ?n (triangle (- ?n 1)))))
        (defrule add =>
          (loop-for-count (?i 1 4) (bind ?*sum* (+ ?*sum* (triangle ?i))))
          (stay ?*sum* "; (not a comment)"))
    """)
    for _ in range(2):
        assert {each["stay"] for each in ranking(tmp_path) if each["move"].startswith("a1")} == {20}


def test_a_failure_does_not_spoil_the_next_question(tmp_path):
    (tmp_path / "rook.clp").write_text('(defrule share (me (rank ?r)) => (stay (/ 1 ?r) ""))')
    reasoner = Reasoner(RULEBOOK.files_for("rook", str(tmp_path)))
    with pytest.raises(AgentError):
        reasoner.conclude(["(me (rank 0))"], (), 0)
    assert reasoner.conclude(["(me (rank 2))"], (), 0).preferences[0].amount == 0.5


def test_clips_keeps_no_memory_from_one_question_to_the_next():
    reasoner = Reasoner(RULEBOOK.files_for("knight", ""))

    def memory_after(questions):
        for n in questions:
            fired = reasoner.conclude(
                ["(me (centre 1))", f"(move (id m{n}) (centre 2) (luck {n}))"], [f"m{n}"], n
            ).fired
            assert "wander" in fired
        return reasoner._environment.eval("(progn (release-mem) (mem-used))")

    assert memory_after(range(1000, 1100)) >= memory_after(range(2000, 5000)) - 1000


def test_nothing_from_clips_reaches_standard_output(tmp_path):
    (tmp_path / "rook.clp").write_text("""
        (defrule capture (test (progn (println "noise") TRUE))
          => (printout t "noise" crlf) (facts) (readline))
    """)
    command = [
        sys.executable,
        "-m",
        "agentchess",
        "move",
        "--json",
        "--fen",
        FEN,
        "--mind",
        f"rules:dir={tmp_path}",
    ]
    run = subprocess.run(command, capture_output=True, text=True, check=True)
    assert json.loads(run.stdout)["fen"] == FEN and "noise" in run.stderr
