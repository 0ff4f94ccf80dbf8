"""Questions about one line of a puzzle, and about a clue by itself."""

import json
import random
from collections import Counter
from dataclasses import replace
from types import SimpleNamespace

import pytest

from nonoscan import DoubtfulReadingError, InputError, Line, NonoscanWarning, Puzzle, formats, hint
from nonoscan.puzzle import clue_text
from nonoscan.web.jobs import Call
from nonoscan.web.jobs import hint as route
from tests.hints.brute import blank, fitting, some_of, with_cells
from tests.hints.test_coach import small_puzzles
from tests.hints.test_help import settles
from tests.hints.test_interfaces import BOAT, WRONG, reading_of
from tests.hints.test_reasons import forced, random_lines


def test_a_line_gives_all_that_it_yields_or_says_that_it_has_no_step():
    kinds = Counter()
    for rng, puzzle in small_puzzles(6, 60):
        puzzle = replace(puzzle, givens=None)
        marks = [some_of(rng, row, 0.25) for row in puzzle.goal]
        for line in puzzle.lines():
            advice, found = (
                hint(puzzle, marks=marks, line=line),
                settles(puzzle, line, line.of(marks)),
            )
            assert set(advice.cells) == {(*line.cell(at), value) for at, value in found.items()}
            assert (advice.kind, advice.lines) == ("deduction" if found else "none", (line,))
            kinds[advice.kind] += 1
    assert min(kinds.values()) > 100


def test_a_line_with_no_step_says_why_and_what_would_help():
    advice = hint(BOAT, line="row 2")
    assert advice.text.splitlines() == [
        "Row 2 (clue 2) has no step yet.",
        "The 2 leaves 4 of the 6 free cells to spare, and overlap needs a run that is longer than"
        " that. So each untouched cell can still be filled or empty.",
        "Come back when a line across has settled one of its cells, as columns 3 and 4 can do now.",
    ]
    assert (advice.technique, advice.cells) == (None, ())
    assert hint(BOAT, line="row 2", level=1).text == "Row 2 (clue 2) has no step yet."
    done = with_cells(blank(BOAT), [(2, column, "#") for column in range(6)])
    ledge = Puzzle.from_grid(["###", "...", "#..", "...", "..#"])
    marks = with_cells(blank(ledge), [(0, 0, "#")])
    assert hint(ledge, marks=marks, line="row 3").text.endswith("Meanwhile, row 1 has a step.")
    assert "is finished" in hint(BOAT, marks=done, line="row 3").text


@pytest.mark.parametrize("asked", ["column 3", " Col 3 ", "c3", "COLUMN3", Line("column", 2)])
def test_a_line_is_named_as_people_type_it(asked):
    assert hint(BOAT, line=asked).lines == (Line("column", 2),)


def test_a_mistake_comes_before_the_answer():
    assert hint(BOAT, marks=WRONG, line="row 3").kind == "mistake"


def test_a_doubted_line_gets_no_answer_and_another_does():
    reading = reading_of(BOAT, blank(BOAT), doubts=[Line("row", 2)])
    with pytest.raises(DoubtfulReadingError, match="row 3"):
        hint(reading, line="row 3")
    with pytest.warns(NonoscanWarning):
        assert hint(reading, line="row 4").lines == (Line("row", 3),)


def test_a_clue_by_itself_agrees_with_brute_force():
    rng, kinds = random.Random(8), Counter()
    for clue, marks in random_lines()[:700]:
        if clue and rng.random() < 0.4:
            at = rng.randrange(len(marks))
            marks = marks[:at] + rng.choice(["x", clue[0].color]) + marks[at + 1 :]
        advice = hint(clue=clue_text(clue), length=len(marks), marks=[marks])
        kinds[advice.kind] += 1
        if fitting(clue, marks):
            assert {at: value for _, at, value in advice.cells} == forced(clue, marks)
            assert advice.kind == ("deduction" if advice.cells else "none")
        else:
            assert advice.kind == "mistake" and "can't be completed" in advice.text
            assert all(marks[at] not in (".", value) for _, at, value in advice.cells)
            assert fitting(clue, with_cells(["." * len(marks)], advice.cells)[0])
    assert min(kinds["deduction"], kinds["none"], kinds["mistake"]) >= 30, kinds


@pytest.mark.parametrize("clue", ["5 1 7", " 5, 1, 7 ", "5-1-7", "[5,1,7]", [5, 1, 7]])
def test_a_clue_is_read_as_people_type_it(clue):
    cells = hint(clue=clue, length=18).cells
    assert with_cells(["." * 18], cells) == ["...##......####..."]


def test_letters_in_a_clue_by_itself_are_the_initials_of_colours():
    assert "(clue 3 red, 2 blue)" in hint(clue="3r 2b", length=6).text


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({}, "either a puzzle"),
        ({"source": BOAT, "length": 5}, "either a puzzle"),
        ({"source": BOAT, "clue": "1", "length": 5}, "leave out the source"),
        ({"source": BOAT, "line": "row 5"}, "no row 5; choose one from 1 to 4"),
        ({"source": BOAT, "line": "row 0"}, "no row 0"),
        ({"source": BOAT, "line": 3}, "not understood"),
        ({"clue": "1"}, "length"),
        ({"clue": "1", "length": 999}, "1 to 250"),
        ({"clue": "3 3", "length": 6}, "needs 7 cells"),
        ({"clue": "-3", "length": 6}, "not understood"),
        ({"clue": "3 l", "length": 6}, "not understood"),
        ({"clue": "", "length": 6}, "not understood"),
        ({"clue": "3r 2", "length": 6}, "only some runs"),
        ({"clue": [1.5], "length": 6}, "not a run"),
        ({"clue": "3", "length": 6, "marks": "..#"}, "has 3 marks; give 6"),
    ],
)
def test_bad_questions_are_refused(options, words):
    with pytest.raises(InputError, match=words):
        hint(**options)


def test_the_command_answers_about_a_line(run):
    code, out, _ = run("boat.non", "--line", "row 4", "--format", "json")
    keys = json.loads(out)
    assert (code, keys["lines"]) == (0, [{"line": "row", "number": 4}])
    assert [cell["column"] for cell in keys["cells"]] == [3, 4]
    code, out, _ = run("boat.non", "--line", "row 1", "--format", "markdown")
    assert code == 0 and "- Answer: >!Row 1 (clue 1) has no step yet.!<" in out


@pytest.mark.parametrize("marks", ["line.txt", ".#...."])
def test_the_command_explains_a_clue_by_itself(boat, run, marks):
    (boat / "line.txt").write_bytes(b"\xef\xbb\xbf.#....\r\n")
    code, out, _ = run("--clue", "3", "--length", "6", "--marks", marks, "--format", "json")
    cells = [tuple(cell.values()) for cell in json.loads(out)["cells"]]
    assert (code, cells) == (0, [(1, 3, "#"), (1, 5, "x"), (1, 6, "x")])


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["boat.non", "--line", "row 9"], "no row 9"),
        (["boat.non", "--line", "7"], '"row 7"'),
        (["boat.non", "--line", "row 1", "--steps"], "leave out --steps"),
        (["boat.non", "--clue", "3", "--length", "6"], "use --line"),
        (["boat.non", "--length", "6"], "goes with --clue"),
        (["--clue", "3"], "add --length"),
        (["--clue", "3", "--length", "6", "-o", "a.png"], "no board"),
        (["--clue", "3", "--length", "6", "--marks", "missing.txt"], "missing.txt"),
        (["--clue", "3", "--length", "6", "--marks", "wrong.txt"], "4 rows"),
    ],
)
def test_the_command_refuses_a_bad_question_in_one_line(run, arguments, words):
    code, out, err = run(*arguments)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert words in err


def routed(**fields):
    body = json.dumps({"puzzle": formats.to_json(BOAT), **fields}).encode()
    return route.run(Call(SimpleNamespace(query={}, seconds=60, last_try=True), body))


@pytest.mark.parametrize("line", [{"line": "row", "number": 4}, "row 4"])
def test_the_route_answers_about_a_line(line):
    answer, advice = routed(line=line), hint(BOAT, line="row 4")
    assert (answer["texts"][-1], answer["diagram"]) == (advice.text, advice.diagram)
    assert answer["action"] == "In row 4, fill cells 3 and 4 (counting from the left)."
    assert routed(line="row 1")["kind"] == "none"


@pytest.mark.parametrize(
    "line",
    [7, [], "", {"line": "row"}, {"line": "row", "number": 5}, {"line": "row", "number": -1}],
)
def test_the_route_refuses_a_line_that_is_none(line):
    with pytest.raises(InputError, match=r"not understood|no row 5"):
        routed(line=line)
