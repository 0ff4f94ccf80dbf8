"""The main jobs in Firefox, in one go, since starting it is most of the cost."""

import re

import nonoscan
from tests.web.driving import HOUSE, misprinted_sheet, oval
from tests.web.firefox import started, wait_for


def arrived(folder, pattern):
    def find():
        done = not any(folder.glob("*.part"))
        return done and [path for path in folder.glob(pattern) if path.stat().st_size]

    return wait_for(find)[0]


def go(tab, view):
    tab.click(f"nav a[href='#/{view}']")
    tab.ask(f"#{view}", "() => true")


def test_read_solve_play_draw_and_keep(program, server, tmp_path):
    for file in (misprinted_sheet(), oval()):
        (tmp_path / file["name"]).write_bytes(file["buffer"])
    with started(program("firefox-esr"), tmp_path) as tab:
        server.empty_library()
        tab.visit(server.url)
        tab.expect("#start", "Bring a nonogram")
        tab.choose("#file", tmp_path / "house.png")
        tab.expect("#read-verdict", "No solution")
        tab.ask("body:not(:has(dialog[open]))", "() => true")
        tab.type("[aria-label='Row 4']", "9")
        tab.expect("#read-verdict", "One solution")

        go(tab, "solve")
        wait_for(lambda: tab.shown() == list(HOUSE.goal))
        tab.click("#solve-download")
        tab.click("#export-download")
        assert nonoscan.load(arrived(tmp_path, "house.non")).goal == HOUSE.goal
        tab.ask("body:not(:has(dialog[open]))", "() => true")

        go(tab, "play")
        tab.drag((8, 1), (8, 10))
        tab.click("#hint")
        tab.expect("#advice", "Look at")
        tab.reload()
        assert tab.shown() == ["." * 10] * 7 + ["#" * 10]
        for row, cells in enumerate(HOUSE.goal[:7], 1):
            for run in re.finditer("#+", cells):
                tab.drag((row, run.start() + 1), (row, run.end()))
        tab.expect("#finish-figures", "Score")

        go(tab, "draw")
        tab.choose("#trace-file", tmp_path / "oval.png")
        tab.expect("#trace-size-value", "×")
        tab.drag((1, 1), (1, 3))
        drawn = tab.shown()
        assert drawn[0].startswith("###")

        go(tab, "library")
        tab.click("#library-all")
        tab.click("#library-booklet")
        tab.click("#booklet-download")
        assert arrived(tmp_path, "booklet.pdf").read_bytes().startswith(b"%PDF")
        tab.reload()
        tab.expect("#library-count", "2 items")
        tab.click("#library-save")
        saved = arrived(tmp_path, "nonoscan-library-*.jsonl")

        tab.visit("about:blank")
        server.empty_library()
        tab.visit(server.url.replace("127.0.0.1", "localhost") + "#/library")
        tab.expect("#library-count", "0 items")
        tab.choose("#library-file", saved)
        tab.expect("#library-count", "2 items")
        tab.click("[aria-label='Open Untitled']")
        assert tab.shown() == drawn
        go(tab, "library")
        tab.click("[aria-label='Open house.png']")
        tab.expect("#finish", "Solved!")
        go(tab, "read")
        assert tab.ask("#read-photo image", "(image) => image.getBoundingClientRect().width") > 100
