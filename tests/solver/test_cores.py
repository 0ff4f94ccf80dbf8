"""The C core, its Python twin, the SAT encoding and brute force agree."""

from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nonoscan.puzzle import COLOR_LETTERS, Run, clue_of
from nonoscan.solver import twin
from nonoscan.solver.engine import clues_of, inks_of
from nonoscan.solver.sat.worker import Formula
from tests.solver.cases import (
    agrees,
    board_in,
    brute_force,
    drain,
    noise,
    placements,
    shared_marks,
    small_case,
    small_case_with_unknowns,
    some_marks,
    swap_two_rows,
)
from tests.unknowns import blotted, with_unknowns

WORD_EDGES = [63, 64, 65, 128, 129, 250]
INKS = ["#", "ab", COLOR_LETTERS]


def assert_line_is_exact(core, clue, inks, marks):
    ways = placements(clue, marks)
    assert core.solve_line(clue, inks, marks) == (shared_marks(ways) if ways else None)


@settings(max_examples=200)
@given(st.sampled_from(["#", "ab"]), st.data())
def test_short_lines_match_brute_force(c_core, inks, data):
    clue = clue_of(data.draw(st.text("." + inks, max_size=10)))
    marks = data.draw(st.text("....x" + inks, min_size=1, max_size=12))
    for core in (c_core, twin):
        assert_line_is_exact(core, clue, inks, marks)


@pytest.mark.parametrize("inks", INKS, ids=len)
@pytest.mark.parametrize("length", WORD_EDGES)
def test_long_lines_match_brute_force(core, length, inks):
    random = Random(length)
    for density in (0.1, 0.5, 0.9, 1):
        cells = noise(random, length, 1, density, inks).goal[0]
        marks = list(some_marks(random, cells, 1 - 16 / length))
        assert_line_is_exact(core, clue_of(cells), inks, "".join(marks))
        marks[random.randrange(length)] = random.choice("x" + inks)
        assert_line_is_exact(core, clue_of(cells), inks, "".join(marks))


@pytest.mark.parametrize("length", WORD_EDGES)
def test_one_run_of_every_length(core, length):
    for run in range(length // 2 - 1, length + 2):
        assert_line_is_exact(core, (Run(run),), "#", "." * length)


@pytest.mark.parametrize("inks", INKS, ids=len)
@pytest.mark.parametrize("length", WORD_EDGES)
def test_cores_reach_the_same_fixed_point(c_core, length, inks):
    random = Random(length)
    for size in ((length, 5), (4, length)):
        puzzle = noise(random, *size, 0.55, inks)
        puzzle = replace(puzzle, givens=[some_marks(random, row, 0.1) for row in puzzle.goal])
        boards = [board_in(core, puzzle, list(puzzle.lines())[1:2]) for core in (c_core, twin)]
        for board in boards:
            board.propagate()
        assert boards[0].options() == boards[1].options()
        assert agrees("".join(puzzle.goal), boards[0].marks())


@pytest.mark.parametrize("inks", INKS, ids=len)
@pytest.mark.parametrize("length", [*WORD_EDGES, 7, 12])
def test_lines_with_unknown_runs_match_brute_force(c_core, length, inks):
    random = Random(length)
    for density in [0.3, 0.6, 0.9] * (1 if length in WORD_EDGES else 20):
        cells = noise(random, length, 1, density, inks).goal[0]
        clue = blotted(random, clue_of(cells), min(0.5, 10 / length))
        marks = list(some_marks(random, cells, max(0.2, 1 - 10 / length)))
        for _ in range(2):
            for core in (c_core, twin):
                assert_line_is_exact(core, clue, inks, "".join(marks))
            marks[random.randrange(length)] = random.choice("x" + inks)


@pytest.fixture(scope="module", params=[small_case, small_case_with_unknowns])
def solved_cases(request):
    cases = (request.param(Random(seed)) for seed in range(400))
    solved = [(*case, sorted(map("".join, brute_force(*case)))) for case in cases]
    return [case for case in solved if len(case[2]) < 100]


def test_the_cases_have_every_verdict(solved_cases):
    counts = [min(len(grids), 2) for *_, grids in solved_cases]
    assert all(counts.count(count) > 20 for count in (0, 1, 2))


@pytest.mark.parametrize("probe_steps", [0, 1e9])
def test_search_finds_each_solution_once(core, solved_cases, probe_steps):
    for puzzle, free, grids in solved_cases:
        board = board_in(core, puzzle, free)
        board.probe(probe_steps)
        assert all(agrees(grid, board.marks()) for grid in grids)
        assert sorted(drain(board)) == grids
        assert board.refuted


def sat_solutions(board, puzzle, free=()):
    board.propagate()
    if board.refuted:
        return []
    formula = Formula(*clues_of(puzzle, free), inks_of(puzzle), board.options())
    found = []
    while grid := formula.take_turn(found[-1:], 60)[0]:
        found.append(grid)
    return sorted(found)


def test_sat_finds_each_solution_once(solved_cases):
    for puzzle, free, grids in solved_cases:
        assert sat_solutions(board_in(twin, puzzle, free), puzzle, free) == grids


@pytest.mark.parametrize("hidden", [0, 0.06])
def test_learning_loses_no_solution(c_core, hidden):
    """These are too large for brute force, and large enough for dead ends and long nogoods."""
    most, compared = 40, 0
    for seed in range(16):
        random = Random(seed)
        puzzle = noise(random, 15, 13, 0.42, ["#", "ab"][seed % 2])
        if seed % 3 == 0:
            puzzle = swap_two_rows(random, puzzle)
        puzzle = with_unknowns(random, puzzle, hidden, unclued=0)
        found = drain(board_in(c_core, puzzle), most)
        if len(found) < most:
            compared += 1
            assert sorted(found) == sat_solutions(board_in(c_core, puzzle), puzzle)
    assert compared > 5


def test_cores_probe_to_the_same_fixed_point(c_core):
    gains = 0
    for seed in range(10):
        puzzle = noise(Random(seed), 12, 9, 0.4, ["#", "ab"][seed % 2])
        plain, *boards = (board_in(core, puzzle) for core in (c_core, c_core, twin))
        plain.propagate()
        for board in boards:
            board.probe(float("inf"))
        assert boards[0].options() == boards[1].options()
        gains += boards[0].options() != plain.options()
    assert gains > 2


def test_the_check_refuses_every_changed_cell(core):
    puzzle = noise(Random(1), 5, 3, 0.6, "ab")
    board, grid = board_in(core, puzzle), "".join(puzzle.goal)
    for at, cell in enumerate(grid):
        for other in ".ab":
            assert board.fits(grid[:at] + other + grid[at + 1 :]) == (other == cell)


def test_marks_during_a_search_hold_no_guess(core):
    puzzle, seen = noise(Random(2), 60, 50, 0.45), []

    def tick():
        seen.append(board.marks())
        if len(seen) == 20:
            raise KeyboardInterrupt

    board = board_in(core, puzzle, tick=tick)
    with pytest.raises(KeyboardInterrupt):
        board.search(float("inf"))
    assert all(agrees("".join(puzzle.goal), marks) for marks in [*seen, board.marks()])
