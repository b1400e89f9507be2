"""The pages about users' own agents, run from their own text."""

import re
import shlex
from pathlib import Path

import chess
import pytest

from agentchess import Engine
from tests import command

DOCS = Path(__file__).parents[2] / "docs" / "experimenting"


def blocks(page, language=r"\w+"):
    text = (DOCS / page).read_text(encoding="utf-8")
    return re.findall(rf"^```({language})\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def test_the_tutorial_ends_with_an_agent_that_beats_classic(tmp_path):
    for language, text in blocks("tutorial.md"):
        if language == "python":
            (tmp_path / "mine.py").write_text(text, encoding="utf-8")
        elif language == "sh":
            program, *words = shlex.split(text)
            assert program == "agentchess"
            printed = " ".join(command.printed(*words, cwd=tmp_path).split())
        else:
            for line in text.splitlines():
                assert line in printed

    assert float(re.search(r"mine\.py - classic: .*?([\d.]+)%", printed)[1]) >= 65
    assert printed.count("faults: none") == 2


def test_with_short_sight_the_tutorials_agent_takes_no_empty_view_for_stalemate(tmp_path):
    (tmp_path / "mine.py").write_text(blocks("tutorial.md", "python")[-1][1], encoding="utf-8")
    with Engine(f"{tmp_path / 'mine.py'}:radius=2", seed=1) as engine:
        assert engine.decide(chess.Board()).ranking[-1].score > -1


@pytest.mark.parametrize("code", [code for _, code in blocks("own-agents.md", "python")])
def test_each_example_of_the_reference_saves_its_queen(code, tmp_path):
    (tmp_path / "mine.py").write_text(code, encoding="utf-8")
    with Engine(str(tmp_path / "mine.py"), seed=1) as engine:
        decision = engine.decide(chess.Board("7k/8/8/8/8/1p6/Q7/7K w - - 0 1"))
    assert decision.move.from_square == chess.A2


def test_the_example_rule_fires(tmp_path):
    ((_, rule),) = blocks("rules.md", "clips")
    (tmp_path / "rook.clp").write_text(rule)
    with Engine(f"rules:dir={tmp_path}", seed=1) as engine:
        ranking = engine.decide(chess.Board("7k/8/8/8/q7/8/8/R6K w - - 0 1")).to_dict()["ranking"]
    (advance,) = [each for each in ranking if each["move"] == "a1a2"]
    assert {each["rule"]: each["amount"] for each in advance["preferences"]}[
        "keep-away-from-the-queen"
    ] == -0.333333
