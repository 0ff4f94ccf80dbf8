"""Whether a full library slows the page: its start and a move, with 1 puzzle and with 200.

    python -m benchmarks.library

Each puzzle has its own copy of a picture. The two Chromium profiles take turns, so that a busy
machine weighs on both alike. A start lasts until the board is drawn, and a move until it is stored.
"""

import shutil
import statistics
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

from benchmarks.serve import serving
from tests.web.driving import FLAGS

SIZES = (1, 200)
ROUNDS = 15
PICTURE = Path(__file__).parent.parent / "samples" / "in-play.png"

FILL = """async (size) => {
    const {newEntry, newSource} = await import("/js/library/entries.js");
    const {attach, loadAttachment, save} = await import("/js/library/store.js");
    const {source} = (await import("/js/library/slots.js")).slots.puzzle.entry;
    const copy = async (id) => attach(await loadAttachment(id));
    for (let made = 1; made < size; made++) {
        const [file, picture] = [await copy(source.files[0]), await copy(source.picture)];
        await save(newEntry({source: newSource({...source, files: [file], picture})}));
    }
}"""
TIME_THE_START = """new MutationObserver(() => {
    if (document.querySelector("#play .field[viewBox]")) window.started ??= performance.now();
}).observe(document, {subtree: true, attributes: true})"""
MOVE = """async () => {
    const {currentGame, move} = await import("/js/play/game.js");
    const {flush} = await import("/js/library/store.js");
    const [value, begun] = [currentGame().marks[0][0] === "#" ? "." : "#", performance.now()];
    move([{row: 1, column: 1, value}]);
    await flush();
    return performance.now() - begun;
}"""


def fill(page: Page, address: str, size: int) -> None:
    page.set_default_timeout(120_000)
    page.goto(f"http://{address}/")
    page.locator("#start").wait_for()
    page.set_input_files("#file", PICTURE)
    page.locator("#read-photo image").wait_for()
    page.evaluate(FILL, size)
    page.get_by_role("link", name="Library").click()
    page.locator(".tile").nth(size - 1).wait_for(state="attached")
    page.get_by_role("link", name="Play", exact=True).click()
    page.add_init_script(TIME_THE_START)


def time_once(page: Page) -> tuple[float, float]:
    page.reload()
    page.locator("#play .field[viewBox]").wait_for()
    return page.evaluate("started"), statistics.median(page.evaluate(MOVE) for _ in range(5))


def main() -> None:
    with ExitStack() as stack:
        address, _ = stack.enter_context(serving())
        chromium = stack.enter_context(sync_playwright()).chromium
        pages = []
        for size in SIZES:
            folder = stack.enter_context(TemporaryDirectory())
            profile = chromium.launch_persistent_context(
                folder, executable_path=shutil.which("chromium"), args=FLAGS
            )
            pages.append(stack.enter_context(closing(profile)).new_page())
            fill(pages[-1], address, size)
        rounds = [[time_once(page) for page in pages] for _ in range(ROUNDS)]
    for at, name in enumerate(("start", "move")):
        few, many = (statistics.median(one[side][at] for one in rounds) for side in (0, 1))
        print(
            f"{name}: {few:.1f} ms with {SIZES[0]}, {many:.1f} with {SIZES[1]}: {many / few:.2f}x"
        )


if __name__ == "__main__":
    main()
