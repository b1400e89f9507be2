import subprocess
import sys

import chess
import pytest

from agentchess import Engine, InputError
from agentchess.chess.minds.catalogue import MINDS
from agentchess.core.plugins.specs import is_file, split_spec, with_options


@pytest.mark.parametrize(
    ("spec", "name", "options"),
    [
        (" classic ", "classic", ""),
        ("classic: pawn=2", "classic", " pawn=2"),
        (r"rules:dir=C:\rules.py", "rules", r"dir=C:\rules.py"),
        ("mine.py", "mine.py", ""),
        ("my agents/mine.py:a=1,b=2", "my agents/mine.py", "a=1,b=2"),
        (r"C:\Users\me\Mine.PY", r"C:\Users\me\Mine.PY", ""),
        (r"C:/a.py/mine.py:book=D:\b.py", "C:/a.py/mine.py", r"book=D:\b.py"),
        ("runs/12:30/mine.py:a=1", "runs/12:30/mine.py", "a=1"),
    ],
)
def test_a_name_is_told_from_its_options(spec, name, options):
    assert split_spec(spec) == (name, options)
    assert is_file(spec) == (name not in MINDS.built_in)


def test_options_can_be_added_and_replaced():
    assert with_options("classic:pawn=2,rook=4", pawn=3) == "classic:rook=4,pawn=3"
    assert with_options(r"C:\mine.py", radius=3) == r"C:\mine.py:radius=3"


@pytest.mark.parametrize(
    ("spec", "advice"),
    [
        ("clasic", "did you mean 'classic'?"),
        ("RULES", "did you mean 'rules'?"),
        ("", "choose from classic, "),
        ("mine", "did you mean 'mine.py'?"),
        ("agents/mine.txt", "must end in .py"),
        ("os:system", "there is no mind called 'os'"),
    ],
)
def test_an_unknown_name(spec, advice, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.py").write_text("raise AssertionError('it must not be run')")
    with pytest.raises(InputError) as raised:
        MINDS.make(spec)
    assert advice in str(raised.value)


@pytest.mark.parametrize("name", MINDS.built_in)
def test_every_built_in_mind_describes_itself_in_a_sentence(name):
    assert MINDS.describe(name).endswith(".") and "\n" not in MINDS.describe(name)


def test_a_built_in_mind_loads_no_other_and_no_list_of_packages():
    code = (
        "import sys, agentchess; agentchess.Engine('classic').close();"
        "print([name for name in sys.modules if name.endswith(('clips', 'numba', 'importlib.metadata'))])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_classic_takes_its_values_and_weights_as_options():
    def verdict(spec):
        with Engine(spec, seed=1) as engine:
            ranking = engine.decide(chess.Board("4k3/8/4p3/3r4/4P3/8/8/4K3 w - - 0 1")).ranking
        (capture,) = [each for each in ranking if each.move.uci() == "e4d5"]
        return capture.capture, capture.minimum, capture.mean, capture.score

    assert verdict("classic") == (5, -1, -0.5, 3.5)
    assert verdict("classic:rook=6,pawn=2") == (6, -2, -1, 3)
    assert verdict("classic:capture_weight=2,minimum_weight=3,mean_weight=-4") == (5, -1, -0.5, 9)
