import json
import random
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import chess
import numpy as np
import pytest

from agentchess import InputError
from agentchess.chess.kernel.network.weights import read_weights, write_weights
from agentchess.chess.kernel.searcher import Searcher
from agentchess.chess.training import checkpoint, fitting
from agentchess.chess.training.features import EMPTY, views_of, zone_map
from agentchess.chess.training.fitting import Plan, fit
from agentchess.chess.training.gradient import backward
from agentchess.chess.training.loss import CONTRAST, errors_of, like_positions, slopes_of
from agentchess.chess.training.model import Model
from agentchess.chess.training.samples import Dataset, pack, read_samples, unpack
from agentchess.chess.training.teachers import OwnSearch
from agentchess.chess.training.trainer import BATCH, Trainer, evaluate
from agentchess.chess.training.verification import board_of, verify
from tests.chess.training.test_positions import as_arrays
from tests.command import call, printed, refusal, run
from tests.networks import random_weights

PLAN = Plan(width=64, zones=2, epochs=1500, rate=0.01, seed=0)
HERE = Path(__file__).parent


@pytest.fixture(scope="module")
def dataset():
    samples = OwnSearch().label_games(Searcher(bytearray(1 << 20)), random.Random(1), 1000)
    return Dataset(samples[100:], samples[:100])


def fitted(dataset, kept, plan=PLAN, track=lambda stages, label: stages, start=None, say=print):
    return fit(dataset, plan, start, 2, kept, track, say)


def interrupted(stages, label):
    yield stages[0]
    raise KeyboardInterrupt


def plain_scores(model, samples):
    """Each position by itself, as the manual gives the arithmetic."""
    terms, scores = model.blocks.swapaxes(0, 1).reshape(-1, 768, model.width), []
    for squares in unpack(samples):
        board = board_of(squares)
        bucket = (board.occupied.bit_count() - 1) // 4
        total = model.biases[bucket]
        for side, seen in enumerate((board, board.mirror())):
            king = seen.king(chess.WHITE)
            rows = [
                64 * (6 * (not man.color) + man.piece_type - 1) + (square ^ 7 if king & 4 else square)
                for square, man in seen.piece_map().items()
            ]
            neurons = np.clip(terms[model.zones[king], rows].sum(axis=0) + model.thresholds, 0, 1)
            total += neurons**2 @ model.outputs[bucket, side]
        scores.append(256 * total)
    return np.array(scores)


def test_positions_made_from_one_another_score_as_each_does_alone(dataset):
    model, samples = Model.random(zone_map(8), 128, 0), dataset.training[:301]
    model.blocks += np.random.default_rng(0).normal(0, 0.02, model.blocks.shape)
    shuffled = samples[np.random.default_rng(0).permutation(len(samples))]
    for each in (samples, shuffled):
        assert evaluate(model, each)[1] == pytest.approx(plain_scores(model, each), abs=0.05)
    in_order, apart = (views_of(each, model.zones).ends[-1] for each in (samples, shuffled))
    assert in_order < apart / 2


def test_like_positions_are_compared_for_the_same_side():
    board = chess.Board("6k1/1n3ppp/8/8/8/8/PPP5/1K5R w - - 0 1")
    boards = [board.copy() for move in ("a3", "h6", "Re1") if board.push_san(move)]
    board.set_piece_at(chess.B3, board.remove_piece_at(chess.B2))
    boards.append(board)
    samples = np.concatenate([pack(as_arrays(each), np.array([0])) for each in boards])
    found = like_positions(views_of(samples, zone_map(1)))
    assert [each.tolist() for each in found] == [[1, 2, 3], [0, 1, 2], [-1, -1, 1]]


def test_the_gradient_is_the_slope_of_the_loss(dataset):
    model, gradient = Model.random(zone_map(4), 128, 0), Model(zone_map(4), 128)
    samples = dataset.training[:300]
    views = views_of(samples, model.zones)
    later, earlier, signs = like_positions(views)

    def loss():
        errors = errors_of(evaluate(model, samples)[1], samples["score"]).astype(float)
        differences = errors[later] - signs * errors[earlier]
        return (errors @ errors + CONTRAST * differences @ differences) / (1 + CONTRAST)

    slopes = slopes_of(evaluate(model, samples)[1], samples["score"], views)
    for block in range(2):
        backward(views, model.parts, block, slopes, np.zeros((2 * EMPTY + 2, 64), np.float32), gradient.parts)
    gradient.biases[:] = np.bincount(views.buckets, slopes, 8)
    for part, slope in zip(model.parts, gradient.parts, strict=True):
        step = 0.001 * np.sign(slope) * np.random.default_rng(0).random(part.shape, np.float32)
        losses = []
        for amount in (1, -2):
            part += amount * step
            losses.append(loss())
        part += step
        assert (losses[0] - losses[1]) / 2 == pytest.approx((slope * step).sum(), rel=0.02)


def test_an_epoch_visits_every_position_once():
    trainer = Trainer(Model(zone_map(1), 64), np.zeros(3 * BATCH), None)
    for epoch in range(2):
        rows = np.concatenate([trainer.batch(3 * epoch + number) for number in range(3)])
        assert sorted(rows % (3 * BATCH)) == list(range(3 * BATCH))


def test_a_zone_learns_from_the_positions_of_another(dataset):
    kings = (
        np.argmax(unpack(dataset.training) == 6, axis=1),
        np.argmax(unpack(dataset.training) == 14, axis=1),
    )
    at_home = dataset.training[(kings[0] < 8) & (kings[1] >= 56)]
    model = Model.random(zone_map(2), 64, 0)
    before = model.blocks.copy()
    with ThreadPoolExecutor(1) as pool:
        Trainer(model, at_home, pool).step(0, 0.01)
    own, other = (model.blocks - before).reshape(2, -1)
    assert np.corrcoef(own, other)[0, 1] > 0.9


def test_the_number_of_threads_changes_no_result(dataset, tmp_path):
    plan = PLAN._replace(width=128, epochs=100)
    one, three = (
        fit(dataset, plan, None, threads, tmp_path / str(threads), lambda stages, label: stages, print)
        for threads in (1, 3)
    )
    assert np.array_equal(one.numbers, three.numbers)


def test_a_fit_learns_and_its_integers_stay_close_to_its_floats(dataset, tmp_path):
    model = fitted(dataset, tmp_path / "kept")
    assert (
        evaluate(model, dataset.training)[0]
        < evaluate(Model.random(model.zones, 64, 0), dataset.training)[0] / 5
    )
    write_weights(tmp_path / "my.network", model.quantised())
    found = verify(str(tmp_path / "my.network"), model, dataset.training)
    assert found.agree
    assert found.compared == len(dataset.training)
    assert found.greatest_difference < 30
    assert not verify("", model, dataset.training).agree


def test_a_wild_fit_stays_within_the_kernel_s_bounds(dataset, tmp_path):
    model = fitted(dataset, tmp_path / "kept", PLAN._replace(rate=1))
    write_weights(tmp_path / "my.network", model.quantised())
    assert np.abs(read_weights(tmp_path / "my.network").outputs).max() == 127


def test_a_network_to_start_from_keeps_its_scores_in_more_zones(dataset):
    weights = read_weights()
    same = Model.of(weights, weights.zones)
    assert all(map(np.array_equal, same.quantised(), weights))
    for fewer, more in ((1, 8), (2, 4), (4, 8)):
        weights = random_weights(0, fewer)
        scores = [
            evaluate(Model.of(weights, zone_map(zones)), dataset.held_out)[1] for zones in (fewer, more)
        ]
        assert scores[0] == pytest.approx(scores[1], abs=0.1)


def test_a_fit_goes_on_from_the_network_that_it_is_given(dataset, tmp_path):
    learned, brief = fitted(dataset, tmp_path / "first"), PLAN._replace(epochs=10, rate=1e-4)
    further = fitted(dataset, tmp_path / "second", brief, start=learned.quantised())
    afresh = fitted(dataset, tmp_path / "third", brief)
    assert evaluate(further, dataset.training)[0] < evaluate(afresh, dataset.training)[0] / 5


def test_an_interrupted_fit_ends_as_an_unbroken_one_does(dataset, tmp_path):
    with pytest.raises(KeyboardInterrupt):
        fitted(dataset, tmp_path / "kept", track=interrupted)
    with pytest.raises(InputError, match="other rate"):
        fitted(dataset, tmp_path / "kept", PLAN._replace(rate=0.02))
    said = []
    resumed = fitted(dataset, tmp_path / "kept", say=said.append)
    assert said[0].startswith(f"Going on from step {fitting.STEPS_A_TICK} ")
    assert np.array_equal(resumed.numbers, fitted(dataset, tmp_path / "other").numbers)


@pytest.mark.parametrize("length", [0, 100, -100])
def test_a_damaged_checkpoint_is_refused(dataset, tmp_path, length):
    (tmp_path / "kept").write_bytes((HERE / "version-1.checkpoint").read_bytes()[:length])
    with pytest.raises(InputError, match="damaged"):
        fitted(dataset, tmp_path / "kept")


@pytest.mark.parametrize(("steps", "number"), [(-5, 0), (10**9, 0), (1, np.nan)])
def test_a_checkpoint_that_makes_no_sense_is_refused(tmp_path, steps, number):
    trainer = Trainer(Model(zone_map(1), 64), None, None)
    trainer.model.numbers[0] = number
    checkpoint.save(tmp_path / "kept", trainer, {}, steps)
    with pytest.raises(InputError, match="damaged"):
        checkpoint.restore(tmp_path / "kept", trainer, {}, 100)


@pytest.mark.parametrize("version", [1, 2])
def test_a_checkpoint_of_each_version_is_taken_up(tmp_path, version):
    """Version 1 had made one step of a quarter of today's size."""
    samples, said = read_samples([HERE / "version-1.positions"]), []
    kept = Path(shutil.copy(HERE / f"version-{version}.checkpoint", tmp_path))
    model = fitted(Dataset(samples, samples), kept, Plan(64, 1, 16_384, 0.01, 0), say=said.append)
    assert said[0].startswith("Going on from step 1 of 1" if version == 2 else "epoch 16384.00")
    assert model.biases[3] == pytest.approx(0.5, abs=0.05)


def test_version_1_keeps_its_place_in_the_positions_and_its_averages(tmp_path):
    trainer = Trainer(Model(zone_map(2), 64), None, None)
    header = json.dumps({"version": 1, "settings": {}, "steps": 400})
    np.savez(
        tmp_path / "old.npz", header=header, numbers=trainer.model.numbers, averages=trainer.averages + 1
    )
    assert checkpoint.restore(tmp_path / "old.npz", trainer, {}, 1000) * BATCH == 400 * 8192
    assert (trainer.averages == 1).all()
    assert (trainer.shared_averages == 2).all()


def test_the_recipe_runs_from_nothing_to_a_move(tmp_path):
    folder, net = tmp_path / "my positions", tmp_path / "my.network"
    generate = "train", "generate", folder, "--positions", "1k", "--teacher", "own"
    said = printed(*generate)
    (file,) = folder.iterdir()
    written = file.stat().st_mtime_ns
    assert (printed(*generate), file.stat().st_mtime_ns) == (said, written)

    done = call("train", "fit", folder, net, "--width", 64, "--zones", 2, "--epochs", 200)
    assert "epoch 200.00: loss" in done.stderr
    assert "Kernel against floats" in done.stdout
    assert sorted(tmp_path.iterdir()) == [folder, net]
    assert "--force" in refusal("train", "fit", folder, net, by=run)
    assert "is an input" in refusal("train", "fit", folder, net, "--start", net, "--force")
    assert "must not end in" in refusal("train", "fit", folder, file, "--force")
    first, net = net, tmp_path / "further.network"
    further = "train", "fit", folder, net, "--start", first, "--epochs", 1
    assert "has 2" in refusal(*further, "--zones", 1)
    assert "Wrote" in printed(*further, "--zones", 4)
    assert read_weights(net).terms.shape == (4, 768, 64)
    assert "median error" in printed("train", "verify", folder, net)

    move = "move", "--json", "--depth", 3, "--fen", "4k3/pp6/8/3q4/4P3/8/PP6/4K3 w - -", "--mind"
    own, usual = (json.loads(printed(*move, mind)) for mind in (f"lookahead:net={net}", "lookahead"))
    assert own["opinions"] != usual["opinions"]
