"""A Chromium profile that the first release filled, by ``stored/record.py``, opens whole."""

import io
import json
import zipfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect

from tests.web.driving import (
    PATIENCE_MS,
    STORED_URL,
    click,
    downloaded,
    drag,
    field,
    go,
    open_profile,
    sent_again,
    shown,
    titles,
)

STORED = Path(__file__).with_name("stored")


def test_the_first_release_s_profile_opens_whole(chromium, program, server, house, tmp_path):
    seen = json.loads((STORED / "release.json").read_text())
    with zipfile.ZipFile(STORED / "release.zip") as packed:
        packed.extractall(tmp_path / "profile")
    with open_profile(chromium, program("chromium"), tmp_path / "profile", server.port) as profile:
        profile.set_default_timeout(PATIENCE_MS)
        page = profile.new_page()
        page.goto(STORED_URL)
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


def test_damaged_and_later_records_are_left_alone(chromium, program, server, tmp_path):
    records = {
        "nonoscan.source": '{"version": 99, "value": "later"}',
        "nonoscan.game": "{broken",
        "nonoscan.drawing": '{"version": 1, "value": {"picture": 7}}',
    }
    with open_profile(chromium, program("chromium"), tmp_path, server.port) as profile:
        profile.set_default_timeout(PATIENCE_MS)
        page = profile.new_page()
        page.goto(STORED_URL)
        page.evaluate("(records) => Object.assign(localStorage, records)", records)
        page.reload()
        page.click("#example")
        drag(page, (1, 6))
        go(page, "Library")
        expect(titles(page)).to_have_text(["Example"])
        assert page.evaluate("({...localStorage})").items() >= records.items()
