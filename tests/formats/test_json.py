import json

import pytest

from nonoscan import InputError, Puzzle, formats

COLORED = {
    "version": 1,
    "width": 2,
    "height": 1,
    "colors": {"a": "#cc0000", "b": "#000000"},
    "rows": [[[1, "a"], [1, "b"]]],
    "columns": [[[1, "a"]], [[1, "b"]]],
    "givens": None,
}


def test_the_stored_form():
    puzzle = Puzzle([[(1, "a"), (1, "b")]], [[(1, "a")], [(1, "b")]], colors=COLORED["colors"])
    assert formats.to_json(puzzle) == COLORED
    assert formats.from_json(COLORED) == puzzle


def test_the_other_keys_of_a_command_are_ignored(parse):
    printed = {"file": "rows", **COLORED, "status": "sure", "marks": ["a."], "grid": ["ab"]}
    assert parse(json.dumps(printed, indent=2))[:3] == (formats.from_json(COLORED), "json", ())


def test_a_list_holds_several_and_whole_numbers_may_have_a_point(parse):
    text = json.dumps([COLORED, {"rows": [[1.0]], "columns": [[1]]}])
    assert parse(text, page=2).puzzle == Puzzle([[1]], [[1]])


def test_a_wrong_goal_is_reported(parse):
    puzzle, _, (warning,), *_ = parse(json.dumps(COLORED | {"goal": ["ba"]}))
    assert puzzle.goal is None and "row 1" in warning


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 3, "rows": "new"}, "version 3.*upgrade nonoscan"),
        ({"width": 3}, '"width" disagrees'),
        ({"rows": None}, '"rows" is missing'),
        ({"rows": ["11"]}, "row 1 is not a list of runs"),
        ({"rows": [[True]]}, "row 1 is not a list of runs"),
        ({"rows": [[10**30]]}, "row 1 is not a list of runs"),
        ({"colors": []}, '"colors" must be an object'),
        ({"givens": ["a"]}, "1 rows of 2 cells"),
        ({"title": 5}, '"title" must be a string'),
    ],
)
def test_refusals(change, message):
    with pytest.raises(InputError, match=message):
        formats.from_json(COLORED | change)


def test_errors_give_the_line(refusal):
    assert refusal('# note\n{"rows":\n[1,]}').startswith("line 3: the JSON is broken")
    lines = json.dumps(COLORED) + '\n{"file": "a.png", "error": "no puzzle"}\n'
    assert refusal(lines, page=2).startswith("line 2: this is the record of a failure")
