"""Numbers that a publisher has blotted, and numbers that the player has crossed out."""

from dataclasses import replace

import pytest

import nonoscan
from benchmarks.accuracy import judge
from benchmarks.crossed import blame
from nonoscan import Line, Run
from scenes import canvas
from scenes.dice import Dice
from scenes.drawn import mishaps
from scenes.drawn.samples import PRINT
from scenes.pictures import random_marks
from scenes.playing import crossed_clues
from scenes.truth import as_printed
from tests.vision.drawn import PUZZLE, assert_exact, draw, read_or_none, scene


@pytest.mark.parametrize("seed", range(3))
def test_blots_are_kept_as_unknown_lengths(seed):
    shot = scene(theme=PRINT, holder="boxes", blots=0.1, seed=seed)
    assert as_printed(shot).has_unknowns
    assert assert_exact(shot.image, as_printed(shot)).status == "sure"


def test_a_sheet_with_question_marks_reads_back(cli, tmp_path):
    hidden = {line: (Run(None), *PUZZLE.clue(line)[1:]) for line in list(PUZZLE.lines())[1::5]}
    puzzle = replace(PUZZLE.with_clues(hidden), goal=None)
    nonoscan.save(puzzle, tmp_path / "hidden.non")
    assert cli("convert", "hidden.non", "-o", "sheet.png").returncode == 0
    read = nonoscan.extract(tmp_path / "sheet.png")
    assert (read.status, read.puzzle.rows, read.puzzle.columns) == (
        "sure",
        puzzle.rows,
        puzzle.columns,
    )


@pytest.mark.parametrize("seed", range(3))
def test_lines_with_crossed_out_numbers_are_listed_as_repaired(seed):
    marks = random_marks(Dice(seed), PUZZLE.goal, 0.6, crosses=True)
    page = draw(theme=PRINT, pitch=36, holder="boxes", marks=marks, finished=0.4, seed=seed)
    crossed = {
        Line("row" if one.side == "left" else "column", one.position)
        for one in page.numbers
        if one.crossed
    }
    reading = assert_exact(page.image)
    assert reading.status == "repaired"
    assert {one.line for one in reading.repairs} == crossed


@pytest.mark.parametrize("mistakes", [0, 1])
def test_crossed_out_clues_mostly_read_and_neither_blame_nor_hide_a_mistake(mistakes):
    shots = [crossed_clues(seed, "builtin", mistakes=mistakes) for seed in range(10)]
    pairs = [(shot, read_or_none(shot.image)) for shot in shots]
    outcomes = [judge(reading, shot.puzzle) for shot, reading in pairs]
    assert "silently wrong" not in outcomes
    assert outcomes.count("exact") >= 8
    told = {blame(*pair) for pair, one in zip(pairs, outcomes, strict=True) if one == "exact"}
    assert not told & {"blamed falsely", "mistake unseen"}


@pytest.mark.parametrize("seed", [60044, 60105, 60191])
def test_an_untouched_cell_with_something_in_it_is_no_wrong_cross(seed, held_out_fonts):
    shot = crossed_clues(seed)
    assert blame(shot, read_or_none(shot.image)) == "not blamed"


def test_a_drawn_board_prints_question_marks_and_keeps_its_true_clues():
    board = scene(questions=0.3)
    printed, lines = as_printed(board), list(PUZZLE.lines())
    pairs = [pair for at in lines for pair in zip(printed.clue(at), PUZZLE.clue(at), strict=True)]
    assert all(shown.length in (None, true.length) for shown, true in pairs)
    assert 0.15 < sum(shown.length is None for shown, _ in pairs) / len(pairs) < 0.45


def test_a_scribble_that_is_larger_than_its_number_is_no_stray(held_out_fonts):
    shot = crossed_clues(60467)
    assert judge(read_or_none(shot.image), shot.puzzle) in ("exact", "flagged")


def test_a_typed_question_mark_is_kept():
    typed = (Run(None), *PUZZLE.rows[4][1:])
    fix = "row 5: " + " ".join(map(str, typed))
    assert_exact(draw().image, PUZZLE.with_clues({Line("row", 4): typed}), fix=[fix])


def test_lines_with_no_clue_are_named_and_can_be_typed_as_unclued():
    page, lines = draw(theme=PRINT), [Line("column", 3), Line("column", 9)]
    for number in page.numbers:
        if number.side == "top" and number.position in (3, 9):
            canvas.fill(page.image, number.box.inset(-2), PRINT.zone)
    assert sorted(dict(nonoscan.extract(page.image).doubts)) == lines
    unclued = PUZZLE.with_clues(dict.fromkeys(lines))
    assert_exact(page.image, unclued, fix=["column 4: *", "column 10: *"])


@pytest.mark.parametrize("name", ["crossed-clues.png", "slashed-clues.jpg"])
def test_given_boards_with_crossed_out_clues(shared, name):
    path = shared / "cases" / "unknown" / name
    reading, truth = nonoscan.extract(path), nonoscan.load(path.with_suffix(".non"))
    assert judge(reading, truth) == "exact"
    assert list(reading.marks) == path.with_suffix(".marks").read_text().split()


@pytest.mark.parametrize("name", ["hidden", "blots"])
def test_given_sheets_with_unknown_lengths(shared, name):
    folder = shared / "cases" / "unknown"
    reading = nonoscan.extract(folder / f"{name}.png")
    assert judge(reading, nonoscan.load(folder / "hidden.non")) == "exact"


def test_no_clue_is_changed_to_suit_a_covered_line_that_the_player_has_not_finished():
    row = Line("row", 7)
    cells = PUZZLE.goal[row.position]
    played = cells.replace("#", ".", 1)
    marks = tuple(played if at == row.position else "." * 15 for at in range(PUZZLE.height))
    reading = nonoscan.extract(mishaps.blotted(scene(marks=marks), Dice(1), row).image)
    assert reading.puzzle.columns == PUZZLE.columns
    assert reading.puzzle.rows == PUZZLE.rows or row in dict(reading.doubts)


@pytest.mark.parametrize("side", mishaps.SIDES)
@pytest.mark.parametrize("spoil", [mishaps.cut, mishaps.bannered])
def test_a_spoilt_picture_gives_no_unknown_lengths(spoil, side):
    reading = read_or_none(spoil(scene(), Dice(3), side).image)
    assert reading is None or not reading.puzzle.has_unknowns


def test_among_many_crossed_out_numbers_a_blot_is_one_more(held_out_fonts):
    shot = crossed_clues(60181)
    assert judge(read_or_none(shot.image), shot.puzzle) == "exact"


def test_a_band_of_empty_rows_does_not_end_the_field(held_out_fonts):
    shot = crossed_clues(60272)
    assert judge(read_or_none(shot.image), shot.puzzle) == "exact"
