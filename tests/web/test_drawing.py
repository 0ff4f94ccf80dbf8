"""Draw and Export."""

from dataclasses import replace
from itertools import combinations

import pypdfium2
from PIL import Image, ImageColor, ImageDraw
from playwright.sync_api import expect

import nonoscan
from nonoscan import Puzzle
from tests.web.driving import (
    GRID,
    HOUSE,
    PUZZLE,
    centre,
    choose,
    click,
    downloaded,
    drag,
    expect_board,
    field,
    go,
    oval,
    png_of,
    puzzle_file,
    reopen,
    set_size,
    shown,
)


def traced(page, picture):
    go(page, "Draw")
    page.set_input_files("#trace-file", picture)
    expect(page.locator("#trace")).to_be_visible()
    return page


def slide(page, name, value):
    with page.expect_response("**/api/trace*"):
        page.get_by_role("slider", name=name).fill(str(value))
    expect(page.locator("#draw-board")).to_have_attribute("aria-busy", "false")


def test_painting_straight_after_typing_a_width(visit):
    page = visit()
    go(page, "Draw")
    page.get_by_role("spinbutton", name="Width").fill("8")
    page.mouse.move(**centre(page, 3, 9))
    page.mouse.down()
    assert len(shown(page)[0]) == 8
    page.mouse.move(**centre(page, 3, 8))
    page.mouse.up()
    page.reload()
    cells = shown(page)
    assert {len(row) for row in cells} == {8}
    assert [row for row in cells if "#" in row] == [cells[2]]
    assert "." not in cells[2].lstrip(".")


def test_edit_in_draw_starts_a_drawing_with_the_puzzle_s_title(visit):
    page = visit()
    go(page, "Draw")
    drag(page, (2, 2), (2, 9))
    field(page, "Title").fill("Earlier")
    earlier = shown(page)
    choose(page, puzzle_file(PUZZLE))
    go(page, "Solve")
    click(page, "Edit in Draw")
    expect(field(page, "Title")).to_have_value("Key")
    assert shown(page) == GRID
    reopen(page, "Earlier", "Draw")
    assert shown(page) == earlier


def test_touches_by_hand_outlive_the_sliders(visit):
    page = traced(visit(), oval())
    slide(page, "Size", 12)
    drag(page, (3, 5), (3, 6), button="right")
    drag(page, (1, 1))
    touched = shown(page)
    slide(page, "Threshold", 100)
    assert (shown(page)[0][0], shown(page)[2][3:7]) == ("#", "#..#")
    slide(page, "Size", 24)
    assert [row[7:13] for row in shown(page)[3:7]] == ["######", "#....#", "#....#", "######"]
    page.reload()
    slide(page, "Size", 7)
    slide(page, "Size", 12)
    assert shown(page) == touched


def test_a_trace_has_distinct_swatches_and_a_true_size(visit):
    picture = Image.new("RGB", (400, 200), "white")
    ImageDraw.Draw(picture).ellipse((10, 10, 190, 190), fill="#080606")
    ImageDraw.Draw(picture).ellipse((210, 10, 390, 190), fill="#d63c3c")
    page = traced(visit(), png_of("two.png", picture))
    slide(page, "Colours", 4)
    labels = page.locator("#draw-inks button").evaluate_all("(all) => all.map((b) => b.ariaLabel)")
    colors = [ImageColor.getrgb(label[-7:]) for label in labels]
    for one, other in combinations(colors, 2):
        assert max(abs(a - b) for a, b in zip(one, other, strict=True)) > 12, labels
    for change in (
        lambda: slide(page, "Size", 14),
        lambda: set_size(page, width=9),
        lambda: (click(page, "Undo"), click(page, "Undo")),
    ):
        change()
        cells = shown(page)
        expect(page.locator("#trace-size-value")).to_have_text(f"{len(cells[0])} × {len(cells)}")


def test_revealed_cells_can_be_hidden_again(visit):
    page = visit()
    go(page, "Draw")
    drag(page, (1, 1), (2, 2))
    page.select_option("#draw-method", "givens")
    click(page, "Make unique")
    expect(page.locator("#draw-verdict")).to_contain_text("One solution")
    click(page, "Hide them all")
    expect(page.locator("#draw-verdict")).to_contain_text("Several solutions")
    click(page, "Reveal")
    for verdict in ("One solution", "Several solutions"):
        drag(page, (1, 2))
        expect(page.locator("#draw-verdict")).to_contain_text(verdict)


def test_a_picture_format_does_not_leave_the_solution_ticked(visit, tmp_path):
    page = visit()
    choose(page, puzzle_file(PUZZLE))
    click(page, "Export")
    page.select_option("#export-format", "blocks")
    expect(page.locator("#export-solution")).to_be_checked()
    page.select_option("#export-format", "pdf")
    expect(page.locator("#export-solution")).not_to_be_checked()
    page.select_option("#export-format", "non")
    assert nonoscan.load(downloaded(page, "#export-download", tmp_path)).goal is None


def test_exporting_a_puzzle_with_several_solutions_warns(visit, tmp_path):
    page = visit()
    go(page, "Draw")
    drag(page, (1, 1), (2, 2))
    click(page, "Export")
    downloaded(page, "#export-download", tmp_path)
    expect(page.locator("#export-dialog")).to_contain_text("several solutions")
    expect(page.locator("#export-dialog")).to_be_visible()


def test_solid_blocks_come_back_at_their_width(visit, tmp_path):
    page = visit()
    choose(page, puzzle_file(HOUSE))
    click(page, "Export")
    page.select_option("#export-format", "blocks")
    choose(page, downloaded(page, "#export-download", tmp_path))
    expect(page.locator("#read-name")).to_have_text("puzzle.txt")
    go(page, "Solve")
    expect_board(page, HOUSE.goal)


def test_a_wide_sheet_prints_on_a_wide_page(visit):
    page = visit()
    wide = Puzzle.from_grid([row * 4 for row in HOUSE.goal])
    for puzzle, turned in ((wide, True), (HOUSE, False)):
        choose(page, puzzle_file(replace(puzzle, goal=None)))
        page.evaluate("() => { document.title = ''; print = () => (document.title = 'printed'); }")
        click(page, "Export")
        click(page, "Print")
        expect(page).to_have_title("printed")
        (sheet,) = pypdfium2.PdfDocument(page.pdf(prefer_css_page_size=True))
        assert (sheet.get_width() > sheet.get_height()) == turned
        page.keyboard.press("Escape")
