"""The library: nothing is lost, and all of it can be listed, moved and printed."""

import io
import json
import re
from dataclasses import replace

import pypdfium2
import pytest
from PIL import Image
from playwright.sync_api import expect

from nonoscan import Library, Puzzle, formats
from nonoscan.render.sheet import draw_sheet
from tests.web.driving import (
    BEGUN,
    BLANK,
    HOUSE,
    PUZZLE,
    begin,
    bring,
    choose,
    click,
    downloaded,
    drag,
    eventually,
    expect_board,
    field,
    file_of,
    go,
    misprinted_sheet,
    png_of,
    puzzle_file,
    reopen,
    saved,
    sent_again,
    shown,
    stage,
    titles,
)


def test_a_game_outlives_whatever_is_opened_after_it(visit):
    page = begin(visit(expected="400"))
    bring(page, "paste", text="Dear diary")
    expect(page.locator("#toast")).to_contain_text("Pasted text")
    assert shown(page) == BEGUN
    bring(page, "paste", text="1,1|1,1")
    expect(page.locator("#read-name")).to_have_text("Pasted text")
    bring(page, "drop", puzzle_file(HOUSE, "house.non"))
    expect(page.locator("#read-name")).to_have_text("house.non")
    choose(page, png_of("wall.png", Image.new("L", (300, 200), 255)))
    expect(page.locator("#corners-title")).to_have_text("No puzzle found")
    page.reload()
    go(page, "Library")
    expect(titles(page)).to_have_text(["wall.png", "house.non", "Pasted text", "Key"])
    reopen(page, "Key")
    assert shown(page) == BEGUN
    click(page, "Undo")
    assert shown(page) == BLANK


def test_the_list_shows_progress_and_never_the_answer(visit):
    page = begin(visit())
    go(page, "Solve")
    expect(page.locator("#solve-verdict")).to_contain_text("One solution")
    go(page, "Library")
    tile = page.locator(".tile")
    expect(tile).to_contain_text(re.compile(r"Key.*1 of 9 lines.*5 × 4.*20\d\d"))
    assert tile.locator(".thumbnail .filled").get_attribute("d").count("M") == 4


def test_rename_duplicate_delete_and_bring_back(visit):
    page = begin(visit())
    go(page, "Library")
    click(page, "Rename Key")
    page.keyboard.type("<b>Lock</b>\n")
    click(page, "Duplicate <b>Lock</b>")
    reopen(page, "<b>Lock</b> (copy)")
    drag(page, (3, 1), (3, 5))
    go(page, "Library")
    page.get_by_role("button", name="Delete <b>Lock</b> (copy)").dblclick(delay=200)
    expect(titles(page)).to_have_text(["<b>Lock</b>"])
    click(page, "Bring it back")
    expect(titles(page)).to_have_count(2)
    click(page, "Delete <b>Lock</b>")
    expect(titles(page)).to_have_count(1)
    page.reload()
    page.click("#bin summary")
    click(page, "Restore <b>Lock</b>")
    reopen(page, "<b>Lock</b>")
    assert shown(page) == BEGUN
    go(page, "Library")
    field(page, "Find by title").fill("COPY")
    expect(titles(page)).to_have_text(["<b>Lock</b> (copy)"])


def attachments(server):
    with server.store.database.reading() as file:
        return file.execute("SELECT count(*) FROM attachments").fetchone()[0]


def test_deleting_for_good_frees_a_picture_with_its_last_user(visit, server, house):
    page = visit()
    page.on("dialog", lambda question: question.accept())
    stage(page, house)
    choose(page, misprinted_sheet())
    go(page, "Library")
    click(page, "Duplicate house.png")
    for title, left in (("house.png", 2), ("house.png (copy)", 0)):
        click(page, f"Delete {title}")
        page.locator("#bin").evaluate("(bin) => (bin.open = true)")
        click(page, f"Delete for good {title}")
        expect(page.locator("#bin")).to_be_hidden()
        assert attachments(server) == left


def test_the_page_opens_where_it_was_left(visit):
    page = begin(visit())
    context, url = page.context, page.url.partition("#")[0]
    page.goto("about:blank")
    later = context.new_page()
    later.goto(url)
    expect(later.locator("#play-name")).to_be_visible()
    assert shown(later) == BEGUN


def test_the_library_goes_into_a_file_and_back(visit, house, tmp_path):
    page = begin(visit())
    stage(page, house, times=1)
    choose(page, misprinted_sheet())
    go(page, "Draw")
    drag(page, (2, 2), (2, 9))
    drawn = shown(page)
    go(page, "Library")
    file = downloaded(page, "#library-save", tmp_path)
    page.close()

    fresh = visit()
    fresh.click("#example")
    expect(fresh.locator("#play")).to_be_visible()
    fresh.set_input_files("#file", file)
    expect(fresh.locator("#toast")).to_contain_text("Restored 3 items")
    fresh.reload()
    expect(titles(fresh)).to_have_text(["Example", "Untitled", "house.png", "Key"])
    reopen(fresh, "Untitled", "Draw")
    assert shown(fresh) == drawn
    reopen(fresh, "house.png", "Read")
    expect(fresh.locator("#read-photo image")).to_be_visible()
    assert sent_again(fresh, house) == misprinted_sheet()["buffer"]
    reopen(fresh, "Key")
    drag(fresh, (4, 3))

    go(fresh, "Library")
    fresh.set_input_files("#library-file", file)
    expect(fresh.locator("#toast")).to_contain_text("3 were here already")
    reopen(fresh, "Key")
    assert shown(fresh) == [*BEGUN[:3], "..#.."]


def test_a_damaged_library_gives_what_it_can(visit, tmp_path):
    page = begin(visit())
    for grid in (HOUSE.goal, HOUSE.goal[::-1]):
        choose(page, puzzle_file(Puzzle.from_grid(grid)))
    go(page, "Library")
    header, *lines = downloaded(page, "#library-save", tmp_path).read_text().splitlines()
    entries = [line for line in lines if line.startswith('{"entry"')]
    key, broken, cut = sorted(entries, key=lambda line: '"Key"' not in line)
    damaged = [header, broken.replace('"rows":[', '"rows":[7,'), key, cut[:-40]]
    fresh = visit()
    go(fresh, "Library")
    for text, complaint in (
        ("\r\n".join(damaged), "damaged or cut short"),
        (json.dumps(json.loads(header) | {"version": 2}), "later nonoscan"),
        ("hello", "no library"),
    ):
        fresh.set_input_files("#library-file", file_of("saved.jsonl", text.encode()))
        expect(fresh.locator("#toast")).to_contain_text(complaint)
    expect(titles(fresh)).to_have_text(["Key"])


@pytest.fixture(scope="module")
def book():
    """A page with a puzzle, a blank one, and another with a puzzle."""
    pdf = pypdfium2.PdfDocument.new()
    for puzzle in (HOUSE, None, Puzzle.from_grid(HOUSE.goal[::-1])):
        if puzzle:
            pdf.import_pages(pypdfium2.PdfDocument(draw_sheet(replace(puzzle, goal=None), "pdf")))
        else:
            pdf.new_page(200, 300)
    data = io.BytesIO()
    pdf.save(data)
    return file_of("book.pdf", data.getvalue(), "application/pdf")


def test_a_book_is_read_whole_and_its_pages_can_be_turned(visit, server, book):
    page = visit()
    bring(page, "drop", book)
    expect(page.locator("#batch-text")).to_contain_text("Added 2 puzzles")
    expect(page.locator("#batch-faults")).to_contain_text("book.pdf, page 2")
    assert attachments(server) == 3, "the file is stored once"
    field(page, "Title").fill("Mine")
    number = page.get_by_role("spinbutton", name="Page")
    for turn, heading in (("3", "book.pdf, page 3"), ("2", "No puzzle found"), ("1", "Mine")):
        number.fill(turn)
        page.keyboard.press("Enter")
        expect(page.get_by_role("heading", name=heading)).to_be_visible()
        expect(page.locator("#opening")).to_be_hidden()
        expect(number).to_have_value(turn)
    click(page, "Set corners")
    with page.expect_response("**/api/extract*corners*"):
        click(page, "Read again")
    expect(page.locator("#corners")).to_be_hidden()
    expect(page.locator("#read-page-row")).to_contain_text("of 3")
    expect(number).to_be_visible()

    bring(page, "drop", book)
    click(page, "Go on with it")
    expect(page.locator("#batch-text")).to_contain_text("0 puzzles to the library; 2 were there")


def test_the_puzzles_of_one_page_are_added_in_reading_order(visit):
    grids = HOUSE.goal, [row * 2 for row in HOUSE.goal[::-1]]
    sheets = [
        Image.open(io.BytesIO(draw_sheet(replace(Puzzle.from_grid(grid), goal=None), "png")))
        for grid in grids
    ]
    both = Image.new("RGB", (sheets[1].width, sheets[0].height + sheets[1].height), "white")
    both.paste(sheets[0])
    both.paste(sheets[1], (0, sheets[0].height))
    page = visit()
    bring(page, "drop", png_of("both.png", both), puzzle_file(PUZZLE, "a.non"))
    expect(page.locator("#batch-text")).to_contain_text("Added 3 puzzles")
    newest_first = [re.compile(r"both.png \(2\).*20 × 8"), re.compile(r"both.png \(1\).*10 × 8")]
    expect(page.locator(".tile")).to_contain_text(newest_first)


def test_a_dropped_folder_holds_up_no_other_file(visit, tmp_path):
    (tmp_path / "a").mkdir()
    (tmp_path / "b.non").write_bytes(puzzle_file(PUZZLE)["buffer"])
    page = visit()
    device = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(path) for path in tmp_path.iterdir()]}
    for step in ("dragEnter", "dragOver", "drop"):
        event = {"type": step, "x": 300, "y": 300, "data": data | {"dragOperationsMask": 1}}
        device.send("Input.dispatchDragEvent", event)
    expect(page.locator("#batch-text")).to_contain_text("Added 1 puzzle")
    expect(page.locator("#batch-faults")).to_contain_text("if it is a folder")


def test_several_files_become_a_booklet(visit, tmp_path):
    page = visit(expected="400")
    pair = b"".join(formats.write(replace(HOUSE, title=t), "json").data for t in ("Hut", "Villa"))
    files = [
        file_of("2.jsonl", pair),
        file_of("10.txt", b"Dear diary"),
        puzzle_file(PUZZLE, "1.non"),
    ]
    bring(page, "drop", *files)
    expect(page.locator("#batch-text")).to_contain_text("Added 3 puzzles")
    expect(page.locator("#batch-faults li")).to_contain_text(["10.txt"])
    page.get_by_role("checkbox", name="Select all").check()
    page.get_by_role("checkbox", name="Select Hut").uncheck()
    click(page, "Booklet")
    page.get_by_role("checkbox", name="Answers").check()
    pdf = pypdfium2.PdfDocument(downloaded(page, "#booklet-download", tmp_path).read_bytes())
    text = " ".join(sheet.get_textpage().get_text_range() for sheet in pdf)
    assert re.findall("Key|Hut|Villa|Answers", text) == ["Answers", "Key", "Villa"]


def pictures(count):
    """Puzzles that all differ, titled by their numbers from 0."""
    grids = (
        [f"{number:07b}".replace("1", "#").replace("0", "."), "#" * 7] for number in range(count)
    )
    return [Puzzle.from_grid(grid, title=f"No. {number}") for number, grid in enumerate(grids)]


def with_library(page, server, *inputs):
    Library(server.store.database.path).add(*inputs)
    go(page, "Library")
    return page


def test_a_selection_outlasts_searches_and_pages(visit, server, tmp_path):
    page = with_library(visit(), server, pictures(65))
    expect(page.locator("#library-pages")).to_contain_text("1 to 60 of 65")
    expect(titles(page)).to_have_count(60)
    click(page, "Older")
    page.get_by_role("checkbox", name="Select No. 1", exact=True).check()
    field(page, "Find by title").fill("no. 64")
    page.get_by_role("checkbox", name="Select No. 64").check()
    expect(page.locator("#library-selected")).to_have_text("2 selected")
    click(page, "Booklet")
    pdf = pypdfium2.PdfDocument(downloaded(page, "#booklet-download", tmp_path).read_bytes())
    text = " ".join(sheet.get_textpage().get_text_range() for sheet in pdf)
    assert re.findall(r"No\. \d+", text) == ["No. 1", "No. 64"]

    field(page, "Find by title").fill("")
    expect(titles(page)).to_have_count(60)
    page.get_by_role("checkbox", name="Select all").check()
    expect(page.locator("#library-selected")).to_have_text("65 selected")
    click(page, "Delete the selection")
    expect(page.locator("#bin-count")).to_have_text("Deleted (65)")
    click(page, "Bring it back")
    expect(page.locator("#library-count")).to_have_text("65 items")


def test_titles_are_typed_down_the_list(visit, server):
    page = with_library(visit(), server, pictures(4))
    expect(titles(page)).to_have_count(4)
    click(page, "Titles")
    page.keyboard.type("Ant\n\nCat\nnot this")
    page.keyboard.press("Escape")
    wanted = ["Ant", "No. 2", "Cat", "No. 0"]
    expect(titles(page)).to_have_text(wanted)
    library = Library(server.store.database.path)
    eventually(lambda: [item.title for item in library.list()] == wanted[::-1], page)


def test_the_list_never_shows_an_order_that_is_about_to_change(visit):
    """A click that was aimed at one tile's Duplicate would land on another's."""
    page = begin(visit())
    choose(page, puzzle_file(HOUSE, "house.non"))
    reopen(page, "Key")
    drag(page, (4, 3))
    asked = []
    page.route("**/api/library/cards*", lambda route: asked.append(route))
    go(page, "Library")
    eventually(lambda: asked, page)
    assert titles(page).all_text_contents() == []
    page.unroute_all()
    expect(titles(page)).to_have_text(["Key", "house.non"])


def test_what_a_command_doubts_is_checked_one_by_one(visit, server, house, tmp_path):
    (tmp_path / "house.png").write_bytes(misprinted_sheet()["buffer"])
    page = visit()
    choose(page, png_of("wall.png", Image.new("L", (300, 200), 255)))
    with_library(page, server, tmp_path / "house.png", PUZZLE)
    library = Library(server.store.database.path)
    click(page, "To check (2)")
    expect(titles(page)).to_have_text(["house.png", "wall.png"])
    click(page, "Open house.png")
    expect(page.locator("#checking")).to_contain_text("1 more")
    expect(page.locator("#read-photo .strip")).to_have_count(18)
    assert sent_again(page, house) == misprinted_sheet()["buffer"]
    field(page, "Correct row 4").fill("9")
    expect(page.locator("#read-status")).to_have_text("Edited")
    click(page, "Next")
    expect(page.locator("#corners-title")).to_have_text("No puzzle found")
    click(page, "Done")
    expect(titles(page)).to_have_text(["wall.png"])
    assert [item.status for item in library.list()] == ["not found", "sure", "sure"]
    assert library.add(tmp_path / "house.png").new == (), "it is known by its first reading"


def test_a_puzzle_that_is_opened_again_is_offered_to_go_on_with(visit):
    page = begin(visit())
    choose(page, puzzle_file(PUZZLE), if_kept=None)
    expect(page.locator("#kept-dialog")).to_contain_text("1 of 9 lines")
    click(page, "Go on with it")
    expect_board(page, BEGUN)
    choose(page, puzzle_file(PUZZLE), if_kept="Start another")
    go(page, "Play")
    expect_board(page, BLANK)
    go(page, "Library")
    expect(titles(page)).to_have_text(["Key", "Key"])


def test_a_drawing_that_is_played_again_and_again_has_one_game(visit, server):
    page = visit()
    for row in (1, 2):
        go(page, "Draw")
        drag(page, (row, 1), (row, 4))
        click(page, "Play it")
        expect(page.locator("#play .rows > div").nth(row - 1)).to_have_text("4")
    drag(page, (1, 1))
    go(page, "Draw")
    drag(page, (3, 1), (3, 2))
    click(page, "Play it")
    click(page, "Go on with it")
    expect(page.locator("#play .rows > div").nth(2)).to_have_text("2")
    assert shown(page)[0].startswith("#.")
    saved(page)
    drawing, game = Library(server.store.database.path).list()
    assert drawing.puzzle == game.puzzle


def test_back_and_forward_go_to_each_entry_s_own_screen(visit):
    page = begin(visit())
    address = page.url
    choose(page, puzzle_file(HOUSE, "house.non"))
    page.go_back()
    expect(page.locator("#play-name")).to_have_text("Key")
    expect_board(page, BEGUN)
    page.go_forward()
    expect(page.get_by_role("heading", name="house.non")).to_be_visible()
    other = page.context.new_page()
    other.goto(address)
    expect_board(other, BEGUN)
