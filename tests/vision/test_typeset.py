"""Boards that LaTeX and LibreOffice set."""

import numpy as np
import pytest

from scenes import canvas
from scenes.typeset import boards
from tests.vision.drawn import assert_exact

PAGES = range(50_000, 50_006)
HEADED = {"latex": [50_012, 50_034, 50_040], "calc": [50_028, 50_055, 50_064]}


@pytest.fixture(params=[("latex", "pdflatex"), ("calc", "soffice")], ids=["latex", "calc"])
def source(request, program, held_out_fonts):
    program(request.param[1])
    return request.param[0]


def test_the_truth_lies_on_the_ink(source):
    for scene in (boards.sheet(source, seed) for seed in PAGES):
        page, puzzle = scene.page, scene.puzzle
        for line in puzzle.lines():
            side = "left" if line.kind == "row" else "top"
            own = [one for one in page.numbers if (one.side, one.position) == (side, line.position)]
            assert [one.value for one in own if one.value] == [
                run.length for run in puzzle.clue(line)
            ]
        for digit in (digit for number in page.numbers for digit in number.digits):
            assert np.ptp(canvas.region(page.image, digit)) > 100
        xs, ys = (rules.astype(int) for rules in page.rules)
        right = page.image[ys[0] : ys[-1], xs[-1] - 1 : xs[-1] + 2]
        bottom = page.image[ys[-1] - 1 : ys[-1] + 2, xs[0] : xs[-1]]
        assert right.min(axis=1).max() < 250 and bottom.min(axis=0).max() < 250


def test_a_spreadsheets_line_numbers_are_no_clues(source):
    for seed in HEADED[source]:
        scene = boards.sheet(source, seed)
        assert_exact(scene.image, scene.puzzle)
