import json

from PIL import Image

from agentchess.chess.formats.pgn import list_games
from tests.chess.referee.helpers import fake, lines_in, running, until
from tests.command import output, printed, refusal


def test_a_gauntlet_gives_a_cross_table_ratings_and_a_plot(tmp_path):
    players = ["random@name=$\\x$", fake(), fake("incorrigible")]
    text = output("tournament", *players, "--gauntlet", "--max-plies", 4, "--plot", "elo.png", cwd=tmp_path)
    rows = [" ".join(line.split()) for line in text.splitlines()]
    assert rows[5:9] == [
        "# Player 1 2 3 Points Games",
        "1 $\\x$ - 1 2 3 4",
        "2 sound 1 - - 1 2",
        "3 incorrigible 0 - - 0 2",
    ]
    assert rows[11].startswith("1 $\\x$ 0 anchor 75.0%")
    assert rows[13].startswith("3 incorrigible < +")
    assert rows[13].endswith("illegal move 2")
    with Image.open(tmp_path / "elo.png") as picture:
        assert (0x2A, 0x5D, 0x8F) in {color for _, color in picture.convert("RGB").getcolors(100_000)}
    assert "tournament.jsonl exists" in refusal("tournament", "random", "greedy", cwd=tmp_path)


def test_resume_after_a_kill_loses_no_game_and_plays_none_twice(tmp_path):
    results, pgn, gate = tmp_path / "results", tmp_path / "games.pgn", tmp_path / "gate"
    players = ["random", fake(), fake("gated", gate)]
    arguments = ["tournament", *players, "--games", 3, "--max-plies", 8, "--json"]
    files = ["--results", results, "--pgn", pgn]
    with running(*arguments, *files) as first:
        until(lambda: lines_in(results) == 1 + 4)
        first.kill()
        first.wait()
    kept = results.read_text().rpartition("\n")[0]
    gate.touch()

    assert "other settings: seed was 0, not 1" in refusal(*arguments, *files, "--resume", "--seed", 1)
    resumed = json.loads(printed(*arguments, *files, "--resume", "--concurrency", 2))
    unbroken = json.loads(printed(*arguments, cwd=tmp_path))
    assert resumed["games"] == unbroken["games"]
    assert [player["elo"] for player in resumed["players"]] == [
        player["elo"] for player in unbroken["players"]
    ]
    assert sum(player["messages_per_move"] is not None for player in resumed["players"]) == 1
    assert results.read_text().startswith(kept)
    assert lines_in(results) == 1 + 9
    games = [(game.tags["White"], game.tags["Black"], game.tags["Round"]) for game in list_games(pgn)]
    assert len(games) == len(set(games)) == 9


def test_bad_input_leaves_no_results_file(tmp_path):
    assert "at least two" in refusal("tournament", "classic", cwd=tmp_path)
    assert "must end in .svg, .png" in refusal(
        "tournament", "classic", "random", "--plot", "x.bmp", cwd=tmp_path
    )
    assert "did you mean 'greedy'" in refusal("tournament", "classic", "gready", cwd=tmp_path)
    assert not list(tmp_path.iterdir())


def test_pairings_whose_names_run_together_are_all_played_and_resumed(tmp_path):
    players = [fake().replace("=sound", f"={name}") for name in ("a", "a - b", "b - c", "c")]
    arguments = ["tournament", *players, "--max-plies", 2, "--json"]
    whole = json.loads(printed(*arguments, cwd=tmp_path))["games"]
    results = tmp_path / "tournament.jsonl"
    results.write_text("".join(results.read_text().splitlines(keepends=True)[:6]))
    assert json.loads(printed(*arguments, "--resume", cwd=tmp_path))["games"] == whole
    assert len({(game["white"], game["black"]) for game in whole}) == len(whole) == 12


def test_repeated_games_do_not_narrow_the_ratings(tmp_path):
    def players(games):
        arguments = [fake(), fake(), "--fen", "startpos", "--max-plies", 2, "--games", games, "--force"]
        return json.loads(printed("tournament", *arguments, "--json", cwd=tmp_path))["players"]

    many, two = players(12), players(2)
    assert (many[1]["games"], many[1]["elo"]) == (12, two[1]["elo"])
