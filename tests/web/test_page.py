"""The page from end to end, in Chromium."""

import json
import re
from dataclasses import replace

import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import expect

import nonoscan
from nonoscan import Puzzle, Run
from tests.web.driving import (
    GRID,
    HOUSE,
    PHONE,
    PUZZLE,
    centre,
    choose,
    click,
    downloaded,
    drag,
    fits_the_screen,
    go,
    shown,
    swipe,
    upload,
)


def test_upload_correct_a_doubtful_clue_solve_and_download(visit, tmp_path):
    misprinted = replace(HOUSE, rows=(*HOUSE.rows[:3], (Run(4),), *HOUSE.rows[4:]))
    nonoscan.save(misprinted, tmp_path / "house.png")
    page = visit()
    with page.expect_file_chooser() as chooser:
        click(page, "Choose a file")
    chooser.value.set_files(tmp_path / "house.png")
    expect(page.locator("#read-status")).to_have_text("Doubtful")
    expect(page.locator("#opening")).to_be_hidden()
    expect(page.locator("#read-verdict")).to_contain_text("No solution")
    expect(page.get_by_role("img", name="Row 4 in the picture")).to_be_visible()

    page.get_by_role("textbox", name="Correct row 4").fill("9")
    expect(page.locator("#read-verdict")).to_contain_text("One solution")
    expect(page.locator("#read-photo .strip").nth(3).locator("text")).to_have_text(["9"])
    page.locator("#review").get_by_role("button", name="4", exact=True).first.click()
    expect(page.locator("#read-totals")).to_contain_text("≠")
    page.locator("#read-photo .strip").nth(3).click()
    expect(page.get_by_role("textbox", name="Row 4", exact=True)).to_be_focused()
    page.keyboard.press("Control+a")
    page.keyboard.type("9")

    page.reload()
    page.get_by_role("link", name="Show the solution").click()
    expect(page.locator("#solve-verdict")).to_contain_text("One solution")
    assert shown(page) == list(HOUSE.goal)
    click(page, "Picture")
    expect(page.locator("#solve-photo .solution")).to_be_visible()
    page.click("#solve-download")
    saved = nonoscan.load(downloaded(page, "#export-download", tmp_path))
    assert (saved.rows, saved.columns, saved.goal) == (HOUSE.rows, HOUSE.columns, HOUSE.goal)


def test_a_game_starts_from_the_marks_in_the_picture(visit, server, samples):
    page = visit()
    page.set_input_files("#camera", samples / "in-play.png")
    read = server.request("POST", "/api/extract", (samples / "in-play.png").read_bytes()).body
    marks = [list(row) for row in read["marks"]]
    for cell in read["unsure_marks"]:
        marks[cell["row"] - 1][cell["column"] - 1] = "."
    page.get_by_role("link", name="Play it").click()
    expect(page.locator("#play .filled").first).to_be_attached()
    assert shown(page) == ["".join(row) for row in marks]


def test_drag_the_corners_where_no_puzzle_is_found(visit, server, samples):
    page = visit()
    found = server.request("POST", "/api/extract", (samples / "screenshot.png").read_bytes()).body
    # The first answer is staged, since any image that can be read from its corners may be found.
    missed = {"status": "not found", "puzzle": None, "marks": None, "mesh": None, "strips": []}
    page.route("**/api/extract*", lambda route: route.fulfill(json=found | missed), times=1)
    choose(page, samples / "screenshot.png")
    expect(page.locator("#corners-title")).to_have_text("No puzzle found")
    image, mesh = page.locator(".corners image").bounding_box(), found["mesh"]
    scale = image["width"] / found["image"]["width"]
    corners = mesh[0][0], mesh[0][-1], mesh[-1][-1], mesh[-1][0]
    for handle, (x, y) in zip(page.locator(".handle circle").all(), corners, strict=True):
        handle.hover(force=True)
        page.mouse.down()
        page.mouse.move(image["x"] + x * scale, image["y"] + y * scale)
        page.mouse.up()
    with page.expect_request("**/api/extract*corners=*"):
        click(page, "Read again")
    expect(page.locator("#read-verdict")).to_contain_text("One solution")
    rows = page.locator("#editor-rows input").evaluate_all("(all) => all.map((one) => one.value)")
    assert [list(map(int, row.split())) for row in rows] == found["puzzle"]["rows"]


def test_play_to_the_end_with_a_hint_and_a_reload(visit, tmp_path, cli):
    page = visit()
    upload(page, PUZZLE)
    go(page, "Play")
    drag(page, (1, 1), (2, 4))
    drag(page, (2, 2), (2, 3), button="right")
    drag(page, (4, 5))
    assert shown(page) == ["####.", ".xx..", ".....", "....#"]
    expect(page.locator("#play .rows > div").first.locator(".done")).to_have_text(["4"])

    click(page, "Check")
    expect(page.locator("#advice")).to_contain_text("1 mistake")
    page.keyboard.press("Control+z")
    expect(page.locator("#advice")).to_be_empty()

    click(page, "Hint")
    expect(page.locator("#advice")).to_contain_text("Look at")
    expect(page.locator("#play .picked")).to_have_count(1)
    click(page, "Show how")
    expect(page.locator("#play .flag")).to_have_count(0)
    click(page, "Show the cells")
    expect(page.locator("#play .flag.hint")).to_have_count(1)
    click(page, "Mark them for me")
    hinted = shown(page)
    assert hinted != ["####.", ".xx..", ".....", "....."]

    page.reload()
    expect(page.locator("#play-name")).to_have_text("Key")
    assert shown(page) == hinted
    click(page, "Undo")
    assert shown(page) == ["####.", ".xx..", ".....", "....."]
    click(page, "Redo")
    for row, marks in enumerate(shown(page)):
        for column, mark in enumerate(marks):
            if GRID[row][column] == "#" != mark:
                drag(page, (row + 1, column + 1))

    expect(page.locator("#finish")).to_contain_text("Solved!")
    figures = page.locator("#finish-figures dd")
    expect(figures).to_have_text([re.compile("%"), re.compile(":"), "1", "1"])
    log = downloaded(page, "#play-log", tmp_path)
    nonoscan.save(PUZZLE, tmp_path / "key.non")
    scored = json.loads(cli("score", log, "--puzzle", "key.non", "--format", "json").stdout)
    assert abs(100 * scored["score"] - int(figures.first.inner_text().rstrip("%"))) <= 0.5


def test_play_by_keyboard_with_givens(visit):
    page = visit()
    upload(page, replace(PUZZLE, givens=["....x", ".....", ".....", "....."]))
    go(page, "Play")
    page.locator("#play .field").focus()
    page.keyboard.down("Space")
    page.keyboard.press("End")
    page.keyboard.up("Space")
    for key in ("ArrowDown", "x", "ArrowUp", "Delete", "Home", "Delete"):
        page.keyboard.press(key)
    assert shown(page) == [".###x", "....x", ".....", "....."]


def test_play_in_colour_to_the_score(visit):
    page = visit()
    upload(page, Puzzle.from_grid(["aab", ".b."], colors={"a": "#cc0000", "b": "#0000cc"}))
    go(page, "Play")
    drag(page, (1, 1), (1, 3))
    page.keyboard.press("2")
    drag(page, (2, 2))
    expect(page.locator("#finish")).to_be_hidden()
    drag(page, (1, 3))
    expect(page.locator("#finish-figures")).to_contain_text("Score")


def test_a_large_puzzle_on_a_phone(visit):
    page = visit(**PHONE, color_scheme="dark")
    rows = [("#" * (row % 7 + 1) + "..") * 17 for row in range(50)]
    upload(page, Puzzle.from_grid([row[:50] for row in rows]))
    for tab in ("Solve", "Draw", "Read", "Play"):
        go(page, tab)
        assert fits_the_screen(page), tab
    click(page, "Show the whole board")
    field = page.locator("#play .field")
    fitted = field.bounding_box()["width"]
    middle = centre(page, 25, 25)
    swipe(page, *([middle | {"x": middle["x"] + way * gap} for way in (-1, 1)] for gap in (20, 90)))
    assert field.bounding_box()["width"] > 3 * fitted
    assert set("".join(shown(page))) == {"."}
    swipe(page, [centre(page, 25, 24)], [centre(page, 25, 27)])
    assert shown(page)[24] == "." * 23 + "####" + "." * 23


@pytest.mark.parametrize("width", [320, 360, 410])
def test_a_wide_font_does_not_push_the_page_off_a_phone(visit, width):
    page = visit(**PHONE | {"viewport": {"width": width, "height": 740}})
    page.evaluate("""document.documentElement.style.fontFamily = '"DejaVu Sans", monospace'""")
    assert fits_the_screen(page)
    upload(page, HOUSE)
    for tab in ("Solve", "Draw", "Read", "Play"):
        go(page, tab)
        assert fits_the_screen(page), tab


def test_draw_make_unique_export_and_import_again(visit, tmp_path):
    page = visit()
    go(page, "Draw")
    for side, cells in (("Width", "8"), ("Height", "6")):
        page.get_by_role("spinbutton", name=side).fill(cells)
        page.keyboard.press("Enter")
    drag(page, (1, 1), (4, 4))
    drag(page, (6, 1), (6, 8))
    drag(page, (6, 8), button="right")
    expect(page.locator("#draw .rows > div")).to_have_text(["1", "1", "1", "1", "0", "7"])
    expect(page.locator("#draw-verdict")).to_contain_text("Several solutions")
    expect(page.locator("#draw .flag.doubt")).to_have_count(1)
    click(page, "Make unique")
    expect(page.locator("#draw-verdict")).to_contain_text("Difficulty")
    drawn = shown(page)

    page.get_by_role("textbox", name="Title").fill("Ladder")
    click(page, "Export")
    page.select_option("#export-format", "xml")
    file = downloaded(page, "#export-download", tmp_path)
    assert file.name == "Ladder.xml"
    assert nonoscan.load(file).goal is None
    click(page, "Reset")
    assert shown(page) == ["." * 8] * 6

    page.set_input_files("#file", file)
    expect(page.locator("#read-verdict")).to_contain_text("One solution")
    go(page, "Solve")
    expect(page.locator("#solve-name")).to_have_text("Ladder")
    assert shown(page) == drawn


def test_draw_from_a_picture_then_in_colour_and_print(visit, tmp_path):
    picture = Image.new("RGB", (400, 200), "white")
    ImageDraw.Draw(picture).ellipse((10, 10, 390, 190), fill="black")
    picture.save(tmp_path / "oval.png")
    page = visit()
    go(page, "Draw")
    page.set_input_files("#trace-file", tmp_path / "oval.png")
    expect(page.locator("#draw-verdict")).to_contain_text("solution")
    page.reload()
    page.get_by_role("slider", name="Size").fill("12")
    expect(page.locator("#draw .field")).to_have_attribute("viewBox", "0 0 12 6")
    page.get_by_role("button", name="Colour b").click()
    drag(page, (3, 4), (3, 6))
    expect(page.locator("#draw .rows > div").nth(2).locator("span")).to_have_text(["3", "3", "6"])

    page.evaluate("() => { window.print = () => (document.title = 'printed'); }")
    click(page, "Export")
    click(page, "Print")
    expect(page).to_have_title("printed")
    (tmp_path / "printed.pdf").write_bytes(page.pdf())
    assert len(re.findall(rb"/Type /Page\b", (tmp_path / "printed.pdf").read_bytes())) == 1
    page.emulate_media(media="print")
    expect(page.locator("#paper img")).to_be_visible()
    expect(page.locator("main")).to_be_hidden()


def test_type_clues_from_nothing(visit):
    page = visit()
    page.click("#type")
    for side, cells in (("Width", "3"), ("Height", "2")):
        page.get_by_role("spinbutton", name=side).fill(cells)
        page.keyboard.press("Enter")
    first = page.get_by_role("textbox", name="Row 1")
    for text, complaint in (("one", "Write numbers"), ("2,1", "Needs 4 cells; the row has 3")):
        first.fill(text)
        expect(page.locator("#editor-rows")).to_contain_text(complaint)
    first.fill("")
    page.keyboard.type("1\n1\n1\n")
    expect(page.locator("#read-totals")).to_have_text("Rows total 2 ≠ columns total 1")
    expect(page.locator("#read-verdict")).to_contain_text("No solution")
    page.keyboard.type("1")
    expect(page.locator("#read-verdict")).to_contain_text("Several solutions")
    go(page, "Solve")
    expect(page.locator("#solve .flag.doubt")).to_have_count(1)
    one = shown(page)
    click(page, "Second")
    expect(page.get_by_role("button", name="Second")).to_have_attribute("aria-pressed", "true")
    assert sorted([one, shown(page)]) == [["#..", ".#."], [".#.", "#.."]]


def test_titles_and_file_names_stay_text(visit, tmp_path):
    markup = "<img src=x onerror=alert(1)><b>bold</b>"
    page = visit(expected="400")
    page.set_input_files("#file", {"name": markup, "mimeType": "text/plain", "buffer": b"hello"})
    expect(page.locator("#toast")).to_contain_text(markup)
    upload(page, replace(PUZZLE, title=f"../{markup}"))
    for tab in ("Solve", "Play", "Read"):
        go(page, tab)
        expect(page.locator(f"#{tab.lower()}-name")).to_have_text(f"../{markup}")
    click(page, "Export")
    name = downloaded(page, "#export-download", tmp_path).name
    assert name == "img-src-x-onerror-alert-1-b-bold-b.non"


def test_the_address_with_its_token_opens_the_page(visit, serve):
    page = visit(url=serve(host="127.0.0.1").url)
    assert "token" not in page.url
    upload(page, PUZZLE)
    expect(page.locator("#read-verdict")).to_contain_text("One solution")
