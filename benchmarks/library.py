"""Whether a large library is slower: 200 entries against 2,000, each with pictures of its own.

    python -m benchmarks.library

The two take turns, so that a busy machine weighs on both alike. It needs about 1 GB in the
temporary folder.

- server: from starting ``nonoscan serve`` until it prints its address.
- start: from loading the page until the last game's board is drawn.
- list: from going to the Library until its tiles are there.
- move: from a move until the server has stored it.
"""

import shutil
import statistics
import sys
import time
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

from benchmarks.serve import serving
from nonoscan.api.collecting import finds_in
from nonoscan.api.options import Options
from nonoscan.library.attachments import Attachment, attachment_of
from nonoscan.library.database import Database
from nonoscan.library.entries import new_entry, new_id
from nonoscan.library.store import Store
from scenes.browser.chromium import FLAGS

SIZES = (200, 2000)
MOST_RATIO = 1.5
ROUNDS = 15
PICTURE = Path(__file__).parent.parent / "samples" / "in-play.png"

TIME_THE_START = """new MutationObserver(() => {
    if (document.querySelector("#play .field[viewBox]")) window.started ??= performance.now();
}).observe(document, {subtree: true, attributes: true})"""
LIST = """async () => {
    const [{go}, begun] = [await import("/js/tabs.js"), performance.now()];
    await new Promise((listed) => {
        const list = document.getElementById("library-list");
        new MutationObserver(listed).observe(list, {childList: true});
        go("library");
    });
    const taken = performance.now() - begun;
    go("play");
    return taken;
}"""
MOVE = """async () => {
    const {currentGame, move} = await import("/js/play/game.js");
    const {flush, storageTrouble} = await import("/js/library/store.js");
    const [value, begun] = [currentGame().marks[0][0] === "#" ? "." : "#", performance.now()];
    move([{row: 1, column: 1, value}]);
    await flush();
    if (storageTrouble()) throw storageTrouble();
    return performance.now() - begun;
}"""


def fill(library: Path, size: int) -> None:
    ((_, find),) = finds_in(PICTURE, PICTURE.name, Options(), 1)
    assert find.picture
    original = attachment_of("file", PICTURE.read_bytes(), {"name": PICTURE.name})
    store = Store(Database(library))
    for number in range(size):
        file, picture = (Attachment(new_id(), each.data) for each in (original, find.picture))
        store.attach(file)
        store.attach(picture)
        own = {"id": new_id(), "name": f"{number}.png", "files": [file.id], "picture": picture.id}
        store.save(new_entry(find.source | own))


def open_a_game(page: Page, url: str) -> None:
    page.set_default_timeout(120_000)
    page.goto(f"{url}#/library")
    page.locator(".tile .summary").first.click()
    page.locator("#play .field[viewBox]").wait_for()
    page.add_init_script(TIME_THE_START)


def time_once(library: Path, page: Page) -> dict[str, float]:
    begun = time.perf_counter()
    with serving(library):
        times = {"server": (time.perf_counter() - begun) * 1000}
    page.reload()
    page.locator("#play .field[viewBox]").wait_for()
    times["start"] = page.evaluate("started")
    for name, script in ("list", LIST), ("move", MOVE):
        times[name] = statistics.median(page.evaluate(script) for _ in range(5))
    return times


def main() -> int:
    with ExitStack() as stack:
        folder = stack.enter_context(TemporaryDirectory())
        chromium = stack.enter_context(sync_playwright()).chromium
        browser = chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        stack.enter_context(closing(browser))
        pages = {}
        for size in SIZES:
            fill(library := Path(folder, f"{size}.sqlite"), size)
            print(f"{size} entries: {library.stat().st_size / 1e6:.0f} MB")
            url, _ = stack.enter_context(serving(library))
            pages[library] = browser.new_page()
            open_a_game(pages[library], url)
        rounds = [[time_once(*each) for each in pages.items()] for _ in range(ROUNDS)]
    ratios = []
    for name in rounds[0][0]:
        few, many = (statistics.median(one[side][name] for one in rounds) for side in (0, 1))
        ratios.append(many / few)
        print(f"{name}: {few:.1f} ms and {many:.1f} ms: {many / few:.2f}x")
    return int(max(ratios) > MOST_RATIO)


if __name__ == "__main__":
    sys.exit(main())
