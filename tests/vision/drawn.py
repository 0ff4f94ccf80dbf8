"""Draws a known puzzle in a plain style, with any detail changed."""

from dataclasses import replace

import numpy as np

import nonoscan
from nonoscan import Puzzle
from scenes.dice import Dice
from scenes.drawn.page import compose
from scenes.drawn.samples import APP, BOAT, SEED, plain_order
from scenes.drawn.style import Theme
from scenes.scene import Scene

PUZZLE = Puzzle.from_grid(BOAT.split()[2:14])
NIGHT, SNOW = (20, 22, 30), (235, 235, 240)
DARK = Theme(False, NIGHT, NIGHT, SNOW, (44, 48, 60), SNOW, (80, 84, 96), (150, 150, 160))


def draw(
    puzzle=PUZZLE,
    *,
    theme=APP,
    pitch=30,
    holder="none",
    field=None,
    clues=None,
    seed=SEED,
    **details,
):
    order = plain_order(puzzle, theme, pitch, holder)
    styles = {
        "field_style": replace(order.field_style, **field or {}),
        "clue_style": replace(order.clue_style, **clues or {}),
    }
    return compose(Dice(seed), replace(order, **{"margin": 3, **styles, **details}))


def assert_exact(image, puzzle=PUZZLE, **options):
    reading = nonoscan.extract(np.ascontiguousarray(image), **options)
    assert (reading.puzzle.rows, reading.puzzle.columns) == (puzzle.rows, puzzle.columns)
    assert reading.status != "doubtful"
    return reading


def read_or_none(image):
    try:
        return nonoscan.extract(image)
    except nonoscan.NoPuzzleError:
        return None


def scene(puzzle=PUZZLE, **details):
    page = draw(puzzle, **details)
    marks = details.get("marks") or ("." * puzzle.width,) * puzzle.height
    return Scene(page.image, puzzle, marks, page, lambda at: at)


def causes_of(image):
    """Of a reading that must not be trusted."""
    try:
        reading = nonoscan.extract(np.ascontiguousarray(image))
    except nonoscan.NoPuzzleError as error:
        return error.causes
    assert reading.status == "doubtful"
    return reading.causes
