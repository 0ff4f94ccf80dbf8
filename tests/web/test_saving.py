"""Work reaches the library from any tab or browser, even if the server is away or has no room."""

import json
import random
import re
import sqlite3

import jsonpatch
import pytest
from playwright.sync_api import expect

from nonoscan.library.store import Filter
from tests.web.driving import (
    BEGUN,
    BLANK,
    HOUSE,
    PHONE,
    begin,
    choose,
    click,
    downloaded,
    drag,
    eventually,
    expect_board,
    file_of,
    fits_the_screen,
    go,
    misprinted_sheet,
    puzzle_file,
    reopen,
    saved,
    second_tab,
    sent_again,
    shown,
    stage,
    titles,
)

LIBRARY = "**/api/library/**"


def stored(server):
    return [server.store.load(id)[0] for id in server.store.ids(Filter())]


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


def test_a_game_goes_on_with_its_undo_steps_and_clock_on_a_phone(visit, server):
    page = visit()
    page.clock.install()
    page.reload()
    saved(begin(page))
    page.clock.run_for("01:00")
    (id,) = server.store.ids(Filter())
    eventually(lambda: server.store.load(id)[1] >= 60_000, page)

    phone = visit(url=server.url.replace("127.0.0.1", "localhost"), **PHONE)
    go(phone, "Library")
    expect(titles(phone)).to_have_text(["Key"])
    assert fits_the_screen(phone)
    reopen(phone, "Key")
    assert shown(phone) == BEGUN
    expect(phone.locator("#play-clock")).to_have_text(re.compile(r"^[12]:\d\d$"))
    click(phone, "Undo")
    expect_board(page, BLANK)


def test_a_saved_library_has_the_time_since_the_last_move(visit, tmp_path):
    page = visit()
    page.clock.install()
    page.reload()
    saved(begin(page))
    page.clock.run_for("01:00")
    go(page, "Library")
    file = downloaded(page, "#library-save", tmp_path)
    page.close()
    fresh = visit()
    fresh.set_input_files("#file", file)
    expect(fresh.locator("#toast")).to_contain_text("Restored 1 item")
    reopen(fresh, "Key")
    expect(fresh.locator("#play-clock")).to_have_text(re.compile(r"^1:\d\d$"))


def test_two_that_change_one_game_at_once_keep_both(visit, server):
    page = begin(visit(expected="ERR_FAILED"))
    saved(page)
    other = visit(url=server.url)
    reopen(other, "Key")
    page.route(LIBRARY, lambda route: route.abort())
    drag(other, (4, 3))
    saved(other)
    drag(page, (2, 1))
    page.unroute_all()
    expect(page.locator("#toast")).to_contain_text("working on a copy")
    expect(page.locator("#storage")).to_be_hidden()
    drag(page, (2, 4))
    reopen(page, "Key")
    assert shown(page) == [*BEGUN[:3], "..#.."]
    reopen(other, "Key (copy)")
    assert shown(other) == ["####.", "#..#.", *BLANK[2:]]


def test_a_move_sends_the_move_and_the_start_fetches_no_list(visit, server, house):
    page = visit()
    stage(page, house)
    choose(page, misprinted_sheet())
    go(page, "Play")
    for row in range(1, 9):
        drag(page, (row, 1), (row, 10))
    saved(page)
    requests = []
    page.on("request", lambda sent: "/api/library/" in sent.url and requests.append(sent))
    page.reload()
    drag(page, (1, 1))
    saved(page)
    (move,) = (sent for sent in requests if sent.method in ("PUT", "PATCH"))
    (entry,) = stored(server)
    assert len(move.post_data) < 700 < len(json.dumps(entry)) / 5
    assert entry["game"]["marks"] == shown(page)
    assert not any("/cards" in sent.url or "/ids" in sent.url for sent in requests)


def test_a_patch_turns_one_version_into_the_other(visit):
    chance = random.Random(3)

    def value(depth):
        kind, size = chance.randrange(3 if depth else 1), chance.randrange(5)
        if kind == 2:
            return {chance.choice(["past", "a/b", "~", ""]): value(depth - 1) for _ in range(size)}
        return [value(depth - 1) for _ in range(size)] if kind else chance.choice([0, 1, "", None])

    steps = [[{"row": number}] for number in range(2002)]
    pairs = [({"past": steps[:2000]}, {"past": steps[2:]})]
    pairs += [({"past": value(3)}, {"past": value(3)}) for _ in range(300)]
    script = """async (pairs) => {
        const {patchOf} = await import("/js/library/patch.js");
        return JSON.stringify(JSON.parse(pairs).map(([before, after]) => patchOf(before, after)));
    }"""
    patches = json.loads(visit().evaluate(script, json.dumps(pairs)))
    assert len(patches[0]) == 4, "a full history sends only what comes and goes"
    for (before, after), patch in zip(pairs, patches, strict=True):
        assert jsonpatch.apply_patch(before, patch) == after


def test_a_move_that_was_on_its_way_when_the_tab_closed_is_kept(visit, server):
    page = begin(visit(expected="ERR_FAILED"))
    saved(page)
    held = []
    page.route("**/api/library/entries/*", lambda route: held.append(route), times=1)
    drag(page, (4, 3))
    eventually(lambda: held, page)
    page.reload()
    expect_board(page, [*BEGUN[:3], "..#.."])
    saved(page)
    assert stored(server)[0]["game"]["marks"] == shown(page)


@pytest.fixture
def disk(monkeypatch):
    """While ``disk["pages"]`` is set, SQLite finds its disk full at that size."""
    disk, connect = {"pages": None}, sqlite3.connect

    def limited(*arguments, **options):
        connection = connect(*arguments, **options)
        if disk["pages"]:
            connection.execute(f"PRAGMA max_page_count = {disk['pages']}")
        return connection

    monkeypatch.setattr(sqlite3, "connect", limited)
    return disk


def test_a_full_disk_is_named_and_the_work_waits_through_a_reload(
    visit, server, disk, house, tmp_path
):
    page = begin(visit(expected="503"))
    disk["pages"] = 100
    huge = random.Random(1).randbytes(600_000)
    stage(page, house)
    choose(page, file_of("huge.png", huge, "image/png"))
    expect(page.locator("#storage")).to_contain_text(
        re.compile("disk is full.*kept in this browser")
    )
    page.reload()
    expect(page.locator("#read-photo image")).to_be_visible()
    expect(page.locator("#storage")).to_be_visible()
    go(page, "Library")
    expect(titles(page)).to_have_text(["huge.png", "Key"])
    assert downloaded(page, "#storage-save", tmp_path).stat().st_size > len(huge)
    assert len(stored(server)) == 1

    disk["pages"] = None
    expect(page.locator("#storage")).to_be_hidden()
    other = visit(url=server.url)
    reopen(other, "huge.png", "Read")
    assert sent_again(other, house) == huge
    left = page.evaluate("import('/js/library/outbox.js').then(({leftOver}) => leftOver())")
    assert left == {"entries": [], "attachments": []}


def test_a_page_without_the_token_says_where_the_link_is_and_keeps_the_work(visit, server):
    server.empty_library()
    page = begin(visit(url=server.url.partition("?")[0], expected="401"))
    expect(page.locator("#storage")).to_contain_text("address that 'nonoscan serve' printed")
    page.reload()
    go(page, "Library")
    click(page, "Rename Key")
    page.keyboard.type("Lock\n")
    reopen(page, "Lock")
    expect(page.locator("#play-name")).to_have_text("Lock")
    assert stored(server) == []
    page.goto(server.url)
    expect_board(page, BEGUN)
    saved(page)
    (entry,) = stored(server)
    assert (entry["source"]["puzzle"]["title"], entry["game"]["marks"]) == ("Lock", BEGUN)


def test_a_browser_that_stores_nothing_still_has_the_library(visit, server):
    page = visit(expected="ERR_FAILED")
    page.add_init_script("indexedDB.open = () => { throw new DOMException('', 'SecurityError'); }")
    page.reload()
    saved(begin(page))
    assert stored(server)[0]["game"]["marks"] == BEGUN
    page.route(LIBRARY, lambda route: route.abort())
    drag(page, (4, 3))
    expect(page.locator("#storage")).to_contain_text("Save it to a file before you close")
