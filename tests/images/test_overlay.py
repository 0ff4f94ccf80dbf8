from dataclasses import replace

import numpy as np
import pytest

import nonoscan
from nonoscan.puzzle import Cell, Line, Puzzle, Run
from nonoscan.render.ascii import marks_of
from nonoscan.render.colors import AMBER, BLUE, GREEN, RED
from nonoscan.render.overlay import draw_reading, draw_solution
from nonoscan.vision.images import load_image
from nonoscan.vision.reader.records import Doubt, Repair
from tests.images.drawn import BOAT, curled, drawn_reading


def at_cells(pixels, reading, offset=0.5):
    rows, columns = np.mgrid[: reading.puzzle.height, : reading.puzzle.width]
    points = np.rint(reading._evidence.field.at(rows + offset, columns + offset)).astype(int)
    return pixels[points[..., 1], points[..., 0]].astype(int)


def near(pixels, color):
    return np.abs(pixels.astype(int) - color).max(axis=-1) < 30


def where(value, grid=BOAT):
    return np.array([list(row) for row in grid]) == value


@pytest.mark.parametrize("reading", [drawn_reading(), curled(drawn_reading())])
def test_the_solution_lies_in_its_cells(reading):
    before = reading._evidence.image.copy()
    pixels = draw_solution(reading, marks_of(BOAT))
    for offset in (0.2, 0.5, 0.8):
        assert np.array_equal(near(at_cells(pixels, reading, offset), BLUE), where("#"))
    assert pixels.shape == before.shape
    assert np.array_equal(reading._evidence.image, before)


def test_a_dark_theme_gets_a_light_solution():
    reading = drawn_reading(ground=20)
    cells = at_cells(draw_solution(reading, marks_of(BOAT)), reading)
    assert np.array_equal(cells.mean(axis=2) > 150, where("#"))


def test_colours_are_the_puzzles_own():
    grid = [row.replace("#", letter) for row, letter in zip(BOAT, "aaaabbb", strict=True)]
    puzzle = Puzzle.from_grid(grid, colors={"a": "#ffdd33", "b": "#aa3311"}, background="#ddeeff")
    reading = drawn_reading(puzzle)
    cells = at_cells(draw_solution(reading, marks_of(grid)), reading)
    for value, color in {"a": (255, 221, 51), "b": (170, 51, 17), ".": (221, 238, 255)}.items():
        assert np.array_equal(near(cells, color), where(value, grid))


def test_a_wrong_mark_is_covered():
    reading = drawn_reading()
    left, top = reading._evidence.field.at(0, 0).astype(int)
    reading._evidence.image[top : top + 30, left : left + 30] = 0
    reading = replace(reading, marks=("#" + "." * 11, *reading.marks[1:]))
    assert at_cells(draw_solution(reading, marks_of(BOAT)), reading)[0, 0].min() > 220


def test_differing_cells_are_framed():
    reading = drawn_reading()
    pixels = draw_solution(reading, marks_of(BOAT), (Cell(1, 9),))
    assert np.argwhere(near(at_cells(pixels, reading, 0.16), AMBER)).tolist() == [[1, 9]]


def test_repairs_and_doubts_are_highlighted():
    plain = draw_reading(drawn_reading())
    assert near(plain, GREEN).any() and not near(plain, RED).any() and not near(plain, AMBER).any()
    reading = drawn_reading(
        repairs=(Repair(Line("row", 5), (Run(1), Run(2)), (Run(12),)),),
        doubts=(Doubt(Line("column", 9), "covered"),),
    )
    tinted = at_cells(draw_reading(reading), reading)[..., 2] < 240
    assert tinted[5, 6:].all() and tinted[4:, 9].all() and not tinted[:5, :9].any()


def test_tiny_cells_are_enlarged_so_that_the_numbers_can_be_read():
    reading = drawn_reading(pitch=10)
    assert draw_reading(reading).shape[0] == 2 * reading._evidence.image.shape[0]


@pytest.mark.parametrize("name", ["solved.png", "solved.JPG", "solved.webp"])
def test_saving_a_reading_draws_on_its_image(tmp_path, name):
    reading = drawn_reading()
    nonoscan.save(reading, tmp_path / name, solution=BOAT)
    pixels = load_image((tmp_path / name).read_bytes())
    assert np.array_equal(near(at_cells(pixels, reading), BLUE), where("#"))
