"""The API and the command: levels, marks, readings of images, and pictures."""

import json

import numpy as np
import pytest
from PIL import Image

import nonoscan
from nonoscan import InputError, NonoscanError, NonoscanWarning, Puzzle, hint
from nonoscan.puzzle import Cell, Line
from nonoscan.render.colors import GREEN
from nonoscan.render.hint.phrases import Names
from nonoscan.render.hint.picture import draw_hint
from nonoscan.vision.reader.geometry.lattice import Lattice
from nonoscan.vision.reader.records import Doubt, Evidence, Reading, StripView
from tests.hints.brute import blank, with_cells

BOAT = Puzzle.from_grid(["..#...", "..##..", "######", ".####."])
WRONG = with_cells(blank(BOAT), [(0, 5, "#")])
PITCH, ORIGIN = 20, 60


def reading_of(puzzle, marks, *, unsure=(), doubts=()):
    across, down = np.meshgrid(np.arange(puzzle.width + 1), np.arange(puzzle.height + 1))
    field = Lattice(np.dstack([across, down]) * float(PITCH) + ORIGIN)
    corner = ((0, 0), (5, 0), (5, 5), (0, 5))
    strips = tuple(StripView(line, corner, (), ()) for line in puzzle.lines())
    evidence = Evidence(np.full((200, 240, 3), 255, np.uint8), field, strips, ())
    doubted = tuple(Doubt(line, "it is smudged") for line in doubts)
    status = "doubtful" if doubts else "sure"
    return Reading(puzzle, status, tuple(marks), tuple(unsure), (), doubted, (), evidence)


@pytest.mark.parametrize("marks", [None, WRONG])
def test_each_level_adds_to_the_last_and_gives_nothing_more_away(marks):
    where, how, why = (hint(BOAT, marks=marks, level=level) for level in (1, 2, 3))
    assert why.text.startswith(how.text + "\n")
    assert how.text.startswith(where.text + "\n")
    assert where.lines == how.lines == why.lines != ()
    assert (where.technique, how.technique) == (None, why.technique)
    assert (where.cells, where.diagram, how.cells, how.diagram) == ((), "", (), "")
    assert why.cells


def test_a_mistake_says_whether_a_clue_already_shows_it():
    assert "No clue is broken there yet" in hint(BOAT, marks=WRONG).text
    broken = hint(BOAT, marks=with_cells(blank(BOAT), [(2, 0, "x")])).text
    assert "row 3 (clue 6) can't be completed" in broken
    assert "Row 3, column 1 should be filled, not crossed out." in broken


def test_marks_come_as_rows_bytes_or_a_file(tmp_path):
    path = tmp_path / "marks.txt"
    path.write_text("\n".join(WRONG))
    for marks in WRONG, tuple(WRONG), path, str(path), path.read_bytes():
        assert hint(BOAT, marks=marks).cells == ((0, 5, "x"),)


@pytest.mark.parametrize(
    "options",
    [
        {"level": 4},
        {"level": "2"},
        {"timeout": -1},
        {"marks": 7},
        {"marks": ["..."]},
        {"marks": [[7] * 6] * 4},
        {"marks": ["?" * 6] * 4},
    ],
)
def test_bad_arguments_are_refused(options):
    with pytest.raises(InputError):
        hint(BOAT, **options)


def test_colours_are_named_and_alike_ones_told_apart():
    colors = {"a": "#d01010", "b": "#e02020", "c": "#000000", "d": "#8b4513", "e": "#add8e6"}
    names = Names(Puzzle([[]], [[]], colors=colors))
    expected = ["dark red", "light red", "black", "brown", "light blue"]
    assert [names.value(letter) for letter in colors] == expected


def test_an_images_own_marks_are_used_unless_others_are_given():
    reading = reading_of(BOAT, WRONG)
    assert hint(reading).kind == "mistake"
    assert hint(reading, marks=blank(BOAT)).kind == "deduction"


def test_a_mark_that_was_read_unsurely_is_no_mistake():
    with pytest.warns(NonoscanWarning, match="1 cell was hard to read"):
        assert hint(reading_of(BOAT, WRONG, unsure=[Cell(0, 5)])) == hint(BOAT)


@pytest.mark.parametrize("misread", [[5], [2, 3], [1]])
def test_a_doubtful_reading_blames_nobody_and_leans_on_no_doubted_line(misread):
    rows = [*BOAT.rows[:2], misread, BOAT.rows[3]]
    marks = with_cells(blank(BOAT), [(2, column, "#") for column in range(6)])
    reading = reading_of(Puzzle(rows, BOAT.columns), marks, doubts=[Line("row", 2)])
    with pytest.warns(NonoscanWarning, match="weren't checked"):
        advice = hint(reading)
    assert advice.kind == "deduction"
    assert Line("row", 2) not in advice.lines
    assert all(BOAT.goal[r][c] == value.replace("x", ".") for r, c, value in advice.cells)


def test_no_hint_or_grade_is_made_up_from_doubtful_clues():
    reading = reading_of(BOAT, WRONG, doubts=list(BOAT.lines()))
    for function in hint, nonoscan.grade:
        with pytest.raises(NonoscanError) as caught:
            function(reading)
        assert caught.value.exit_code == 3


def changed_cells(pixels):
    centres = pixels[ORIGIN + PITCH // 2 :: PITCH, ORIGIN + PITCH // 2 :: PITCH]
    return {tuple(cell) for cell in np.argwhere((centres != 255).any(axis=2)).tolist()}, centres


def test_the_picture_shows_the_line_and_only_at_level_three_the_cells():
    marks = with_cells(blank(BOAT), [(2, column, "#") for column in range(6)])
    reading = reading_of(BOAT, marks)
    for level in 1, 3:
        advice = hint(reading, level=level)
        (line,) = advice.lines
        changed, centres = changed_cells(draw_hint(advice, BOAT, reading.marks, reading))
        assert changed == {line.cell(offset) for offset in range(BOAT.length(line))}
        green = {cell for cell in changed if tuple(centres[cell]) == GREEN}
        assert green == {cell[:2] for cell in advice.cells}
    assert (reading._evidence.image == 255).all()


def test_the_command_prints_json_that_counts_from_one(boat, cli):
    done = cli("hint", "boat.non", "--marks", "-", "--format", "json", stdin="\n".join(WRONG))
    keys = json.loads(done.stdout)
    assert (done.returncode, keys["file"], keys["kind"]) == (0, "boat.non", "mistake")
    assert keys["cells"] == [{"row": 1, "column": 6, "value": "x"}]
    assert keys["lines"] == [{"line": "row", "number": 1}]


def test_steps_mend_the_mistake_and_go_on_to_the_end(run):
    _, out, _ = run("boat.non", "--marks", "wrong.txt", "--steps", "--format", "json")
    steps = json.loads(out)["steps"]
    assert (steps[0]["kind"], steps[-1]["kind"]) == ("mistake", "solved")
    cells = [(c["row"] - 1, c["column"] - 1, c["value"]) for step in steps for c in step["cells"]]
    assert tuple(row.replace("x", ".") for row in with_cells(WRONG, cells)) == BOAT.goal
    code, out, _ = run("boat.non", "--marks", "wrong.txt", "--steps")
    assert (code, out.count("Step ")) == (0, len(steps) - 1)


def test_a_text_file_gets_a_drawn_board_with_the_hint_in_its_place(boat, run):
    code, out, err = run("boat.non", "-o", "hint.png")
    assert (code, out) == (0, "")
    assert "Look at row 3" in err
    pixels = np.asarray(Image.open(boat / "hint.png"))
    rows, columns = np.nonzero((pixels == GREEN).all(axis=2))
    # Two clue cells stand above the field's four rows, and a margin surrounds them.
    depth = max(map(len, BOAT.columns))
    pitch = pixels.shape[0] / (depth + BOAT.height + 1.5)
    assert rows.mean() / pitch == pytest.approx(0.75 + depth + 2.5, abs=0.1)
    assert np.ptp(columns) / pitch == pytest.approx(BOAT.width, abs=0.2)


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        (["boat.non", "--marks", "missing.txt"], 2, "missing.txt"),
        (["boat.non", "--marks", "boat.non"], 2, "the marks have"),
        (["boat.non", "--marks", "wrong.txt", "-o", "wrong.txt"], 2, "would be lost"),
        (["boat.non", "--steps", "-o", "hint.png"], 2, "a picture shows one step"),
        (["boat.non", "--level", "4"], 2, "--level"),
        (["-", "--marks", "-"], 2, "only once"),
        (["boat.non", "--timeout", "1e-9"], 5, "--timeout"),
        (["none.non"], 1, "no solution"),
    ],
)
def test_failures_get_one_line_and_their_exit_code(boat, run, arguments, code, words):
    nonoscan.save(Puzzle([[1]], [[]]), boat / "none.non")
    exit_code, out, err = run(*arguments)
    assert (exit_code, out, err.count("\n")) == (code, "", 1)
    assert words in err


@pytest.mark.parametrize(("doubted", "key"), [(1, "kind"), (10, "error")])
def test_a_doubtful_image_exits_3_and_names_its_lines(boat, run, monkeypatch, doubted, key):
    reading = reading_of(BOAT, WRONG, doubts=list(BOAT.lines())[:doubted])
    monkeypatch.setattr("nonoscan.api.sources.open_image", lambda *_, **__: [reading])
    Image.new("RGB", (9, 9)).save(boat / "shot.png")
    code, out, err = run("shot.png", "--format", "json")
    keys = json.loads(out)
    assert (code, keys["status"], key in keys) == (3, "doubtful", True)
    assert keys.get("kind") != "mistake"
    assert "row 1: it is smudged" in err


def test_a_hint_on_the_sample_screenshot_fits_its_solution(samples):
    reading = nonoscan.extract(samples / "in-play.png")
    (solution,) = nonoscan.solve(reading).solutions
    advice = hint(samples / "in-play.png")
    assert advice.kind == "deduction"
    for row, column, value in advice.cells:
        assert (reading.marks[row][column], solution[row][column]) == (".", value.replace("x", "."))
