import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from agentchess.cli import main

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def minds(capsys):
    def run(*words):
        with pytest.raises(SystemExit) as end:
            main(["minds", *map(str, words)])
        return end.value.code, *capsys.readouterr()

    return run


def test_the_listing_gives_options_and_defaults(minds):
    status, out, _ = minds()
    words = " ".join(out.split())
    assert status == 0
    assert "queen=9 the value of a queen" in words
    assert "choose=score how the piece that moves is picked (score, random, hierarchy)" in words
    assert words.count("book=") == 1


def test_a_file_as_json(minds):
    (entry,) = json.loads(minds(EXAMPLES / "ranks.py", "--json")[1])["minds"]
    assert entry["description"] == "The unhappiest piece counts twice."
    own = [option for option in entry["options"] if not option["name"].startswith("link_")]
    assert {option["name"]: option["default"] for option in own} == {
        "spite": 0.5,
        "radius": None,
        "talk_rounds": 4,
        "book": "",
        "syzygy": "",
    }


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["rule"], "did you mean 'rules'?"),
        (["rules:chose=random"], "did you mean 'choose'?"),
        (["classic", "--copy-to", "anywhere"], "only the rules mind"),
    ],
)
def test_bad_input(minds, words, cause):
    status, out, err = minds(*words)
    assert (status, out, err.count("\n")) == (2, "", 1) and cause in err


def test_copying_the_rules_overwrites_nothing(minds, tmp_path):
    folder = tmp_path / "new" / "rules"
    assert minds("rules", "--copy-to", folder)[0] == 0
    assert len(list(folder.iterdir())) == 7
    (folder / "common.clp").unlink()
    (folder / "king.clp").write_text("; mine")
    assert minds("rules", "--copy-to", folder)[0] == 2
    assert (folder / "king.clp").read_text() == "; mine" and not (folder / "common.clp").exists()


def test_installed_packages_add_minds_and_a_broken_one_hides_none(tmp_path):
    (tmp_path / "shaky.py").write_text("print('noise')\n1 / 0")
    (info := tmp_path / "extras-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: extras\nVersion: 1\n")
    (info / "entry_points.txt").write_text(
        "[agentchess.minds]\nballot = ballot:Ballot\ntimid = timid:Timid\nranks = ranks\nveto = ranks:Veto\n"
        "shaky = shaky:Mind\nclassic = shaky:Mind\n"
    )
    path = os.pathsep.join([str(tmp_path), str(EXAMPLES)])

    def run(*words):
        command = [sys.executable, "-B", "-m", "agentchess", *words, "--json"]
        return json.loads(subprocess.check_output(command, env=os.environ | {"PYTHONPATH": path}))

    listed = {entry["name"]: entry for entry in run("minds")["minds"]}
    assert [name for name, entry in listed.items() if "error" in entry] == ["shaky"]
    assert "shaky.py, line 2: ZeroDivisionError" in listed["shaky"]["error"]
    assert listed["ranks"]["options"] == listed["veto"]["options"]
    assert listed["ballot"]["description"].startswith("Approval voting")
    fen = "7k/8/8/8/8/8/q7/K7 w - - 0 1"
    assert run("move", "--mind", "timid", "--fen", fen, "--actors", "processes")["ranking"][0]["score"] == 9
