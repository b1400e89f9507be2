import io
import json
import re
import shlex
import sys
import warnings
from pathlib import Path

import pytest

import agentchess
from agentchess import InputError
from agentchess.cli import main
from agentchess.core.game import check_record
from agentchess.core.referee.limits import Limits
from agentchess.core.referee.players.mind import mind_player
from agentchess.stratego import Rank, View
from agentchess.stratego.bot import Bot
from agentchess.stratego.game import Stratego
from agentchess.stratego.manager.options import Rules
from agentchess.stratego.minds.catalogue import MINDS
from agentchess.stratego.pieces import RED
from agentchess.stratego.setups import PRESETS
from agentchess.stratego.stored import read_any_game
from tests.stratego.positions import BLUE_ROWS, live, play
from tests.stratego.test_manager import SHORT_GAME, manage, refereed, saved

ROOT = Path(__file__).parents[2]
BOT = shlex.join([sys.executable, "-m", "agentchess", "stratego", "bot", "--mind", "random", "--seed", "1"])
AGENTS = """
from agentchess.stratego import Agent, Rank

class Scout(Agent):
    ranks = [Rank.SCOUT]

    def bid(self, view, move):
        return {deed}

class Others(Agent):
    def bid(self, view, move):
        return move.direction == "LEFT"
"""


@pytest.fixture
def command(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def call(*words):
        with pytest.raises(SystemExit) as end:
            main(["stratego", *map(str, words)])
        printed = capsys.readouterr()
        assert end.value.code == 0, printed.err
        return printed.out

    return call


def test_a_tournament_has_the_competitions_points_and_a_2012_program_among_its_players(command):
    words = "tournament", f"ucc:{BOT}@name=bot", "rules", "--max-turns", 25, "--points", "competition"
    result = json.loads(command(*words, "--json"))
    assert [(game["reason"], game["actions"]) for game in result["games"]] == [("turn limit", 50)] * 2
    assert "0.2" in command(*words, "--resume")
    assert "50. blue" in command("replay", "tournament.jsonl", "--every", 25, "--delay", 0)


def test_the_bot_plays_under_the_manager(tmp_path):
    done = manage(
        tmp_path, "-m", "40", "-T", "inf", "--two-square", f"{BOT} --two-square", f"{BOT} --two-square"
    )
    assert (done.stderr, done.stdout.split()[1:4]) == ("", ["BLUE", "DRAW_DEFAULT", "40"])


@pytest.mark.parametrize(
    ("red", "blue", "ending"),
    [
        ("0 0 UP\nNO_MOVE\n0 3 DOWN\n", "9 6 UP\n0 9 UP\n9 5 UP\n", ("turn limit", (1, 1))),
        ("0 3 DOWN\nwhat\nSURRENDER\n", "what\n9 6 UP\n", ("resignation", (2, 1))),
        ("0 3 DOWN\n1 3 DOWN\n", "what\n", ("hang", (1, 2))),
    ],
)
def test_a_log_with_lost_turns_is_replayed(command, tmp_path, red, blue, ending):
    log = refereed(red, blue, Rules(4, forgiving=True))
    game, record = read_any_game(saved(tmp_path, log))
    check_record(game, record)
    assert (record.reason, record.places) == ending
    played = [line.split(": ")[1][:-3] for line in log if re.search("(UP|DOWN) OK", line)]
    assert [step.action for step in record.steps[2:]] == played
    assert "(illegal move): Unintelligable response" in command("replay", "game.log", "--delay", 0)


def test_a_person_plays_a_match_and_is_shown_no_secret(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    typed = f"cornr\n{str(PRESETS['wall']).lower()}\n0 0 down\nwhat\nmoves\n0 3 down\nresign\n"
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(typed.encode()), "utf-8"))
    with pytest.raises(SystemExit, match="0"):
        main(["stratego", "match", "@human", "random:setup=rush", "--games", "1", "--print"])
    shown, said = capsys.readouterr()
    assert "did you mean 'corner'?" in said
    assert "a piece or a lake is in the way" in said and "0 3 DOWN 2, " in said
    assert "Red: 0 3 DOWN OK" in shown and "resignation" in shown
    assert "rF" in shown and "b?" in shown and "bF" not in shown and str(PRESETS["rush"]) not in shown


def bot_answers(text):
    sink = io.StringIO()
    Bot(Stratego(), "rules:setup=default", 0, Limits()).play(io.BytesIO(text.encode()), sink)
    return sink.getvalue()


def test_the_bot_follows_a_lost_turn_and_quits_at_any_line():
    board = "##########\n" * 4 + "..++..++..\n" * 2 + BLUE_ROWS
    answers = bot_answers(f"BLUE my friend 10 10\r\n0 0 UP ILLEGAL\n{board}QUIT\n")
    assert answers.startswith(BLUE_ROWS) and answers.endswith(" 6 UP\n")
    assert bot_answers("BLUE x 10 10\n0 3 DOWN OK\n##########\nQUIT now\n") == BLUE_ROWS
    for text, complaint in [("hello\n", "a manager begins"), ("BLUE x 10 10\n0 4 DOWN OK\n", "does not fit")]:
        with pytest.raises(InputError, match=complaint):
            bot_answers(text)


def test_trace_bench_tune_and_minds(command, tmp_path):
    assert "pieces, of which 6 would rather move" in command("trace", "--mind", "rules")
    command("trace", "--mind", "rules", "--out", "page.html")
    command("trace", "--mind", "random", "--figure", "graph", "--out", "graph.svg")
    assert " DOWN" in (tmp_path / "graph.svg").read_text()  # The first move is drawn, and not a setup.
    assert "red.marshal-" in (tmp_path / "page.html").read_text()
    assert (
        json.loads(command("bench", "--mind", "rules", "--moves", 6, "--games", 1, "--json"))["messages"] > 12
    )
    sizes = "--points", 2, "--rounds", 1, "--games", 2, "--final-games", 2, "--max-turns", 3
    assert json.loads(
        command("tune", "rules", "--param", "far=1:2", "--against", "random", *sizes, "--json")
    )["games"]
    assert len(command("minds", "rules", "--copy-to", "mine").split()) == 11
    assert "pick=score" in command("minds", "rules:dir=mine")


def test_replay_opens_a_managers_log(command, tmp_path):
    printed = command("replay", saved(tmp_path, refereed(*SHORT_GAME)), "--delay", 0)
    assert "8. blue (b): 9 6 UP 2" in printed and "places 2-1  resignation" in printed


def test_a_mind_plays_the_same_game_on_processes():
    def game(actors):
        with live("b4@99m rs@98! b1@47m r5@45 r7@00", blue="rules", to_act=1, actors=actors) as game:
            for action in None, "0 0 DOWN", None:
                game.step(action)
            return [(step.action, step.report) for step in game.steps], game.faults

    assert game("processes") == game("inline")


@pytest.mark.parametrize(
    ("deed", "move", "fault"),
    [
        ("move.steps / 2, 'far'", "0 0 DOWN 9", None),
        ("1 / 0", "5 0 LEFT", "mine.py, line 8"),
        ("float('nan')", "5 0 LEFT", "not a finite number"),
    ],
)
def test_ones_own_agents_bid_by_rank_and_a_mistake_costs_only_the_bid(tmp_path, deed, move, fault):
    (mine := tmp_path / "mine.py").write_text(AGENTS.format(deed=deed))
    with live("r9@00 r1@50 b7@99", red=str(mine), hire=mind_player) as game:
        game.step()
        assert game.steps[0].action == move
        assert [fault in each.detail for each in game.faults] == ([True] if fault else [])


def test_a_file_must_have_an_agent_for_every_rank(tmp_path):
    (mine := tmp_path / "mine.py").write_text(AGENTS.format(deed=0).split("class Others")[0])
    with pytest.raises(InputError, match="there is no agent for the spy"):
        MINDS.make(str(mine))


def test_the_chances_of_all_secrets_add_up_to_what_is_left():
    state = play(Stratego().start(), *map(str, (PRESETS["default"],) * 2), "0 3 DOWN", "1 6 UP")
    percept = state.observe(RED)
    view = View(percept.board[40], 40, (), percept)
    chances = {square: view.chances(enemy) for square, enemy in view.enemies.items()}
    assert Rank.BOMB not in chances[51] and chances[99][Rank.BOMB] == 6 / 39
    totals = {rank: sum(each.get(rank, 0) for each in chances.values()) for rank in Rank}
    assert totals == pytest.approx(dict(percept.unrevealed(1)))


def test_a_program_in_any_language_gets_json_without_secrets():
    state = play(Stratego().start(), *map(str, (PRESETS["default"],) * 2), "0 3 DOWN 3")
    sent = json.loads(json.dumps(Stratego().percept_json(state.observe(RED))))
    assert {each["rank"] for each in sent["pieces"] if each["side"] == "blue"} == {None}
    news = {
        "side": "red",
        "move": "0 3 DOWN 3",
        "result": "BOTHDIE",
        "attacker": "scout",
        "defender": "scout",
    }
    assert Stratego().news_json(state.history[0]) == news


@pytest.mark.parametrize("setup", ["random", "own"])
def test_pettingzoos_own_tests(setup, capsys):
    checks = pytest.importorskip("pettingzoo.test")
    with warnings.catch_warnings(action="ignore"):
        checks.api_test(agentchess.env("stratego", setup=setup, max_turns=20), num_cycles=70)
        checks.seed_test(lambda: agentchess.env("stratego", setup=setup, max_turns=5), num_cycles=50)
    assert "Passed API test" in capsys.readouterr().out


def test_each_side_of_the_environment_sees_the_board_from_its_own_end():
    pytest.importorskip("pettingzoo")
    env = agentchess.env("stratego", setup="corner", render_mode="ansi")
    env.reset(seed=1)
    red, blue = (env.observe(agent) for agent in env.agents)
    assert (red["observation"] == blue["observation"]).all()
    assert red["observation"][9, 0, Rank.FLAG] == 1 and not red["observation"][..., 12:24].any()
    run = (60 * 4 + 0) * 9 + 1
    assert red["action_mask"][run]
    env.step(run)
    assert (
        env.render().splitlines()[5].endswith("r9")
        and env.last()[0]["observation"][5, 9, 12 + Rank.SCOUT] == 1
    )


def test_the_manuals_agent_plays(tmp_path):
    page = (ROOT / "docs" / "stratego" / "agents.md").read_text(encoding="utf-8")
    (code,) = re.findall(r"^```python\n(.*?)^```", page, re.MULTILINE | re.DOTALL)
    (mine := tmp_path / "mine.py").write_text(code)
    with live("r1@44 r9@00 b7@45m bB@99", red=str(mine), hire=mind_player) as game:
        game.step()
        assert (game.steps[0].action, game.steps[0].report["bids"][0]["reasons"]) == (
            "4 4 DOWN",
            ["97% to win"],
        )
