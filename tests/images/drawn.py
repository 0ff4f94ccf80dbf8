"""A puzzle drawn on a page, with the true reading of it, so that no test here needs the vision."""

from dataclasses import replace

import cv2
import numpy as np

from nonoscan.puzzle import Puzzle
from nonoscan.vision.reader.geometry.lattice import Lattice
from nonoscan.vision.reader.records import Evidence, Reading, StripView
from nonoscan.vision.reader.report import geometry_of

BOAT = (
    ".....#......",
    ".....##.....",
    "....####....",
    "...######...",
    ".....#......",
    "############",
    ".##########.",
)
MARGIN = 5


def drawn_reading(puzzle=None, *, pitch=30, ground=255, **changes):
    puzzle = puzzle or Puzzle.from_grid(BOAT)
    rows, columns = np.mgrid[: puzzle.height + 1, : puzzle.width + 1]
    field = Lattice((np.dstack([columns, rows]) + MARGIN) * float(pitch))
    shape = ((puzzle.height + MARGIN + 1) * pitch, (puzzle.width + MARGIN + 1) * pitch, 3)
    image, ink = np.full(shape, ground, np.uint8), (255 - ground,) * 3
    for rule in (*field.crossings, *field.crossings.swapaxes(0, 1)):
        cv2.polylines(image, [rule.astype(np.int32)], False, (128,) * 3)
    strips = tuple(_strip(image, field, line, puzzle.clue(line), ink) for line in puzzle.lines())
    blank = ("." * puzzle.width,) * puzzle.height
    evidence = Evidence(image, field, strips, (puzzle.goal,))
    reading = Reading(replace(puzzle, goal=None), "sure", blank, (), (), (), (), evidence)
    return replace(reading, **{"geometry": geometry_of(field), **changes})


def _strip(image, field, line, clue, ink):
    def quad(offset, length, inset):
        top, left = line.cell(offset)
        bottom, right = np.add(line.cell(offset + length - 1), 1)
        rows = [top + inset, top + inset, bottom - inset, bottom - inset]
        columns = [left + inset, right - inset, right - inset, left + inset]
        return tuple(map(tuple, field.at(rows, columns)))

    boxes = tuple(quad(place, 1, 0.15) for place in range(-len(clue), 0))
    font, scale = cv2.FONT_HERSHEY_SIMPLEX, field.pitch[0] / 50
    for run, box in zip(clue, boxes, strict=True):
        (width, height), _ = cv2.getTextSize(str(run.length), font, scale, 1)
        x, y = np.mean(box, axis=0) + np.array([-width, height]) / 2
        cv2.putText(image, str(run.length), (int(x), int(y)), font, scale, ink, 1, cv2.LINE_AA)
    return StripView(line, quad(-MARGIN + 1, MARGIN - 1, 0), boxes, ())


def curled(reading):
    """The page with a wave in it, and then on its side."""
    evidence = reading._evidence
    height, width = evidence.image.shape[:2]

    def lift(x):
        return 0.6 * evidence.field.pitch[0] * np.sin(x / width * 5)

    def moved(points):
        x, y = np.moveaxis(np.asarray(points), -1, 0)
        return np.stack([y + lift(x), width - 1 - x], axis=-1)

    y, x = np.mgrid[:height, :width].astype(np.float32)
    source_y = (y - lift(x)).astype(np.float32)
    image = cv2.remap(evidence.image, x, source_y, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
    strips = tuple(
        strip._replace(outline=moved(strip.outline), numbers=tuple(map(moved, strip.numbers)))
        for strip in evidence.strips
    )
    field = Lattice(moved(evidence.field.crossings))
    return replace(reading, _evidence=Evidence(np.rot90(image).copy(), field, strips, ()))
