"""The clue string, Pattern game IDs and puzz.link URLs."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nonoscan import InputError, Puzzle, formats


@pytest.mark.parametrize(
    "text",
    [
        " 1 - 1, 1,1 ,1 | 1-2,0,2 ",
        '"1-1,1,1,1|1-2,0,2"',
        "4x3:1.1/1/1/1/1.2/0/2",
        "https://example.org/js/pattern.html#4x3:1.1/1/1/1/1.2//2",
        "https://example.org/js/pattern.html#4x3%3A1.1%2F1/1/1/1.2//2",
        "http://example.org/p.html?nonogram/v:/4/3/111g1g1g21h2",
        "[InternetShortcut]\nURL=https://puzz.link/p?nonogram/4/3/111g1g1g21gg2g/\n",
    ],
)
def test_forms(text, parse, small):
    assert parse(text).puzzle == small


def test_pattern_givens(parse):
    assert parse("3x2:1//1/1/1,Af").puzzle.givens == ("#..", "...")
    assert parse("3x2:1//1/1/1,bD").puzzle.givens == (".x.", "..#")
    assert parse("27x1:" + "/" * 27 + ",zB").puzzle.givens == ("." * 26 + "#",)


@settings(max_examples=60)
@given(st.dictionaries(st.integers(0, 77), st.sampled_from("#x"), max_size=4))
def test_pattern_givens_round_trip(given_cells):
    cells = "".join(given_cells.get(position, ".") for position in range(78))
    puzzle = Puzzle([[]] * 3, [[]] * 26, givens=[cells[:26], cells[26:52], cells[52:]])
    assert formats.parse(formats.write(puzzle, "pattern").data).puzzle == puzzle


def test_long_runs_and_long_gaps_in_a_url():
    puzzle = Puzzle([[16]], [[1]] * 16 + [[]] * 25)
    data = "1" * 16 + "zk-10z"
    assert formats.write(puzzle, "puzzlink").data.decode().endswith(f"/41/1/{data}\n")


def test_a_url_has_no_room_for_too_many_runs(small):
    with pytest.raises(InputError, match="row 1"):
        formats.write(replace(small, rows=[[1, 1, 1], [], []]), "puzzlink")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1|1|1", "exactly one |"),
        ("1,,1|1", "missing"),
        ("1 1|1", "missing"),
        ("15x10#5", "random seed"),
        ("2x2:1/1/1", "4 clues, not 3"),
        ("3x2:1//1/1/1,Ae!", "'!' can't be among the givens"),
        ("3x2:1//1/1/1,Ab", "cover 3 of 6"),
        ("3x2:1//1/1/1,Ag", "run past"),
        ("https://puzz.link/p?nonogram/2/2/11111", "more clues"),
        ("https://puzz.link/p?nonogram/2/2/1-1", "'-' can't be"),
        ("https://puzz.link/p?coral/2/2/1111", "not the URL of a nonogram"),
        ("https://puzz.link/p?sudoku/9/9/", "not the URL of a nonogram"),
    ],
)
def test_refusals(text, message, refusal):
    assert message in refusal(text)
