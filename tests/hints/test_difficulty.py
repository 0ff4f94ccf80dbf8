import pickle
from dataclasses import replace

import pytest

from nonoscan import NoSolutionError, Puzzle, TimeLimitError, grade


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
        ("everyday/gnonograms-blender", "medium"),
        ("colour/loom-take-two", "hard"),
        ("survey/webpbn-00023", "expert"),
    ],
)
def test_harder_techniques_raise_the_level(shared, name, level):
    assert grade(shared / f"puzzles/{name}.non").level == level


@pytest.mark.parametrize(("side", "level"), [(50, "easy"), (210, "medium")])
def test_a_long_walk_raises_the_level_by_itself(side, level):
    difficulty = grade(Puzzle.from_grid(["#" + "." * side] + ["." * (side + 1)] * side))
    assert (difficulty.technique, difficulty.level) == ("full line", level)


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

    monkeypatch.setattr("nonoscan.solver.hints.coach.shortest_contradiction", out_of_time)
    difficulty = grade(Puzzle([[1, 1], [2], [1], [1]], [[2], [1], [2], [1]]))
    assert (difficulty.level, difficulty.complete) == ("expert", False)
