"""These need the ``training`` extra."""

import argparse

import numpy as np
import pytest

from nonoscan.vision import network
from training import dataset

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


def test_a_few_steps_from_scratch_learn_and_are_written(tmp_path, monkeypatch):
    monkeypatch.setattr(dataset, "SCENES_A_SHARD", 4)
    monkeypatch.setattr(train, "WARM_UP", 1)
    monkeypatch.setattr(train, "VALIDATION_BATCHES", 1)
    for fonts in ("train", "held-out"):
        dataset.render_shard(tmp_path, 0, fonts)
    options = {
        "folder": tmp_path,
        "output": tmp_path,
        "start": None,
        "rate": 4e-3,
        "seed": 1,
        "bfloat16": False,
    }
    train.train(argparse.Namespace(network="layout", steps=25, **options))
    weights.restore(model := Layout(), tmp_path)
    pictures, labels = dataset.Examples(tmp_path, "train", "layout").batch(train.Dice(0), 8)
    answer = model(torch.from_numpy(network.normalised(pictures)).permute(0, 3, 1, 2))
    right = answer[:, network.REGIONS].argmax(1).numpy() == labels[:, 0]
    assert right.mean() > (labels[:, 0] == network.OTHER).mean()
