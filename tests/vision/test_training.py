"""These need the ``training`` extra."""

import argparse

import numpy as np
import pytest

from nonoscan.vision.reader import network
from training import dataset
from training.lessons import lesson_scene

torch = pytest.importorskip("torch", reason="training needs PyTorch: pip install '.[training]'")
pytest.importorskip("onnx", reason="training needs onnx: pip install '.[training]'")

from training import train, weights  # noqa: E402
from training.models import Layout, Reader  # noqa: E402

CASES = {
    "layout": (Layout, (120, 96), ()),
    "rows": (Reader, (32, 96), (True,)),
    "columns": (Reader, (96, 32), (False,)),
}


@pytest.mark.parametrize("name", CASES)
def test_training_goes_on_from_the_shipped_answers(name):
    build, size, arguments = CASES[name]
    pictures = np.random.default_rng(0).integers(0, 256, (1, *size, 3), np.uint8)
    batch, model = torch.from_numpy(network.normalised(pictures)).permute(0, 3, 1, 2), build()
    train.resume(model, network.MODELS, lambda: model(batch, *arguments))
    answer = model.eval()(batch, *arguments).detach().numpy()
    assert answer == pytest.approx(network.run(name, pictures), abs=0.01)


@pytest.fixture(scope="module")
def shards(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shards")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(dataset, "SCENES_A_SHARD", 4)
        for fonts in ("train", "held-out"):
            dataset.render_shard(folder, 0, fonts, lambda seed, _: lesson_scene(seed, "builtin"))
    return folder


@pytest.fixture
def run(shards, monkeypatch):
    monkeypatch.setattr(train, "WARM_UP", 1)
    monkeypatch.setattr(train, "VALIDATION_BATCHES", 1)
    options = {"folder": shards, "start": None, "rate": 4e-3, "seed": 1, "bfloat16": False}
    return lambda **more: train.train(argparse.Namespace(**options, **more))


def test_a_few_steps_from_scratch_learn_and_are_written(run, shards, tmp_path):
    run(network="layout", steps=25, output=tmp_path)
    weights.restore(model := Layout(), tmp_path)
    pictures, labels = dataset.Examples(shards, "train", "layout").batch(train.Dice(0), 8)
    answer = model(torch.from_numpy(network.normalised(pictures)).permute(0, 3, 1, 2))
    right = answer[:, network.REGIONS].argmax(1).numpy() == labels[:, 0]
    assert right.mean() > (labels[:, 0] == network.OTHER).mean()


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
