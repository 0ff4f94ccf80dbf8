"""What a cell can show, numbered as the layout network answers."""

import math

from nonoscan.vision.arrays import Floats

UNTOUCHED_CELL, FILLED_CELL, CROSSED_CELL = range(3)
STATES = "untouched", "filled", "crossed"
RIGHT, FEW = 0.92, 3
"""How often a player's mark is right, and how many cells prove nothing: they may be mistakes."""


def agreement(right: Floats, wrong: Floats, share: float) -> Floats:
    """Log-odds that marks are a player's, rather than strewn by chance.

    So many are right and wrong, and ``share`` of all cells would be right with that mark.
    """
    return right * math.log(RIGHT / share) + wrong * math.log((1 - RIGHT) / (1 - share))
