import json
import random
import shutil
from pathlib import Path

import numpy as np
import pytest

from agentchess import InputError
from agentchess.chess.kernel.network.weights import read_weights, write_weights
from agentchess.chess.kernel.searcher import Searcher
from agentchess.chess.training import checkpoint, fitting
from agentchess.chess.training.features import zone_map
from agentchess.chess.training.fitting import Plan, fit
from agentchess.chess.training.gradient import forward_backward
from agentchess.chess.training.model import Model
from agentchess.chess.training.samples import Dataset, read_samples
from agentchess.chess.training.teachers import OwnSearch
from agentchess.chess.training.trainer import BATCH, Trainer, evaluate
from agentchess.chess.training.verification import verify
from tests.command import call, printed, refusal, run
from tests.networks import random_weights

PLAN = Plan(width=64, zones=2, epochs=500, rate=0.01, seed=0)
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


def test_the_gradient_is_the_slope_of_the_loss(dataset):
    model, slopes, samples = (
        Model.random(zone_map(4), 128, 0),
        Model(zone_map(4), 128),
        dataset.training[:300],
    )
    forward_backward(
        samples, model.zones, model.parts, slopes.parts, np.empty(len(samples), np.float32), True
    )
    for part, slope in zip(model.parts, slopes.parts, strict=True):
        step = 0.001 * np.sign(slope) * np.random.default_rng(0).random(part.shape, np.float32)
        losses = []
        for amount in (1, -2):
            part += amount * step
            losses.append(evaluate(model, samples)[0] * len(samples))
        part += step
        assert (losses[0] - losses[1]) / 2 == pytest.approx((slope * step).sum(), rel=0.02)


def test_an_epoch_visits_every_position_once():
    trainer = Trainer(Model(zone_map(1), 64), np.zeros(3 * BATCH), None, 1)
    for epoch in range(2):
        rows = np.concatenate([trainer.batch(3 * epoch + number) for number in range(3)])
        assert sorted(rows) == list(range(3 * BATCH))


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
    trainer = Trainer(Model(zone_map(1), 64), None, None, 1)
    trainer.model.numbers[0] = number
    checkpoint.save(tmp_path / "kept", trainer, {}, steps)
    with pytest.raises(InputError, match="damaged"):
        checkpoint.restore(tmp_path / "kept", trainer, {}, 100)


def test_a_checkpoint_of_version_1_is_taken_up(tmp_path):
    samples, said = read_samples([HERE / "version-1.positions"]), []
    kept = Path(shutil.copy(HERE / "version-1.checkpoint", tmp_path))
    model = fitted(Dataset(samples, samples), kept, Plan(64, 1, 16_384, 0.01, 0), say=said.append)
    assert said[0] == "Going on from step 1 of 4"
    assert model.biases[3] == pytest.approx(0.5, abs=0.05)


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
