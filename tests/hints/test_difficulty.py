import json
import pickle
import random
from dataclasses import replace
from functools import cache

import pytest

from nonoscan import NoSolutionError, Puzzle, TimeLimitError, grade, save
from nonoscan.cli import main
from nonoscan.solver import propagate
from tests.hints.brute import random_puzzle


def test_a_picture_seen_at_a_glance_is_easy():
    difficulty = grade(Puzzle.from_grid([".#.#.", "#####", ".###.", "..#.."]))
    assert (difficulty.level, difficulty.pushing_steps, difficulty.complete) == ("easy", 0, True)
    assert sum(difficulty.techniques.values()) == difficulty.steps > 0
    assert difficulty.technique == list(difficulty.techniques)[-1]
    assert pickle.loads(pickle.dumps(difficulty)) == difficulty


@pytest.mark.parametrize(
    ("name", "level"),
    [
        ("everyday/qnonograms-mouse", "easy"),
        ("everyday/gnonograms-blender", "easy"),
        ("everyday/gnonograms-wikimedia", "medium"),
        ("colour/loom-take-two", "hard"),
        ("survey/webpbn-00023", "expert"),
    ],
)
def test_harder_techniques_raise_the_level(shared, name, level):
    assert grade(shared / f"puzzles/{name}.non").level == level


def test_a_long_walk_is_reported_and_leaves_the_level_alone():
    difficulty = grade(Puzzle.from_grid(["#" + "." * 210] + ["." * 211] * 210))
    assert (difficulty.technique, difficulty.level) == ("full line", "easy")
    assert difficulty.steps > 400
    assert str(difficulty).endswith(f"; no bottlenecks; length: {difficulty.steps} steps)")


@cache
def graded():
    rng = random.Random(3)
    puzzles = [random_puzzle(rng, 13, 11, density=0.53) for _ in range(150)]
    stairs = [("." * row + "##").ljust(10, ".") for row in range(9)]
    puzzles.append(Puzzle.from_grid(["#" * 10, "#" + "." * 9, *stairs]))
    return [(each, grade(each)) for each in puzzles if "." not in "".join(propagate(each))]


def test_bottlenecks_raise_the_level_that_the_techniques_give():
    seen = set()
    for _, difficulty in graded():
        if difficulty.technique != "case analysis":
            pushes = difficulty.pushing_steps > 0
            narrow = difficulty.bottlenecks >= (12 if pushes else 4)
            assert difficulty.level == ("easy", "medium", "hard")[pushes + narrow]
            seen.add((pushes, narrow))
    assert len(seen) == 4


def test_turning_mirroring_and_padding_change_no_grade():
    for puzzle, difficulty in graded():
        grid = puzzle.goal
        turned = ["".join(column) for column in zip(*grid[::-1], strict=True)]
        padded = [*(row + "." * 9 for row in grid), *["." * (puzzle.width + 9)] * 9]
        for other in map(grade, map(Puzzle.from_grid, (turned, grid[::-1], padded))):
            assert (other.level, other.bottlenecks) == (difficulty.level, difficulty.bottlenecks)


def test_the_command_reports_bottlenecks_and_length_apart(tmp_path, capsys):
    puzzle, difficulty = graded()[-1]
    save(puzzle, tmp_path / "stairs.non")
    assert main(["solve", str(tmp_path / "stairs.non"), "--grade", "--format", "json"]) == 0
    keys = json.loads(capsys.readouterr().out)
    assert (keys["bottlenecks"], keys["steps"]) == (difficulty.bottlenecks, difficulty.steps)


def test_givens_make_a_puzzle_easier():
    puzzle = Puzzle([[1, 1], [2], [1], [1]], [[2], [1], [2], [1]])
    assert str(grade(puzzle)).startswith("expert (")
    assert grade(replace(puzzle, givens=["#...", "....", "....", "...."])).level == "easy"


def test_several_solutions_have_no_grade():
    difficulty = grade(Puzzle([[1], [1]], [[1], [1]]))
    assert (difficulty.level, difficulty.complete) == ("ambiguous", False)


def test_a_blank_picture_takes_no_steps():
    assert str(grade(Puzzle([[]], [[], []]))) == "easy (0 steps)"


def test_no_solution_and_no_time_are_errors():
    with pytest.raises(NoSolutionError):
        grade(Puzzle([[1]], [[]]))
    with pytest.raises(TimeLimitError, match="couldn't grade"):
        grade(Puzzle([[1]], [[1]]), timeout=1e-9)


def test_the_level_is_known_once_a_supposition_is_needed(monkeypatch):
    def out_of_time(*_):
        raise TimeLimitError

    monkeypatch.setattr("nonoscan.solver.hints.prover.shortest_contradiction", out_of_time)
    difficulty = grade(Puzzle([[1, 1], [2], [1], [1]], [[2], [1], [2], [1]]))
    assert (difficulty.level, difficulty.complete) == ("expert", False)
