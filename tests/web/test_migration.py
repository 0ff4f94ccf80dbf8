"""Profiles and a saved library that releases wrote, by ``stored/record.py``, open whole."""

import io
import json
import re
import zipfile
from contextlib import contextmanager
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

from nonoscan.library.store import Filter
from tests.web.driving import (
    PATIENCE_MS,
    STORED_URL,
    click,
    downloaded,
    drag,
    field,
    go,
    open_profile,
    reopen,
    saved,
    sent_again,
    shown,
    titles,
)

STORED = Path(__file__).with_name("stored")


@pytest.fixture
def returning(chromium, program, server, tmp_path):
    """Opens the page, on an empty library, in a profile that a release left."""

    @contextmanager
    def open_page(release=None):
        if release:
            with zipfile.ZipFile(STORED / f"{release}.zip") as packed:
                packed.extractall(tmp_path / "profile")
        server.empty_library()
        with open_profile(chromium, program("chromium"), tmp_path / "profile", server.port) as kept:
            kept.set_default_timeout(PATIENCE_MS)
            page = kept.new_page()
            page.goto(f"{STORED_URL}?token={server.token}")
            yield page

    return open_page


def expect_the_second_release_s_work(page, house, last_board):
    seen = json.loads((STORED / "library.json").read_text())
    go(page, "Library")
    expect(titles(page)).to_have_count(3)
    expect(page.locator("#bin-list b")).to_have_text(["Egg (copy)"])
    reopen(page, "Häuschen")
    assert shown(page) == seen[last_board]
    go(page, "Read")
    expect(field(page, "Correct row 4")).to_have_value("9")
    assert Image.open(io.BytesIO(sent_again(page, house))).format == "PNG"
    reopen(page, "Egg", "Draw")
    click(page, "Undo")
    assert shown(page) == json.loads((STORED / "release.json").read_text())["drawing"][0]
    reopen(page, "Key")
    assert shown(page) == seen["Key"]


def test_the_second_release_s_library_is_copied_in_once(returning, server, visit, house):
    with returning("library") as page:
        page.locator("#play .field").wait_for()
        phone = visit(url=server.url)
        saved(page)
        expect_the_second_release_s_work(phone, house, "unsaved")
        expect(phone.locator("#play-clock")).to_have_text(re.compile(r"^[34]:\d\d$"))

        saved(phone)
        server.store.purge(server.store.ids(Filter(deleted=True)))
        revision = server.store.revision()
        page.reload()
        go(page, "Library")
        expect(titles(page)).to_have_count(3)
        assert server.store.revision() == revision, "not even what was deleted for good comes again"

        # The browser's copy is still there, for another library.
        server.empty_library()
        page.reload()
        expect(page.locator("#bin-count")).to_have_text("Deleted (1)")
        expect(titles(page)).to_have_count(3)


def test_the_second_release_s_saved_library_restores(visit, house):
    page = visit()
    page.set_input_files("#file", STORED / "library.jsonl")
    expect(page.locator("#toast")).to_contain_text("Restored 4 items")
    page.reload()
    expect_the_second_release_s_work(page, house, "Häuschen")


def test_the_first_release_s_profile_opens_whole(returning, house, tmp_path):
    seen = json.loads((STORED / "release.json").read_text())
    with returning("release") as page:
        expect(page.locator("html")).to_have_attribute("data-theme", "dark")
        expect(page.locator("#read-name")).to_have_text("Häuschen")
        expect(field(page, "Correct row 4")).to_have_value("9")
        expect(page.locator("#review")).to_contain_text("Checked")
        expect(page.locator("#read-photo .strip")).to_have_count(18)
        assert Image.open(io.BytesIO(sent_again(page, house))).format == "PNG"

        go(page, "Play")
        assert shown(page) == seen["game"][1]
        assert downloaded(page, "#play-log", tmp_path).read_text().count(",") == 22
        click(page, "Undo")
        assert shown(page) == seen["game"][0]

        go(page, "Draw")
        expect(field(page, "Title")).to_have_value("Egg")
        assert shown(page) == seen["drawing"][1]
        click(page, "Undo")
        assert shown(page) == seen["drawing"][0]
        click(page, "Redo")
        page.get_by_role("slider", name="Size").fill("24")
        expect(page.locator("#draw .field")).to_have_attribute("viewBox", "0 0 24 11")
        assert shown(page)[4][8:16] == "." * 8, "what was erased by hand stays so"

        go(page, "Library")
        click(page, "Delete Egg")
        expect(titles(page)).to_have_text(["Häuschen"])
        page.reload()
        expect(page.locator("#bin-count")).to_have_text("Deleted (1)")
        expect(titles(page)).to_have_text(["Häuschen"])
        assert json.loads(page.evaluate("localStorage['nonoscan.drawing']"))["version"] == 1


def test_damaged_and_later_records_are_left_alone(returning):
    records = {
        "nonoscan.source": '{"version": 99, "value": "later"}',
        "nonoscan.game": "{broken",
        "nonoscan.drawing": '{"version": 1, "value": {"picture": 7}}',
    }
    with returning() as page:
        page.evaluate("(records) => Object.assign(localStorage, records)", records)
        page.reload()
        page.click("#example")
        drag(page, (1, 6))
        go(page, "Library")
        expect(titles(page)).to_have_text(["Example"])
        assert page.evaluate("({...localStorage})").items() >= records.items()
