import random

import chess
import chess.pgn
import pytest
from chess.engine import Cp, PovScore
from hypothesis import given
from hypothesis import strategies as st

from agentchess import InputError
from agentchess.chess.engine.wdl import WdlModel
from agentchess.chess.training.wdl import fit_wdl
from tests.command import output, refusal

TRUTH = WdlModel((2.0, 2.0, 1.5), (3.0, 3.0, 2.0))
VERSION_1 = '{"format": "agentchess-wdl", "version": 1, "slopes": [2, 2, 1.5], "margins": [3, 3, 2]}'


def games(count):
    """Each has one score, and a result drawn by the true model."""
    dice = random.Random(1)
    for number in range(count):
        game = chess.pgn.Game.from_board(chess.Board(chess.STARTING_FEN.replace("0 1", f"0 {number + 1}")))
        score = Cp(dice.randint(-300, 300))
        game.add_variation(chess.Move.from_uci("e2e4")).set_eval(PovScore(score, chess.WHITE))
        (game.headers["Result"],) = dice.choices(
            ["1-0", "1/2-1/2", "0-1"], list(TRUTH.wdl(score, game.board()))
        )
        yield game


def test_the_fit_finds_the_model_that_made_the_games():
    model = fit_wdl(games(2000)).model
    assert (model.slopes[2], model.margins[2]) == pytest.approx((1.5, 2.0), abs=0.2)


def test_a_repeated_game_or_a_loss_on_time_is_no_evidence():
    played = list(games(60))
    for game in played[40:]:
        game.headers["Termination"] = "time forfeit"
    assert fit_wdl(played * 3) == fit_wdl(played[:40])
    with pytest.raises(InputError, match="there are 1"):
        fit_wdl(played[:1] * 100)


def test_the_command_writes_a_model_that_the_engine_uses(tmp_path):
    (pgn := tmp_path / "games.pgn").write_text("\n\n".join(map(str, games(200))))
    output("train", "wdl", pgn, model := tmp_path / "model.json")
    assert "is an input" in refusal("train", "wdl", pgn, pgn, "--force")
    script = f"setoption name UCI_ShowWDL value true\nsetoption name WDLFile value {model}\ngo\n"
    words = output("uci", "--mind", "random", input=script).split()
    expected = WdlModel.read(model).wdl(Cp(int(words[words.index("cp") + 1])), chess.Board())
    assert list(map(int, words[words.index("wdl") + 1 :][:3])) == list(expected)


def test_version_1_opens_and_a_damaged_model_does_not(tmp_path):
    (path := tmp_path / "model.json").write_text(VERSION_1)
    assert WdlModel.read(path) == TRUTH
    for damaged in "[]", VERSION_1[:-9], VERSION_1.replace("1.5", "NaN"), VERSION_1.replace(": 1,", ": 2,"):
        path.write_text(damaged)
        with pytest.raises(InputError, match="not a win-draw-loss model"):
            WdlModel.read(path)


@given(st.integers(-40_000, 40_000), st.sampled_from([chess.STARTING_FEN, "8/8/8/4k3/8/8/4P3/4K3 w - - 0 1"]))
def test_the_chances_are_whole_and_rise_with_the_score(centipawns, fen):
    model, board = WdlModel.read(), chess.Board(fen)
    chances = model.wdl(Cp(centipawns), board)
    assert (sum(chances), min(chances) >= 0) == (1000, True)
    assert list(model.wdl(Cp(-centipawns), board)) == list(chances)[::-1]
    better = model.wdl(Cp(centipawns + 10), board)
    assert (better.wins >= chances.wins, better.losses <= chances.losses) == (True, True)
