"""What was read, drawn where it was read."""

import math

import numpy as np

from nonoscan.puzzle import Line, clue_text, rgb
from nonoscan.render.colors import AMBER, BLUE, GREEN, RED, Color
from nonoscan.render.overlay.canvas import Canvas
from nonoscan.vision.arrays import Pixels
from nonoscan.vision.reader.records import Reading

# A tag is a fraction of a cell, so an image with cells under this many pixels is enlarged.
_SMALLEST_PITCH = 18
_MOST_PIXELS = 25_000_000
# In cells: two heights, and a typical width.
_NUMBER_TAG, _CAPTION, _CAPTION_LETTER = 0.46, 0.62, 0.31
# How far a number's tag stands from the number's centre, to the right and up, in cells.
_TAG_RIGHT, _TAG_UP = 0.3, 0.3
# Each further digit widens both the number and its tag, which must not cover it.
_TAG_RIGHT_PER_DIGIT = 0.24
# Cells from the field's edge to a caption, which leaves room for the last number's tag.
_CAPTION_INDENT = 0.6


def draw_reading(reading: Reading) -> Pixels:
    """The field's outline and each number as read, with repairs in amber and doubts in red."""
    evidence = reading._evidence
    height, width = evidence.image.shape[:2]
    wanted = math.ceil(_SMALLEST_PITCH / max(min(evidence.field.pitch), 1))
    canvas = Canvas(evidence, max(1, min(wanted, math.isqrt(_MOST_PIXELS // (width * height)))))
    canvas.outline_field(BLUE)
    flagged = highlight_problems(canvas, reading)
    for line in reading.puzzle.lines():
        _tag_numbers(canvas, reading, line, flagged.get(line, GREEN))
    captions = {line: f"{line}: was {clue_text(read)}" for line, read, _ in reading.repairs}
    captions |= {line: f"{line}?" for line, _ in reading.doubts}
    for line, caption in captions.items():
        _caption(canvas, line, caption, flagged[line])
    return canvas.pixels


def highlight_problems(canvas: Canvas, reading: Reading) -> dict[Line, Color]:
    """Highlight the repaired and the doubtful lines, and return the colour that each got."""
    colors = {repair.line: AMBER for repair in reading.repairs}
    colors |= {doubt.line: RED for doubt in reading.doubts}
    for line, color in colors.items():
        canvas.highlight_line(line, color)
    return colors


def _tag_numbers(canvas: Canvas, reading: Reading, line: Line, color: Color) -> None:
    """A tag stands at its number's corner, so that the two can be compared."""
    puzzle = reading.puzzle
    top_left, top_right, _, bottom_left = canvas.corners([line.cell(0)])[0]
    across, down = top_right - top_left, bottom_left - top_left
    boxes = [canvas.placed(box) for box in canvas.strip(line).numbers]
    for run, box in zip(puzzle.clue(line) or (), boxes, strict=False):
        plate = rgb(puzzle.colors[run.color]) if puzzle.colors else color
        text = run.number
        right = _TAG_RIGHT + _TAG_RIGHT_PER_DIGIT * (len(text) - 1)
        centre = box.mean(axis=0) + right * across - _TAG_UP * down
        canvas.tag(text, plate, centre, across, _NUMBER_TAG)


def _caption(canvas: Canvas, line: Line, text: str, color: Color) -> None:
    """At the start of the line, beside its clue, where it seldom meets another caption."""
    field, middle = canvas.field, line.position + 0.5
    offsets = len(text) * _CAPTION_LETTER / 2 + _CAPTION_INDENT + np.array([-0.75, 0.75])
    before, after = field.at(middle, offsets) if line.kind == "row" else field.at(offsets, middle)
    canvas.tag(text, color, (before + after) / 2, after - before, _CAPTION)
