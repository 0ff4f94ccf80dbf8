"""These need the ``training`` extra."""

import argparse
import copy

import cv2
import numpy as np
import pytest

from nonoscan import Puzzle
from nonoscan.vision.reader import fitted, network
from nonoscan.vision.reader.verdict.judging import CHECKS
from scenes.drawn.samples import BOAT
from scenes.mixture import case
from tests.vision.drawn import scene
from training import runs
from training.lessons import lesson_scene

torch = pytest.importorskip("torch", reason="training needs PyTorch: pip install '.[training]'")
pytest.importorskip("onnx", reason="training needs onnx: pip install '.[training]'")
pytest.importorskip("zstandard", reason="training needs zstandard: pip install '.[training]'")

from training import (  # noqa: E402
    belonging,
    dataset,
    drawings,
    fit,
    mean,
    meanings,
    mistakes,
    played,
    shards,
    small_models,
    train,
    variety,
    weights,
)
from training.examples import RAREST, Examples  # noqa: E402
from training.models import Centres, Layout, Reader  # noqa: E402

CASES = {
    "centres": (Centres, (64, 96), ()),
    "layout": (Layout, (120, 96), ()),
    "rows": (Reader, (32, 96), (True,)),
    "columns": (Reader, (96, 32), (False,)),
}


@pytest.mark.parametrize("name", CASES)
def test_training_goes_on_from_the_shipped_answers(name):
    build, size, arguments = CASES[name]
    pictures = np.random.default_rng(0).integers(0, 256, (1, *size, 3), np.uint8)
    batch, model = torch.from_numpy(network.normalised(pictures)), build()
    train.resume(model, network.MODELS, lambda: model(batch, *arguments))
    answer = model.eval()(batch, *arguments).detach().numpy()
    assert answer == pytest.approx(network.run(name, pictures), abs=0.01)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shards")
    scenes = [
        *(lesson_scene(seed, "builtin") for seed in range(3)),
        scene(Puzzle.from_grid(BOAT.split())),
    ]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(dataset, "SCENES_A_SHARD", 4)
        for fonts in ("train", "held-out"):
            dataset.render_shard(folder, 0, fonts, lambda seed, _: scenes[seed], wide=True)
    return folder


@pytest.fixture
def run(folder, monkeypatch):
    monkeypatch.setattr(train, "WARM_UP", 1)
    monkeypatch.setattr(train, "VALIDATION_BATCHES", 1)
    options = {"folder": folder, "start": None, "rate": 4e-3, "seed": 1, "bfloat16": False}
    options |= {"device": "cpu", "scale": 1, "memory": 0.05}
    return lambda **more: train.train(argparse.Namespace(**options, **more))


def test_a_few_steps_from_scratch_learn_and_are_written(run, folder, tmp_path):
    run(network="layout", steps=25, output=tmp_path)
    weights.restore(model := Layout(), tmp_path)
    pictures, labels = shards.read(*shards.paths(folder, "train", "layout"))
    answer = model(torch.from_numpy(network.normalised(pictures)))
    right = answer[:, network.REGIONS].argmax(1).numpy() == labels[:, 0]
    assert right.mean() > (labels[:, 0] == network.OTHER).mean()


def test_the_cells_are_learnt_from_their_lessons(run, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(train, "REPORT_EVERY", 4)
    run(network="centres", steps=16, output=tmp_path)
    losses = [float(line.split()[3]) for line in capsys.readouterr().out.splitlines()]
    assert losses[-1] < losses[0] and (tmp_path / "centres.onnx").exists()


def test_a_run_that_was_stopped_ends_with_the_same_weights(run, tmp_path, monkeypatch):
    monkeypatch.setattr(train, "REPORT_EVERY", 2)
    run(network="reader", steps=4, output=tmp_path / "whole")
    save, saved = train._save, []

    def save_and_stop(path, step, *parts):
        save(path, step, *parts)
        saved.append(step)
        raise KeyboardInterrupt

    monkeypatch.setattr(train, "_save", save_and_stop)
    for _ in range(2):
        with pytest.raises(KeyboardInterrupt):
            run(network="reader", steps=4, output=tmp_path / "stopped")
    assert saved == [2, 4]
    whole, stopped = ((tmp_path / name / "rows.onnx").read_bytes() for name in ("whole", "stopped"))
    assert whole == stopped


def test_shards_are_read_back_as_batches(folder):
    pictures, labels, shapes = Examples(folder, "train", "rows", room=1e6).batch(5).parts
    assert (pictures.shape, labels.shape, shapes.shape) == ((5, 32, 128, 3), (5, 6, 64), (5, 4, 64))


def test_training_sees_pictures_as_the_reader_does():
    pictures = np.random.default_rng(0).integers(0, [90, 160, 256], (2, 8, 12, 3), np.uint8)
    ours = variety.normalised(torch.from_numpy(pictures).float().permute(0, 3, 1, 2))
    assert ours.numpy() == pytest.approx(network.normalised(pictures), abs=1e-4)


def numbered_shard(folder, shard, count=10):
    shards.write(folder, "train", "toy", shard, [100 * shard + np.arange(count)])


def drawn(examples, batches):
    return [one for _ in range(batches) for one in examples.batch(10).parts[0].tolist()]


def test_shards_take_turns_in_too_little_memory_and_later_ones_join_them(tmp_path):
    for shard, count in enumerate([10, 10, 7]):
        numbered_shard(tmp_path, shard, count)
    examples = Examples(tmp_path, "train", "toy", room=160)
    assert len({one // 100 for one in drawn(examples, 2)}) == 2
    numbered_shard(tmp_path, 3)
    assert set(drawn(examples, 100)) == {
        *range(10),
        *range(100, 110),
        *range(200, 207),
        *range(300, 310),
    }


def test_the_first_turns_go_to_shards_of_every_source(tmp_path):
    for shard in range(20):
        numbered_shard(tmp_path, shard)
    examples = Examples(tmp_path, "train", "toy", room=800)
    assert {one // 1000 for one in drawn(examples, 2)} == {0, 1}


def test_with_no_bound_on_memory_all_shards_are_held_so_that_reports_compare(tmp_path):
    for shard in range(5):
        numbered_shard(tmp_path, shard)
    examples = Examples(tmp_path, "train", "toy")
    first = drawn(examples, 30)
    examples.generator.manual_seed(0)
    assert drawn(examples, 30) == first and {one // 100 for one in first} == {*range(5)}


def test_examples_go_on_from_their_state_while_shards_take_turns(tmp_path):
    for shard in range(4):
        numbered_shard(tmp_path, shard)
    first, second = (Examples(tmp_path, "train", "toy", room=160) for _ in "ab")
    for _ in range(17):
        first.remember(batch := first.batch(10), batch.parts[0] % 3 / 2)
    second.load_state_dict(copy.deepcopy(first.state_dict()))
    assert drawn(second, 40) == drawn(first, 40)


def test_an_easy_example_is_drawn_less_often_and_weighs_as_much_more(tmp_path):
    numbered_shard(tmp_path, 0, 2)
    examples = Examples(tmp_path, "train", "toy", room=16)
    examples.remember(batch := examples.batch(50), batch.parts[0].float())
    (hard,), weights, _ = examples.batch(5000)
    assert float(1 - hard.float().mean()) == pytest.approx(RAREST / (1 + RAREST), abs=0.02)
    assert float(weights @ hard.float() / weights.sum()) == pytest.approx(0.5, abs=0.05)


def test_a_logistic_model_is_fitted_saved_and_run(tmp_path, monkeypatch):
    values = np.random.default_rng(0).normal(5, 2, (4000, 2))
    rows = [{"cause": cause, "accident": accident} for cause, accident in values]
    chance = 1 / (1 + np.exp(values[:, 0] - values[:, 1] / 2))
    recipe = small_models.Recipe(2, 0, 600, 0, signs={"cause": -1, "accident": -1})
    model = small_models.fit(recipe, rows, np.c_[1 - chance, chance], np.ones(len(rows)))
    cause, accident = model.layers[0][0][:, 0]
    assert (cause, accident) == pytest.approx((-0.85, 0), abs=0.1)
    small_models.save(model, tmp_path / "toy.json")
    monkeypatch.setattr(network, "MODELS", tmp_path)
    expected = small_models.chances(model, rows[:1])[0]
    assert fitted.chances("toy", rows[0]) == pytest.approx(expected, abs=0.001)


def test_a_model_that_goes_on_keeps_half_of_what_it_knew():
    values = np.random.default_rng(0).normal(0, 1, 4000)
    rows, recipe = [{"cause": one} for one in values], small_models.Recipe(2, 0, 3000, 0)
    start = fitted.Model(["cause"], np.array([[-4], [4]]), [(np.array([[2.0]]), np.zeros(1))])
    chance = 1 / (1 + np.exp(-values))
    model = small_models.fit(recipe, rows, np.c_[1 - chance, chance], np.ones(len(rows)), start)
    assert model.layers[0][0][0, 0] == pytest.approx(1.5, abs=0.05)


def test_a_model_that_gains_a_feature_starts_as_it_was_and_learns_to_use_it():
    values = np.random.default_rng(0).normal(0, 1, (500, 2))
    rows, recipe = [{"new": a, "old": b} for a, b in values], small_models.Recipe(2, 4, 400, 0)
    truths, weights = np.eye(2)[(values.sum(axis=1) > 0).astype(int)], np.ones(len(rows))
    old = small_models.fit(recipe, [{"old": one["old"]} for one in rows], truths, weights)
    start = small_models.with_features(old, ["new", "old"], np.array([[-9.0, -9], [9, 9]]))
    assert start.logits(values) == pytest.approx(old.logits(values[:, 1:]), abs=1e-5)
    new = small_models.fit(recipe, rows, truths, weights, old)
    errors = [abs(small_models.chances(one, rows) - truths).mean() for one in (old, new)]
    assert errors[1] < 0.9 * errors[0]


def test_a_model_that_adds_to_known_odds_learns_only_what_they_lack():
    odds, other = np.random.default_rng(0).normal(0, 2, (2, 4000))
    rows = small_models.rows_of({"odds": odds, "other": other})
    chance = 1 / (1 + np.exp(other / 2 - odds))
    recipe = small_models.Recipe(2, 0, 600, 0, adds_to="odds")
    model = small_models.fit(recipe, rows, np.c_[1 - chance, chance], np.ones(len(rows)))
    assert model.layers[0][0][:, 0] == pytest.approx([0, -0.5], abs=0.05)
    assert small_models.chances(model, rows, "odds")[:, 1] == pytest.approx(chance, abs=0.03)


def test_the_verdict_is_fitted_to_runs_of_the_reader(tmp_path, monkeypatch):
    monkeypatch.setattr(runs, "RUNS_A_SHARD", 12)
    runs.write_shard(
        tmp_path / "builtin-runs-0.json.gz", 0, lambda seed: case(None, seed, "builtin")
    )
    found = runs.load(tmp_path, "builtin")
    assert sum(any(row["passed"] == len(CHECKS) for row in run) for run in found) >= 7
    quick = small_models.fit
    monkeypatch.setattr(fit, "fit", lambda recipe, *rest: quick(recipe._replace(steps=20), *rest))
    models, boards = fit.fit_all(found, {}), list(played.boards(None, 6, "builtin"))
    for name, module in (("mistake", mistakes), ("meaning", meanings)):
        monkeypatch.setattr(module, "RECIPE", module.RECIPE._replace(steps=20))
        models[name] = module.fitted(boards)
    monkeypatch.setattr(belonging, "RECIPE", belonging.RECIPE._replace(steps=20))
    models["belongs"] = belonging.fitted(belonging.gathered(None, range(3), "builtin"))
    assert {name: one.features for name, one in models.items()} == {
        path.stem: fitted.model(path.stem).features for path in network.MODELS.glob("*.json")
    }


def test_drawings_are_learnt_and_answer_the_same_in_opencv(tmp_path, monkeypatch):
    monkeypatch.setattr(drawings, "STEPS", 60)
    boards = list(played.boards(None, 6, "builtin"))
    weights.export(model := drawings.fitted(boards), tmp_path)
    pictures, states = map(np.concatenate, zip(*map(drawings.lessons_of, boards), strict=True))
    batch = network.normalised(pictures)
    exported = cv2.dnn.readNetFromONNX(str(tmp_path / "drawing.onnx"))
    exported.setInput(batch)
    answers = exported.forward()
    assert answers == pytest.approx(model(torch.from_numpy(batch)).detach().numpy(), abs=0.01)
    assert (answers.argmax(axis=1).ravel() == states).sum() > np.bincount(states).max()


def test_the_mean_of_two_networks_answers_between_them(tmp_path, monkeypatch):
    model = Layout().eval()
    for name, bias in (("start", 1.0), ("end", 3.0)):
        model.layers[-1].bias.data += bias
        weights.export(model, tmp_path / name)
    ends = [tmp_path / name / "layout.onnx" for name in ("start", "end")]
    (tmp_path / "mean.onnx").write_bytes(mean.mean(*ends))
    monkeypatch.setattr(network, "MODELS", tmp_path)
    pictures = np.random.default_rng(0).integers(0, 256, (1, 48, 48, 3), np.uint8)
    last = model(torch.from_numpy(network.normalised(pictures)))
    assert network.run("mean", pictures) == pytest.approx(last.detach().numpy() - 1.5, abs=0.01)
