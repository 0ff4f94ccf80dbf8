"""Solve and Play."""

import io
import json
import random
import re

from PIL import Image
from playwright.sync_api import expect

import nonoscan
from nonoscan import Puzzle
from nonoscan.puzzle import clue_of
from nonoscan.solver import solve_line
from tests.web.driving import (
    HOUSE,
    PUZZLE,
    centre,
    choose,
    click,
    downloaded,
    drag,
    field,
    go,
    puzzle_file,
    set_size,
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


def logged(page, folder):
    """The play log, less its times."""
    actions = downloaded(page, "#play-log", folder).read_text().strip().split(",")
    return [action.rpartition("-")[0] for action in actions]


def test_the_stroke_and_its_run_are_counted_and_numbers_ticked_off(visit):
    page = playing(visit(), HOUSE)
    readout = page.locator("#play .readout")
    drag(page, (4, 1), (4, 3))
    page.mouse.move(**centre(page, 4, 2))
    expect(readout).to_have_text("3 across, 1 down")
    page.mouse.move(**centre(page, 4, 5))
    expect(readout).to_be_hidden()
    page.mouse.down()
    page.mouse.move(**centre(page, 4, 4))
    expect(readout).to_have_text("2, run of 5")
    page.mouse.up()

    numbers = page.locator("#play .rows > div").nth(5).locator("span")
    ticked = page.locator("#play .ticked")
    numbers.first.click()
    page.reload()
    expect(ticked).to_have_text(["7"])
    numbers.last.click()
    numbers.first.click()
    expect(ticked).to_have_text(["1"])
    go(page, "Read")
    field(page, "Row 6").fill("6 2")
    go(page, "Play")
    expect(ticked).to_have_count(0)


def test_trial_marks_count_only_once_they_are_kept(visit, tmp_path):
    page = playing(visit(), PUZZLE)
    tried = page.locator("#trial-count")
    drag(page, (1, 1))
    click(page, "Trial")
    drag(page, (4, 1), (4, 5))
    drag(page, (1, 1))
    page.reload()
    expect(tried).to_have_text("5 trial marks")
    assert page.locator("#play .trial .dots").get_attribute("d").count("M") == 5
    click(page, "Discard")
    assert shown(page) == ["#....", *["....."] * 3]
    click(page, "Undo")
    expect(tried).to_have_text("5 trial marks")
    click(page, "Undo")
    drag(page, (3, 1), (3, 5))
    drag(page, (2, 2), button="right")
    click(page, "Keep")
    assert shown(page) == ["#....", ".x...", "#####", "....."]
    assert logged(page, tmp_path) == ["F-0-0", "M-1-1", *(f"F-{x}-2" for x in range(5))]
    click(page, "Undo")
    expect(tried).to_have_text("6 trial marks")


def test_the_aids_are_off_at_first_and_make_no_moves(visit, tmp_path):
    page = playing(visit(), PUZZLE)
    broken = page.locator("#play .broken")
    drag(page, (1, 1), (1, 4))
    drag(page, (3, 5), button="right")
    assert shown(page)[0] == "####."
    expect(broken).to_have_count(0)
    page.get_by_label("Cross out finished lines").check()
    page.get_by_label("Show a line that can't be completed").check()
    page.reload()
    assert shown(page) == ["####x", ".....", "....x", "....."]
    expect(broken).to_have_text(["5"])
    assert len(logged(page, tmp_path)) == 5
    drag(page, (1, 4))
    drag(page, (3, 5), button="right")
    assert shown(page)[0] == "###.."
    expect(broken).to_have_count(0)


def test_a_line_is_called_broken_just_when_the_solver_finds_it_so(visit):
    chance = random.Random(5)
    lines = [
        ["".join(chance.choices(cells, k=7)) for cells in ("aab..", "ab.....x")] for _ in range(600)
    ]
    found = visit().evaluate(
        """async (lines) => {
            const {clueOf} = await import("./js/clues.js");
            const {canBeFinished} = await import("./js/play/progress.js");
            return lines.map(([goal, marks]) =>
                canBeFinished({rows: [clueOf(goal)]}, [marks], {line: "row", number: 1}));
        }""",
        lines,
    )
    assert found == [solve_line(clue_of(goal), marks) is not None for goal, marks in lines]
    assert 50 < sum(found) < 550


def test_a_finished_game_s_result_stands(visit, tmp_path):
    page = playing(visit(), Puzzle.from_grid(["##.", "..."]))
    figures = page.locator("#finish-figures dd")
    drag(page, (1, 1), (1, 2))
    expect(figures).to_have_count(4)
    result = figures.all_inner_texts()
    drag(page, (2, 1), (2, 3), button="right")
    drag(page, (1, 1))
    page.reload()
    assert shown(page) == [".#.", "xxx"]
    expect(figures).to_have_text(result)
    assert logged(page, tmp_path) == ["F-0-0", "F-1-0"]
    click(page, "Start over")
    expect(page.locator("#finish")).to_be_hidden()


def test_a_corrected_size_keeps_the_log_and_the_undo_steps(visit, tmp_path):
    page = playing(visit(), PUZZLE)
    drag(page, (1, 1), (1, 2))
    drag(page, (3, 4), (3, 5))
    for width, actions, row in ((4, 3, "...#"), (6, 4, "...##.")):
        go(page, "Read")
        set_size(page, width=width)
        go(page, "Play")
        assert logged(page, tmp_path) == ["F-0-0", "F-1-0", "F-3-2", "F-4-2"][:actions]
        assert shown(page)[2] == row
    click(page, "Undo")
    assert shown(page) == ["##....", *["......"] * 3]


def test_the_board_has_the_keyboard_and_a_hint_counts_once(visit):
    page = playing(visit(), Puzzle.from_grid(["###", "#.."]))
    board, advice = page.locator("#play .field"), page.locator("#advice")
    expect(board).to_be_focused()
    for _ in range(3):
        page.keyboard.press("h")
        expect(advice).to_contain_text("Where to look")
        page.keyboard.press("Escape")
        expect(advice).to_be_empty()
    for label in ("Hint", "Show how", "Show the cells", "Mark them for me"):
        click(page, label)
    expect(board).to_be_focused()
    for row, column in ((1, 1), (1, 2), (1, 3), (2, 1)):
        if shown(page)[row - 1][column - 1] != "#":
            drag(page, (row, column))
    expect(page.locator("#finish-figures dd").last).to_have_text("1")


def test_a_puzzle_with_no_clues_is_not_solved(visit):
    page = visit()
    page.click("#type")
    go(page, "Play")
    expect(page.locator("#play-empty")).to_be_visible()
    expect(page.locator("#finish")).to_be_hidden()


def test_a_tap_on_a_clue_asks_about_its_line(visit):
    page = playing(visit(), HOUSE)
    rows, advice = page.locator("#play .rows > div"), page.locator("#advice")
    rows.first.click(position={"x": 3, "y": 3})
    click(page, "Hint for row 1")
    expect(advice).to_contain_text("Nothing yet")
    rows.nth(3).locator("span").click()
    expect(advice).to_contain_text("row 4")
    expect(page.locator("#play .ticked")).to_have_count(0)
    for label in ("Show how", "Show the cells", "Mark them for me"):
        click(page, label)
    assert shown(page)[3] == ".########."
    page.keyboard.press("c")
    expect(advice).to_contain_text(re.compile("[Cc]olumn 2"))
