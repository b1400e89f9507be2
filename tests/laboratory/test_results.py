import csv
import json

import pandas as pd
import pytest

import agentchess
from agentchess import InputError, player
from agentchess.cli import main
from agentchess.core.referee.contest import Contest
from agentchess.core.support.table import Table

QUICK = {"game": "ctf", "max_plies": 60, "progress": False}
HOSTILE = "=1+1 <b>$a$</b>"


def command(capsys, *words):
    with pytest.raises(SystemExit) as end:
        main(list(map(str, words)))
    return end.value.code, *capsys.readouterr()


def test_the_function_the_command_and_the_file_agree(tmp_path, capsys):
    result = agentchess.match("simple", "random", games=4, seed=3, results=tmp_path / "r.jsonl", **QUICK)
    flags = "--games", 4, "--seed", 3, "--max-plies", 60, "--csv", tmp_path / "g.csv"
    _, out, _ = command(capsys, "ctf", "match", "simple", "random", *flags, "--json")
    assert json.loads(out)["games"] == json.loads(json.dumps(result.to_dict()["games"]))
    saved = pd.read_csv(tmp_path / "g.csv")
    assert saved.drop(columns="seconds").equals(pd.DataFrame(result.games).drop(columns="seconds"))
    assert saved[saved.player == "simple"].points.mean() == result.score
    assert result.interval[0] < result.score <= result.interval[1]

    assert result.plot(tmp_path / "p.svg").axes[0].get_xlabel().startswith("Elo beside random")

    read = agentchess.read_results(tmp_path / "r.jsonl")
    assert (repr(read), read.moves, read.complete) == (repr(result), result.moves, True)
    assert len(read.moves) == sum(read.games["moves"])
    _, out, _ = command(capsys, "results", tmp_path / "r.jsonl", "--csv", f"moves={tmp_path / 'm.csv'}")
    assert out == f"{result}\n"
    assert list(pd.read_csv(tmp_path / "m.csv").action) == result.moves["action"]


def test_a_scheme_of_points_lasts_through_resuming_and_reading(tmp_path):
    path = tmp_path / "t.jsonl"
    options = {"game": "stratego", "max_plies": 4, "results": path, "progress": False}
    result = agentchess.tournament("random", "random@nodes=1", points="competition", **options)
    assert result.standings["points"] == [0.2, 0.2] and "limits differ" in str(result)
    resumed = agentchess.tournament("random", "random@nodes=1", resume=True, **options)
    assert repr(resumed) == repr(agentchess.read_results(path)) == repr(result)
    assert result.games["points"] == [0.1] * 4
    path.write_text(path.read_text().replace('"competition"', '"other"'))
    with pytest.raises(InputError, match="no scheme of points called 'other'"):
        agentchess.read_results(path)


def test_an_opening_that_the_rules_would_ignore_is_damage_too(tmp_path):
    path = tmp_path / "r.jsonl"
    agentchess.match("angry", "stinky", game="risk", max_plies=1, results=path, progress=False)
    head, game = path.read_text().splitlines()
    path.write_text(f"{head}\n{json.dumps(json.loads(game) | {'opening': {}})}\n")
    with pytest.raises(InputError, match="line 2: the game is damaged"):
        agentchess.read_results(path)


def test_a_stored_test_keeps_its_verdict(tmp_path):
    path = tmp_path / "r.jsonl"
    result = agentchess.match("random", "random", sprt=(0, 1000), results=path, **QUICK | {"max_plies": 8})
    read = agentchess.read_results(path)
    assert (repr(read), read.complete) == (repr(result), True) and "H0 accepted" in repr(read)


def test_names_stay_text_and_a_tournament_leaves_no_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = agentchess.tournament(player("simple", name=HOSTILE), "random", "bomber", games=2, **QUICK)
    assert not list(tmp_path.iterdir())
    assert result.standings["player"] == list(result.ratings)
    assert sum(result.standings["points"]) == 6
    for page in result._repr_html_(), result.games._repr_html_():
        assert "<b>" not in page
        assert "&lt;b&gt;<span>$</span>a" in page
    result.standings.to_csv("s.csv")
    rows = list(csv.DictReader((tmp_path / "s.csv").read_text().splitlines()))
    assert "'" + HOSTILE in [row["player"] for row in rows]
    with pytest.raises(InputError, match="exists"):
        result.standings.to_csv("s.csv")


def test_numbers_stay_numbers_and_a_long_table_is_cut():
    table = Table(["a"], [{"a": -1.5, "b": "-x"}] * 100)
    assert list(table.csv_lines())[:2] == ["a,b\n", "-1.5,'-x\n"]
    assert repr(table).endswith("100 rows")
    assert len(repr(table).splitlines()) == 13


def test_a_match_of_three_sides():
    result = agentchess.match("angry", "stinky", "pixie", game="risk", games=3, max_rounds=3, progress=False)
    assert (result.elo, len(result.games), result.wins + result.draws + result.losses) == (None, 9, 3)
    assert len(result.standings) == 3


def test_options_reach_a_player_that_has_a_name_or_settings_already():
    named = player("squad:talk=false@nodes=5", name="old")
    assert player(named, link_loss=0.5, link_range=None) == "squad:talk=false,link_loss=0.5@nodes=5@name=old"
    assert player(named, name="loss=0.5") == "squad:talk=false@nodes=5@name=loss=0.5"
    kind = player(player(dict, name="x"), rest=1)
    assert (str(kind), kind.contents.value) == ("dict:rest=1@name=x", (dict,))
    with pytest.raises(InputError, match="would be read as a setting"):
        player("squad", name="x@nodes=5")


def test_luck_does_not_depend_on_names():
    one, other = (agentchess.match(player("random", name=name), "random", games=2, **QUICK) for name in "ab")
    assert one.moves["action"] == other.moves["action"]
    assert (
        agentchess.match("random", "random", games=2, seed=1, **QUICK).moves["action"] != one.moves["action"]
    )


def test_a_search_and_its_file_agree_even_if_it_is_unfinished(tmp_path):
    path = tmp_path / "t.jsonl"
    sizes = {"points": 2, "rounds": 2, "games": 2, "final_games": 2, "max_turns": 4, "results": path}
    result = agentchess.tune("belief", {"level": (1, 2)}, against="random", game="stratego", **sizes)
    assert result.trials["stage"] == ["round 1", "round 1", "final"]
    assert result.winner == f"belief:level={result.options['level']}"
    read = agentchess.read_results(path)
    assert (read.trials, read.games, repr(read)) == (result.trials, result.games, repr(result))
    path.write_text("".join(path.read_text().splitlines(keepends=True)[:-1]))
    read = agentchess.read_results(path)
    assert (read.complete, len(read.trials), read.score) == (False, 2, None)


def test_each_decision_of_a_benchmark(tmp_path, capsys):
    result = agentchess.bench("simple", "random", game="ctf", games=2, moves=4)
    frame = result.decisions.to_pandas()
    assert list(frame.position) == [1] * 4 + [2] * 4
    assert set(frame["mind"]) == {"simple", "random"}
    assert frame.seconds.median() == pytest.approx(result.median)
    (tmp_path / "p.epd").write_text("4k3/8/8/8/8/8/4P3/4K3 w - -\n")
    command(capsys, "bench", "--positions", tmp_path / "p.epd", "--moves", 2, "--csv", tmp_path / "d.csv")
    in_python = agentchess.bench(positions=tmp_path / "p.epd", moves=2)
    assert list(pd.read_csv(tmp_path / "d.csv").action) == in_python.decisions["action"]


def test_an_interrupt_goes_on_with_the_games_so_far(monkeypatch):
    def settled(self):
        if self.tally.games == 2 and not stops:
            stops.append(True)
            raise KeyboardInterrupt

    stops = []
    monkeypatch.setattr(Contest, "settled", settled)
    with pytest.raises(KeyboardInterrupt) as stop:
        agentchess.tournament("simple", "random", games=6, **QUICK)
    assert (len(stop.value.result.games), stop.value.result.complete) == (4, False)


@pytest.mark.parametrize(
    ("players", "options", "words"),
    [
        (["simple"], {}, "takes 2 players"),
        (["simple", 3], {}, "3 cannot play"),
        (["simple", dict], {}, "defines no subclass"),
        (["simple", agentchess.Agent()], {}, "give the class Agent itself"),
        (["simple"] * 2, {"game": "rsk"}, "did you mean 'risk'"),
        (["simple"] * 2, {"games": 0}, "games: 0 is not in the range"),
        (["simple"] * 2, {"games": 2.5}, "not a valid integer"),
        (["simple"] * 2, {"teamsize": 2}, "did you mean 'team_size'"),
        (["simple"] * 2, {"talk": "no"}, "True or False"),
        (["simple"] * 2, {"sprt": 5}, "takes 2 values"),
        (["simple"] * 2, {"resume": True}, "resume=True needs results"),
        (["simple"] * 2, {"memories": {"simple #1": {}}}, "no use for a memory"),
    ],
)
def test_bad_input(players, options, words):
    with pytest.raises(InputError, match=words):
        agentchess.match(*players, **QUICK | options)


@pytest.mark.parametrize(
    ("table", "words"), [("move=m.csv", "did you mean 'moves'"), ("r.jsonl", "is written by --results")]
)
def test_a_bad_csv_is_refused_before_the_games(table, words, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    status, out, err = command(
        capsys, "ctf", "match", "simple", "random", "--results=r.jsonl", "--csv", table
    )
    assert (status, out) == (2, "")
    assert words in err


@pytest.mark.parametrize("older", [False, True])
def test_a_file_is_resumed_with_the_luck_that_it_began_with(older, tmp_path):
    options = {"games": 2, "results": (path := tmp_path / "r.jsonl"), "resume": True, **QUICK}
    whole = agentchess.match("random", "random", **options)
    header, first, _ = map(json.loads, path.read_text().splitlines())
    if older:
        del header["seeds_by_name"]
    path.write_text(f"{json.dumps(header)}\n{json.dumps(first)}\n")
    assert (agentchess.match("random", "random", **options).moves["action"] == whole.moves["action"]) != older
