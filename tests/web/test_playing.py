"""Solve and Play."""

import io
import json
import re

from PIL import Image
from playwright.sync_api import expect

import nonoscan
from nonoscan import Puzzle
from tests.web.driving import (
    PUZZLE,
    centre,
    choose,
    click,
    downloaded,
    drag,
    go,
    puzzle_file,
    shown,
)

RED_AND_BLUE = Puzzle.from_grid(["aab", ".b."], colors={"a": "#f0353e", "b": "#0000cc"})


def playing(page, puzzle):
    choose(page, puzzle_file(puzzle))
    go(page, "Play")
    return page


def test_download_gives_the_solution_that_is_shown(visit, tmp_path):
    page = visit()
    choose(page, puzzle_file(Puzzle([[1], [1]], [[1], [1]])))
    go(page, "Solve")
    for which in ("Second", "First"):
        click(page, which)
        expect(page.get_by_role("button", name=which)).to_have_attribute("aria-pressed", "true")
        page.click("#solve-download")
        saved = nonoscan.load(downloaded(page, "#export-download", tmp_path))
        assert list(saved.goal) == shown(page)
        page.keyboard.press("Escape")


def test_start_over_survives_a_double_click_and_a_reload(visit):
    page = playing(visit(), PUZZLE)
    drag(page, (1, 1), (1, 4))
    begun = shown(page)
    page.dblclick("#play-restart")
    assert shown(page) == ["....."] * 4
    click(page, "Bring it back")
    assert shown(page) == begun
    click(page, "Start over")
    page.reload()
    click(page, "Undo")
    assert shown(page) == begun
    expect(page.locator("#play-log")).to_be_enabled()


def test_the_clock_stands_while_the_page_is_closed(visit):
    page = visit()
    page.clock.install()
    page.reload()
    playing(page, Puzzle.from_grid(["##"]))
    drag(page, (1, 1))
    page.clock.run_for("02:00")
    url = page.url
    page.goto("about:blank")
    page.clock.fast_forward("08:00:00")
    page.goto(url)
    expect(page.locator("#play-clock")).to_have_text(re.compile(r"^[23]:\d\d$"))
    drag(page, (1, 2))
    expect(page.locator("#finish-figures dd").nth(1)).to_have_text(re.compile(r"^[23]:\d\d$"))


def test_a_wrong_colour_is_ringed_counted_and_logged(visit, tmp_path, cli):
    page = playing(visit(), RED_AND_BLUE)
    drag(page, (1, 1), (1, 3))
    click(page, "Check")
    expect(page.locator("#advice")).to_contain_text("1 mistake")
    middle = centre(page, 1, 3)
    cell = {"x": middle["x"] - 22, "y": middle["y"] - 22, "width": 44, "height": 44}
    greens = Image.open(io.BytesIO(page.screenshot(clip=cell))).getchannel("G").histogram()
    assert sum(greens[200:]) > 100, "the ring has white in it, on a red cell"

    page.keyboard.press("2")
    drag(page, (1, 3))
    drag(page, (2, 2))
    figures = page.locator("#finish-figures dd")
    expect(figures.nth(2)).to_have_text("1")
    nonoscan.save(RED_AND_BLUE, tmp_path / "two.non")
    log = downloaded(page, "#play-log", tmp_path)
    scored = json.loads(cli("score", log, "--puzzle", "two.non", "--format", "json").stdout)
    assert (scored["solved"], scored["wrong_moves"]) == (True, 1)
    assert abs(100 * scored["score"] - int(figures.first.inner_text().rstrip("%"))) <= 0.5


def test_the_keys_are_listed_and_rest_behind_a_dialog(visit):
    page = playing(visit(), PUZZLE)
    drag(page, (1, 1), (1, 4))
    begun = shown(page)
    click(page, "Export")
    page.focus("#export-download")
    for key in ("Control+z", "h", "Escape"):
        page.keyboard.press(key)
    assert shown(page) == begun
    expect(page.locator("#advice")).to_be_empty()
    for show in (lambda: click(page, "Keys"), lambda: page.keyboard.press("?")):
        show()
        expect(page.get_by_role("dialog", name="Keys")).to_contain_text("Choose a colour")
        click(page, "Close")
