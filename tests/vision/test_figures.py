"""Boards as plots and vector drawings."""

from dataclasses import replace

import numpy as np
import pytest

from scenes import canvas
from scenes.dice import Dice
from scenes.drawn.samples import PRINT, plain_order
from scenes.figures.boards import ENGINES, capture
from tests.vision.drawn import PUZZLE, assert_exact

ORDER = plain_order(PUZZLE, PRINT, 36, "none")


@pytest.mark.parametrize("engine", ENGINES)
def test_the_truth_lies_on_the_ink_and_is_read(browser, engine):
    scene = capture(browser, Dice(1), replace(ORDER, fonts="held-out"), engine)
    for number in scene.page.numbers:
        assert np.ptp(canvas.region(scene.page.image, number.box)) > 100
    assert_exact(scene.image)


@pytest.mark.parametrize("first_at_the_bottom", [True, False])
def test_turned_labels_are_read_from_either_end(first_at_the_bottom):
    column = next(at for at, clue in enumerate(PUZZLE.columns) if clue != clue[::-1])
    lengths = [run.length for run in PUZZLE.columns[column]]

    def is_wanted(scene):
        own = [one for one in scene.page.numbers if one.turned and one.position == column]
        return own and ([one.value for one in own] == lengths) == first_at_the_bottom

    scenes = (capture(None, Dice(seed), ORDER) for seed in range(100))
    assert_exact(next(filter(is_wanted, scenes)).image)
