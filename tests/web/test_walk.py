"""A random walk through the page, beside a plain model of what it should keep.

It has two tabs of one browser and one of another, and the server is killed now and then.
"""

import os
import random
import signal
import sqlite3
import subprocess
import sys
import threading
from collections import Counter
from contextlib import closing
from copy import deepcopy
from dataclasses import dataclass, field
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from nonoscan import Puzzle
from nonoscan.library.database import Database
from nonoscan.library.entries import card_of, summary_of
from nonoscan.library.store import Filter, Store
from tests.web import driving
from tests.web.driving import bring, choose, click, drag, eventually, on_board, puzzle_file, titles

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it kills a process group")
ACTIONS = 500
TITLES = {
    "Play": "document.getElementById('play-name').textContent",
    "Draw": "document.getElementById('draw-title').value",
}
HAS_CAUGHT_UP = """async () => {
    const [{slots}, {load}] = await Promise.all(
        ["slots", "store"].map((name) => import(`/js/library/${name}.js`)));
    for (const {entry} of Object.values(slots)) {
        const versions = entry && (await load(entry.id)).versions;
        if (entry && JSON.stringify(versions) !== JSON.stringify(entry.versions)) return false;
    }
    return true;
}"""


class Server:
    """``nonoscan serve`` as a process, which comes back on the same port."""

    def __init__(self, library):
        self.library, self.url = library, "http://127.0.0.1:0/"
        self.start()
        self.store = Store(Database(library))

    def start(self):
        options = ["--port", str(urlsplit(self.url).port), "--library", self.library]
        command = [sys.executable, "-m", "nonoscan", "serve", "--no-browser", *options]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, start_new_session=True)
        with self.process.stdout as lines:
            self.url = lines.readline().decode().strip()

    def kill(self):
        """With its workers, which are in the group that it was given."""
        if self.process.returncode is None:
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()

    def boards(self):
        """Each title's board on the disk, once all that is there has proved whole."""
        with closing(sqlite3.connect(self.library)) as file:
            assert file.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        boards = {}
        for card in self.store.cards(Filter()):
            entry, _ = self.store.load(card["id"])
            assert card_of(entry) == card
            assert all(map(self.store.attachment, entry["attachments"]))
            if drawing := entry.get("drawing"):
                board = [row.replace("a", "#") for row in drawing["picture"]["grid"]]
            else:
                board = entry["game"]["marks"] if entry.get("game") else ["." * 6] * 4
            boards[summary_of(entry).title] = board
        return boards


@pytest.fixture
def mortal(tmp_path):
    server = Server(tmp_path / "library.sqlite")
    yield server
    server.kill()


def press(page, selector):
    """A click by the mouse, without Playwright's wait for frames, which is most of its cost."""
    script = """(selector) => [...document.querySelectorAll(selector)]
        .filter((found) => found.checkVisibility() && !found.disabled)
        .flatMap((found) => {
            found.scrollIntoView({block: "center"});
            const {x, y, width, height} = found.getBoundingClientRect();
            const middle = [x + width / 2, y + height / 2];
            return found.contains(document.elementFromPoint(...middle)) ? [middle] : [];
        })"""
    (middle,) = eventually(lambda: page.evaluate(script, selector), page)
    page.mouse.click(*middle)


@dataclass
class Item:
    view: str
    board: list[str]
    clues: list[str] = field(default_factory=list)
    past: list[list[str]] = field(default_factory=list)
    deleted: bool = False

    def change(self, board):
        self.past.append(self.board)
        self.board = board


class Walk:
    """Each action returns False where it doesn't apply."""

    def __init__(self, server, tabs, seed):
        self.server = server
        self.chance = random.Random(seed)
        self.tabs = tabs
        self.items = {}
        self.open = [{} for _ in tabs]
        self.at = 0
        self.made = 0

    @property
    def page(self):
        return self.tabs[self.at]

    def new_title(self):
        self.made += 1
        return f"Item {self.made}"

    def pick(self, deleted=False):
        found = [title for title, item in self.items.items() if item.deleted == deleted]
        return self.chance.choice(found) if found else None

    def show(self, view):
        hidden = f"document.getElementById('{view.lower()}').hidden"
        if self.page.evaluate(hidden):
            press(self.page, f"nav a[href='#/{view.lower()}']")
            eventually(lambda: not self.page.evaluate(hidden), self.page)

    def current(self, view):
        """The open item, once the tab shows it as the model has it."""
        if item := self.items.get(title := self.open[self.at].get(view)):
            self.show(view)
            seen = f"(field) => [{TITLES[view]}, ({driving.CELLS_SHOWN})(field)]"
            eventually(lambda: on_board(self.page, seen) == [title, item.board], self.page)
        return item

    def switch_tabs(self):
        """Coming to a tab gives it the focus, and it then fetches what was done elsewhere."""
        driving.saved(self.page)
        self.at = self.chance.choice([at for at in range(len(self.tabs)) if at != self.at])
        self.page.evaluate("dispatchEvent(new Event('focus'))")
        eventually(lambda: self.page.evaluate(HAS_CAUGHT_UP), self.page)

    def kill_the_server(self):
        """It dies at some moment during three moves. One more is made without it."""
        view = self.chance.choice(["Play", "Draw"])
        if not (item := self.current(view)):
            return False
        driving.saved(self.page)
        killer = threading.Timer(self.chance.uniform(0, 0.25), self.server.kill)
        killer.start()
        since_saved = [item.board]
        for _ in range(3):
            self.mark(view)
            since_saved = [*([] if driving.is_saved(self.page) else since_saved), item.board]
        killer.join()
        stored, title = self.server.boards(), self.open[self.at][view]
        assert stored.pop(title) in since_saved
        others = {
            t: each.board for t, each in self.items.items() if t != title and not each.deleted
        }
        assert stored == others

        self.mark(view)
        expect(self.page.locator("#storage")).to_contain_text("kept in this browser")
        if leaves := self.chance.random() < 0.5:
            address = self.page.url
            self.page.goto("about:blank")
        self.server.start()
        if leaves:
            self.page.goto(address)
            self.current(view)
        driving.saved(self.page)
        assert self.server.boards()[title] == item.board
        for tab in self.tabs:
            tab.evaluate("dispatchEvent(new Event('focus'))")
            expect(tab.locator("#storage")).to_be_hidden()
        return True

    def reload(self):
        self.page.reload()
        expect(self.page.locator("main > section:visible")).to_have_count(1)

    def open_a_file(self):
        title = self.new_title()
        grid = ["".join(self.chance.choices("#.", (2, 1), k=5)) + "#" for _ in range(4)]
        puzzle = Puzzle.from_grid(grid, title=title)
        choose(self.page, puzzle_file(puzzle))
        clues = ["".join(str(run.length) for run in clue) for clue in puzzle.rows]
        self.items[title] = Item("Play", ["." * 6] * 4, clues)
        self.open[self.at]["Play"] = title

    def paste_stray_text(self):
        with self.page.expect_response("**/api/extract*"):
            bring(self.page, "paste", text="see you at eight")
        click(self.page, "Dismiss")

    def start_a_drawing(self):
        self.show("Draw")
        click(self.page, "New drawing")
        title = self.open[self.at]["Draw"] = self.new_title()
        self.page.fill("#draw-title", title)
        self.items[title] = Item("Draw", ["." * 15] * 15)

    def mark(self, view=None):
        if not (item := self.current(view or self.chance.choice(["Play", "Play", "Draw"]))):
            return False
        row, column = self.chance.randrange(4), self.chance.randrange(6)
        crosses = item.view == "Play" and self.chance.random() < 0.4
        drag(self.page, (row + 1, column + 1), button="right" if crosses else "left")
        cells = [list(marks) for marks in item.board]
        wanted = "x" if crosses else "#"
        cells[row][column] = "." if cells[row][column] == wanted else wanted
        item.change(["".join(marks) for marks in cells])
        return True

    def undo(self):
        item = self.current(self.chance.choice(["Play", "Draw"]))
        if not (item and item.past):
            return False
        press(self.page, "[aria-label=Undo]")
        item.board = item.past.pop()
        return True

    def start_over(self):
        item = self.current("Play")
        if not item or set("".join(item.board)) == {"."}:
            return False
        self.page.dblclick("#play-restart")
        item.change(["." * 6] * 4)
        return True

    def shrink_and_take_it_back(self):
        if not self.current("Play"):
            return False
        self.show("Read")
        driving.set_size(self.page, height=2)
        click(self.page, "Undo")
        expect(self.page.locator("#editor-rows input")).to_have_count(4)
        return True

    def in_the_library(self, verb, title=None, deleted=False):
        if title := title or self.pick(deleted):
            self.show("Library")
            self.expect_list()
            self.page.evaluate("document.getElementById('bin').open = true")
            press(self.page, f"[aria-label='{verb} {title}']")
        return title

    def open_from_the_library(self, title=None):
        if not (title := self.in_the_library("Open", title)):
            return False
        expect(self.page.locator("#library")).to_be_hidden()
        self.open[self.at][self.items[title].view] = title
        return True

    def rename(self, title=None):
        if not (title := self.in_the_library("Rename", title)):
            return False
        new = self.new_title()
        self.page.keyboard.insert_text(new)
        self.page.keyboard.press("Enter")
        self.page.keyboard.press("Escape")
        self.items[new] = self.items.pop(title)
        self.open = [{v: new if t == title else t for v, t in tab.items()} for tab in self.open]
        self.expect_list()
        return True

    def duplicate(self):
        if not (title := self.in_the_library("Duplicate")):
            return False
        self.items[f"{title} (copy)"] = deepcopy(self.items[title])
        return self.rename(f"{title} (copy)")

    def delete(self):
        if not (title := self.in_the_library("Delete")):
            return False
        self.items[title].deleted = True
        self.open = [{view: t for view, t in tab.items() if t != title} for tab in self.open]
        self.expect_list()
        return True

    def restore(self):
        if not (title := self.in_the_library("Restore", deleted=True)):
            return False
        self.items[title].deleted = False
        self.expect_list()
        return True

    def expect_list(self):
        """In its final order too, since a tile that is yet to move would take the wrong click."""
        kept = sorted(title for title, item in self.items.items() if not item.deleted)

        def is_current():
            cards = self.server.store.page(Filter(), 0, len(self.items) + 1).cards
            stored = [summary_of(card).title for card in cards]
            return sorted(stored) == kept and titles(self.page).all_text_contents() == stored

        eventually(is_current, self.page)


WEIGHTS = {
    Walk.mark: 60,
    Walk.switch_tabs: 12,
    Walk.undo: 8,
    Walk.open_from_the_library: 7,
    Walk.reload: 4,
    Walk.open_a_file: 2,
    Walk.start_over: 2,
    Walk.delete: 2,
    Walk.restore: 2,
    Walk.kill_the_server: 1.5,
    Walk.rename: 1,
    Walk.duplicate: 1,
    Walk.start_a_drawing: 1,
    Walk.paste_stray_text: 1,
    Walk.shrink_and_take_it_back: 1,
}


def test_every_puzzle_game_and_drawing_is_intact_after_a_random_walk(mortal, visit):
    options = {"expected": "400|net::ERR_", "viewport": {"width": 900, "height": 600}}
    page, phone = (visit(url=mortal.url, **options) for _ in range(2))
    tabs = [page, driving.second_tab(page), phone]
    walk = Walk(mortal, tabs, int(os.environ.get("WALK_SEED", 16)))
    done = Counter()
    while done.total() < ACTIONS:
        (action,) = walk.chance.choices(list(WEIGHTS), list(WEIGHTS.values()))
        done[action] += action(walk) is not False
    assert set(+done) == set(WEIGHTS)

    driving.saved(walk.page)
    for tab in walk.tabs:
        tab.reload()
    while walk.restore():
        pass
    walk.show("Library")
    walk.expect_list()
    for title, item in walk.items.items():
        walk.open_from_the_library(title)
        walk.current(item.view)
        if item.clues:
            expect(walk.page.locator("#play .rows > div")).to_have_text(item.clues)
