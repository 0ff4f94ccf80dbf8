"""Random puzzles."""

from itertools import pairwise, product

import pytest

import nonoscan
from benchmarks.referee import has_one_solution
from nonoscan import InputError, Puzzle, TimeLimitError
from nonoscan.api.generating import generate
from nonoscan.maker.generating import LEVELS
from nonoscan.solver import propagate


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(("size", "colors"), [((10, 10), 1), ((18, 13), 1), ((10, 12), 3)])
def test_each_puzzle_has_one_solution_its_size_its_colours_and_its_level(size, colors, level):
    for puzzle in generate(size, count=3, difficulty=level, colors=colors, seed=5):
        assert (puzzle.width, puzzle.height) == size
        assert len({*"".join(puzzle.goal)} - {"."}) == (len(puzzle.colors) or 1) == colors
        assert puzzle.is_solution(puzzle.goal) and has_one_solution(puzzle)
        assert nonoscan.grade(puzzle).level == level


def test_with_no_level_line_logic_solves_blobs_of_any_shape():
    for size in ((1, 1), (9, 1), (2, 40), (25, 25), (120, 80)):
        (puzzle,) = generate(size, seed=1)
        assert "." not in "".join(propagate(puzzle))
    for puzzle in generate(25, count=10, seed=2):
        steps = [a != b for row in puzzle.goal for a, b in pairwise(row)]
        assert sum(steps) / len(steps) < 0.25  # Noise has a half.


def test_a_seed_gives_the_same_puzzles_however_many_are_asked_for_and_none_twice():
    many = generate(4, count=200, seed=3)
    assert many[:5] == generate((4, 4), count=5, seed=3) != generate(4, count=5, seed=4)
    assert len({puzzle.goal for puzzle in many}) == 200
    assert generate(15) != generate(15)


@pytest.mark.parametrize(("width", "height"), [(3, 3), (7, 1)])
def test_a_level_is_refused_where_no_puzzle_of_that_size_has_it(width, height):
    rows = map("".join, product("#.", repeat=width))
    levels = {nonoscan.grade(Puzzle.from_grid(grid)).level for grid in product(rows, repeat=height)}
    assert levels - {"ambiguous"} == {"easy"}
    for level in LEVELS[1:]:
        with pytest.raises(InputError, match=f"too small to be {level}"):
            generate((width, height), difficulty=level)


@pytest.mark.parametrize(
    ("size", "options", "message"),
    [
        (0, {}, "from 1 to 250"),
        ("9x9", {}, "from 1 to 250"),
        (9, {"difficulty": "evil"}, "hard, expert"),
        (9, {"colors": 11}, "1 to 10"),
        (2, {"colors": 3}, "no room for 3 colours"),
        (2, {"colors": 2, "difficulty": "expert"}, "found no such puzzle"),
        (9, {"count": 0}, "1 to 100000"),
        (9, {"seed": -1}, "not a seed"),
    ],
)
def test_bad_requests_are_refused(size, options, message):
    with pytest.raises(InputError, match=message):
        generate(size, **options)


def test_running_out_of_time_names_a_remedy():
    with pytest.raises(TimeLimitError, match="smaller --size"):
        generate(200, difficulty="hard", seed=1, timeout=0.01)
