import json
from contextlib import nullcontext
from types import SimpleNamespace

import pytest

from nonoscan import Screen
from nonoscan.api.sources import open_image
from nonoscan.cli import main
from scenes.live.desktop import virtual_display
from tests.live.toy import Clock, Toy


@pytest.fixture
def run(capfd):
    """Runs a command in this process. ``keys`` is its last line of JSON."""

    def run(*arguments):
        code, (out, err) = main([*map(str, arguments)]), capfd.readouterr()
        assert "internal error" not in err, err
        keys = json.loads(out.splitlines()[-1]) if out.startswith("{") else None
        return SimpleNamespace(code=code, out=out, err=err, keys=keys)

    return run


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    for module in ("entering", "following"):
        monkeypatch.setattr(f"nonoscan.live.{module}.time", clock)
    return clock


@pytest.fixture(scope="session")
def read_once():
    """Most tests start from the same picture."""
    known = {}

    def read(pixels, options):
        if (key := (pixels.tobytes(), options)) not in known:
            known[key] = open_image(pixels, options)
        return known[key]

    return read


@pytest.fixture
def toy(monkeypatch, clock, read_once):
    """The game on the screen."""
    toy = Toy()
    monkeypatch.setattr("nonoscan.api.clicking.open_image", read_once)
    monkeypatch.setattr(Screen, "connect", lambda _: nullcontext(toy))
    return toy


@pytest.fixture
def display(program, monkeypatch):
    for name in ("Xvfb", "xdotool"):
        program(name)
    with virtual_display(1100, 900) as name:
        monkeypatch.setenv("DISPLAY", name)
        monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
        yield name
