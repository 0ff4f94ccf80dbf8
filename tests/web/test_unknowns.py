"""``?`` and ``*`` on the page."""

import random

from playwright.sync_api import expect

import nonoscan
from nonoscan.formats.jsonform import clue_json
from nonoscan.puzzle import clue_of
from nonoscan.solver import solve_line
from tests.formats.test_unknowns import BOTH, KNOWN
from tests.unknowns import blotted
from tests.web.driving import (
    PHONE,
    choose,
    click,
    downloaded,
    drag,
    field,
    go,
    puzzle_file,
    saved,
    set_size,
    shown,
)


def test_they_are_typed_on_a_phone_and_kept(visit, tmp_path):
    page = visit(**PHONE)
    choose(page, puzzle_file(KNOWN))
    go(page, "Read")
    page.get_by_label("Use a keyboard that has ? and *").check()
    expect(field(page, "Row 1")).to_have_attribute("inputmode", "text")
    for line, text in {"Row 1": "1,?", "Row 2": "?", "Column 1": "2 ?", "Column 2": "*"}.items():
        field(page, line).fill(text)
    expect(page.locator("#read-totals")).to_have_text("Rows total 6–10 ≈ columns total 8–12")
    for width in (5, 4):
        set_size(page, width=width)
    saved(page)
    page.reload()
    expect(field(page, "Column 2")).to_have_value("*")
    click(page, "Export")
    assert nonoscan.load(downloaded(page, "#export-download", tmp_path)) == BOTH
    page.keyboard.press("Escape")
    click(page, "Use colours")
    expect(field(page, "Row 1")).to_have_value("1a ?a")


def test_a_game_with_them_is_played_to_its_end(visit):
    page = visit()
    choose(page, puzzle_file(BOTH))
    go(page, "Play")
    page.get_by_label("Cross out finished lines").check()
    expect(page.locator("#play .columns > div")).to_have_text(["2?", "*", "2", "21"])
    second = page.locator("#play .rows > div").nth(1).locator(".done")
    drag(page, (2, 1), (2, 2))
    assert shown(page)[1] == "##.."
    expect(second).to_have_count(0)
    drag(page, (2, 3), button="right")
    assert shown(page)[1] == "##xx"
    expect(second).to_have_text("?")
    click(page, "Check")
    expect(page.locator("#advice b")).to_have_text("1 mistake")
    click(page, "Clear them")
    for start, end in ((2, 3), (2, 4)), ((1, 3), (1, 4)), ((4, 1), (4, 2)), ((1, 1), None):
        drag(page, start, end)
    click(page, "Hint")
    expect(page.locator("#advice b")).to_contain_text("Where")
    drag(page, (4, 4))
    expect(page.locator("#finish-figures dd")).to_have_count(4)
    expect(page.locator("#play-lines")).to_have_text("8 of 8 lines finished")


def test_a_line_is_broken_or_finished_just_when_the_solver_finds_it_so(visit):
    chance, lines = random.Random(7), []
    for _ in range(900):
        goal = "".join(chance.choices("aabxx", k=7))
        marks = "".join(chance.choices([cell, ".", "a"], [20, 8, 1])[0] for cell in goal)
        lines.append(
            (None if chance.random() < 0.05 else blotted(chance, clue_of(goal), 0.5), marks)
        )
    found = visit().evaluate(
        """async (lines) => {
            const {canBeFinished, isFinished} = await import("./js/play/progress.js");
            return lines.map(([clue, marks]) => [canBeFinished, isFinished].map(
                (test) => test({rows: [clue]}, [marks], {line: "row", number: 1})));
        }""",
        [[clue_json(clue), marks] for clue, marks in lines],
    )
    solved = [(solve_line(clue, marks), marks.replace(".", "x")) for clue, marks in lines]
    assert found == [[after is not None, after == crossed] for after, crossed in solved]
    assert all(found.count(kind) > 50 for kind in ([False, False], [True, False], [True, True]))
