"""What only makes a reading quicker must not change it."""

import sys
import threading

import numpy as np
import pytest

import nonoscan
from nonoscan.vision.arrays import median, quantile
from nonoscan.vision.reader import network
from nonoscan.vision.reader.preloading import preloading


@pytest.mark.parametrize("shape", [(1, 1), (4, 5), (3, 2, 7)])
@pytest.mark.parametrize("dtype", [np.uint8, np.float32])
def test_order_statistics_agree_with_numpy(shape, dtype):
    values = np.random.default_rng(0).uniform(100, 255, shape).astype(dtype)
    for axis in (None, 0, 1, -1):
        assert median(values, axis) == pytest.approx(np.median(values, axis))
    for share in (0, 0.7, 0.95, 1):
        assert quantile(values, share) == pytest.approx(np.quantile(values, share))


def test_a_picture_is_read_where_no_thread_can_start(samples, monkeypatch):
    def refuse(_):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    assert nonoscan.extract(samples / "screenshot.png").status == "sure"


def test_the_networks_are_loaded_when_preloading_ends(monkeypatch):
    loaded = []
    monkeypatch.setattr(network, "load", loaded.append)
    with pytest.raises(KeyError), preloading():
        raise KeyError
    assert loaded == ["layout", "rows", "columns"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces RLIMIT_AS")
def test_nothing_is_preloaded_under_a_memory_cap(monkeypatch):
    loaded = []
    monkeypatch.setattr(network, "load", loaded.append)
    monkeypatch.setattr("resource.getrlimit", lambda _: (10**9, 10**9))
    with preloading():
        pass
    assert not loaded
