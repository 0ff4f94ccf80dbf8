"""The library as it is used at a prompt or in a notebook."""

import pickle
from dataclasses import asdict, replace
from io import BytesIO, StringIO
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import nonoscan
from nonoscan import InputError, Puzzle

FLAG = ("####", "###.", "#...")
CELLS = [[1, 1, 1, 1], [1, 1, 1, 0], [1, 0, 0, 0]]
COLORS = {"a": "#ff0000", "c": "#0000ff"}
ARRAYS = [
    CELLS,
    np.array(CELLS),
    np.array(CELLS, bool),
    np.array(CELLS, float),
    list(np.array(CELLS, bool)),
    np.array([list(row) for row in FLAG]),
]


def pixels(record):
    return np.asarray(Image.open(BytesIO(record._repr_png_())).convert("RGB"))


def test_a_puzzle_shows_its_clues_and_an_outcome_its_solution():
    puzzle = Puzzle.from_grid(["aa.", "ac.", "..c"], colors=COLORS)
    red = [(pixels(each) == (255, 0, 0)).all(2).mean() for each in (puzzle, nonoscan.solve(puzzle))]
    assert 0 < red[0] < red[1] - 0.05
    assert pixels(nonoscan.solve("none.non")).std() > 0


def test_a_hint_shows_more_at_each_level():
    where, what = (nonoscan.hint("flag.non", level=level) for level in (1, 3))
    assert not np.array_equal(pixels(where), pixels(what))
    assert repr(what).startswith("<Hint deduction, '") and len(repr(what)) < 100


def test_a_caption_is_text():
    bundle = Puzzle.from_grid(FLAG, title='<b>"x"')._repr_mimebundle_()
    assert "<b>" not in bundle["text/html"] and "&lt;b&gt;" in bundle["text/html"]
    assert bundle["image/png"] in bundle["text/html"]


def test_reprs_are_one_short_line():
    puzzle = Puzzle.from_grid(["#." * 100] * 150, title="T\n" * 500)
    assert repr(puzzle).startswith("<Puzzle 200x150, 'T") and len(repr(puzzle)) < 140
    assert repr(nonoscan.solve("two.non")) == "<Outcome multiple, 2 solutions>"


def test_an_outcome_keeps_its_fields_and_its_picture_through_pickle():
    outcome = nonoscan.solve("flag.non")
    assert "_scene" not in asdict(outcome)
    assert np.array_equal(pixels(pickle.loads(pickle.dumps(outcome))), pixels(outcome))
    assert replace(outcome)._repr_png_() is None


@pytest.mark.parametrize("array", ARRAYS, ids=range(len(ARRAYS)))
def test_an_array_is_a_grid(array):
    puzzle = Puzzle.from_grid(array)
    assert puzzle == Puzzle.from_grid(FLAG) and puzzle.is_solution(array)
    assert not puzzle.is_solution(array[::-1])
    nonoscan.save(nonoscan.load("flag.non"), "solved.non", solution=array)
    assert nonoscan.load("solved.non").goal == FLAG


@pytest.mark.parametrize("array", ARRAYS, ids=range(len(ARRAYS)))
def test_an_array_is_a_board(array):
    assert nonoscan.hint("flag.non", marks=array).kind == "solved"
    assert nonoscan.hint("flag.non", marks=array[::-1]).kind == "mistake"


@pytest.mark.parametrize("array", ARRAYS, ids=range(len(ARRAYS)))
def test_an_array_makes_a_puzzle(array):
    made = nonoscan.make(array)
    assert made.grid == FLAG and repr(made) == "<Made 4x3, easy>"


def test_a_made_puzzle_shows_its_solution():
    made = nonoscan.make(CELLS)
    assert np.array_equal(pixels(made), pixels(nonoscan.solve(made.puzzle)))


def test_a_solution_converts_to_an_array_and_back():
    (solution,) = nonoscan.solve("flag.non").solutions
    assert solution == FLAG and np.array(solution).tolist() == CELLS
    assert np.asarray(solution, bool).dtype == bool
    colored = Puzzle.from_grid(["ac.", "c.."], colors=COLORS)
    numbers = np.array(colored.goal)
    assert numbers.tolist() == [[1, 3, 0], [3, 0, 0]]
    assert colored.is_solution(numbers) and Puzzle.from_grid(numbers, colors=COLORS) == colored


@pytest.mark.parametrize(
    ("stream", "format"), [(StringIO, "non"), (BytesIO, "non"), (BytesIO, "xlsx")]
)
def test_streams(stream, format):
    puzzle, file = replace(nonoscan.load("flag.non"), title="Fläg"), stream()
    nonoscan.save(puzzle, file, format=format)
    file.seek(0)
    assert nonoscan.load(file) == puzzle


def test_an_open_file_has_its_extension():
    with Path("out.clues").open("w") as file:
        nonoscan.save(nonoscan.load("flag.non"), file)
    assert Path("out.clues").read_text() == "3,2,2,1|4,3,1\n"


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda flag: nonoscan.save(flag, BytesIO()), "format="),
        (lambda flag: nonoscan.save(flag, StringIO(), format="pdf"), "binary"),
        (lambda flag: nonoscan.save(flag, 7), "a path or a stream"),
        (lambda flag: nonoscan.solve([[1], [1]]), r"Puzzle\(rows, columns\)"),
        (lambda flag: nonoscan.solve("Rows: 1\nColumns: 1"), r"encode\(\)"),
        (lambda flag: nonoscan.extract(flag), "a path, bytes or an array"),
        (lambda flag: nonoscan.solve(flag, timeout="5"), "give seconds"),
        (lambda flag: nonoscan.solve(flag, count="2"), "1 or more"),
        (lambda flag: nonoscan.load("flag.non", page="1"), "count from 1"),
        (lambda flag: Puzzle(5, 5), "a list of clues"),
        (lambda flag: Puzzle([2, 1], [2, 1]), "a list of clues"),
        (lambda flag: Puzzle([[1]], [[1]], colors=["#ff0000"]), "a dict"),
        (lambda flag: Puzzle.from_grid(None), "a string for each row"),
        (lambda flag: Puzzle.from_grid(np.ones((2, 2, 3))), "two-dimensional"),
        (lambda flag: Puzzle.from_grid(np.ones(3)), "two-dimensional"),
        (lambda flag: Puzzle.from_grid([[0, 255]]), "use 0 and 1"),
        (lambda flag: flag.is_solution(nonoscan.solve(flag)), "can't be Outcome"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_type_is_told_what_is_accepted(call, words):
    with pytest.raises(InputError, match=words):
        call(nonoscan.load("flag.non"))
