"""Which scenes a person could not decide."""

from dataclasses import replace

import cv2

from nonoscan import Puzzle
from scenes import canvas
from scenes.drawn.samples import PRINT
from scenes.legibility import flaw
from tests.vision.drawn import PUZZLE, scene


def test_digits_of_four_pixels_are_too_small():
    whole = scene()
    factor = 4 / whole.page.clue_style.height
    image = cv2.resize(whole.image, None, fx=factor, fy=factor, interpolation=cv2.INTER_AREA)
    assert flaw(whole) is None
    assert flaw(replace(whole, image=image, to_image=lambda at: at * factor)) == "tiny digits"


def test_one_faded_number_spoils_a_scene():
    faded = scene(theme=PRINT)
    canvas.tint(faded.image, faded.page.numbers[5].box.inset(-3), PRINT.zone, 0.95)
    assert flaw(faded) == "a faint number"


def test_an_empty_edge_line_needs_its_rules_or_its_zero():
    padded = scene(Puzzle.from_grid([*PUZZLE.goal, "." * PUZZLE.width]), theme=PRINT)
    others = [one for one in padded.page.numbers if one.value]
    unmarked = replace(padded, page=replace(padded.page, numbers=others))
    assert flaw(unmarked) is None
    padded.image[round(padded.page.rules[1][-2]) + 3 :] = PRINT.page
    assert flaw(unmarked) == "an edge that nothing shows"


def test_a_frame_that_is_painted_over_digits_spoils_a_scene():
    whole = scene()
    nearest = max(one.box.right for one in whole.page.numbers if one.side == "left")
    style = whole.page.field.style
    wide = replace(
        whole.page.field, style=replace(style, frame=whole.page.outer.left - nearest + 9)
    )
    assert flaw(replace(whole, page=replace(whole.page, field=wide))) == "a number under the frame"
