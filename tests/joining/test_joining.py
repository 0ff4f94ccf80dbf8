"""Several pictures of one puzzle."""

import json

import numpy as np
import pytest
from PIL import Image

import nonoscan
from nonoscan import Puzzle
from nonoscan.cli import main
from nonoscan.vision.join.placing import Placer
from scenes import pictures
from scenes.cuts import corners_of_a_sheet, cut, in_app, on_wallpaper, random_case, scanned
from scenes.dice import Dice
from scenes.drawn.samples import PRINT
from scenes.truth import same_clues
from tests.vision.drawn import draw

PITCH = 24


def blobs(seed, width=30, height=25):
    """Like a drawing, and so with clues of the usual lengths."""
    noise = Dice(seed).arrays().random((height // 3, width // 3))
    smooth = np.array(Image.fromarray(noise).resize((width, height), Image.Resampling.BICUBIC))
    return Puzzle.from_grid(smooth > 0.45)


PUZZLE = blobs(1)


def parts_of(tiling, overlap=4, *, pinned=False, puzzle=PUZZLE, **details):
    tiles = cut(draw(puzzle, pitch=PITCH, **details), tiling, overlap, pinned=pinned)
    return {place: image for place, (image, _) in tiles.items()}


def assert_joins(parts, puzzle=PUZZLE):
    reading = nonoscan.join(parts)
    assert reading.status != "doubtful" and same_clues(reading.puzzle, puzzle)
    return reading


@pytest.mark.parametrize("pinned", [False, True])
def test_screenshots_join_in_any_order_between_an_apps_bars(pinned):
    parts = list(parts_of((2, 2), pinned=pinned).values())
    assert_joins([in_app(parts[at], PITCH, at) for at in (2, 0, 3, 1)])


@pytest.mark.parametrize("pitch", [23.9, 24, 24.1])
def test_the_grid_aligns_nothing_however_the_pixels_fall_on_it(pitch):
    left, right = parts_of((2, 1)).values()
    (group,) = Placer([left, right], pitch).groups()
    whole = draw(PUZZLE, pitch=PITCH).image
    offset = whole.shape[1] - right.shape[1], 0
    assert group.origins[1] - group.origins[0] == pytest.approx(offset, abs=1)


MISLEADING = {
    "black hairlines": 1155,
    "clues on all sides": 1169,
    "scans that drift apart": 2031,
    "heavy fifth rules": 2039,
}


@pytest.mark.parametrize("look", MISLEADING)
def test_a_look_that_misleads_the_landmarks_joins(look, held_out_fonts):
    case = random_case(MISLEADING[look])
    assert_joins(case.parts, case.puzzle)


def test_a_large_board_with_many_close_readings_is_mended(held_out_fonts):
    case = random_case(2003)
    assert_joins(case.parts, case.puzzle)


def test_bare_cells_whose_place_is_a_guess_add_no_empty_lines(held_out_fonts):
    case = random_case(2071)
    reading = nonoscan.join(case.parts)
    assert reading.status == "doubtful" or same_clues(reading.puzzle, case.puzzle)


def test_pictures_with_their_clues_in_place_need_share_no_cell():
    parts = parts_of((2, 2), pinned=True)
    assert_joins([parts[1, 1], parts[0, 0]])


def test_tiles_of_wallpaper_align_nothing():
    image = on_wallpaper(draw(PUZZLE, pitch=PITCH).image, Dice(1), 240)
    middle = len(image) // 2
    assert_joins([image[: middle + 3 * PITCH], image[middle - 2 * PITCH :]])


def test_scans_that_lie_askew_join():
    dice = Dice(1)
    assert_joins([scanned(part, dice) for part in parts_of((1, 2), 5, theme=PRINT).values()])


def test_the_marks_are_kept_and_cells_in_no_picture_are_unsure():
    marks = pictures.random_marks(Dice(1), PUZZLE.goal, 0.5, crosses=True)
    parts = parts_of((2, 2), marks=marks)
    reading = assert_joins([parts[0, 1], parts[1, 0], parts[0, 0]])
    assert (PUZZLE.height - 1, PUZZLE.width - 1) in reading.unsure_marks
    assert reading.marks[:8] == tuple(marks[:8])


def test_a_part_that_no_scan_fills_makes_no_crosses_of_the_blank_cells(held_out_fonts):
    case = random_case(1023)
    reading = assert_joins(case.parts, case.puzzle)
    assert "x" not in "".join(case.marks + reading.marks) and reading.unsure_marks


def test_our_own_sheet_joins_from_three_corners():
    puzzle = blobs(2, 40, 35)
    assert_joins(corners_of_a_sheet(puzzle), puzzle)


@pytest.mark.parametrize("pinned", [False, True])
def test_a_gap_is_doubtful_and_says_what_to_capture(pinned):
    reading = nonoscan.join(parts_of((1, 2), -3, pinned=pinned).values())
    assert reading.status == "doubtful" and "capture" in reading.notes[0]


def test_a_part_of_another_puzzle_is_named():
    parts = [parts_of((1, 2))[0, 0], parts_of((1, 2), puzzle=blobs(3))[0, 1]]
    reading = nonoscan.join(parts)
    assert reading.status == "doubtful" and "no overlap joins picture 2" in reading.notes[0]


def test_empty_lines_between_two_pictures_are_not_guessed():
    goal = [*PUZZLE.goal[:7], *["." * PUZZLE.width] * 11, *PUZZLE.goal[18:]]
    parts = parts_of((1, 2), 3, pinned=True, puzzle=Puzzle.from_grid(goal))
    assert nonoscan.join(parts.values()).status == "doubtful"


@pytest.mark.parametrize("images", ["a.png", [], [b"x"], [b"x"] * 17])
def test_too_few_or_too_many_pictures_are_refused(images):
    with pytest.raises(nonoscan.InputError, match="join"):
        nonoscan.join(images)


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, image in zip(("top.png", "bottom.png"), parts_of((1, 2)).values(), strict=True):
        Image.fromarray(image).save(name)
    return "bottom.png", "top.png"


@pytest.mark.parametrize("command", ["extract", "solve", "hint"])
def test_each_command_joins(command, files, capfd):
    assert main([command, "--join", *files, "--format", "json"]) == 0
    keys = json.loads(capfd.readouterr().out)
    assert (len(keys["marks"][0]), len(keys["marks"]), keys["causes"]) == (30, 25, [])


def test_a_cut_off_picture_suggests_joining(files, capfd):
    assert main(["extract", "top.png"]) in (3, 4)
    assert "--join" in capfd.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["top.png"], "2 to 16 pictures"),
        (["top.png", "missing.png"], "missing.png"),
        (["top.png", "bottom.png", "--all"], "leave out --all"),
        (["top.png", "bottom.png", "-o", "top.png"], "would be lost"),
        (["--clipboard"], "name the files"),
    ],
)
def test_bad_usage_gets_one_line(arguments, words, files, capfd):
    assert main(["extract", "--join", *arguments]) == 2
    (line,) = capfd.readouterr().err.splitlines()
    assert words in line
