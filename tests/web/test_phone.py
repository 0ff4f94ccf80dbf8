"""A 25×25 with long clues, by touch, on a phone's screen."""

import random
import re
import time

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
ON_THE_FIELD = "({x, y}) => Boolean(document.elementFromPoint(x, y)?.closest('.field'))"


def zoomed_in(visit):
    page = visit(**PHONE | {"viewport": {"width": 390, "height": 844}})
    choose(page, puzzle_file(LONG))
    go(page, "Play")
    for _ in range(2):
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
    expect(strip.locator(".ticked")).to_have_count(1)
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


def test_a_tap_right_after_a_flick_counts(visit):
    page = zoomed_in(visit)
    scroll_board(page, 0, 0)
    device, start = page.context.new_cdp_session(page), centre(page, 3, 1)
    undo = page.locator("#play-undo").bounding_box()
    now = time.time()
    for step, kind in enumerate(["touchStart", *["touchMove"] * 4, "touchEnd"]):
        points = [] if kind == "touchEnd" else [start | {"x": start["x"] + 30 * step}]
        event = {"type": kind, "touchPoints": points, "timestamp": now + step / 100}
        device.send("Input.dispatchTouchEvent", event)
    page.touchscreen.tap(undo["x"] + 9, undo["y"] + 9)
    expect(page.locator("#play-redo")).to_be_enabled()


def cell_size(page):
    return page.locator("#play .field").bounding_box()["width"] / LONG.width


def in_sight(page, part):
    eventually(lambda: page.locator(f"#play {part}").first.evaluate(IN_SIGHT), page)


@pytest.mark.parametrize(("width", "height"), [(390, 720), (360, 640), (844, 390)])
def test_a_large_board_opens_readable_and_advice_leaves_it_so(visit, width, height):
    page = visit(**PHONE | {"viewport": {"width": width, "height": height}})
    choose(page, puzzle_file(LONG))
    for tab in ("Solve", "Draw", "Library", "Read", "Play"):
        go(page, tab)
        assert fits_the_screen(page), tab
    font = page.locator("#play .sheet").evaluate("(sheet) => getComputedStyle(sheet).fontSize")
    assert float(font.removesuffix("px")) >= 10
    assert page.locator("#play .window").bounding_box()["width"] > 0.75 * width
    for part in (".corner .thumbnail", "#hint", "#play-undo"):
        in_sight(page, part)

    page.locator("#play .rows > div").nth(2).locator("span").last.tap()
    expect(page.locator("#play .ticked")).to_have_text(["7"])
    in_sight(page, "#line-hint")

    overview = page.locator("#play .corner rect").first.bounding_box()
    page.touchscreen.tap(
        overview["x"] + overview["width"] - 9, overview["y"] + overview["height"] - 9
    )
    eventually(lambda: page.evaluate(ON_THE_FIELD, centre(page, 25, 25)), page)
    swipe(page, [centre(page, 24, 20)], [centre(page, 24, 25)])
    size = cell_size(page)
    scroll_board(page, 0, 0)
    click(page, "Check")
    in_sight(page, ".flag.mistake")
    click(page, "Clear them")
    click(page, "Undo")
    click(page, "Undo")
    for label, heading in (("Hint", "Where"), ("Show how", "How"), ("Show the cells", "The cells")):
        page.get_by_role("button", name=label, exact=True).tap()
        expect(page.locator("#advice b")).to_contain_text(heading)
    expect(page.locator("#advice p").first).to_contain_text("fill cells")
    for part in ("#advice p", "#advice .close", "#advice > button:last-child"):
        in_sight(page, part)
    x, y = map(
        int, re.match(r"M(\d+),(\d+)", page.locator(".flag.hint").get_attribute("d")).groups()
    )
    assert page.evaluate(ON_THE_FIELD, centre(page, y + 1, x + 1))
    assert cell_size(page) == size
    click(page, "Close the advice")
    expect(page.locator("#advice")).to_be_empty()


def test_two_fingers_mark_nothing_wherever_they_land(visit):
    page = zoomed_in(visit)
    scroll_board(page, 400, 400)
    window = page.locator("#play .window").bounding_box()
    on_clues = {"x": window["x"] + 40, "y": window["y"] + 300, "id": 0}
    on_field = on_clues | {"x": window["x"] + 250, "id": 1}
    outside = on_clues | {"y": window["y"] + window["height"] + 10}
    for first, second in ((on_clues, on_field), (on_field, on_clues), (on_field, outside)):
        size = cell_size(page)
        closer = on_field | {"x": on_field["x"] - 40}
        moved = [closer if finger is on_field else finger for finger in (first, second)]
        swipe(page, [first], [first, second], moved)
        eventually(lambda size=size: cell_size(page) < size, page)
        assert set("".join(shown(page))) == {"."}
    expect(page.locator("#play-undo")).to_be_disabled()
    expect(page.locator("#play .ticked")).to_have_count(0)


def test_the_stroke_s_length_stands_clear_of_the_finger(visit):
    page = zoomed_in(visit)
    scroll_board(page, 2000, 2000)
    device, end = page.context.new_cdp_session(page), centre(page, 23, 25)
    for kind, point in (("touchStart", centre(page, 23, 22)), ("touchMove", end)):
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    expect(page.locator("#play .readout")).to_have_text("4")
    box = page.locator("#play .readout").bounding_box()
    assert box["y"] + box["height"] < end["y"] - 40
    assert box["x"] + box["width"] <= page.viewport_size["width"]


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
