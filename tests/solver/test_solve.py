"""Verdicts, reasons, limits and the hand-over to SAT."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from random import Random

import pytest

from nonoscan import InputError, formats
from nonoscan.puzzle import Cell, Line, Puzzle, Run
from nonoscan.solver import phases, propagate, solve, solve_line
from nonoscan.solver.sat import process
from tests.solver.cases import (
    agrees,
    brute_force,
    domino,
    noise,
    shared_marks,
    small_case,
    swap_two_rows,
)

COLORS = {"a": "#cc0000", "b": "#000000"}
TWO_WAYS = Puzzle.from_grid(["#..", ".#."])
ENDLESS = noise(Random(0), 70, 60, 0.4)


def test_outcomes_match_brute_force():
    for seed in range(1000, 1150):
        puzzle, free = small_case(Random(seed))
        grids, outcome = brute_force(puzzle, free), solve(puzzle, free=free, count=10**6)
        assert outcome.verdict == ["none", "unique", "multiple"][min(len(grids), 2)]
        assert sorted(outcome.solutions) == sorted(grids)
        if grids:
            assert outcome.settled == tuple(map(shared_marks, zip(*grids, strict=True)))


def test_several_solutions_name_the_cells_that_differ():
    outcome = solve(TWO_WAYS)
    assert outcome.differing == (Cell(0, 0), Cell(0, 1), Cell(1, 0), Cell(1, 1))
    assert outcome.settled == ("..x", "..x")


@pytest.mark.parametrize("count", [1, 2, 7])
def test_count_limits_the_list_and_not_the_verdict(count):
    outcome = solve(Puzzle([[1]] * 5, [[1]] * 5), count=count)
    assert (outcome.verdict, len(set(outcome.solutions))) == ("multiple", count)
    assert outcome.settled == (".....",) * 5


def test_colours_touch_and_an_inner_line_may_be_empty():
    grid = ("ab", "..", "ba")
    assert solve(Puzzle.from_grid(grid, colors=COLORS)).solutions == (grid,)


@pytest.mark.parametrize(
    ("puzzle", "reason"),
    [
        (Puzzle([[1], [2, 1]], [[1]] * 3), "row 2 (2 1) needs 4 cells, and the row has 3"),
        (Puzzle([[10**30]], [[1]]), "and the row has 1"),
        (Puzzle([[1] * 999], [[1]]), "needs 1997 cells"),
        (Puzzle([[1], [1]], [[1]] * 3), "differ by 1: the rows add up to 2 and the columns to 3"),
        (Puzzle([[(1, "a")]], [[(1, "b")]], colors=COLORS), "totals of colour a differ by 1"),
        (replace(TWO_WAYS, givens=["##.", "..."]), "row 1 can't be met with the given cells"),
    ],
)
def test_no_solution_says_why(puzzle, reason):
    outcome = solve(puzzle)
    assert outcome.verdict == "none"
    assert reason in outcome.reason


def test_totals_are_counted_where_a_search_would_never_end():
    puzzle = Puzzle([[1]] * 40, [[1]] * 42)
    assert solve(puzzle, free=[Line("column", 0)], timeout=5).verdict == "none"
    assert solve(puzzle, free=[Line("row", 0)], timeout=5).verdict == "multiple"


def test_every_line_of_a_conflict_is_needed():
    checked = 0
    for seed in range(40):
        random = Random(seed)
        puzzle = swap_two_rows(random, noise(random, 9, 7, 0.4))
        conflict = solve(puzzle).conflict
        others = set(puzzle.lines()).difference(conflict)
        if conflict:
            checked += 1
            assert solve(puzzle, free=others, explain=False).verdict == "none"
            assert all(solve(puzzle, free={*others, line}).solutions for line in conflict)
            assert solve(puzzle, explain=False).conflict == ()
    assert checked > 10


def test_line_logic_alone():
    assert solve_line((Run(3),), "....") == ".##."
    assert solve_line((Run(1, "a"), Run(1, "b")), "..") == "ab"
    assert solve_line((Run(3),), ".x..") is None
    assert propagate(TWO_WAYS) == ("..x", "..x")
    assert propagate(TWO_WAYS, free=[Line("column", 2)]) == ("...", "...")
    given = replace(TWO_WAYS, givens=["#..", "..."])
    assert propagate(given, ["...", "..x"]) == ("#xx", "x#x")
    assert propagate(given, ["x..", "..."]) is None


@pytest.mark.parametrize(
    "call",
    [
        lambda: solve(TWO_WAYS, count=0),
        lambda: solve(TWO_WAYS, free=[Line("row", 2)]),
        lambda: propagate(TWO_WAYS, ["..", "..", ".."]),
        lambda: propagate(TWO_WAYS, [".a.", "..."]),
        lambda: solve_line((), ""),
        lambda: solve_line((), ".é."),
    ],
)
def test_bad_arguments_are_refused(call):
    with pytest.raises(InputError):
        call()


def test_a_time_out_keeps_the_settled_cells():
    # With a row given, smaller noise is solved within the limit on a fast machine.
    vast = noise(Random(0), 150, 140, 0.4)
    puzzle = replace(vast, givens=[vast.goal[0].replace(".", "x")] + ["." * 150] * 139)
    reports = []
    outcome = solve(puzzle, timeout=0.5, progress=reports.append)
    assert (outcome.verdict, outcome.solutions) == ("timeout", ())
    assert agrees("".join(puzzle.goal), "".join(outcome.settled))
    assert set(outcome.settled[1]) != {"."}
    assert all(150 < report.settled < report.cells == 150 * 140 for report in reports)


def test_a_time_out_keeps_a_solution_that_was_found(monkeypatch):
    def one_then_slow(puzzle, free, board, clock):
        yield "#...#."
        while True:
            clock.tick()

    monkeypatch.setattr("nonoscan.solver.solving.solutions", one_then_slow)
    outcome = solve(TWO_WAYS, timeout=0.01)
    assert (outcome.verdict, outcome.solutions) == ("timeout", (TWO_WAYS.goal,))


@pytest.fixture
def sat_processes(monkeypatch):
    """Leaves all but line logic to SAT, and lists the processes that start."""
    started, start = [], process._start
    for budget in ("SHORT_PROBE", "LONG_PROBE", "SEARCH_TURN"):
        monkeypatch.setattr(phases, budget, -1)
    monkeypatch.setattr(process, "_start", lambda: started.append(start()) or started[-1])
    return started


def test_sat_solves_off_the_main_thread(sat_processes):
    puzzle = domino(5)
    with ThreadPoolExecutor() as pool:
        outcome = pool.submit(solve, puzzle).result()
    assert (outcome.verdict, outcome.solutions) == ("unique", (puzzle.goal,))
    assert [started.poll() is not None for started in sat_processes] == [True]


def test_sat_lists_solutions(sat_processes):
    assert len(set(solve(Puzzle([[1]] * 4, [[1]] * 4), count=99).solutions)) == 24
    assert sat_processes


def test_ctrl_c_ends_the_sat_process(sat_processes):
    def interrupt(_):
        if sat_processes:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        solve(ENDLESS, progress=interrupt)
    assert sat_processes[0].poll() is not None


def test_the_core_goes_on_if_the_sat_process_dies(sat_processes, monkeypatch):
    def interrupt(_):
        for started in sat_processes:
            started.kill()

    monkeypatch.setattr("nonoscan.solver.clock.REPORT_SECONDS", 0)
    monkeypatch.setattr(phases, "SEARCH_TURN", 2000)
    assert solve(domino(4), progress=interrupt).verdict == "unique"
    assert sat_processes


@pytest.mark.parametrize(("blocked", "name"), [("nothing", "C"), ("_core", "Python")])
def test_each_core_solves_without_heavy_imports(c_core, blocked, name):
    program = f"""
import sys
sys.modules["nonoscan.solver.{blocked}"] = None
from nonoscan import Puzzle, solver
print(solver.CORE, solver.solve(Puzzle([[1], [1]], [[1], [1]])).verdict)
print(*{{"pysat", "numpy", "subprocess"}}.intersection(sys.modules))
"""
    printed = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert printed.split() == [name, "multiple"]


def test_verdicts_agree_with_the_manifest(c_core, shared):
    for record in map(json.loads, (shared / "puzzles/manifest.jsonl").read_text().splitlines()):
        if record["verdict"]:
            path = shared / "puzzles" / record["file"]
            puzzle = formats.parse(path.read_bytes(), name=path.name).puzzle
            outcome = solve(puzzle, timeout=None)
            assert outcome.verdict == record["verdict"], path.name
            assert all(map(puzzle.is_solution, outcome.solutions))
