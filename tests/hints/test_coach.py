"""Whole boards: the cases that other tools get wrong, and properties against brute force."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from nonoscan import NoSolutionError, Puzzle, TimeLimitError, hint, load
from nonoscan.puzzle import Line
from nonoscan.render.hint import word
from nonoscan.solver import inks_of
from nonoscan.solver.hints import Ambiguous, Coach, Mistakes, Solved, Technique, steps
from nonoscan.solver.hints.explaining import all_steps
from nonoscan.solver.hints.offers import offer_of
from tests.hints.brute import (
    agrees,
    blank,
    ends_solved,
    placements,
    random_puzzle,
    solutions,
    some_of,
    with_cells,
)
from tests.hints.test_reasons import worlds
from tests.unknowns import with_unknowns

DIAGONALS = Puzzle([[1], [1]], [[1], [1]])
NO_LINE_HELPS = Puzzle([[1, 1], [2], [1], [1]], [[2], [1], [2], [1]])


def row_step(lengths, marks):
    offer = offer_of(Line("row", 0), Puzzle([lengths], [()]).rows[0], marks)
    return offer and all_steps(offer)[0]


def steps_of(walk):
    return [step for deduction in walk for step in deduction.steps]


def follow(puzzle, marks=None):
    """Take one hint after another, as a player would."""
    marks, taken = marks or blank(puzzle), []
    while (taken := [*taken, hint(puzzle, marks=marks)])[-1].kind in ("mistake", "deduction"):
        marks = with_cells(marks, taken[-1].cells)
    return taken, [row.replace("x", ".") for row in marks]


def test_eight_in_ten_cells_overlap():
    step = row_step([8], "." * 10)
    assert (step.technique, step.changes) == ("overlap", dict.fromkeys(range(2, 8), "#"))


def test_a_lone_one_that_may_be_either_run_settles_nothing():
    assert row_step([1, 1], "..x#x..") is None


@pytest.mark.parametrize("marks", [["#.", ".."], [".#", ".."], ["x.", ".."], ["..", "#x"]])
def test_either_diagonal_is_right(marks):
    taken, grid = follow(DIAGONALS, marks)
    assert {each.kind for each in taken} == {"deduction", "solved"}
    assert DIAGONALS.is_solution(grid)


def test_two_diagonals_are_called_ambiguous():
    advice = hint(DIAGONALS)
    assert advice.kind == "ambiguous"
    assert advice.text.startswith("Logic can go no further")
    assert solutions(DIAGONALS, with_cells(blank(DIAGONALS), advice.cells))
    assert len(advice.cells) == 2 * advice.diagram.count("??") == 4


def test_marks_from_both_diagonals_clash():
    advice = hint(DIAGONALS, marks=["#.", ".x"])
    assert (advice.kind, len(advice.cells)) == ("mistake", 1)
    assert "each of your marks suits one" in advice.text


def test_a_hint_comes_when_no_line_settles_a_cell():
    taken, grid = follow(NO_LINE_HELPS)
    assert taken[0].technique == "contradiction"
    assert "Suppose this cell is filled" in taken[0].text
    assert taken[0].text.count("\n- ") == 4
    assert NO_LINE_HELPS.is_solution(grid)


def test_twelve_ones_in_fifty_cells_list_no_arrangements():
    """There are nearly four thousand million, so a listing would never end."""
    assert row_step([1] * 12, "." * 50) is None
    assert row_step([1] * 12, "." * 24 + "#" + "." * 25).changes == {23: "x", 25: "x"}
    step = row_step([1] * 11 + [2], "." * 22 + "#" + "." * 27)
    assert (step.technique, step.changes) == ("case analysis", {21: "x"})


def test_givens_are_known_cells():
    puzzle = replace(DIAGONALS, givens=[".#", ".."])
    assert follow(puzzle)[1] == ["..", "#."]
    assert hint(puzzle, marks=["#.", ".."]).cells == ((0, 0, "x"),)
    assert hint(puzzle, marks=[".x", ".."]).cells == ((0, 1, "#"),)


def test_a_finished_picture_needs_no_crosses():
    assert hint(DIAGONALS, marks=["#.", ".#"]).kind == "solved"


@pytest.mark.parametrize("marks", [None, ["#.", ".."]])
def test_a_puzzle_with_no_solution_is_not_the_players_fault(marks):
    with pytest.raises(NoSolutionError, match="totals differ"):
        hint(Puzzle([[2], [1]], [[1], [1]]), marks=marks)


def test_the_time_limit_is_an_error_with_a_remedy():
    with pytest.raises(TimeLimitError, match="--timeout"):
        hint(NO_LINE_HELPS, timeout=1e-9)


def test_a_puzzle_too_hard_to_solve_still_gets_steps_and_plain_mistakes(shared):
    puzzle = load(shared / "puzzles/survey/faase.non")
    step = hint(puzzle, timeout=1.5)
    row, column, value = step.cells[0]
    wrong = with_cells(blank(puzzle), [(row, column, "x" if value == "#" else "#")])
    advice = hint(puzzle, marks=wrong, timeout=1.5)
    assert (step.kind, advice.kind, advice.cells) == ("deduction", "mistake", step.cells[:1])


def small_puzzles(seed, count):
    rng = random.Random(seed)
    for _ in range(count):
        inks = rng.choice(["#", "#", "ab"])
        puzzle = random_puzzle(
            rng, rng.randint(4, 6), rng.randint(4, 5), inks, rng.uniform(0.3, 0.5)
        )
        if rng.random() < 0.2:
            puzzle = replace(puzzle, givens=[some_of(rng, row, 0.1) for row in puzzle.goal])
        yield rng, puzzle
    for _ in range(count // 4):
        puzzle = random_puzzle(rng, rng.randint(4, 5), 4, rng.choice(["#", "#", "ab"]))
        yield rng, with_unknowns(rng, puzzle, unclued=0.06)


def options_left(puzzle, options, line):
    """For each cell of a line, its values in the arrangements that the options allow."""
    cells = [line.cell(offset) for offset in range(puzzle.length(line))]
    ways = [
        way
        for _, way in placements(puzzle.clue(line), len(cells), inks_of(puzzle))
        if all(value in options[cell] for cell, value in zip(cells, way, strict=True))
    ]
    return [set(values) for values in zip(*ways, strict=True)]


def tidied(marks, deduction):
    """The marks after a deduction's bookkeeping."""
    cells = (each for step in deduction.bookkeeping for each in step.cells.items())
    return with_cells(marks, [(*cell, value) for cell, value in cells])


def options_of(puzzle, marks):
    return {
        (row, column): {"x", *(puzzle.colors or "#")} if mark == "." else {mark}
        for row, cells in enumerate(marks)
        for column, mark in enumerate(cells)
    }


def check_link(puzzle, options, link):
    """Its finding is true, and each cell of it has a reason that holds."""
    left, clue = options_left(puzzle, options, link.line), puzzle.clue(link.line)
    assert all(left[offset] == set(kept) for offset, kept in link.leaves.items())
    assert all(
        mark == "." or options[link.line.cell(at)] == {mark} for at, mark in enumerate(link.before)
    )
    by_steps = {at for step in link.steps for at in step.changes}
    for step in link.steps:
        assert all(step.changes.items() <= known.items() for known in worlds(clue, step))
    for value, offsets in link.room.items():
        assert list(offsets) == [at for at, values in enumerate(left) if value in values]
    assert by_steps == link.leaves.keys() or link.room
    return options | {link.line.cell(offset): set(kept) for offset, kept in link.leaves.items()}


def check_chain(puzzle, options, refutation):
    for link in refutation.links:
        options = check_link(puzzle, options, link)
    clash = refutation.clash
    assert not options_left(puzzle, options, clash.line)
    ((offset, needed),) = clash.leaves.items()
    assert options[clash.line.cell(offset)].isdisjoint(needed)
    assert clash.steps or clash.room
    for step in clash.steps:
        assert agrees(step.before, refutation.broken_marks)
        assert all(known[offset] == needed for known in worlds(puzzle.clue(clash.line), step))


def check_reason(puzzle, marks, step):
    """Follow a reason that spans lines, using only the lines that it names."""
    values, options = {"x", *(puzzle.colors or "#")}, options_of(puzzle, marks)
    if isinstance(step.reason, steps.Crossing):
        row, column = step.cell
        assert options_left(puzzle, options, Line("row", row))[column] == set(step.reason.by_row)
        assert options_left(puzzle, options, Line("column", column))[row] == set(step.reason[1])
        assert set(step.reason.by_row) & set(step.reason.by_column) == {step.value}
    elif isinstance(step.reason, steps.Elimination):
        for link in step.reason.links:
            options = check_link(puzzle, options, link)
        assert options[step.cell] == {step.value}
    elif isinstance(step.reason, steps.Contradiction):
        assert {each.value for each in step.reason.refutations} == values - {step.value}
        for refutation in step.reason.refutations:
            check_chain(puzzle, options | {step.cell: {refutation.value}}, refutation)


def test_every_hinted_cell_holds_in_every_solution():
    used = Counter()
    for rng, puzzle in small_puzzles(1, 500):
        share = rng.choice([0, 0, 0.1])
        marks = [some_of(rng, row, share) for row in puzzle.goal]
        every = solutions(puzzle, marks)
        givens = enumerate(puzzle.givens or ())
        known = [(r, c, mark) for r, row in givens for c, mark in enumerate(row) if mark != "."]
        *walk, end = Coach(puzzle, tuple(marks), None).walk()
        marks = with_cells(marks, known)
        for deduction in walk:
            step = deduction.steps[0]
            used[step.technique] += 1
            cells = word(puzzle, deduction).cells
            assert all(marks[row][column] == "." for row, column, _ in cells)
            assert all(grid[row][column] == value for grid in every for row, column, value in cells)
            if isinstance(step, steps.CellStep):
                check_reason(puzzle, tidied(marks, deduction), step)
            marks = with_cells(marks, cells)
        assert isinstance(end, Solved if ends_solved(puzzle, marks, len(every) == 1) else Ambiguous)
        used[type(end)] += 1
        if isinstance(end, Ambiguous):
            # Nothing that holds in every solution was left out.
            seen = zip(*map("".join, every), strict=True)
            assert "".join(marks) == "".join("." if len(set(s)) > 1 else s[0] for s in seen)
            for way in end.cells, end.others:
                assert solutions(puzzle, with_cells(marks, [(*cell, way[cell]) for cell in way]))
    rare = Technique.CONTRADICTION, Technique.CROSSING_COLORS, Solved, Ambiguous
    assert all(used[each] >= 10 for each in rare), used


def test_every_planted_mistake_is_found_and_nothing_else():
    used = Counter()
    for rng, puzzle in small_puzzles(2, 400):
        values = ["x", *(puzzle.colors or "#")]
        planted = [
            (rng.randrange(puzzle.height), rng.randrange(puzzle.width), rng.choice(values))
            for _ in range(rng.randint(1, 4))
        ]
        marks = with_cells([some_of(rng, row, 0.3) for row in puzzle.goal], planted)
        every = solutions(puzzle)
        impossible = {
            (row, column)
            for row, cells in enumerate(marks)
            for column, mark in enumerate(cells)
            if mark != "." and all(grid[row][column] != mark for grid in every)
        }
        advice = next(Coach(puzzle, tuple(marks), None).walk())
        assert isinstance(advice, Mistakes) == (not solutions(puzzle, marks))
        cells = word(puzzle, advice).cells
        if impossible:
            assert set(advice.cells) == impossible
            assert solutions(puzzle, with_cells(blank(puzzle), cells))
            used["impossible"] += 1
        elif isinstance(advice, Mistakes):
            assert solutions(puzzle, with_cells(marks, cells))
            clash = [(r, c, marks[r][c]) for r, c in (cells[0][:2], *advice.rivals)]
            assert not solutions(puzzle, with_cells(blank(puzzle), clash))
            used["clash"] += 1
    assert min(used["impossible"], used["clash"]) >= 5, used


def test_search_gives_a_cell_where_no_supposition_does(shared):
    puzzle = load(shared / "puzzles/survey/dom-07.non")
    *walk, _ = Coach(puzzle, None, None).walk()
    marks = with_cells(blank(puzzle), [cell for step in walk for cell in word(puzzle, step).cells])
    assert Technique.SEARCH in {step.technique for step in steps_of(walk)}
    assert puzzle.is_solution([row.replace("x", ".") for row in marks])


@pytest.mark.parametrize("pattern", ["everyday/*.non", "colour/loom-*.non"])
def test_hints_alone_solve_published_puzzles_mostly_by_simple_techniques(shared, pattern):
    used = Counter()
    for path in sorted((shared / "puzzles").glob(pattern)):
        puzzle = load(path)
        *walk, _ = Coach(puzzle, None, None).walk()
        used.update(step.technique for step in steps_of(walk))
        cells = [(*cell, value) for step in walk for cell, value in step.cells.items()]
        grid = [row.replace("x", ".") for row in with_cells(blank(puzzle), cells)]
        assert puzzle.is_solution(grid), path
    simple = list(Technique)[: list(Technique).index(Technique.CASE_ANALYSIS)]
    assert sum(used[technique] for technique in simple) >= 0.9 * used.total() > 0
