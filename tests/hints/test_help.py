"""Progress, open lines, boards with no crosses, colours, spoilers, and marks that are unsure."""

import random
import re
from collections import Counter
from dataclasses import replace

import pytest

from nonoscan import Cause, DoubtfulReadingError, InputError, NonoscanWarning, Puzzle, grade, hint
from nonoscan.puzzle import Cell, Line
from nonoscan.render.hint import word
from nonoscan.render.hint.colors import color_names
from nonoscan.solver import inks_of, propagate
from nonoscan.solver.hints import Coach, steps
from nonoscan.solver.hints.offers import offer_of
from tests.hints.brute import (
    MORE_COLORS,
    blank,
    ends_solved,
    fitting,
    random_puzzle,
    solutions,
    some_of,
    with_cells,
)
from tests.hints.test_coach import DIAGONALS, check_reason, small_puzzles, tidied
from tests.hints.test_interfaces import BOAT, WRONG, reading_of


def settles(puzzle, line, cells):
    """What the line's arrangements agree on, beyond its marks."""
    seen = zip(*(way for _, way in fitting(puzzle.clue(line), cells, inks_of(puzzle))), strict=True)
    return {at: s[0] for at, s in enumerate(seen) if len(set(s)) == 1 and cells[at] == "."}


def test_open_lines_are_all_that_give_a_step_and_start_with_the_hints():
    for rng, puzzle in small_puzzles(3, 120):
        puzzle = replace(puzzle, givens=None)
        marks = [some_of(rng, row, 0.4) for row in puzzle.goal]
        advice = hint(puzzle, marks=marks, level=1)
        expected = {line for line in puzzle.lines() if settles(puzzle, line, line.of(marks))}
        assert sorted(advice.open_lines) == ([] if advice.kind == "solved" else sorted(expected))
        if advice.open_lines and "x" in "".join(marks):
            assert advice.open_lines[0] == advice.lines[0]
        ends = solutions(puzzle, marks) if puzzle.has_unknowns else [puzzle.goal]
        filled, *totals = (len(re.sub("[.x]", "", "".join(rows))) for rows in (marks, *ends))
        assert advice.progress in [filled / total if total else 1 for total in totals]


def test_wrong_marks_count_for_no_progress_and_open_no_line():
    right = with_cells(blank(BOAT), [(2, 0, "#"), (0, 0, "x")])
    advice = hint(BOAT, marks=with_cells(right, [(0, 5, "#")]))
    assert (advice.kind, advice.progress) == ("mistake", 1 / 13)
    assert advice.open_lines == hint(BOAT, marks=right).open_lines


def check_lead(puzzle, marks, lead):
    """Each step uses only the player's marks and the steps before it, and no cross is spare."""
    known = list(marks)
    for step in (*lead.crosses, *lead.steps):
        if isinstance(step, steps.LineStep):
            assert all(a in (".", b) for a, b in zip(step.before, step.line.of(known), strict=True))
            assert step.changes.items() <= settles(puzzle, step.line, step.before).items()
        else:
            check_reason(puzzle, known, step)
        known = with_cells(known, [(*cell, value) for cell, value in step.cells.items()])
    main = lead.steps[0]
    if isinstance(main, steps.LineStep):
        offer = offer_of(main.line, puzzle.clue(main.line), main.before)
        # A longer lead-up may need a cross of this line for itself.
        is_near = all(step.technique in ("finished line", "empty line") for step in lead.crosses)
        for at in (at for at, mark in enumerate(main.before) if mark == "x" and is_near):
            less = offer_of(main.line, offer.clue, f"{main.before[:at]}.{main.before[at + 1 :]}")
            assert not less or less.fills < offer.fills or less.tier > offer.tier


def test_a_player_who_never_crosses_is_led_from_fill_to_fill():
    used = Counter()
    for _, puzzle in small_puzzles(4, 250):
        puzzle = replace(puzzle, givens=None)
        cells = [(r, c, v) for r, row in enumerate(puzzle.goal) for c, v in enumerate(row)]
        marks = with_cells(blank(puzzle), [cell for cell in cells if cell[2] != "."][:1])
        every = solutions(puzzle, marks)
        while True:
            advice = next(Coach(puzzle, tuple(marks), None).walk(to_fills=True))
            worded = word(puzzle, advice)
            if worded.kind != "deduction":
                break
            assert all(grid[r][c] == value for grid in every for r, c, value in worded.cells)
            fills = [cell for cell in worded.cells if cell.value != "x"]
            assert fills
            assert not advice.bookkeeping
            check_lead(puzzle, marks, advice)
            used.update(type(step) for step in advice.crosses)
            marks = with_cells(marks, fills)
        is_solved = ends_solved(puzzle, marks, len(every) == 1)
        assert worded.kind == ("solved" if is_solved else "ambiguous")
    assert min(used[steps.LineStep], used[steps.CellStep]) >= 5, used


def test_the_crosses_that_a_fill_needs_come_with_their_reason():
    puzzle = Puzzle.from_grid(["#..", ".##", "..#"])
    advice = hint(puzzle, marks=["...", ".##", "..#"])
    assert sorted(advice.cells) == [(0, 0, "#"), (0, 1, "x"), (0, 2, "x")]
    assert "Row 1, column 3. Column 3 (clue 2) is finished." in advice.text
    assert advice.lines[-1] == Line("row", 0)


def test_a_first_hint_fills_and_a_player_who_crosses_gets_crosses():
    puzzle = Puzzle.from_grid(["...", "###", "#.."])
    assert {cell.value for cell in hint(puzzle).cells} == {"#"}
    dots = Puzzle.from_grid(["a..", ".b.", "..c"], colors=MORE_COLORS)
    assert {cell.value for cell in hint(dots).cells} - {"x"}
    assert {(0, 1, "x"), (0, 2, "x")} < {*hint(puzzle, marks=["x..", "...", "..."]).cells}


def test_colour_puzzles_that_line_logic_solves_need_no_supposing():
    rng, chains = random.Random(1), 0
    for _ in range(300):
        puzzle = random_puzzle(rng, 7, 6, "abc", 0.45)
        if "." in "".join(propagate(puzzle)):
            continue
        assert grade(puzzle).level != "expert"
        marks = blank(puzzle)
        for deduction in list(Coach(puzzle, None, None).walk())[:-1]:
            worded, step = word(puzzle, deduction), deduction.steps[0]
            if isinstance(step.reason, steps.Elimination):
                chains += 1
                check_reason(puzzle, tidied(marks, deduction), step)
                assert re.search("So the cell can only be (red|blue|green|empty)", worded.text)
            marks = with_cells(marks, worded.cells)
    assert chains >= 5


@pytest.mark.parametrize(
    ("colors", "names"),
    [
        (["#000080", "#0000a0", "#2040ff"], ["dark blue", "medium blue", "light blue"]),
        (["#60c000", "#00d070"], ["yellowish green", "bluish green"]),
        (["#000000", "#282828", "#ffffff"], ["black", "dark grey", "white"]),
        (["#404040", "#b0b0b0"], ["dark grey", "light grey"]),
    ],
)
def test_alike_colours_are_told_apart_in_words(colors, names):
    assert list(color_names(dict(zip("abc", colors, strict=False))).values()) == names


def test_no_two_colours_share_a_name():
    rng = random.Random(2)
    for _ in range(500):
        letters = "abcdefghijklmnopqrstuvwyz"[: rng.choice([2, 4, 8, 25])]
        colors = {letter: f"#{rng.getrandbits(24):06x}" for letter in letters}
        assert len(set(color_names(colors).values())) == len(colors)


@pytest.mark.parametrize(("style", "spoiler"), [("reddit", ">!.+?!<"), ("discord", r"\|\|.+?\|\|")])
@pytest.mark.parametrize("marks", [None, WRONG])
def test_markdown_gives_nothing_away_outside_its_spoilers(style, spoiler, marks):
    advice = hint(BOAT, marks=marks)
    text = advice.markdown(style)
    assert "0% done" in text and advice.text.splitlines()[-1] in text
    assert all(str(line) in text for line in advice.open_lines)
    assert not re.search(r"(row|column|cell)s? \d", re.sub(spoiler, "", text), re.IGNORECASE)
    assert ("No mistakes" in text) == (marks is None)
    with pytest.raises(InputError):
        advice.markdown("usenet")


def test_every_one_of_many_mistakes_is_named_in_words():
    text = hint(BOAT, marks=["##x###", "##xx##", "......", "......"]).markdown()
    assert "Also wrong: row 2, columns 3 to 6." in text


def cautions(reading):
    with pytest.warns(NonoscanWarning) as caught:
        advice = hint(reading)
    assert advice.kind != "mistake"
    assert advice.warnings == tuple(str(each.message) for each in caught)
    return " ".join(advice.warnings)


def test_an_unsure_mark_is_worth_checking_only_if_it_looks_wrong():
    marks = with_cells(WRONG, [(2, 0, "#")])
    said = cautions(reading_of(BOAT, marks, unsure=[Cell(0, 5), Cell(2, 0), Cell(3, 3)]))
    assert re.findall(r"check row \d, column \d", said) == ["check row 1, column 6"]


def test_a_hidden_cell_is_counted_and_never_suspected():
    reading = reading_of(BOAT, WRONG, unsure=[Cell(0, 5), Cell(0, 4)])
    evidence = replace(reading._evidence, hidden=reading.unsure_marks)
    said = cautions(replace(reading, _evidence=evidence))
    assert said == "2 cells could not be seen, and count as untouched"


@pytest.mark.parametrize("marks", [["#.", ".."], [".#", ".."]])
def test_an_unsure_mark_that_suits_any_solution_is_not_suspected(marks):
    assert "check" not in cautions(reading_of(DIAGONALS, marks, unsure=[Cell(0, 0), Cell(0, 1)]))


def test_doubted_lines_are_not_open():
    with pytest.warns(NonoscanWarning):
        advice = hint(reading_of(BOAT, blank(BOAT), doubts=[Line("row", 2)]))
    assert advice.open_lines and Line("row", 2) not in advice.open_lines


@pytest.mark.parametrize("cause", [Cause("cut-off", "left"), Cause("covered", "bottom")])
def test_a_puzzle_that_is_partly_out_of_sight_gets_no_hint(cause):
    reading = reading_of(BOAT, blank(BOAT), doubts=[Line("row", 0)])
    with pytest.raises(DoubtfulReadingError, match="out of sight"):
        hint(replace(reading, causes=(cause,)))
    with pytest.warns(NonoscanWarning):
        assert hint(replace(reading, causes=(Cause("covered"),))).kind == "deduction"
