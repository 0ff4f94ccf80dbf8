"""The library: nothing is lost, and all of it can be listed, moved and printed."""

import io
import json
import random
import re
from dataclasses import replace

import pypdfium2
import pytest
from PIL import Image
from playwright.sync_api import expect

from nonoscan import Puzzle, formats
from nonoscan.render.sheet import draw_sheet
from tests.web.driving import (
    HOUSE,
    PUZZLE,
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
    second_tab,
    sent_again,
    shown,
    stage,
    titles,
)

BLANK = ["....."] * 4
BEGUN = ["####.", *BLANK[1:]]


def begin(page):
    choose(page, puzzle_file(PUZZLE))
    go(page, "Play")
    drag(page, (1, 1), (1, 4))
    return page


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


def stored(page, store):
    return page.evaluate(
        """async (store) => {
            const {resultOf, transact} = await import("/js/library/database.js");
            return transact("readonly", (open) => resultOf(open(store).count()));
        }""",
        store,
    )


def test_deleting_for_good_frees_a_picture_with_its_last_user(visit, house):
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
        assert stored(page, "attachments") == left


def test_the_page_opens_where_it_was_left_and_asks_to_be_kept(visit):
    page = visit()
    page.evaluate("() => { navigator.storage.persist = async () => (window.asked = true); }")
    begin(page)
    eventually(lambda: page.evaluate("window.asked"), page)
    context, url = page.context, page.url.partition("#")[0]
    page.goto("about:blank")
    later = context.new_page()
    later.goto(url)
    expect(later.locator("#play-name")).to_be_visible()
    assert shown(later) == BEGUN


def test_two_tabs_hold_two_puzzles(visit):
    page = begin(visit())
    other = second_tab(page)
    drag(other, (4, 3))
    expect_board(page, [*BEGUN[:3], "..#.."])
    choose(other, puzzle_file(HOUSE))
    go(other, "Play")
    drag(other, (8, 1), (8, 10))
    drag(page, (2, 1))
    for tab in (page, other):
        tab.reload()
    expect_board(page, ["####.", "#....", ".....", "..#.."])
    expect_board(other, ["." * 10] * 7 + ["#" * 10])


def test_tabs_that_change_one_game_unaware_of_each_other_keep_both(visit):
    page = visit()
    page.context.add_init_script("BroadcastChannel.prototype.postMessage = () => {}")
    page.reload()
    other = second_tab(begin(page))
    drag(other, (4, 3))
    go(other, "Library")
    expect(other.locator(".tile")).to_contain_text("of 9 lines")
    drag(page, (2, 1))
    expect(page.locator("#toast")).to_contain_text("working on a copy")
    drag(page, (2, 4))
    reopen(page, "Key")
    assert shown(page) == [*BEGUN[:3], "..#.."]
    reopen(page, "Key (copy)")
    assert shown(page) == ["####.", "#..#.", *BLANK[2:]]


def test_a_move_that_the_database_had_no_time_for_is_kept(visit):
    page = begin(visit())
    page.evaluate("""async () => {
        const {transact, resultOf} = await import("/js/library/database.js");
        const busy = async (store) => { for (;;) await resultOf(store("cards").count()); };
        transact("readwrite", busy);
    }""")
    drag(page, (4, 3))
    page.reload()
    expect_board(page, [*BEGUN[:3], "..#.."])


def test_the_library_goes_into_a_file_and_back(visit, house, tmp_path):
    page = begin(visit())
    stage(page, house, times=1)
    choose(page, misprinted_sheet())
    go(page, "Draw")
    drag(page, (2, 2), (2, 9))
    drawn = shown(page)
    go(page, "Library")
    file = downloaded(page, "#library-save", tmp_path)

    fresh = visit()
    fresh.click("#example")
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
    for _ in range(2):
        choose(page, puzzle_file(HOUSE))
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


def test_a_full_store_says_so_and_loses_nothing(visit, server, house, tmp_path):
    page = visit()
    device = page.context.new_cdp_session(page)
    origin = {"origin": server.url.rstrip("/")}
    device.send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": 1_500_000})
    page.reload()
    begin(page)
    stage(page, house)
    choose(page, file_of("huge.png", random.Random(1).randbytes(4_000_000), "image/png"))
    expect(page.locator("#storage")).to_contain_text("storage is full")
    go(page, "Library")
    expect(titles(page)).to_have_text(["huge.png", "Key"])
    assert downloaded(page, "#storage-save", tmp_path).stat().st_size > 4_000_000
    other = second_tab(page)
    reopen(other, "Key")
    assert shown(other) == BEGUN

    device.send("Storage.overrideQuotaForOrigin", origin)
    page.click("#storage-retry")
    expect(page.locator("#storage")).to_be_hidden()
    assert stored(page, "attachments") == 3


def test_storage_that_is_turned_off_leaves_a_page_that_works(visit):
    page = visit()
    page.add_init_script("indexedDB.open = () => { throw new DOMException('', 'SecurityError'); }")
    page.reload()
    begin(page)
    expect(page.locator("#storage")).to_contain_text("refuses to store")
    assert shown(page) == BEGUN


def test_the_start_and_a_move_touch_no_other_entry(visit):
    page = visit()
    many = [puzzle_file(replace(HOUSE, title=f"No. {n}"), f"{n}.non") for n in range(12)]
    page.set_input_files("#file", many)
    expect(page.locator("#batch-text")).to_contain_text("Added 12")
    reopen(page, "No. 3")
    page.add_init_script("""window.used = [];
        for (const name of ["get", "put", "getAll", "getAllKeys", "openCursor"]) {
            const original = IDBObjectStore.prototype[name];
            IDBObjectStore.prototype[name] = function (key) {
                used.push(key?.id ?? key ?? name);
                return original.call(this, key);
            };
        }""")
    page.reload()
    drag(page, (1, 5))
    eventually(lambda: len(page.evaluate("used")) >= 4, page)
    (only,) = set(page.evaluate("used"))
    assert re.fullmatch(r"\d+-\d+", only)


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


def test_a_book_is_read_whole_and_its_pages_can_be_turned(visit, book):
    page = visit()
    bring(page, "drop", book)
    expect(page.locator("#batch-text")).to_contain_text("Added 1 puzzle")
    expect(page.locator("#batch-faults")).to_contain_text("book.pdf, page 2")
    assert stored(page, "attachments") == 3, "the file is stored once"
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
    assert re.findall("Key|Hut|Villa|Answers", text)[:3] == ["Key", "Villa", "Answers"]
