"""Users' country agents, and the environment."""

import re
from pathlib import Path

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import agentchess
from agentchess.core.game import IllegalAction
from agentchess.core.referee.fixture import Conditions
from agentchess.core.referee.live import LiveGame
from agentchess.risk.encoding import RiskEncoding
from agentchess.risk.legality import objection
from agentchess.risk.rules import Risk
from tests.risk.boards import ISLANDS, played

BULLY = Path(__file__).parents[2] / "examples" / "bully.py"


def agent(folder, body):
    head = "from agentchess.risk import CountryAgent\nclass Mine(CountryAgent):\n"
    (folder / "mine.py").write_text(f"{head}    def bid(self, country, view):\n        {body}\n")
    return str(folder / "mine.py")


def test_the_example_plays_and_reports_its_bids():
    record = played([f"{BULLY}:nerve=0.8", "stinky"], explained=True, rounds=3)
    assert record.faults == ()
    attack = next(step for step in record.steps if step.seat == 0 and step.action.startswith("attack"))
    (winner,) = attack.report["winners"]
    assert attack.action.split()[1:] == [winner["country"], *winner["goal"]]


@pytest.mark.parametrize(
    ("body", "fault"),
    [
        ("return 1 / 0", "ZeroDivisionError"),
        ("return 1, country.place(99)", "not a legal action"),
        ("return 3", "not None or (price, action)"),
    ],
)
def test_a_mistake_is_named_and_costs_only_the_bid(body, fault, tmp_path):
    record = played([agent(tmp_path, body), "stinky"], map_text=ISLANDS, countries="picked", rounds=1)
    assert fault in record.faults[0].detail and "mine.py" in record.faults[0].detail
    assert not record.penalties


def test_many_agents_that_hang_in_one_round_do_not_cost_the_side_its_turn(tmp_path):
    players = [agent(tmp_path, "while True: __import__('time').sleep(0.01)"), "stinky", "stinky", "stinky"]
    with LiveGame(Risk(4), players, conditions=Conditions(timeout=0.2)) as live:
        while not live.faults:
            live.step()
        assert not live.penalties, live.faults
        assert [fault.kind for fault in live.faults].count("hang") >= 10


@pytest.mark.filterwarnings("ignore::UserWarning")  # Its advice against masks in a dict.
def test_pettingzoos_own_tests():
    api_test(agentchess.env("risk"), num_cycles=60)
    api_test(agentchess.env("risk", players=2, countries="picked", rounds=2), num_cycles=200)
    seed_test(lambda: agentchess.env("risk", players=3), num_cycles=50)


@pytest.mark.parametrize("fortify", ["step", "chain", "single"])
def test_the_mask_is_just_the_legal_actions(fortify, tmp_path):
    (tmp_path / "map.txt").write_text(ISLANDS, encoding="utf-8")
    encoding = RiskEncoding(2, tmp_path / "map.txt", "picked", fortify=fortify, rounds=15)
    board, dice = encoding.game.start(1), np.random.default_rng(1)

    def is_legal(number):
        try:
            return objection(board.observe(board.to_act), encoding.action(board, number)) is None
        except IllegalAction:
            return False

    while board.to_act is not None:
        mask = encoding.mask(board, board.to_act)
        assert list(mask) == list(map(is_legal, range(len(mask))))
        assert encoding.observation_space(0).contains(encoding.observe(board, 0))
        board.apply(encoding.action(board, dice.choice(np.flatnonzero(mask))))


def test_an_observation_does_not_show_anothers_cards():
    encoding = RiskEncoding(2)
    boards = [encoding.game.start(0) for _ in range(2)]
    boards[0].hands[1], boards[1].hands[1] = [3], [4]
    assert [np.array_equal(*(encoding.observe(board, seat) for board in boards)) for seat in (0, 1)] == [
        True,
        False,
    ]


def test_the_manuals_examples(tmp_path, capsys):
    page = (BULLY.parents[1] / "docs/risk/own-agents.md").read_text(encoding="utf-8")
    raider, learner = re.findall(r"^```python\n(.*?)^```", page, re.MULTILINE | re.DOTALL)
    (tmp_path / "raider.py").write_text(raider, encoding="utf-8")
    record = played([str(tmp_path / "raider.py"), "stinky"], map_text=ISLANDS, rounds=5)
    assert not record.faults and any(step.seat == 0 and "attack" in step.action for step in record.steps)
    exec(learner, {})
    assert capsys.readouterr().out.count("'place'") == 3
