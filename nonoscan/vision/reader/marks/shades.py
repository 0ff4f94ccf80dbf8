"""Boards of plain black, grey and white cells, where white is a mark and no blank."""

import numpy as np

from nonoscan.vision.arrays import Ints, Mask
from nonoscan.vision.reader.marks.looks import FLAT, Looks
from nonoscan.vision.reader.marks.states import CROSSED_CELL, FEW, FILLED_CELL
from nonoscan.vision.reader.marks.surround import Surround

DARK, MIDDLING, LIGHT = 70, (95, 205), 235
"""Brightness, of 255."""


def by_their_order(looks: Looks, solution: Ints, visible: Mask, surround: Surround) -> Mask:
    """For each cell and state, whether its shade means that: grey is untouched, and white crossed.

    With no grey left the board is finished, if the page is a shade of its own. A white cell that
    should be filled is then a wrong cross only if the game raises an alarm; else it is still to do.
    """
    shades = np.where(visible, looks.shades, np.nan)
    dark, light = shades < DARK, shades > LIGHT
    grey, page = (shades > MIDDLING[0]) & (shades < MIDDLING[1]), surround.ground
    meant = np.column_stack([grey, dark, light])
    if meant.sum() < 0.9 * visible.sum() or page.mean() < MIDDLING[1]:
        return np.zeros_like(meant)
    filled, empty = solution == FILLED_CELL, solution == CROSSED_CELL

    def agrees(look: Mask, right: Mask, wrong: Mask) -> bool:
        return bool((look & wrong).sum() <= 1 + (look & right).sum() // 10)

    if not (solution.any() and agrees(light, empty, filled) and agrees(dark, filled, empty)):
        return np.zeros_like(meant)
    own_page = np.ptp(page) < FLAT and abs(shades[light] - page.mean()).min(initial=255) > 8
    in_play = (grey & filled).sum() > max((light & filled).sum(), 2 * (not own_page))
    in_play |= own_page and grey.sum() > light.sum()
    # Grey that lies on just the filled cells of a board with no black is a pale fill.
    pale = not dark.any() and (grey & filled).sum() > FEW and agrees(grey, filled, empty)
    finished = own_page and dark.any() and surround.alarms[light & filled].all()
    return meant if (in_play and not pale) or finished else np.zeros_like(meant)
