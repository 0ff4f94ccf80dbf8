"""``--adb``, against a stand-in for the program that drives a real game."""

import random
import shlex
import sys
from pathlib import Path

import pytest

from nonoscan import InputError, Phone, extract
from nonoscan.live.link import Click
from scenes.live.pattern import generate, pattern, right_marks

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-in is a shell script")


@pytest.fixture
def attach(tmp_path, monkeypatch):
    command = shlex.join([sys.executable, str(Path(__file__).with_name("adb.py"))])
    (tmp_path / "adb").write_text(f'#!/bin/sh\nexec {command} "$@"\n')
    (tmp_path / "adb").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    monkeypatch.delenv("ANDROID_SERIAL", raising=False)
    return lambda *devices: monkeypatch.setenv("DEVICES", "\n".join(devices))


def test_a_game_is_read_and_tapped_to_its_end(attach, display, program, run, monkeypatch):
    program("sgt-pattern")
    attach("emulator-5554\toffline", "R58M\tdevice")
    monkeypatch.setenv("PHONE", display)
    monkeypatch.delenv("DISPLAY")
    puzzle = generate(6, 5, 3)
    right = right_marks(puzzle)
    todo = [cell for cell, mark in right.items() if mark == "#"][::4]
    moves = {cell: mark for cell, mark in right.items() if mark == "#" and cell not in todo}
    with pattern(puzzle, display, random.Random(0), moves, cell=26) as window:
        window.move_to(10, 60)
        assert run("hint", "--adb", "R58M", "--format", "json").keys["kind"] == "deduction"
        ended = run("solve", "--adb", "R58M", "--click")
        assert ended.code == 0 and f"tapping {len(todo)} cells" in ended.err
        assert list(window.board()) == ended.out.split()
        monkeypatch.setenv("ANDROID_SERIAL", "R58M")
        assert extract(Phone()).puzzle.rows == puzzle.rows


@pytest.mark.parametrize(
    ("devices", "serial", "cure"),
    [
        ((), (), "turn on its USB debugging"),
        (("a\tdevice", "b\tdevice"), (), "--adb SERIAL: a, b"),
        (("a\tdevice",), ("b",), "choose one of: a"),
        (("a\tunauthorized",), (), "allow USB debugging in the dialog"),
        (("a\toffline",), (), "adb reconnect offline"),
        (
            ("a\tno permissions (missing udev rules? user is in the plugdev group)",),
            (),
            "udev rule",
        ),
        (("a\trecovery",), (), "until Android has started"),
        (("pulled\tdevice",), (), "(error: closed); check the cable"),
    ],
)
def test_each_trouble_gets_its_cure(attach, run, devices, serial, cure):
    attach(*devices)
    ended = run("extract", "--adb", *serial)
    assert ended.code == 2 and cure in ended.err and ended.err.count("\n") == 1


def test_a_missing_adb(run, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    ended = run("solve", "--adb")
    assert ended.code == 2 and "Platform-Tools" in ended.err


def test_a_black_screen_is_named(attach, display, run, monkeypatch):
    attach("a\tdevice")
    monkeypatch.setenv("PHONE", display)
    ended = run("extract", "--adb")
    assert ended.code == 4 and "screen is black" in ended.err


def test_a_foldable_is_captured_on_the_panel_in_use(attach, monkeypatch):
    attach("fold\tdevice")
    with Phone().connect() as link:
        for panel in ("72", "71"):
            monkeypatch.setenv("PANEL", panel)
            assert link.frame().pixels.all()


def test_a_phone_that_refuses_taps_is_told_its_setting(attach):
    attach("xiaomi\tdevice")
    with Phone().connect() as link, pytest.raises(InputError, match="Security settings"):
        link.click(Click(0, 0, "#", 5, 5))
