"""Other displays and systems. macOS and Windows are stand-ins for their libraries."""

import ctypes.util
import sys
from types import SimpleNamespace

import numpy as np
import pytest

import nonoscan
from nonoscan import InputError, NoPuzzleError, Screen
from nonoscan.cli import console
from nonoscan.live import desktop, mouse
from nonoscan.live.link import Click
from scenes.live.desktop import virtual_display
from tests.live.toy import CELL, HOUSE, Toy

LEFT, TOP = -200, -40


@pytest.fixture
def mac(monkeypatch):
    """The toy on a Retina monitor to the left of the main one, where a point is two pixels."""
    from mss import darwin

    toy = Toy()
    toy.may_record = toy.may_click = True

    class Camera:
        monitors = ({"left": LEFT, "top": TOP, "width": 280, "height": 220},)

        def __enter__(self):
            return self

        def __exit__(self, *_):
            pass

        def grab(self, area):
            x, y = 2 * (area["left"] - LEFT), 2 * (area["top"] - TOP)
            pixels = toy.pixels()[y : y + 2 * area["height"], x : x + 2 * area["width"], ::-1]
            step = 2 if darwin.IMAGE_OPTIONS & darwin.kCGWindowImageNominalResolution else 1
            return np.dstack([pixels, pixels[..., 0]])[::step, ::step] * toy.may_record

    class Controller:
        position = (0, 0)

        def press(self, button):
            toy.held = button
            toy.move((2 * (self.position[0] - LEFT), 2 * (self.position[1] - TOP)))
            toy.click(SimpleNamespace(value=button))

        def release(self, _):
            toy.held = None

    modules = {
        "Quartz": {"CGPreflightScreenCaptureAccess": lambda: toy.may_record},
        "HIServices": {"AXIsProcessTrusted": lambda: toy.may_click},
        "pynput.mouse": {"Controller": Controller, "Button": SimpleNamespace(left="#", right="x")},
    }
    for name, contents in modules.items():
        monkeypatch.setitem(sys.modules, name, SimpleNamespace(**contents))
    monkeypatch.setattr(darwin, "IMAGE_OPTIONS", darwin.IMAGE_OPTIONS)
    monkeypatch.setattr("mss.MSS", Camera)
    monkeypatch.setattr(desktop, "is_mac", lambda: True)
    monkeypatch.setattr(desktop, "is_unix", lambda: False)
    return toy


@pytest.mark.parametrize("region", [None, (-180, -25, 240, 200)])
def test_a_retina_screen_is_read_in_pixels_and_clicked_in_points(mac, clock, region):
    assert Screen().capture().shape == (440, 560, 3)
    clicked = nonoscan.click(Screen(region))
    first = (LEFT + (mac.left + CELL / 2) / 2, TOP + (mac.top + CELL / 2) / 2)
    assert clicked.reading.geometry.cells[0][0] == pytest.approx(first, abs=1.5)
    assert clicked.confirmed and mac.board == HOUSE.goal


def test_each_missing_permission_of_macos_is_named(mac):
    mac.may_click = False
    with pytest.raises(InputError, match="Accessibility"):
        nonoscan.click(Screen())
    mac.may_record = False
    with pytest.raises(NoPuzzleError, match="Screen Recording"):
        nonoscan.extract(Screen())


def test_an_interrupted_click_releases_its_button(mac):
    def interrupt(_):
        assert mac.held
        raise KeyboardInterrupt

    mac.click = interrupt
    with mouse.connect() as pointer, pytest.raises(KeyboardInterrupt):
        pointer.click(Click(0, 0, "#", 0, 0))
    assert mac.held is None


@pytest.mark.parametrize("is_swapped", [False, True])
def test_windows_fills_with_the_primary_button(mac, monkeypatch, is_swapped):
    user32 = SimpleNamespace(GetSystemMetrics={23: is_swapped}.get)
    monkeypatch.setattr("ctypes.windll", SimpleNamespace(user32=user32), raising=False)
    monkeypatch.setattr(mouse, "sys", SimpleNamespace(platform="win32"))
    pressed = []
    mac.click = lambda click: pressed.append(click.value)
    with mouse.connect() as pointer:
        for value in "#x":
            pointer.click(Click(0, 0, value, 0, 0))
    assert pressed == (["x", "#"] if is_swapped else ["#", "x"])


def test_the_classic_console_is_told_of_colour_codes(monkeypatch):
    calls = []
    colorama = SimpleNamespace(just_fix_windows_console=lambda: calls.append("fixed"))
    monkeypatch.setitem(sys.modules, "colorama", colorama)
    stdout = SimpleNamespace(isatty=lambda: True)
    monkeypatch.setattr(console, "sys", SimpleNamespace(platform="win32", stdout=stdout))
    for name in ("NO_COLOR", "TERM"):
        monkeypatch.delenv(name, raising=False)
    assert console.stdout_color_bits() and calls == ["fixed"]


@pytest.mark.skipif(sys.platform != "linux", reason="mss uses libxcb only there")
@pytest.mark.parametrize("missing", ["xcb", "xcb-randr"])
def test_a_missing_library_is_named(monkeypatch, run, missing):
    from mss.linux.xcbhelpers import LIB

    find = ctypes.util.find_library
    monkeypatch.setattr(
        ctypes.util, "find_library", lambda name: None if name == missing else find(name)
    )
    monkeypatch.setenv("DISPLAY", "none")
    LIB.reset()
    ended = run("extract", "--screen")
    assert ended.code == 2 and f"needs lib{missing};" in ended.err


def test_wayland_is_named_as_the_reason_for_not_clicking(monkeypatch):
    monkeypatch.setattr(desktop, "is_unix", lambda: True)
    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-0")
    with pytest.raises(InputError, match="Wayland"), mouse.connect():
        pass


@pytest.mark.parametrize("depth", [16, 30])
def test_a_display_of_another_depth_is_named(program, monkeypatch, run, depth):
    program("Xvfb")
    with virtual_display(320, 200, depth) as display:
        monkeypatch.setenv("DISPLAY", display)
        ended = run("extract", "--screen")
    assert ended.code == 2 and f"{depth}-bit colour" in ended.err
