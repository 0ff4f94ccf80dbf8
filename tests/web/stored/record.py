"""Has the first release's page fill a Chromium profile, and packs the profile's storage.

    python -m tests.web.stored.record PORT

PORT is that of ``nonoscan serve``, run from a checkout of 6401c4c. ``release.json`` gets what the
release showed at the end.
"""

import json
import shutil
import sys
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

from tests.web.driving import (
    STORED_URL,
    click,
    drag,
    go,
    misprinted_sheet,
    open_profile,
    oval,
    shown,
)

HERE = Path(__file__).parent


def work(page):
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


def main(port):
    expect.set_options(timeout=90_000)
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        with open_profile(playwright.chromium, shutil.which("chromium"), folder, port) as profile:
            seen = work(profile.new_page())
        with zipfile.ZipFile(HERE / "release.zip", "w", zipfile.ZIP_DEFLATED) as packed:
            for store in ("Local Storage", "IndexedDB", "WebStorage"):
                for path in sorted(Path(folder, "Default", store).rglob("*")):
                    if path.is_file() and not path.name.startswith("LOG"):
                        packed.write(path, path.relative_to(folder))
    (HERE / "release.json").write_text(json.dumps(seen, indent=1) + "\n")


if __name__ == "__main__":
    main(int(sys.argv[1]))
