"""What is found in a folder. Nothing is run."""

import itertools
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agentchess.core.referee.classroom.folder import read_folder
from agentchess.core.referee.classroom.roll import read_roll
from agentchess.core.referee.entrant import MIND, Entrant
from agentchess.core.referee.schedule import pairings
from agentchess.core.support.errors import InputError
from agentchess.ctf.game import CaptureTheFlag


def agent(mark, top=""):
    mine = f"class Mine(Agent):\n    def act(self, p):\n        {mark}\n"
    return f"from agentchess.ctf import Agent\n{top}\n{mine}"


def hand_in(folder, files):
    for name, text in files.items():
        (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


def test_every_entry_plays_or_is_named_with_its_cause(tmp_path):
    files = {
        "Zoe\u0308 K.py": agent(1),
        "Zoe\u0308 K (1).py": agent(1).replace("\n", "\r\n"),
        "=sum.PY": agent(2),
        "twin.py": agent(2),
        "borrower.py": "from .twin import Mine\nclass Ours(Mine): pass\n",
        "a/bot.py": "from .base import Mine\nclass Bot(Mine): pass\n",
        "a/base.py": agent(3),
        "a/test_bot.py": "import unittest, bot\nclass Test(unittest.TestCase): pass\n",
        "a/venv/pyvenv.cfg": "",
        "a/venv/other.py": agent(4),
        "b/src/agent.py": agent(5, "import helpers"),
        "b/src/helpers.py": "",
        "b/src/old.py": agent(6),
        "c/one.py": agent(7),
        "c/two.py": agent(8),
        "d/report.pdf": "",
        "e.zip": "",
        "f.py.txt": agent(9),
        "README.md": "",
        ".DS_Store": "",
        "__MACOSX/._twin.py": "",
        "ours.csv": "",
    }
    found = read_folder(hand_in(tmp_path, files), [tmp_path / "ours.csv"])
    assert {name: path.relative_to(tmp_path).as_posix() for name, path in found.submissions} == {
        "Zoë K": "Zoe\u0308 K.py",
        "=sum": "=sum.PY",
        "twin": "twin.py",
        "a": "a/bot.py",
        "b": "b/src/agent.py",
    }
    causes = {name or file.removeprefix(str(tmp_path))[1:]: cause for name, file, cause in found.left_out}
    wanted = {
        "Zoë K (1)": "a copy of",
        "borrower": "imports twin.py",
        "c": "(one.py, two.py)",
        "d": "no .py file",
        "e.zip": "unpack",
        "f.py.txt": "must end in .py",
        "README.md": "not a Python file",
        ".DS_Store": "hidden",
        "__MACOSX": "hidden",
    }
    assert causes.keys() == wanted.keys()
    assert all(words in causes[name] for name, words in wanted.items())
    assert found.notes == ["these players have the same code: =sum, twin"]


def test_a_name_is_never_read_as_a_setting_and_namesakes_are_numbered(tmp_path):
    hand_in(tmp_path, {"x@name=y.py": agent(1), "simple.py": agent(2), "z.py": agent(3)})
    roll = read_roll(CaptureTheFlag(), [str(tmp_path / "z.py"), str(tmp_path), "simple"], "inline")
    assert [each.name for each in roll.entrants[1:]] == ["simple #1", "x@name=y", "simple #2"]


def test_an_empty_folder_is_refused(tmp_path):
    with pytest.raises(InputError, match="is empty"):
        read_roll(CaptureTheFlag(), [str(tmp_path)], "inline")


@given(st.sampled_from([(16, 6), (23, 4), (35, 3), (60, 6), (61, 5)]), st.booleans())
def test_too_many_combinations_give_way_to_tables_at_which_all_sit_equally_often(sizes, gauntlet):
    count, sides = sizes
    players = [Entrant(MIND, "x", str(number)) for number in range(count + 9 * gauntlet)]
    tables = [frozenset(e.name for e in each) for each in pairings(players, sides, sides, gauntlet=gauntlet)]
    sittings = Counter(itertools.chain(*tables))
    assert len(set(tables)) == len(tables) <= 5000
    assert {len(each) for each in tables} == {sides}
    assert not gauntlet or sittings.pop("0") == len(tables)
    assert (len(sittings), len(set(sittings.values()))) == (len(players) - gauntlet, 1)
