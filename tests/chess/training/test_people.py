import random

import chess
import chess.pgn
import numpy as np
import pytest
from click.testing import CliRunner

from agentchess import Engine, InputError
from agentchess.chess.minds.lookahead.rated.model import read_model
from agentchess.chess.minds.lookahead.rated.network import Network
from agentchess.chess.training.rated.examples import to_fit
from agentchess.chess.training.rated.fitting import gradient, lessons_of
from agentchess.chess.training.rated.games import CALIBRATION, read_rated, speed_of
from agentchess.chess.training.rated.judging import calibrate
from agentchess.chess.training.rated.steps import try_model
from agentchess.cli.chess.train import command

START = "4k3/pppp4/8/8/8/8/4PPPP/4K3 w - - 0 1"


def game_text(seed, tags='[WhiteElo "1000"]\n[BlackElo "2000"]'):
    """The weaker side moves only its king, and the stronger only its pawns."""
    board, dice = chess.Board(START), random.Random(seed)
    while board.ply() < 16 and (moves := list(board.legal_moves)):
        kind = chess.KING if board.turn else chess.PAWN
        board.push(
            dice.choice([each for each in moves if board.piece_type_at(each.from_square) == kind] or moves)
        )
    return f'[FEN "{START}"]\n{tags}\n\n{chess.Board(START).variation_san(board.move_stack)} *\n\n'


@pytest.fixture(scope="module")
def pgn(tmp_path_factory):
    path = tmp_path_factory.mktemp("people") / "games.pgn"
    path.write_text("".join(map(game_text, range(80))))
    return path


@pytest.fixture(scope="module")
def games(pgn):
    return read_rated([pgn])


def train(*arguments):
    return CliRunner().invoke(command, ["people", *map(str, arguments)], catch_exceptions=False)


def test_a_fit_learns_each_rating_s_habit_and_repeats_itself(pgn, tmp_path):
    first, second, windows = tmp_path / "first.json", tmp_path / "second.json", tmp_path / "windows.pgn"
    windows.write_text(pgn.read_text(), "utf-16", newline="\r\n")
    assert "likeliest" in train(pgn, first).stdout
    train(windows, second)
    assert first.read_bytes() == second.read_bytes()

    def share_of_king(rating, board):
        with Engine(f"lookahead:rating={rating},people={first}") as engine:
            ranking = engine.decide(board).ranking
        return sum(each.chance for each in ranking if each.bidder.kind == chess.KING)

    board = chess.Board(START)
    assert share_of_king(1000, board) > 0.7
    board.push_san("Kd1")
    assert share_of_king(2000, board) < 0.15


def test_the_slopes_are_those_of_the_loss(games):
    (lesson,) = lessons_of(to_fit(games[:4], 30, 0), 0)
    dice = np.random.default_rng(0)
    network = Network(*(dice.normal(0, 0.2, shape).astype(np.float32) for shape in Network.shapes(8, 4)))
    for name, slope in gradient(network, lesson)[1]._asdict().items():
        size = np.linalg.norm(slope)
        nudged = (
            network._replace(**{name: getattr(network, name) + step * slope / size}) for step in (2e-3, -2e-3)
        )
        up, down = (gradient(each, lesson)[0] for each in nudged)
        assert (up - down) / 4e-3 == pytest.approx(size, rel=0.1), name


def test_calibration_makes_it_lose_as_much_as_the_people(games):
    trial = try_model(read_model(), games[:40], 200)
    # These people play a move of middling loss, which some tilt must match.
    losses = np.split(trial.points, trial.batch.records.starts[1:])
    played = trial.batch.records.starts + [np.argsort(each)[len(each) // 4] for each in losses]
    # Below the ratings at which it aims lower.
    trial = trial._replace(batch=trial.batch._replace(played=played, ratings=trial.batch.ratings // 2))
    trial = trial._replace(opinion=trial.opinion._replace(ratings=trial.opinion.ratings // 2))
    ours = trial.expected(trial.chances(calibrate(trial, 2.0)), trial.points)
    assert ours.mean() == pytest.approx(trial.points[played].mean(), rel=0.05)


def test_a_game_keeps_its_part_and_counts_once(pgn, games, tmp_path):
    (more := tmp_path / "a.pgn").write_text("".join(map(game_text, range(100, 40, -1))))
    parts = {tuple(game.moves): game.part for game in read_rated([pgn, more])}
    assert len(parts) == 101 and all(parts[tuple(game.moves)] == game.part for game in games)
    assert CALIBRATION in parts.values()


def test_only_people_with_a_rating_count(tmp_path):
    tags = '[WhiteElo "1500?"]\n[BlackElo "2900"]\n[BlackTitle "BOT"]'
    text = "".join(game_text(seed, tags if seed < 50 else '[WhiteElo "?"]') for seed in range(55))
    (path := tmp_path / "games.pgn").write_text(text)
    assert [game.ratings for game in read_rated([path])] == [(0, 1500)] * 50


@pytest.mark.parametrize(
    ("tags", "speed"),
    [
        ({"TimeControl": "60+0"}, -1),
        ({"TimeControl": "120+2", "Event": "Bullet"}, 0),
        ({"TimeControl": "40/7200:3600"}, 2),
        ({"TimeControl": "-", "Event": "Rated Rapid game"}, 1),
        ({}, 0),
    ],
)
def test_the_speed_of_a_game(tags, speed):
    assert speed_of(chess.pgn.Headers(**tags)) == speed


def test_nothing_is_overwritten_and_too_few_games_are_refused(pgn, tmp_path):
    (few := tmp_path / "few.pgn").write_text(game_text(0))
    (model := tmp_path / "model.json").write_text("mine")
    for arguments, cause in (
        ((pgn, few, "--force"), "must end in .json"),
        ((pgn, model), "--force"),
        ((few, model, "--force"), "there are 1"),
    ):
        with pytest.raises(InputError, match=cause):
            train(*arguments)
    assert model.read_text() == "mine"
