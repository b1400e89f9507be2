import pytest

import agentchess
from agentchess import environments

pettingzoo_test = pytest.importorskip("pettingzoo.test")


@pytest.fixture(autouse=True)
def _guessing(monkeypatch):
    monkeypatch.setitem(environments.ENCODINGS, "guessing", "tests.core.guessing.encoding:GuessingEncoding")


@pytest.mark.filterwarnings("ignore::UserWarning")  # Its advice, such as against a dict for a mask.
@pytest.mark.parametrize("options", [{}, {"teams": 6, "max_steps": 5}])
def test_it_passes_the_tests_of_pettingzoo(options):
    pettingzoo_test.api_test(agentchess.env("guessing", **options), num_cycles=30)
    pettingzoo_test.seed_test(lambda: agentchess.env("guessing", **options), num_cycles=30)


def test_a_forbidden_action_costs_the_turn_and_the_end_rewards_each_seat():
    env, rewards = agentchess.env("guessing", teams=2, render_mode="ansi"), {}
    env.reset(seed=1)
    assert env.observe("red_0")["action_mask"].tolist() == [1] * 6 + [0] * 4
    assert not env.observe("red_1")["action_mask"].any()
    for turn, agent in enumerate(env.agent_iter()):
        _, rewards[agent], over, _, info = env.last()
        env.step(None if over else 9 if agent.startswith("red") else turn % 6)
    assert rewards == {"red_0": -1, "green_0": 1, "red_1": -1, "green_1": 1}
    assert "hits [0, " in env.render() and info["reason"] == "most hits"


def test_games_differ_until_the_seed_is_given_again():
    env, seen = agentchess.env("guessing", render_mode="ansi"), []
    for seed in 3, None, 3, None:
        env.reset(seed=seed)
        seen.append(env.render())
    assert seen[:2] == seen[2:] and seen[0] != seen[1]


def test_mistakes_get_one_line(monkeypatch):
    with pytest.raises(agentchess.InputError, match="did you mean 'guessing'"):
        agentchess.env("guesing")
    with pytest.raises(agentchess.InputError, match="did you mean 'digits'"):
        agentchess.env("guessing", digit=3)
    (env := agentchess.env("guessing")).reset()
    with pytest.raises(agentchess.InputError, match="10 is no action of red_0"):
        env.step(10)
    monkeypatch.setattr(environments, "find_spec", lambda name: None)
    with pytest.raises(agentchess.AgentChessError, match=r"pip install 'agentchess\[pettingzoo\]'"):
        agentchess.env("guessing")
