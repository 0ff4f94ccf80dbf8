"""What the browser tests do to the page, and the inputs that they share."""

import io
import os
import time
from base64 import b64encode
from contextlib import closing
from dataclasses import replace
from urllib.parse import parse_qsl, urlsplit

from PIL import Image, ImageDraw
from playwright.sync_api import expect

from nonoscan import Puzzle, Run, formats
from nonoscan.render.sheet import draw_sheet

PATIENCE_MS = int(os.environ.get("PATIENCE_MS", 90_000))
"""Only a failing test waits this long, unless the machine is very busy."""
LAG_MS = int(os.environ.get("LAG_MS", 0))
"""The server keeps each request waiting for up to this long, which brings out races."""
FLAGS = [
    *("--disable-background-networking", "--disable-component-update", "--disable-quic"),
    "--disable-gpu",  # With no graphics card, emulating one costs more than drawing without.
    "--enable-features=NetworkServiceInProcess2",  # Each of a page's many files loads sooner.
]
STORED_URL = "http://localhost:8765/"
"""A profile's storage belongs to an address, so Chromium is told to find the server there."""

GRID = ["####.", "#..#.", "#####", "..#.."]
PUZZLE = Puzzle.from_grid(GRID, title="Key")
BLANK = ["....."] * 4
BEGUN = ["####.", *BLANK[1:]]
HOUSE = Puzzle.from_grid(
    [
        "....#..#..",
        "...#####..",
        ".#######..",
        "#########.",
        ".#..#..#..",
        ".#######.#",
        ".##..#####",
        "##########",
    ]
)
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}


def started(page):
    """After a reload, the page takes no file until it has heard from the server."""
    expect(page.locator("main > section:not([hidden])")).to_have_count(1)


def upload(page, puzzle, name="puzzle.non"):
    started(page)
    file = {"name": name, "mimeType": "text/plain", "buffer": formats.write(puzzle, "non").data}
    with page.expect_response("**/api/solve*"):
        page.set_input_files("#file", file)
    expect(page.locator("#opening")).to_be_hidden()


def go(page, tab):
    page.get_by_role("link", name=tab, exact=True).click()
    expect(page.get_by_role("region", name=tab, exact=True)).to_be_visible()


def click(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def downloaded(page, starter, folder):
    with page.expect_download() as download:
        page.click(starter)
    path = folder / download.value.suggested_filename
    download.value.save_as(path)
    return path


def shown(page):
    """The cells that are drawn on the visible board, found by looking at each one's centre."""
    return on_board(page, CELLS_SHOWN)


def on_board(page, function):
    """What the function gives for the visible board. A locator would cost several times as much."""
    script = f"""[...document.querySelectorAll(".field[viewBox]")]
        .filter((field) => field.checkVisibility()).map({function})"""
    (result,) = eventually(lambda: page.evaluate(script), page)
    return result


CELLS_SHOWN = """(field) => {
        const {width, height} = field.viewBox.baseVal;
        const marks = [...field.querySelector("g").children];
        const at = (x, y) => {
            const crosses = marks.at(-1), point = new DOMPoint(x + 0.5, y + 0.5);
            const ink = marks.slice(0, -1).find((path) => path.isPointInFill(point));
            const crossed = crosses.getAttribute("d").includes(`M${x + 1 - 0.32},${y + 1 - 0.32}l`);
            return ink ? "#" : crossed ? "x" : ".";
        };
        const row = (_, y) => Array.from({length: width}, (_, x) => at(x, y)).join("");
        return Array.from({length: height}, row);
    }"""


def expect_board(page, cells):
    """Waits until the visible board shows these cells."""
    eventually(lambda: shown(page) == list(cells), page)


def eventually(holds, page):
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while not (found := holds()):
        assert time.monotonic() < deadline, "it never came to hold"
        page.wait_for_timeout(30)
    return found


def centre(page, row, column):
    box, width, height = on_board(
        page,
        """(field) => {
            const {width, height} = field.viewBox.baseVal;
            return [field.getBoundingClientRect().toJSON(), width, height];
        }""",
    )
    return {
        "x": box["x"] + (column - 0.5) * box["width"] / width,
        "y": box["y"] + (row - 0.5) * box["height"] / height,
    }


def drag(page, start, end=None, button="left"):
    page.mouse.move(**centre(page, *start))
    page.mouse.down(button=button)
    if end:
        page.mouse.move(**centre(page, *end))
    page.mouse.up(button=button)


def swipe(page, *moments):
    """Each moment is a list of the points that fingers are on."""
    device = page.context.new_cdp_session(page)
    kinds = ["touchStart", *["touchMove"] * (len(moments) - 1), "touchEnd"]
    for kind, points in zip(kinds, [*moments, []], strict=True):
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def fits_the_screen(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def open_profile(chromium, path, folder, port):
    """Chromium on a profile that outlives it, with the server on ``port`` at ``STORED_URL``."""
    rule = f"--host-resolver-rules=MAP localhost:8765 127.0.0.1:{port}"
    return closing(
        chromium.launch_persistent_context(
            os.fspath(folder), executable_path=path, args=[*FLAGS, rule]
        )
    )


def file_of(name, data, kind="application/octet-stream"):
    return {"name": name, "mimeType": kind, "buffer": data}


def misprinted_sheet():
    """``HOUSE``, but that row 4 says 4 and not 9."""
    misprinted = replace(HOUSE, rows=(*HOUSE.rows[:3], (Run(4),), *HOUSE.rows[4:]), goal=None)
    return file_of("house.png", draw_sheet(misprinted, "png"), "image/png")


def png_of(name, image):
    data = io.BytesIO()
    image.save(data, "PNG")
    return file_of(name, data.getvalue(), "image/png")


def oval(color="black"):
    picture = Image.new("RGB", (400, 200), "white")
    ImageDraw.Draw(picture).ellipse((10, 10, 390, 190), fill=color)
    return png_of("oval.png", picture)


def puzzle_file(puzzle, name="puzzle.non"):
    return file_of(name, formats.write(puzzle, "non").data, "text/plain")


def stage(page, answer, times=None):
    """Makes this the answer for the next readings. Returns a list that gathers their queries."""
    queries = []

    def reply(route):
        queries.append(dict(parse_qsl(urlsplit(route.request.url).query)))
        route.fulfill(json=answer)

    page.route("**/api/extract*", reply, times=times)
    return queries


def sent_again(page, answer):
    """Reads the open picture again from its corners, and returns the file that the page sent."""
    stage(page, answer)
    page.evaluate("""() => {
        const original = fetch;
        fetch = (url, options) => {
            if (url.includes("corners")) window.sent = options.body;
            return original(url, options);
        };
    }""")
    click(page, "Set corners")
    with page.expect_response("**/api/extract*corners*"):
        click(page, "Read again")
    expect(page.locator("#opening")).to_be_hidden()
    return bytes.fromhex(page.evaluate("async () => (await sent.bytes()).toHex()"))


def choose(page, *files, if_kept="Start another"):
    """Chooses files, and waits until the first has been read. The library may have it already."""
    started(page)
    with page.expect_response("**/api/extract*"):
        page.set_input_files("#file", files)
    expect(page.locator("#opening")).to_be_hidden()
    if if_kept and page.locator("#kept-dialog").is_visible():
        click(page, if_kept)


def begin(page):
    """Starts a game of ``PUZZLE``, with the board ``BEGUN``."""
    choose(page, puzzle_file(PUZZLE))
    go(page, "Play")
    drag(page, (1, 1), (1, 4))
    return page


def bring(page, gesture, *files, text=""):
    """A drop or a paste."""
    page.evaluate(
        """([gesture, files, text]) => {
            const data = new DataTransfer();
            for (const [name, type, base64] of files) {
                const bytes = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
                data.items.add(new File([bytes], name, {type}));
            }
            if (text) data.setData("text/plain", text);
            const options = {bubbles: true, dataTransfer: data, clipboardData: data};
            const Kind = gesture === "drop" ? DragEvent : ClipboardEvent;
            document.body.dispatchEvent(new Kind(gesture, options));
        }""",
        [
            gesture,
            [(f["name"], f["mimeType"], b64encode(f["buffer"]).decode()) for f in files],
            text,
        ],
    )


def titles(page):
    return page.locator("#library-list .tile b")


def reopen(page, title, view="Play"):
    """Opens something from the library, and goes to a view."""
    go(page, "Library")
    click(page, f"Open {title}")
    expect(page.locator("#library")).to_be_hidden()
    go(page, view)


def second_tab(page):
    saved(page)
    other = page.context.new_page()
    other.goto(page.url.partition("#")[0])
    expect(other.locator("main > section:visible")).to_have_count(1)
    return other


def saved(page):
    """Waits until the server has all that was done in this tab."""
    eventually(lambda: is_saved(page), page)


def is_saved(page):
    return page.evaluate("import('/js/library/store.js').then(({unsaved}) => !unsaved().length)")


def field(page, name):
    return page.get_by_role("textbox", name=name, exact=True)


def set_size(page, **sides):
    for side, cells in sides.items():
        page.get_by_role("spinbutton", name=side.title()).fill(str(cells))
        page.keyboard.press("Enter")
