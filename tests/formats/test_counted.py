"""``.mk``, ``.nin``, ``.cwd`` and the rows-and-columns text."""

import pytest

# The middle clue is empty, so it is sound as the last row or as the first column.
EITHER_WAY = "3 2\n1\n1\n0\n1\n1\n"


@pytest.mark.parametrize(
    ("text", "format"),
    [
        ("4 3\n1 2\n\n2\n1 1\n1\n1\n1\n\n\n", "nin"),
        ("4 3\n\n1 2\n0\n2\n\n1 1\n1\n1\n1\n", "nin"),
        ("My puzzle\n\n4,3\n1,2\n0,\n2,\n1,1\n1,\n1,\n1,\n", "nin"),
        ("4 3\n# rows\n1 2\n0\n2\n# columns\n1 1\n1\n1\n1\n#\n", "nin"),
        ("#\n3 4\n#\n1 2\n\n2\n#\n1 1\n1\n1\n1\n", "mk"),
        ("3\n4\n1 2\n\n2\n\n1 1\n1\n1\n1\n", "cwd"),
        ("3\n4\n\n1 2\n0\n2\n\n1 1\n1\n1\n1\n", "cwd"),
    ],
)
def test_forms(text, format, parse, small):
    assert parse(text)[:3] == (small, format, ())


def test_the_sound_reading_outranks_the_extension(parse, small):
    assert parse("4 3\n1 2\n0\n2\n1 1\n1\n1\n1\n", name="p.txt")[:3] == (small, "nin", ())


def test_a_tie_goes_by_extension_and_is_never_guessed(parse, refusal):
    assert parse(EITHER_WAY, name="p.NIN").puzzle.width == 3
    assert parse(EITHER_WAY, name="p.txt").puzzle.width == 2
    assert parse(EITHER_WAY, name="p.txt", format="nin").puzzle.width == 3
    assert "--from" in refusal(EITHER_WAY, name="p.dat")


def test_a_puzzle_that_is_unsound_either_way_is_not_guessed(parse, refusal):
    text = "3 2\n9\n1\n1\n1\n1\n"
    assert "--from" in refusal(text)
    assert parse(text, name="p.nin").puzzle.width == 3


def test_a_square_needs_no_extension(parse):
    assert parse("2 2\n2\n0\n1\n1\n").puzzle.rows == (((2, "#"),), ())


def test_clues_of_ones_are_no_matrix(parse):
    assert parse("1\n1\n1\n\n1\n").format == "cwd"
    assert parse("1 1\n1\n1\n").format == "nin"
    assert parse("1 1\n1 0\n0 1\n").format == "matrix"


def test_a_solution_matrix_below_the_clues_is_the_goal(parse):
    clues = "2 3\n2\n1\n1\n1\n1\n\n"
    assert parse(clues + "1 1 0\n0 0 1\n").puzzle.goal == ("##.", "..#")
    assert "row 1" in parse(clues + "1 0 1\n0 1 0\n").warnings[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("4 3\n1 2\n0\n2\n#\n1 1\n1\n1\n1\n1\n", "line 1: the size calls for 4 rows, but 3"),
        ("4 3\n1 2\n0\n2\n1 1\n1\n1\n", "line 1: the size calls for 7 clues, but 6"),
        ("2 2\n2\n1\n2\n", "line 4: the file ends 1 clue short"),
        ("2 2\n2\n1\n2\nl\n", "line 5: 'l' is not a whole number"),
        ("1\n2 2\n1\n1\n1\n", "line 2: '2 2' is not the size"),
    ],
)
def test_refusals(text, message, refusal):
    assert refusal(text).startswith(message)


@pytest.mark.parametrize(
    ("text", "name", "format"),
    [("1 1\n\t1\n1\n", "", "nin"), ("2\n4\n21\n1 1\n\n2\n1\n0\n2\n", "slip.csv", "cwd")],
)
def test_a_tab_or_an_extension_does_not_make_two_lists_of_it(text, name, format, parse):
    assert parse(text, name=name).format == format
