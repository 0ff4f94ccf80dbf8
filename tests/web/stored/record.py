"""Has a release's page fill a Chromium profile, and packs the profile's storage.

    python -m tests.web.stored.record release PORT    # 6401c4c
    python -m tests.web.stored.record library PORT    # a1e9e01

PORT is that of ``nonoscan serve``, run from a checkout of that commit, whose ``driving.py`` fits
its page. ``NAME.json`` gets what the page showed at the end. The second release starts from the
first one's profile, and also saves its library to ``library.jsonl``.
"""

import json
import shutil
import sys
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

from tests.web.driving import (
    PUZZLE,
    STORED_URL,
    choose,
    click,
    drag,
    go,
    misprinted_sheet,
    open_profile,
    oval,
    puzzle_file,
    reopen,
    shown,
)

HERE = Path(__file__).parent


def first_release(page):
    page.goto(STORED_URL)
    page.set_input_files("#file", misprinted_sheet())
    page.get_by_role("textbox", name="Correct row 4").fill("9")
    page.get_by_role("textbox", name="Title").fill("Häuschen")
    go(page, "Play")
    drag(page, (8, 1), (8, 10))
    drag(page, (1, 1), (1, 4), button="right")
    game = [shown(page)]
    drag(page, (4, 1), (4, 9))
    game.append(shown(page))
    click(page, "Hint")
    expect(page.locator("#advice")).to_contain_text("Look at")
    go(page, "Draw")
    page.set_input_files("#trace-file", oval())
    expect(page.locator("#draw-verdict")).to_contain_text("solution")
    page.get_by_role("slider", name="Size").fill("12")
    expect(page.locator("#draw .field")).to_have_attribute("viewBox", "0 0 12 6")
    drawing = [shown(page)]
    drag(page, (3, 5), (3, 8), button="right")
    drawing.append(shown(page))
    page.get_by_role("textbox", name="Title").fill("Egg")
    page.click("#theme")
    return {"game": game, "drawing": drawing}


def second_release(page):
    page.clock.install()
    page.goto(STORED_URL)
    reopen(page, "Häuschen")
    drag(page, (6, 2), (6, 8))
    seen = {"Häuschen": shown(page)}
    go(page, "Library")
    click(page, "Duplicate Egg")
    click(page, "Delete Egg (copy)")
    expect(page.locator("#bin")).to_be_visible()
    choose(page, puzzle_file(PUZZLE))
    go(page, "Play")
    drag(page, (1, 1), (1, 4))
    seen["Key"] = shown(page)
    page.clock.run_for("03:00")
    go(page, "Library")
    page.clock.run_for("00:02")
    with page.expect_download() as download:
        page.click("#library-save")
    download.value.save_as(HERE / "library.jsonl")
    # A last move for which the database has no room, and which waits in localStorage.
    reopen(page, "Häuschen")
    page.evaluate("() => { IDBObjectStore.prototype.put = () => { throw new Error(); }; }")
    drag(page, (1, 5))
    expect(page.locator("#storage")).to_be_visible()
    return seen | {"unsaved": shown(page)}


def main(name, port):
    expect.set_options(timeout=90_000)
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        if name == "library":
            shutil.unpack_archive(HERE / "release.zip", folder)
        work = {"release": first_release, "library": second_release}[name]
        with open_profile(playwright.chromium, shutil.which("chromium"), folder, port) as profile:
            profile.set_default_timeout(90_000)
            seen = work(profile.new_page())
        with zipfile.ZipFile(HERE / f"{name}.zip", "w", zipfile.ZIP_DEFLATED) as packed:
            for store in ("Local Storage", "IndexedDB", "WebStorage"):
                for path in sorted(Path(folder, "Default", store).rglob("*")):
                    if path.is_file() and not path.name.startswith("LOG"):
                        packed.write(path, path.relative_to(folder))
    (HERE / f"{name}.json").write_text(json.dumps(seen, indent=1) + "\n")


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
