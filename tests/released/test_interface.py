"""What the first release's manual showed, as taken from that release into `interface.json`."""

import json
import pkgutil
import re
from pathlib import Path

import pytest

import agentchess
from tests.command import output
from tests.released.interface import json_keys, members, parameters

HERE = Path(__file__).parent
PINNED = json.loads((HERE / "interface.json").read_text(encoding="utf-8"))
ITALIAN = "r1bqkbnr/pppp1ppp/2n5/4p3/2B1P3/5N2/PPPP1PPP/RNBQK2R b KQkq - 3 3"


def pinned(part):
    return pytest.mark.parametrize(("name", "words"), PINNED[part].items(), ids=list(PINNED[part]))


@pytest.mark.parametrize("name", PINNED["names"])
def test_a_name_is_exported(name):
    module, _, last = name.partition(":")
    assert last in pkgutil.resolve_name(module).__all__
    assert pkgutil.resolve_name(name)


def test_the_errors_keep_their_bases():
    assert {agentchess.AgentChessError, ValueError} <= set(agentchess.InputError.__mro__)
    assert issubclass(agentchess.AgentError, agentchess.AgentChessError)


@pinned("members")
def test_a_class_keeps_its_members(name, words):
    assert set(words.split()) <= members(name)


@pinned("signatures")
def test_a_call_that_fitted_still_does(name, words):
    then, now = words.split(), parameters(name)
    positional = [word for word in then if not word.startswith("*")]
    assert now[: len(positional)] == positional
    assert set(then) <= set(now)
    assert all(word.endswith("=") for word in now if word not in then)


@pinned("flags")
def test_a_command_keeps_its_flags(name, words):
    assert {"--help", *words.split()} <= set(re.findall(r"--[\w-]+", output(*name.split(), "--help")))


@pinned("json")
def test_json_keeps_its_keys(name, words, tmp_path):
    assert set(words.split()) <= json_keys(name, tmp_path)


def test_the_minds_keep_their_options():
    minds = {mind["name"]: mind["options"] for mind in json.loads(output("minds", "--json"))["minds"]}
    for name, words in PINNED["options"].items():
        assert set(words.split()) <= {option["name"] for option in minds[name]}


def test_uci_keeps_its_options():
    assert set(PINNED["uci"]) <= set(output("uci", input="uci\n").splitlines())


@pinned("rankings")
def test_a_mind_or_a_users_file_ranks_as_it_did(name, words):
    decision = json.loads(output("move", "--mind", name, "--fen", ITALIAN, "--json", cwd=HERE / "samples"))
    assert [candidate["move"] for candidate in decision["ranking"][:5]] == words.split()
