import chess
import pytest

import agentchess
from agentchess import ctf, risk, stratego


def hooks():
    class Counting:
        def start_game(self, memory):
            self.starts = getattr(self, "starts", 0) + 1
            self.knew, self.turns = len(memory.get("ends", ())), 0

        def end_game(self, reward, memory):
            memory.setdefault("ends", []).append((self.starts, self.knew, reward, self.turns))

    return Counting


def chess_agent():
    class Pupil(hooks(), agentchess.Agent):
        def opinion(self, view):
            self.turns += 1
            return 0

    return Pupil


def ctf_agent():
    class Pupil(hooks(), ctf.Agent):
        def act(self, percept):
            self.turns += 1
            return "wait"

    return Pupil


def risk_agent():
    class Pupil(hooks(), risk.CountryAgent):
        def bid(self, country, view):
            self.turns += 1

    return Pupil


def stratego_agent():
    class Pupil(hooks(), stratego.Agent):
        def bid(self, view, move):
            self.turns += 1
            return move.target if view.me.side == 0 else -move.target

    return Pupil


@pytest.mark.parametrize(
    ("agent", "other", "team", "options"),
    [
        (chess_agent, "greedy", 16, {"max_plies": 16}),
        (ctf_agent, "simple", 2, {"game": "ctf", "max_plies": 200, "concurrency": 2}),
        (risk_agent, "angry", 42, {"game": "risk", "max_rounds": 2}),
        (stratego_agent, "random", 33, {"game": "stratego", "max_turns": 30}),
    ],
)
def test_each_agent_starts_and_ends_each_game_once(agent, other, team, options):
    result = agentchess.match(agent(), other, games=2, **options)
    rewards = [row["points"] for row in result.games if row["player"] == "Pupil"]
    ends = result.memories["Pupil"]["ends"]
    assert sum(result.games["faults"]) == 0
    assert [each[:3] for each in ends] == [(1, 0, rewards[0])] * team + [(1, team, rewards[1])] * team
    assert any(turns for *_, turns in ends)


@pytest.mark.parametrize("actors", ["inline", "processes"])
def test_a_captured_piece_hears_the_end_with_all_that_it_remembers(actors):
    board = chess.Board("3rk3/8/8/8/8/8/3P4/7K w - - 0 1")
    with agentchess.Engine(chess_agent(), actors=actors) as engine:
        engine.memory = {"ends": ["old"]}
        board.push(engine.decide(board, root_moves=[chess.Move.from_uci("h1g1")]).move)
        board.push_san("Rxd2")
        engine.decide(board)
        assert len(engine.roster(chess.WHITE)) == 1
        engine.end_game(0.5, chess.WHITE)
        engine.end_game(0.5, chess.WHITE)
        assert engine.memory == {"ends": ["old", (1, 1, 0.5, 5 + 2), (1, 1, 0.5, 5)]}


def test_the_reward_comes_after_a_fault_that_ends_the_process():
    class Dying(hooks(), agentchess.Agent):
        kinds = (chess.KING,)

        def opinion(self, view):
            raise RuntimeError("no")

    result = agentchess.match(Dying, "random", memories={"Dying": {"ends": [None]}})
    assert result.games["reason"] == ["crash"] * 2
    assert result.memories == {"Dying": {"ends": [None, (1, 1, 0.0, 0)]}}


def test_the_reward_comes_after_an_adjudication():
    class Pupil(hooks(), agentchess.Mind):
        def recruit(self, me):
            return Silent(me)

        def deliberate(self, army, question):
            yield from ()
            return agentchess.Ranking([agentchess.Candidate(question.moves[0], 0, depth=1)])

    class Silent(agentchess.PieceMind):
        def answer(self, question):
            raise NotImplementedError

    players = agentchess.player(Pupil, name="one"), agentchess.player(Pupil, name="two")
    result = agentchess.match(*players, games=1, adjudicate_draw=(10, 2, 1))
    assert result.games["reason"] == ["adjudication"] * 2
    assert result.memories == {name: {"ends": [(1, 0, 0.5, 0)]} for name in ("one", "two")}


def test_a_hook_that_fails_is_a_fault_and_costs_only_its_own_lesson():
    class Clumsy(ctf.Agent):
        def act(self, percept):
            return "wait"

        def end_game(self, reward, memory):
            memory["count"] = memory.get("count", 0) + 1
            if memory["count"] == 2:
                memory["me"] = self

    result = agentchess.match(Clumsy, "random", game="ctf", max_plies=8)
    assert result.memories == {"Clumsy": {"count": 1}}
    assert "the memory cannot be kept: it holds a Clumsy" in result.caveats[-1]


def test_a_whole_mind_has_the_hooks():
    class Chair(hooks(), agentchess.Council):
        pass

    class Member(agentchess.Agent):
        def opinion(self, view):
            return 0

    with agentchess.Engine([Chair, Member]) as engine:
        for reward in 1, 0:
            engine.decide(chess.Board())
            engine.end_game(reward, chess.WHITE)
        assert engine.memory == {"ends": [(1, 0, 1, 0), (1, 1, 0, 0)]}


def test_a_hook_with_other_parameters_is_refused():
    class Wrong(ctf_agent()):
        def end_game(self, reward):
            pass

    with pytest.raises(agentchess.InputError, match=r"write `def end_game\(self, reward, memory\):`"):
        agentchess.match(Wrong, "random", game="ctf")
