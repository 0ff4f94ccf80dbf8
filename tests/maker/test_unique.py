from dataclasses import replace
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import nonoscan
from benchmarks.referee import has_one_solution
from nonoscan import InputError, Puzzle, TimeLimitError
from nonoscan.solver import propagate

COLORS = {"a": "#cc0000", "b": "#0000cc"}


def noise(width, height, values="#.", seed=1):
    random = Random(seed)
    return ["".join(random.choices(values, k=width)) for _ in range(height)]


def diagonal(side):
    return ["." * row + "#" + "." * (side - row - 1) for row in range(side)]


def is_line_solvable(puzzle):
    return "." not in "".join(propagate(puzzle))


def with_cell(grid, cell, value):
    rows = list(map(list, grid))
    rows[cell.row][cell.column] = value
    return list(map("".join, rows))


@st.composite
def pictures(draw):
    colors = draw(st.sampled_from([{}, COLORS]))
    width = draw(st.integers(2, 7))
    row = st.text("..ab" if colors else "..#", min_size=width, max_size=width)
    grids = st.lists(row, min_size=1, max_size=6).filter(lambda rows: len(set("".join(rows))) > 1)
    return Puzzle.from_grid(draw(grids), colors=colors)


@pytest.mark.parametrize(("values", "width", "colors"), [("#.", 3, {}), ("ab.", 2, COLORS)])
def test_the_referee_agrees_with_counting_every_grid(values, width, colors):
    rows = ["".join(cells) for cells in product(values, repeat=width)]
    by_clues = {}
    for grid in product(rows, repeat=width):
        puzzle = Puzzle.from_grid(grid, colors=colors)
        by_clues.setdefault((puzzle.rows, puzzle.columns), []).append(puzzle)
    for alike in by_clues.values():
        assert has_one_solution(alike[0]) == (len(alike) == 1)


@settings(max_examples=60)
@given(pictures())
def test_edits_are_listed_enough_and_each_needed(picture):
    made = nonoscan.make(picture, trim=False)
    assert has_one_solution(made.puzzle)
    assert is_line_solvable(made.puzzle)
    restored = made.grid
    for cell in made.edits:
        old = picture.goal[cell.row][cell.column]
        undone = Puzzle.from_grid(with_cell(made.grid, cell, old), colors=picture.colors)
        assert not is_line_solvable(undone)
        restored = with_cell(restored, cell, old)
    assert tuple(restored) == picture.goal == made.original


@settings(max_examples=60)
@given(pictures())
def test_givens_leave_the_picture_and_none_is_spare(picture):
    made = nonoscan.make(picture, trim=False, unique="givens")
    assert made.grid == picture.goal
    assert has_one_solution(made.puzzle)
    assert is_line_solvable(made.puzzle)
    for cell in made.givens:
        fewer = with_cell(made.puzzle.givens, cell, ".")
        assert not is_line_solvable(replace(made.puzzle, givens=fewer))


@pytest.mark.parametrize("unique", ["edit", "givens"])
@pytest.mark.parametrize("grid", [diagonal(30), noise(30, 30), noise(30, 22, "#....")])
def test_the_worst_pictures_end_unique_and_still_there(grid, unique):
    made = nonoscan.make(grid, unique=unique, timeout=None)
    assert has_one_solution(made.puzzle)
    assert len(made.edits) < 0.12 * len(grid) * len(grid[0])
    assert "".join(made.grid).count("#") > 0.9 * "".join(grid).count("#")


def test_an_edit_spares_a_lone_eye():
    face = ["#########", "#.......#", "#.#.....#", "#.......#", "#.....#.#", "#.......#", "#" * 9]
    made = nonoscan.make(face)
    assert len(made.edits) == 1
    assert made.grid[2][2] == made.grid[4][6] == "#"


def test_off_changes_nothing_and_names_the_cells_in_doubt():
    grid = ("#..##", ".#.##", ".....", "#####")
    made = nonoscan.make(grid, unique="off")
    assert (made.grid, made.edits, made.difficulty) == (grid, (), "ambiguous")
    assert set(made.doubts) == {(0, 0), (0, 1), (1, 0), (1, 1)}
    assert nonoscan.make(["##", "#."], unique="off").doubts == ()


@pytest.mark.parametrize("level", ["easy", "medium"])
def test_difficulty_steers_the_edits(level):
    made = nonoscan.make(noise(11, 10, "###..", seed=3), difficulty=level, timeout=None)
    assert made.difficulty == nonoscan.grade(made.puzzle).level == level
    assert is_line_solvable(made.puzzle)


def test_edits_can_make_a_medium_picture_hard():
    grid = noise(10, 9, "##...")
    assert nonoscan.make(grid).difficulty == "medium"
    assert nonoscan.make(grid, difficulty="hard", timeout=None).difficulty == "hard"


def test_givens_can_make_a_hard_picture_easy():
    grid = noise(14, 12)
    assert nonoscan.make(grid, unique="givens").difficulty != "easy"
    made = nonoscan.make(grid, unique="givens", difficulty="easy", timeout=None)
    assert (made.difficulty, made.edits) == ("easy", ())


def test_a_level_out_of_reach_is_said():
    made = nonoscan.make(["##", "#."], difficulty="hard")
    assert made.difficulty == "easy"
    assert "larger --size" in made.notes[0]


def test_progress_only_rises_and_ends_at_one():
    shares = []
    nonoscan.make(diagonal(10), progress=shares.append)
    assert len(shares) > 2
    assert shares == sorted(shares)
    assert shares[-1] == 1


def test_running_out_of_time_names_a_remedy():
    with pytest.raises(TimeLimitError, match="smaller --size"):
        nonoscan.make(noise(100, 100), timeout=0.05)


@pytest.mark.parametrize(
    ("picture", "options", "message"),
    [
        (["..", ".."], {}, "blank"),
        (["##", "##"], {}, "filled"),
        (["#.", "#"], {}, "differ in length"),
        ([1, 0], {}, "a string for each row"),
        ([[2, 0]], {}, "use 0 and 1"),
        (Puzzle([[1]], [[1]]), {}, "no goal"),
        (["#."], {"unique": "yes"}, "edit, givens, off"),
        (["#."], {"difficulty": "evil"}, "easy, medium, hard"),
        (["#."], {"unique": "off", "difficulty": "easy"}, "leave out --difficulty"),
        (["#."], {"size": (0, 5)}, "from 1 to 250"),
        (["#."], {"colors": 26}, "1 to 25"),
        (["#."], {"threshold": 256}, "0 to 255"),
        (["#."], {"colors": 3, "invert": True}, "black and white"),
    ],
)
def test_bad_requests_are_refused(picture, options, message):
    with pytest.raises(InputError, match=message):
        nonoscan.make(picture, **options)
