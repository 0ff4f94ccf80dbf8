"""Real games on a virtual display: Simon Tatham's Pattern, and our own page in Chromium."""

import json
import random
import re
import signal
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

import nonoscan
from benchmarks import clicks, mistakes
from nonoscan import Screen, formats
from scenes.live.desktop import eventually, running, xdotool
from scenes.live.pattern import board_with, generate, pattern, right_marks
from tests.web.conftest import running as serving

NO_X11 = "python-xlib is installed only where there is X11"
X = pytest.importorskip("Xlib.X", reason=NO_X11)
Display = pytest.importorskip("Xlib.display", reason=NO_X11).Display
NONOSCAN = (sys.executable, "-m", "nonoscan")


@pytest.fixture
def window(display, program):
    program("sgt-pattern")
    with pattern(generate(10, 8, 5), display, random.Random(0), cell=28) as window:
        window.move_to(130, 70)
        yield window


def fills(window):
    return "".join(window.board()).count("#")


@pytest.mark.parametrize("game", [(5, 5, 0, 200), (15, 10, 0.5, 201), (12, 20, 1, 202)], ids=str)
def test_a_planted_mistake_is_the_only_one_named(display, program, game):
    program("sgt-pattern")
    assert mistakes.faults(mistakes.plant(mistakes.Game(*game), display)) == []


def test_a_half_played_game_is_clicked_to_its_end(display, program):
    program("sgt-pattern")
    assert clicks.play(10, 7, 7, display)[0] == ""


def test_geometry_is_in_the_pointers_coordinates(window, run):
    for region in ((), ("100,50,700,600",)):
        cells = run("extract", "--screen", *region, "--format", "json").keys["geometry"]["cells"]
        for cell in right_marks(window.puzzle):
            assert cells[cell.row][cell.column] == pytest.approx(window.centre(cell), abs=3)


def test_the_manuals_bot_plays(window):
    page = (Path(__file__).parents[2] / "docs" / "scripting.md").read_text(encoding="utf-8")
    (bot,) = re.findall(r"```py\n(.*?)```", page, re.DOTALL)
    assert len(bot.splitlines()) <= 10
    exec(bot, {})
    (solution,) = nonoscan.solve(window.puzzle).solutions
    eventually(lambda: window.board() == solution, "the board is not the solution")


@contextmanager
def clicking(window):
    """A command that has made its first click, and waits a minute before the next."""
    command = (*NONOSCAN, "solve", "--screen", "--click", "--pace", "60")
    command = ("env", "--default-signal=INT", *command)  # A shell's background job ignores it.
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
        try:
            eventually(lambda: fills(window) == 1, "no click came")
            yield process
        finally:
            process.kill()
    with closing(Display(window.display)) as display:
        assert not display.screen().root.query_pointer().mask & (X.Button1Mask | X.Button3Mask)
    assert fills(window) == 1


def test_moving_the_mouse_stops_the_clicks(window):
    with clicking(window) as process:
        while process.poll() is None:
            xdotool(window.display, "mousemove_relative", 9, 0, "sleep", 0.1)
        assert process.returncode == 6 and b"the mouse was moved" in process.stderr.read()


def test_ctrl_c_stops_the_clicks(window):
    with clicking(window) as process:
        process.send_signal(signal.SIGINT)
        assert process.wait(50) == 130 and b"Traceback" not in process.stderr.read()


def test_a_left_handed_mouse_still_fills(window):
    with closing(Display(window.display)) as display:
        xdotool(window.display, "mousemove", 0, 0, "click", 2)
        first, second, third, *others = display.get_pointer_mapping()
        display.set_pointer_mapping([third, second, first, *others])
    assert nonoscan.click(Screen(), pace=0.01).confirmed
    assert window.board() == nonoscan.solve(window.puzzle).solutions[0]


def test_a_watched_game_gets_hints_and_its_mistake(window):
    right = right_marks(window.puzzle)
    wrong = next(cell for cell, mark in right.items() if mark == "x")
    command = (*NONOSCAN, "hint", "--screen", "--watch", "--format", "json")
    with running(("timeout", "120", *command)) as watcher:
        hints = map(json.loads, watcher.stdout)
        assert next(hints)["kind"] == "deduction"
        window.move_to(400, 300)
        window.play(wrong, "#")
        board = list(board_with(window.puzzle, {wrong: "#"}))
        hint = next(hint for hint in hints if hint.get("marks") == board)
    assert hint["kind"] == "mistake"
    assert hint["cells"] == [{"row": wrong.row + 1, "column": wrong.column + 1, "value": "x"}]


def test_our_own_page_is_clicked_to_its_end(display, program, samples, run):
    from playwright.sync_api import sync_playwright

    puzzle = nonoscan.extract(samples / "screenshot.png").puzzle
    file = {"name": "a.non", "mimeType": "text/plain", "buffer": formats.write(puzzle, "non").data}
    with serving() as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=program("chromium"),
            headless=False,
            args=["--window-position=0,0", "--window-size=1100,900"],
        )
        page = browser.new_page(no_viewport=True)
        page.set_default_timeout(90_000)
        page.goto(server.url)
        page.locator("#start").wait_for()
        with page.expect_response("**/api/solve*"):
            page.set_input_files("#file", file)
        page.get_by_role("link", name="Play", exact=True).click()
        page.locator("#play .field").wait_for()
        eventually(lambda: run("solve", "--screen").code == 0, "the page shows no puzzle")
        ended = run("solve", "--screen", "--click")
        assert ended.code == 0, ended.err
        page.locator("#finish").wait_for()
