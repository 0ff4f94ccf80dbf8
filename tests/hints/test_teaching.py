"""Hints finish their line, start from the marks, lead far, and give a mistake its reason."""

import random
import re
from collections import Counter
from dataclasses import replace

import pytest

from nonoscan import Puzzle, hint, load, solve
from nonoscan.puzzle import Line, meets
from nonoscan.render.hint import word
from nonoscan.solver import inks_of
from nonoscan.solver.hints import Coach, Mistakes, steps
from nonoscan.solver.hints.explaining import all_steps
from nonoscan.solver.hints.offers import offer_of
from tests.hints.brute import (
    COLORS,
    agrees,
    blank,
    ends_solved,
    fitting,
    random_puzzle,
    some_of,
    with_cells,
)
from tests.hints.test_coach import NO_LINE_HELPS, check_chain, options_of, small_puzzles
from tests.hints.test_help import settles
from tests.hints.test_reasons import ROW, forced, random_lines, worlds


def offers():
    return filter(None, (offer_of(ROW, clue, marks) for clue, marks in random_lines()))


def worded(offer, level=3):
    colors = COLORS if any(run.color != "#" for run in offer.clue) else None
    puzzle = Puzzle([offer.clue], [()] * len(offer.before), colors=colors)
    return word(puzzle, steps.Deduction(all_steps(offer)), level)


def test_a_line_is_finished_by_reasons_that_each_hold_and_build_on_the_last():
    for offer in offers():
        marks, changes = offer.before, {}
        for step in all_steps(offer):
            assert step.before == marks
            possible = worlds(offer.clue, step)
            assert possible and all(step.changes.items() <= known.items() for known in possible)
            assert step.changes and not changes.keys() & step.changes.keys()
            changes |= step.changes
            marks = "".join(changes.get(at, mark) for at, mark in enumerate(marks))
        assert changes == forced(offer.clue, offer.before)


def test_no_diagram_shows_an_arrangement_that_the_marks_rule_out():
    pushed = 0
    for offer in offers():
        advice = worded(offer)
        rows = re.findall(r"(?m)^ *([a-z][a-z \d]*?)  ([.x#ab]+)$", advice.diagram)
        assert (rows[0], rows[-1]) == (("now", offer.before), ("then", offer.after))
        assert advice.diagram.count("^") == len(advice.cells)
        for label, cells in rows:
            assert agrees(offer.before, cells)
            if label.startswith("pushed"):
                assert meets(cells, offer.clue)
                pushed += 1
    assert pushed > 100


def test_the_marks_at_both_ends_come_before_counting():
    advice = hint(clue="6 4", length=15, marks=".##.........###")
    assert with_cells([".##.........###"], advice.cells) == [".#####.xxxx####"]
    assert advice.technique == "edge"
    assert re.findall(r"(?m)^\d\. ([\w ]+)\.", advice.text) == ["Edge", "Edge", "Out of reach"]


def test_a_step_is_left_out_if_a_later_one_does_its_work_too():
    advice = hint(clue="10 7 3", length=35, marks="x.x..........#########.......#.x##.")
    assert advice.text.count(". Edge. ") == 2


def test_level_two_gives_the_lines_own_reason_and_no_cell():
    reasons = set()
    for offer in offers():
        _, reason = worded(offer, 2).text.splitlines()
        assert not re.search(r"cells? \d", reason)
        reasons.add(reason)
    assert len(reasons) > 300
    text = hint(clue="5 1 7", length=18, level=2).text
    assert "only 3 cells to spare. The 5 and the 7 are longer than that" in text


def test_of_two_easy_lines_the_one_that_leads_further_is_chosen():
    puzzle = Puzzle.from_grid(["#.#.#.#.#", ".........", ".#######.", "#......##"])
    marks = ["#x#x#x#x.", "xxxxxxxxx", ".#.......", "........."]
    advice = hint(puzzle, marks=marks)
    assert advice.lines == (Line("row", 2),)
    assert Line("row", 0) in advice.open_lines


def test_finished_lines_get_one_sentence_with_the_next_real_step():
    puzzle = Puzzle.from_grid(["##...", ".....", "..###", ".####"])
    advice = hint(puzzle, marks=["##x..", ".....", ".....", "....."])
    assert (
        "First cross out the rest of rows 1 and 2, and column 1, which are finished." in advice.text
    )
    assert advice.text.count("finished.") == 1
    assert advice.technique not in ("finished line", "empty line")
    assert {(0, 4, "x"), (1, 2, "x"), (3, 0, "x"), (3, 4, "#")} <= set(advice.cells)


def test_each_link_of_a_contradiction_says_why():
    links = [line for line in hint(NO_LINE_HELPS).text.splitlines() if line.startswith("- ")]
    assert len(links) == 4
    assert all(re.search(r"must be (filled|empty)\. \w.*\.$", link) for link in links)


def wrong_boards(seed, count):
    """Each with one mark that the puzzle's only solution lacks."""
    rng = random.Random(seed)
    for _ in range(count):
        inks = rng.choice(["#", "#", "ab"])
        puzzle = random_puzzle(rng, rng.randint(5, 8), rng.randint(5, 7), inks, 0.42)
        if solve(puzzle).verdict == "unique":
            marks = [some_of(rng, row, rng.choice([0, 0.1, 0.3])) for row in puzzle.goal]
            row, column = rng.randrange(puzzle.height), rng.randrange(puzzle.width)
            right = puzzle.goal[row][column].replace(".", "x")
            mark = rng.choice(f"x{inks}".replace(right, ""))
            yield puzzle, with_cells(marks, [(row, column, mark)])


def check_disproof(puzzle, marks):
    advice = next(Coach(puzzle, tuple(marks), None).walk())
    assert isinstance(advice, Mistakes)
    ((cell, refutations, pivot),) = advice.disproofs
    assert [cell] == list(advice.cells)
    if pivot:
        assert {each.value for each in refutations} == {"x", *(puzzle.colors or "#")}
    for each in refutations:
        supposed = {pivot: {each.value}} if pivot else {}
        check_chain(puzzle, options_of(puzzle, marks) | supposed, each)
    assert f"{refutations[0].clash.line} (clue" in word(puzzle, advice).text
    return advice.disproofs[0]


def fewest_links(puzzle, marks, most):
    """How many lines must be solved in turn before one breaks, if at most so many."""
    boards = {tuple(marks)}
    for links in range(most + 1):
        following = set()
        for board in boards:
            for line in puzzle.lines():
                if not fitting(puzzle.clue(line), line.of(board), inks_of(puzzle)):
                    return links
                found = forced(puzzle.clue(line), line.of(board)).items()
                following.add(tuple(with_cells(board, [(*line.cell(at), v) for at, v in found])))
        boards = following
    return None


def test_a_wrong_mark_leads_by_the_shortest_chain_to_a_broken_clue():
    lengths = Counter()
    for puzzle, marks in wrong_boards(1, 500):
        _, (refutation, *_), pivot = check_disproof(puzzle, marks)
        lengths[len(refutation.links)] += 1
        if not (puzzle.colors or pivot) and (fewest := fewest_links(puzzle, marks, 2)) is not None:
            assert len(refutation.links) == fewest, (puzzle.goal, marks)
    assert min(lengths[0], lengths[1], lengths[2], lengths[3]) >= 5, lengths


def test_a_mark_that_line_logic_cannot_refute_is_refuted_in_two_cases(shared):
    puzzle = load(shared / "puzzles/survey/webpbn-00023.non")
    (solution,) = solve(puzzle).solutions
    pivots = 0
    for row, cells in enumerate(solution[:3]):
        for column, cell in enumerate(cells):
            marks = with_cells(blank(puzzle), [(row, column, "x" if cell == "#" else "#")])
            if next(Coach(puzzle, tuple(marks), None).walk()).disproofs:
                pivots += check_disproof(puzzle, marks).pivot is not None
            else:
                assert "No short chain shows it" in hint(puzzle, marks=marks).text
    assert pivots >= 3


def test_a_mark_over_a_given_cell_is_wrong_because_it_is_given():
    puzzle = Puzzle([[1], [1]], [[1], [1]], givens=[".#", ".."])
    assert "The puzzle itself gives row 1, column 2." in hint(puzzle, marks=[".x", ".."]).text


@pytest.mark.parametrize("crosses", [True, False])
def test_hints_can_be_followed_to_the_end(crosses):
    endings = Counter()
    rng = random.Random(7)
    larger = (random_puzzle(rng, 9, 8, rng.choice(["#", "ab", "abc"]), 0.4) for _ in range(25))
    for puzzle in (*(each for _, each in small_puzzles(5, 60)), *larger):
        marks = list(puzzle.givens or blank(puzzle))
        if not crosses:  # Only a first fill shows that a player makes no crosses.
            goal = enumerate(puzzle.goal)
            fills = [
                (r, c, v) for r, row in goal for c, v in enumerate(row) if v != marks[r][c] == "."
            ]
            marks = with_cells(marks, fills[:1])
        verdict = solve(replace(puzzle, givens=marks)).verdict
        while (advice := hint(puzzle, marks=marks)).kind == "deduction":
            if advice.text.startswith("Look at") and crosses:
                line, after = advice.lines[-1], with_cells(marks, advice.cells)
                assert not settles(puzzle, line, line.of(after))
            taken = [cell for cell in advice.cells if crosses or cell.value != "x"]
            assert taken and all(marks[row][column] == "." for row, column, _ in advice.cells)
            marks = with_cells(marks, taken)
        is_solved = ends_solved(puzzle, marks, verdict == "unique")
        assert advice.kind == ("solved" if is_solved else "ambiguous")
        assert solve(replace(puzzle, givens=marks)).verdict == verdict
        endings[advice.kind, bool(puzzle.colors)] += 1
    assert len(endings) == 4 and min(endings.values()) >= 5, endings


def test_a_board_of_fills_alone_gets_a_hint(shared):
    case = shared / "cases/hints/fills-only"
    advice = hint(case.with_suffix(".non"), marks=case.with_suffix(".marks"))
    assert advice.kind == "deduction"
    assert any(cell.value == "#" for cell in advice.cells)


def test_the_crosses_that_a_fill_needs_may_all_lie_in_its_own_lines():
    grid = [".aa.bab", "..b....", "b....a.", "...bab.", ".bb..a.", ".a.a.bb"]
    marks = ["..a..ab", ".......", ".....a.", ".....b.", ".....a.", ".a...bb"]
    advice = hint(Puzzle.from_grid(grid, colors=COLORS), marks=marks)
    assert "Take these cells as crossed out" in advice.text
    assert "First see" not in advice.text
