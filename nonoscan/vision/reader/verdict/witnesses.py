"""Features from outside the clues: the player's marks, the far sides, and the lattice itself.

On a small board a solution proves little, so these decide.
"""

import math

import numpy as np

from nonoscan.puzzle import CROSSED, UNTOUCHED
from nonoscan.vision.arrays import Floats, Mask, median
from nonoscan.vision.colors import rgb_rows
from nonoscan.vision.reader.clues import clusters
from nonoscan.vision.reader.clues.blocks import Block
from nonoscan.vision.reader.evidence import Findings
from nonoscan.vision.reader.fitted import Named
from nonoscan.vision.reader.marks.looks import Looks
from nonoscan.vision.reader.marks.shapes import Shapes
from nonoscan.vision.reader.marks.states import CROSSED_CELL, FILLED_CELL, RIGHT, agreement

MARKED = 0.7
"""The layout network's chance of a mark that counts."""
STRAY_FILLS = 0.1
"""The share of the fills to which a cursor or a highlight may give another colour."""
MOST_PIECES = 100
"""Cells. A larger game's counts hardly ever solve as a nonogram."""
LOPSIDED, BOLD = 0.7, 25
"""Of a piece: how unlike itself it is on its head, and its contrast, of 255."""
NEAR_LINES = 2
"""A line's breadth is compared with those of so many on each side, which allows for perspective."""


def witnesses(findings: Findings) -> Named:
    yield from _marks(findings)
    yield from _fills(findings)
    yield "pieces among counts", _pieces(findings)
    yield "clues repeated", findings.opposite.same
    yield "other numbers opposite", findings.opposite.different
    yield from _lattice(findings)


def _right_marks(findings: Findings) -> np.ndarray:
    """What all solutions have in common. Empty where that isn't known."""
    return np.array([list(row) for one in findings.repairs.whole[:1] for row in one.checked.shared])


def _marks(findings: Findings) -> Named:
    """Marks can't bear out the clues that were taken from them."""
    fills = crosses = 0.0
    if (right := _right_marks(findings)).size:
        seen = (findings.layout.marks > MARKED) & (right != UNTOUCHED)
        fills = _agreement(seen[FILLED_CELL], right != CROSSED)
        crosses = _agreement(seen[CROSSED_CELL], right == CROSSED)
    printed = all(one.boxes or not one.clue for one in findings.choice.values())
    yield "fills agree", math.log1p(max(fills, 0)) * printed
    yield "crosses agree", math.log1p(max(crosses, 0)) * printed
    yield "fills disagree", math.log1p(max(-fills, 0))


def _fills(findings: Findings) -> Named:
    """The fills of a colour puzzle wear its colours. In black and white they mostly look alike."""
    layout, colors, apart, worn = findings.layout, findings.candidates.colors, 0.0, 0
    filled = layout.marks[FILLED_CELL] > MARKED
    if findings.repairs.whole and filled.sum() > 2:
        fills = layout.view.cells(3)[1::3, 1::3][filled].astype(float)
        offsets = np.sort(np.linalg.norm(fills - median(fills, axis=0), axis=1))
        apart = offsets[-max(2, int(STRAY_FILLS * len(fills)))]
        if colors and (right := _right_marks(findings)).size:
            distances = clusters.distances(fills, rgb_rows(colors).astype(float))
            nearest = np.array([*colors])[distances.argmin(axis=1)]
            worn = sorted(((nearest == one) & (right[filled] == one)).sum() for one in colors)[-2]
    yield "fills differ", (not colors) * min(apart / 100, 2)
    yield "fills wear a second colour", math.log1p(worn)


def _pieces(findings: Findings) -> float:
    """Where each line has one number, lopsided things in the cells are another game's pieces.

    But those that fill most of the last row and column are the lines' numbers.
    """
    if not findings.repairs.whole or any(len(one.clue) > 1 for one in findings.choice.values()):
        return 0
    cells = Looks.of(findings.layout.view).close_ups[:MOST_PIECES]
    # A bevel or a gloss is lopsided too, but every cell has it.
    views = Shapes(cells), Shapes(cells - median(cells, axis=0))
    odd = np.all([(one.on_its_head > LOPSIDED) & (one.contrast > BOLD) for one in views], axis=0)
    width, height = findings.layout.extent.size
    rows, columns = np.divmod(np.flatnonzero(odd), width)
    last = (rows == height - 1) | (columns == width - 1)
    numbered = last.sum() >= (width + height) / 2
    return math.log1p(len(last) - numbered * last.sum())


def _agreement(marked: Mask, right: Mask) -> float:
    share = right.mean().clip(1 - RIGHT, RIGHT)
    return float(agreement(1.0 * right, 1.0 * ~right, share)[marked].sum())


def _lattice(findings: Findings) -> Named:
    """A lattice with a line too many squeezes it in somewhere, and that line has no clue."""
    mesh = findings.layout.field.crossings
    spines = mesh[:, mesh.shape[1] // 2], mesh[len(mesh) // 2]
    steps = (np.linalg.norm(np.diff(one, axis=0), axis=1) for one in spines)
    uneven = np.concatenate([*map(_unevenness, steps)])
    empty = np.array([not one.clue for one in findings.choice.values()])
    beside = np.convolve(empty, [1, 1, 1], "same") > 0
    yield "uneven lines", min(uneven.max(), 1)
    yield "uneven empty line", min(uneven[beside].max(initial=0), 1)
    yield "clues off their lines", min(max(map(_scatter, findings.blocks)), 1)


def _unevenness(steps: Floats) -> Floats:
    padded = np.pad(steps, NEAR_LINES, "reflect")
    near = np.lib.stride_tricks.sliding_window_view(padded, 2 * NEAR_LINES + 1)
    ratios: Floats = abs(np.log(steps / median(near, axis=1)))
    return ratios


def _scatter(block: Block) -> float:
    """In cells, between the lines' first numbers."""
    likely = ([one for one in line if one.likely] for line in block.sightings)
    offsets = [line[0].box.middle - at for at, line in enumerate(likely) if line]
    return float(np.std(offsets)) if offsets and not block.owners else 0
