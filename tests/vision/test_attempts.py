"""The pass over a picture, its budget, and what it says about where the field lies."""

import json
import time

import numpy as np
import pytest

import nonoscan
from nonoscan import Line, Puzzle
from nonoscan.vision.reader.clues import poses
from nonoscan.vision.reader.pipeline import read_puzzles
from nonoscan.vision.reader.verdict.judging import CHECKS
from scenes import camera, canvas
from scenes.dice import Dice
from scenes.drawn import boards, mishaps
from scenes.drawn.samples import PRINT
from tests.vision.drawn import PUZZLE, assert_exact, draw, scene


@pytest.mark.parametrize("pose", poses.POSES)
def test_each_pose_can_be_reached_from_every_other(pose):
    assert {poses.combined(pose, further) for further in poses.POSES} == set(poses.POSES)


def test_a_slow_clock_changes_no_answer(monkeypatch):
    image = mishaps.blotted(scene(), Dice(1), Line("row", 4)).image
    usual = nonoscan.extract(image)
    ticks = iter(range(0, 10**9, 1000))
    monkeypatch.setattr(time, "monotonic", lambda: next(ticks))
    assert nonoscan.extract(image) == usual


def test_no_time_at_all_is_a_cause():
    with pytest.raises(nonoscan.NoPuzzleError) as refusal:
        read_puzzles(np.rot90(draw().image, 2).copy(), timeout=0)
    assert refusal.value.causes == (("time", None),)


def test_the_verdicts_on_the_leaders_are_written(tmp_path):
    assert_exact(draw().image, debug=tmp_path)
    leader = next(tmp_path.glob("*verdicts.txt")).read_text().splitlines()[1]
    assert all(word in leader for word in (*CHECKS, "15x12"))


def test_a_plain_picture_is_read_once(tmp_path):
    assert_exact(draw().image, debug=tmp_path)
    assert len([*tmp_path.glob("*strips.png")]) == 1


def test_the_search_goes_on_past_the_lattice_of_the_heavy_rules(held_out_fonts):
    shot = boards.screen(50143)
    assert_exact(shot.image, shot.puzzle)


def test_confidence_is_high_for_a_plain_picture_and_low_for_a_cut_one(cli, samples):
    done = cli("extract", samples / "screenshot.png", "--format", "json")
    assert 0.99 < json.loads(done.stdout)["confidence"] < 1
    assert nonoscan.extract(mishaps.cut(scene(), Dice(2), "bottom").image).confidence < 0.1


def test_the_clue_of_a_finished_line_is_taken_from_the_board():
    marks = tuple(
        row.replace(".", "x") if at == 5 else "." * 15 for at, row in enumerate(PUZZLE.goal)
    )
    page = draw(theme=PRINT, marks=marks)
    for number in page.numbers:
        if (number.side, number.position) == ("left", 5):
            canvas.fill(page.image, number.box.inset(-2), PRINT.zone)
    crossed = {
        Line("row" if one.side == "left" else "column", one.position)
        for one in page.numbers
        if one.crossed
    }
    repaired = {repair.line for repair in assert_exact(page.image).repairs}
    assert repaired - crossed == {Line("row", 5)} - crossed
    assert Line("row", 5) in repaired


def centres(field):
    return field.at(np.arange(field.rows)[:, None] + 0.5, np.arange(field.columns) + 0.5)


def test_cells_are_placed_in_a_mirrored_picture():
    shot = mishaps.mirrored(scene())
    geometry = assert_exact(shot.image).geometry
    assert np.array(geometry.cells) == pytest.approx(centres(shot.field), abs=2)
    assert_exact(shot.image, corners=geometry.corners)


@pytest.mark.parametrize("turn", [6, 95])
def test_cells_are_placed_in_a_turned_and_curled_photo(turn):
    flat = scene(theme=PRINT, pitch=36, holder="boxes")
    photo, moved = camera.photograph(
        flat.image, Dice(turn), digit_height=16, turn=turn, monitor=False
    )
    cells = assert_exact(photo).geometry.cells
    assert np.array(cells) == pytest.approx(moved(centres(flat.field)), abs=4)


def test_a_second_puzzle_that_is_cut_off_is_still_mentioned():
    other = Puzzle.from_grid([row[::-1] for row in PUZZLE.goal])
    first, second = (
        draw(one, theme=PRINT, holder="boxes", margin=0).image for one in (PUZZLE, other)
    )
    page = np.full((700, 1500, 3), 255, np.uint8)
    for left, part in ((20, first), (760, second)):
        page[40 : 40 + len(part), left : left + part.shape[1]] = part
    assert "2 puzzles" in assert_exact(page[:, : 690 + second.shape[1]]).notes[0]
