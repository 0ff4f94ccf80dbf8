"""Draw and Export."""

import re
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


def test_exporting_a_blank_drawing_warns(visit):
    page = visit()
    go(page, "Draw")
    click(page, "Export")
    expect(page.locator("#export-cautions")).to_contain_text("blank")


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


def small_drawing(visit, width=6, height=5):
    page = visit()
    go(page, "Draw")
    set_size(page, width=width, height=height)
    return page


def test_rectangles_fills_lines_and_mirrored_strokes(visit):
    page = small_drawing(visit)
    click(page, "Rectangle")
    drag(page, (4, 4), (1, 1))
    assert shown(page) == ["####..", "#..#..", "#..#..", "####..", "......"]
    click(page, "Fill")
    drag(page, (2, 2))
    assert shown(page) == [*["####.."] * 4, "......"]
    click(page, "Line")
    drag(page, (1, 1), (4, 4), button="right")
    assert shown(page) == [".###..", "#.##..", "##.#..", "###...", "......"]
    click(page, "Fill")
    drag(page, (1, 2), button="right")
    page.select_option("#draw-mirror", "column")
    page.get_by_label("Solid rectangles").check()
    drag(page, (5, 1), (4, 2))
    assert shown(page) == ["......", "#.....", "##....", "###.##", "##..##"]


def test_a_selection_floats_and_flips_and_sides_come_and_go(visit):
    page = small_drawing(visit, 6, 3)
    for start, end in (((1, 1), (1, 2)), ((2, 1), None), ((1, 4), (3, 4))):
        drag(page, start, end)
    click(page, "Select")
    drag(page, (1, 1), (2, 2))
    drag(page, (1, 1), (1, 3))
    assert shown(page) == ["..##..", "..##..", "...#.."]
    drag(page, (1, 3), (3, 6))
    click(page, "Mirror top and bottom")
    assert shown(page) == ["...#..", "...##.", "...###"]
    page.locator("#draw .field").press("Escape")
    for name in ("Mirror left and right", "Add a line at the top", "Add a line at the left"):
        click(page, name)
    click(page, "Remove a line at the right")
    whole = ["......", "...#..", "..##..", ".###.."]
    assert shown(page) == whole
    expect(page.locator("#toast")).to_be_empty()
    for crop in (
        lambda: click(page, "Remove a line at the bottom"),
        lambda: set_size(page, width=3),
    ):
        crop()
        expect(page.locator("#toast")).to_contain_text("cut off 3 painted cells")
        click(page, "Bring them back")
        assert shown(page) == whole


def test_a_single_change_can_be_picked_and_revealed_cells_stay(visit):
    page = small_drawing(visit)
    verdict = page.locator("#draw-verdict")
    drag(page, (1, 1), (2, 2))
    for pick in (page.locator("#draw-offers button").first.click, lambda: drag(page, (1, 2))):
        click(page, "Pick one cell to change")
        expect(page.locator("#draw-notes")).to_contain_text("would each leave one solution")
        pick()
        expect(verdict).to_contain_text("One solution")
        click(page, "Undo")
    click(page, "Reveal")
    drag(page, (5, 6))
    for method, revealed in (("edit", "1 cell"), ("givens", "2 cells")):
        page.select_option("#draw-method", method)
        click(page, "Make unique")
        expect(verdict).to_contain_text("One solution")
        expect(page.locator("#draw-revealed-count")).to_have_text(f"{revealed} revealed")
        click(page, "Undo")


def test_the_sliders_drop_what_make_unique_changed_and_bring_no_old_colour_back(visit):
    picture = Image.new("RGB", (200, 200), "white")
    for at, color in enumerate(("#202848", "#202848", "#d63c3c")):
        ImageDraw.Draw(picture).ellipse((10 + 62 * at,) * 2 + (66 + 62 * at,) * 2, fill=color)
    page = traced(visit(), png_of("dots.png", picture))
    slide(page, "Size", 12)
    black = shown(page)
    slide(page, "Colours", 3)
    click(page, "Make unique")
    expect(page.locator("#toast")).to_contain_text("Changed")
    drag(page, (12, 1))
    slide(page, "Colours", 1)
    assert shown(page) == [*black[:-1], "#" + black[-1][1:]]
    expect(page.locator("#draw .sheet")).not_to_have_class(re.compile("colored"))

    click(page, "Mirror left and right")
    click(page, "Add a line at the left")
    turned = shown(page)
    slide(page, "Size", 24)
    assert [row[:2] for row in shown(page)] == [".."] * 24
    slide(page, "Size", 12)
    assert shown(page) == turned


def test_size_keeps_the_shape_that_the_threshold_leaves_and_warnings_are_shown(visit):
    picture = Image.new("RGB", (400, 200), "white")
    ImageDraw.Draw(picture).ellipse((210, 10, 390, 190), fill="#909090")
    ImageDraw.Draw(picture).rounded_rectangle((10, 10, 190, 190), 23, fill="black")
    page = traced(visit(), png_of("two.png", picture))
    slide(page, "Threshold", 60)
    slide(page, "Size", 14)
    expect(page.locator("#trace-size-value")).to_have_text("14 × 14")
    notes = page.locator("#trace-notes")
    expect(notes).to_contain_text("nearly solid")
    expect(notes).to_contain_text("a larger Size")
    expect(notes).not_to_contain_text("--")


def test_white_is_no_colour_and_a_double_click_on_download_paints_nothing(visit):
    page = small_drawing(visit)
    swatches = page.locator("#draw-inks button").count()
    page.locator("#draw-color").fill("#fefefe")
    expect(page.locator("#toast")).to_contain_text("can't be told from the empty cells")
    assert page.locator("#draw-inks button").count() == swatches
    drag(page, (1, 1))
    before = shown(page)
    # However slow the machine, the two clicks are to come as quickly as a double click's.
    page.evaluate("() => { Object.defineProperty(Event.prototype, 'timeStamp', {value: 0}); }")
    click(page, "Export")
    box = page.locator("#export-download").bounding_box()
    place = box["x"] + 20, box["y"] + 10
    with page.expect_download():
        page.mouse.click(*place)
    assert page.evaluate("([x, y]) => !!document.elementFromPoint(x, y).closest('.field')", place)
    page.mouse.click(*place)
    assert shown(page) == before
