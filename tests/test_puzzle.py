import pickle
from dataclasses import replace

import pytest

from nonoscan import InputError, Line, Puzzle, Run
from nonoscan.puzzle import clue_of, clue_text, span

PICTURE = ("#.##", "....", "##..")
RED_BLUE = {"a": "#FF0000", "b": "#0000ff"}


def test_a_picture_gives_its_clues():
    puzzle = Puzzle.from_grid(PICTURE)
    assert (puzzle.width, puzzle.height) == (4, 3)
    assert [clue_text(clue) for clue in puzzle.rows] == ["1 2", "0", "2"]
    assert [clue_text(clue) for clue in puzzle.columns] == ["1 1", "1", "1", "1"]
    assert Line("column", 0).of(PICTURE) == "#.#"


def test_only_runs_of_one_colour_need_a_gap():
    assert clue_of("aab.bx") == (Run(2, "a"), Run(1, "b"), Run(1, "b"))
    assert span(clue_of("aab.bx")) == 5


def test_clues_that_cannot_be_met_still_make_a_puzzle():
    assert Puzzle([[9], [0]], [[1]]).rows == ((Run(9),), ())


def test_a_solution_must_keep_the_givens():
    puzzle = Puzzle([[1], [1]], [[1], [1]], givens=["x.", ".."])
    assert puzzle.is_solution([".#", "#."])
    assert not puzzle.is_solution(["#.", ".#"])
    assert not puzzle.is_solution([".#"])


def test_a_colour_puzzle_is_a_value():
    puzzle = Puzzle.from_grid(["ab"], colors=RED_BLUE)
    assert pickle.loads(pickle.dumps(puzzle)) == puzzle
    assert len({puzzle, replace(puzzle)}) == 1
    assert puzzle.colors["a"] == "#ff0000"
    with pytest.raises(TypeError):
        puzzle.colors["a"] = "#000000"


@pytest.mark.parametrize(
    ("details", "cause"),
    [
        ({"rows": []}, "each side"),
        ({"rows": [[1]] * 251}, "each side"),
        ({"rows": [[-1]]}, "positive"),
        ({"rows": [["one"]]}, "not a run"),
        ({"rows": [[(1, "a")]]}, "colour"),
        ({"colors": {"x": "#000000"}}, "not x"),
        ({"colors": {"a": "red"}}, "#rrggbb"),
        ({"givens": ["##"]}, "1 rows of 1 cells"),
        ({"goal": ["x"]}, "can't be in the goal"),
    ],
)
def test_a_bad_shape_is_refused(details, cause):
    with pytest.raises(InputError, match=cause):
        Puzzle(**{"rows": [[1]], "columns": [[1]], **details})
