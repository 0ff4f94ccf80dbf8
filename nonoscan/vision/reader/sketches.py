"""The picture that ``--debug`` shows for each stage."""

from collections.abc import Sequence

import cv2
import numpy as np

from nonoscan.puzzle import clue_text
from nonoscan.vision.arrays import Floats, Pixels
from nonoscan.vision.reader import network
from nonoscan.vision.reader.evidence import Findings
from nonoscan.vision.reader.geometry.lattice import Lattice
from nonoscan.vision.reader.geometry.strips import cell_aspect, outlines
from nonoscan.vision.reader.layout.cells import CellMap
from nonoscan.vision.reader.layout.field import Layout
from nonoscan.vision.reader.verdict.places import Place

RED, BLACK, WHITE = (230, 20, 20), (0, 0, 0), (255, 255, 255)
REGION_COLORS = np.array([(128, 128, 128), (255, 200, 0), (0, 200, 0), (0, 100, 255)])
"""Other, field, row clue and column clue."""
HIDDEN = np.array((255, 0, 255))
LEADERS = 12
CELL = 24
LABEL = 220
"""Pixels beside each row's strip for its reading."""


def unchanged(image: Pixels) -> Pixels:
    return image


def _traced(image: Pixels, paths: Sequence[Floats], *, closed: bool) -> Pixels:
    picture = image.copy()
    points = [np.round(path).astype(np.int32) for path in paths]
    cv2.polylines(picture, points, closed, RED, 1 + max(image.shape) // 2000)
    return picture


def lattice(image: Pixels, found: Lattice) -> Pixels:
    return _traced(image, [*found.crossings, *found.crossings.swapaxes(0, 1)], closed=False)


def layouts(cells: CellMap, found: Sequence[Layout]) -> Pixels:
    """The straightened image, tinted by what the layout network sees, with each field outlined."""
    tints = np.tensordot(cells.regions, REGION_COLORS, (0, 0))
    tints = (tints + cells.hidden[..., None] * (HIDDEN - tints)).repeat(CELL, 0).repeat(CELL, 1)
    picture: Pixels = (0.65 * cells.view.cells(CELL) + 0.35 * tints).astype(np.uint8)
    for layout in found:
        top, left, bottom, right = (CELL * edge for edge in layout.extent)
        cv2.rectangle(picture, (left, top), (right, bottom), RED, 2)
    return picture


def strips(findings: Findings) -> Pixels:
    """Each strip as the reader saw it, with its likeliest readings and their costs."""
    field, breadth = findings.layout.field, network.STRIP_PIXELS
    cuts = []
    for strip in (one.strip_of(at) for one in findings.blocks for at in range(len(one.sightings))):
        aspect = cell_aspect(field, horizontal=strip.horizontal)
        length = round((strip.end - strip.start) * aspect * breadth / strip.breadth)
        cut = strip.cut(findings.layout.view, length, breadth)
        cuts.append(cut if strip.horizontal else np.rot90(cut))
    longest = max(cut.shape[1] for cut in cuts)
    picture = np.full((len(cuts) * (breadth + 2), longest + 3 * LABEL, 3), WHITE, np.uint8)
    for index, (line, options) in enumerate(findings.candidates.options.items()):
        top = index * (breadth + 2)
        picture[top : top + breadth, : cuts[index].shape[1]] = cuts[index]
        others = "".join(
            f"  | {clue_text(option.clue)} ({option.cost:.1f})" for option in options[1:3]
        )
        text = f"{line}: {clue_text(options[0].clue)}{others}"
        cv2.putText(picture, text, (longest + 8, top + 22), cv2.FONT_HERSHEY_SIMPLEX, 0.5, BLACK)
    return picture


def numbers(image: Pixels, places: Sequence[Place]) -> Pixels:
    boxes = [
        quad
        for place in places
        for option in place.leader.findings.choice.values()
        for quad in outlines(place.layout.field, option.boxes)
    ]
    return _traced(image, boxes, closed=True)


def verdicts(places: Sequence[Place]) -> str:
    """The leading readings of each place, with the chance that each passes each check."""
    lines = []
    for number, place in enumerate(places, 1):
        lines.append(f"place {number}: confidence {place.confidence:.4f}")
        for one in place.readings[:LEADERS]:
            chances = {"nearness": one.nearness, **one.checks, "chance": one.chance}
            terms = ", ".join(f"{name} {chance:.3f}" for name, chance in chances.items())
            lines.append(f"  {terms}: {one.findings.hypothesis}")
    return "\n".join([*lines, ""])
