"""A 25×25 with long clues, by touch, on a screen 390 pixels wide."""

import random

import pytest
from playwright.sync_api import expect

from nonoscan import Puzzle
from tests.web.driving import (
    PHONE,
    centre,
    choose,
    click,
    eventually,
    field,
    fits_the_screen,
    go,
    puzzle_file,
    shown,
    swipe,
)

CHANCE = random.Random(3)
COMB = ["#." * 12 + "#", *("".join(CHANCE.choices("#.", (7, 3), k=24)) for _ in range(24))]
LONG = Puzzle.from_grid([COMB[0], *(".#"[at % 2] + row for at, row in enumerate(COMB[1:]))])
IN_SIGHT = """(target) => {
    const {left, top, right, bottom} = target.getBoundingClientRect();
    const corners = [[left + 3, top + 3], [right - 3, bottom - 3]];
    const whole = target.closest(".field") ?? target;
    return corners.every(([x, y]) => whole.contains(document.elementFromPoint(x, y)));
}"""


def zoomed_in(visit, height=844):
    page = visit(**PHONE | {"viewport": {"width": 390, "height": height}})
    choose(page, puzzle_file(LONG))
    go(page, "Play")
    for _ in range(4):
        page.get_by_role("button", name="Zoom in").tap()
    return page


def scroll_board(page, left, top):
    page.locator("#play .window").evaluate("(view, [x, y]) => view.scrollTo(x, y)", [left, top])


def test_a_clipped_clue_has_a_sign_and_is_whole_under_the_board(visit):
    page = zoomed_in(visit)
    scroll_board(page, 400, 0)
    strip = page.locator("#play .rows > div").first
    expect(strip.locator(".sign")).to_have_count(1)
    left = page.locator("#play .window").bounding_box()["x"]
    for number in strip.locator("span:not(.cut), .sign").all():
        assert number.bounding_box()["x"] >= left - 1
    strip.locator("span").last.tap()
    caption = page.locator("#play .caption > span")
    expect(caption).to_have_text(["Row 1: " + "1 " * 13, "Column 1: " + "1 " * 13])
    for number in caption.locator("b").all():
        assert number.evaluate(IN_SIGHT)
    assert set("".join(shown(page))) == {"."}

    choose(page, puzzle_file(Puzzle.from_grid(LONG.goal[::-1])))
    go(page, "Play")
    expect(page.locator("#play .caption")).to_be_empty()


def test_a_drag_stops_at_the_clues(visit):
    page = zoomed_in(visit)
    scroll_board(page, 2000, 0)
    band = page.locator("#play .rows").bounding_box()
    start = centre(page, 3, 24)
    swipe(page, [start], [start | {"x": 12}])
    first = shown(page)[2].index("#") + 1
    assert first < 23
    assert centre(page, 3, first)["x"] >= band["x"] + band["width"] - 1


@pytest.mark.parametrize("height", [664, 844])
def test_a_hint_s_text_and_cells_show_together(visit, height):
    page = zoomed_in(visit, height)
    scroll_board(page, 2000, 2000)
    for label, heading in (("Hint", "Where"), ("Show how", "How"), ("Show the cells", "The cells")):
        page.get_by_role("button", name=label, exact=True).tap()
        expect(page.locator("#advice b")).to_contain_text(heading)
    for part in (".flag.hint", "#advice .verdict b", "#advice button"):
        eventually(lambda part=part: page.locator(f"#play {part}").evaluate(IN_SIGHT), page)


def test_a_puzzle_can_be_pasted_and_its_clues_typed_on_a_number_pad(visit):
    page = visit(**PHONE)
    page.get_by_role("button", name="Paste a puzzle").tap()
    field(page, "The puzzle").fill("1,1,1|2,1")
    page.get_by_role("button", name="Open", exact=True).tap()
    first = field(page, "Row 1")
    first.tap()
    expect(first).to_have_attribute("inputmode", "decimal")
    for typed in ("1,1", "1.1"):
        first.fill(typed)
        expect(page.locator("#read .rows > div").first.locator("span")).to_have_text(["1", "1"])
    click(page, "Use colours")
    expect(first).to_have_attribute("inputmode", "text")
    go(page, "Library")
    assert fits_the_screen(page)
