"""Decides what each cell means, with the whole board in view. A fitted model answers.

It knows the layout network's view of the cells that look alike, how those agree with the solution,
and what the board's other looks leave for them.
"""

from dataclasses import dataclass

import numpy as np

from nonoscan.vision.arrays import Floats, Ints, Mask
from nonoscan.vision.reader import fitted, network
from nonoscan.vision.reader.marks import shades
from nonoscan.vision.reader.marks.groups import Groups, Table, views
from nonoscan.vision.reader.marks.looks import FLAT, Looks
from nonoscan.vision.reader.marks.states import CROSSED_CELL, FEW, RIGHT
from nonoscan.vision.reader.marks.surround import Surround

IN_ORDER = 15.0
"""What the order of plain shades says, as a log-chance. It outweighs the model."""


@dataclass(frozen=True)
class Appearance:
    """Each array has an entry for each cell, row after row."""

    looks: Looks
    seen: Floats
    """The layout network's chance of each state."""
    cover: Floats
    """Its chance that something lies on the cell."""
    hidden: Mask
    surround: Surround


def meanings(cells: Appearance, solution: Ints) -> Floats:
    """Each cell's chances of being untouched, filled and crossed. ``solution`` has right marks."""
    chances = fitted.chances_of_each("meaning", features_of(cells, solution)).T
    drawn = (cells.looks.spreads > FLAT) & (chances[:, CROSSED_CELL] > RIGHT)
    if (drawn & (solution == CROSSED_CELL)).sum() >= FEW:  # Then no plain shade is a cross.
        return chances
    meant = shades.by_their_order(cells.looks, solution, ~cells.hidden, cells.surround)
    return network.softmax(np.log(chances + 1e-4) + IN_ORDER * meant, 1)


def features_of(cells: Appearance, solution: Ints) -> Table:
    looks, kinds = (
        Groups(cells.looks, some, cells.seen, cells.hidden)
        for some in (cells.looks.groups, cells.looks.kinds)
    )
    # Where most cells have a look of their own, as on stone or in pencil, that means nothing.
    rare = looks.sizes[looks.labels] <= FEW
    features = views(cells.seen) | {
        "spread": np.log1p(cells.looks.spreads),
        "covered": fitted.log_odds(cells.cover),
        "rare looks": np.full(len(rare), rare.mean()),
        "rare looks in its kind": kinds.means(rare)[kinds.labels],
    }
    for name, groups in (("look", looks), ("kind", kinds)):
        table = groups.features(solution, cells.surround.ground)
        features |= {f"{name}: {key}": values[groups.labels] for key, values in table.items()}
    return features
