"""Whether a mark that goes against the solution is the player's, or our misreading.

A fitted model answers, from how the cell compares with the board's right marks and blank cells.
"""

import cv2
import numpy as np

from nonoscan.vision.arrays import Floats, Ints, Pixels, median
from nonoscan.vision.reader import fitted
from nonoscan.vision.reader.fitted import log_odds
from nonoscan.vision.reader.marks import drawings
from nonoscan.vision.reader.marks.cells import COMMON, Cells
from nonoscan.vision.reader.marks.looks import ALIKE, FLAT, differences, some
from nonoscan.vision.reader.marks.shapes import Shapes
from nonoscan.vision.reader.marks.states import CROSSED_CELL, FILLED_CELL, UNTOUCHED_CELL

SOME_SHAPES = 15
FAR = 128.0
"""Of 255: the difference from a kind of cell that the board doesn't have."""
AROUND = np.array([[1, 1, 1], [1, 0, 1], [1, 1, 1]], np.uint8)


def chances_of(cells: Cells) -> Floats:
    """For each cell that is wrong as read, the chance that the player marked it so."""
    if not cells.wrong.any():
        return np.empty(0)
    chances: Floats = fitted.chances_of_each("mistake", features_of(cells))[1]
    return chances


def features_of(cells: Cells) -> dict[str, Floats]:
    """Of the wrong cells. There must be some."""
    nearest, twinned = _nearest_looks(cells), np.zeros(len(cells.states))
    twinned[cells.wrong] = nearest[0] < ALIKE
    maps = _own(cells) | _around(cells)
    for name, groups in (("look", cells.looks.groups), ("kind", cells.looks.kinds)):
        maps |= _company(cells, name, groups, twinned)
    features = {name: values[cells.wrong] for name, values in maps.items()}
    close_ups = cells.looks.close_ups
    for view, distances in (("", nearest), (", close up", _nearest(cells, close_ups))):
        own, usual, others = np.log1p(distances)
        features[f"unlike the right marks{view}"] = own
        features[f"more unlike than they{view}"] = own - usual
        features[f"unlike other cells{view}"] = others
        features[f"nearer to other cells{view}"] = own - others
    return features | _shapes(cells)


def _shapes(cells: Cells) -> dict[str, Floats]:
    """Some players slash their empty cells, so a shape is compared with the right marks too."""
    close_ups, states = cells.looks.close_ups, cells.states[cells.wrong]
    own = Shapes(close_ups[cells.wrong])
    slant, ink = np.zeros(len(states)), np.log1p(own.contrast)
    for state in set(states.tolist()):
        if len(right := np.flatnonzero((cells.states == state) & ~cells.wrong)[:SOME_SHAPES]):
            others = Shapes(close_ups[right])
            slant[states == state] = median(others.in_a_mirror)
            ink[states == state] = median(np.log1p(others.contrast))
    drawn = log_odds(drawings.chances_of(cells, np.flatnonzero(cells.wrong)))
    return {
        "drawn as a cross": (states == CROSSED_CELL) * drawn[CROSSED_CELL],
        "drawn as a fill": (states == FILLED_CELL) * drawn[FILLED_CELL],
        "other ink than the right marks": abs(np.log1p(own.contrast) - ink).clip(max=1),
        "unlike on its head": own.on_its_head,
        "unlike in a mirror": (mirrored := own.in_a_mirror),
        "more lopsided than the right marks": mirrored - slant,
        "unlike on its side": own.on_its_side,
        "off centre": np.log1p(own.off_centre),
    }


def _own(cells: Cells) -> dict[str, Floats]:
    states, each = cells.states, np.arange(len(cells.states))
    right, wrong = (np.bincount(states[one], minlength=3) for one in (~cells.wrong, cells.wrong))
    return {
        "unsure": -log_odds(cells.chances[each, states]),
        "unseen": -log_odds(cells.seen[each, states]),
        "covered": log_odds(cells.cover),
        "cross": 1.0 * (states == CROSSED_CELL),
        "off colour": cells.off_color,
        "spread": np.log1p(cells.looks.spreads),
        "right marks of its state": np.log1p(right)[states],
        "wrong share of its state": (wrong / (wrong + right).clip(1))[states],
    }


def _around(cells: Cells) -> dict[str, Floats]:
    """A pointer or a sparkle spills into the next cells, and gives them looks of their own."""
    looks, rare = cells.looks, np.zeros(len(cells.states))
    for group in looks.groups:
        rare[group] = (len(group) < COMMON) & ~cells.wrong[group]

    def grid(values: Floats) -> Floats:
        return np.ascontiguousarray(values, np.float32).reshape(-1, looks.columns)

    litter = rare * (looks.spreads > FLAT) * (cells.states == UNTOUCHED_CELL)
    nearby = cv2.filter2D(grid(rare), -1, AROUND, borderType=cv2.BORDER_CONSTANT)
    # Line numbers stand in the last row and column, and give those a look in each cell.
    odd = grid(rare * (looks.spreads > FLAT))
    last = np.zeros(odd.shape)
    last[-1], last[:, -1] = 1, 1
    inner = odd[:-1, :-1].mean()
    return {
        "in a last line": last.ravel(),
        "litter in the last lines": last.ravel() * (odd[last > 0].mean() - inner),
        "covered beside it": log_odds(cv2.dilate(grid(cells.cover), AROUND).ravel().astype(float)),
        "covered anywhere": np.full(len(rare), log_odds(cells.cover).max()),
        "rare beside it": nearby.ravel() - AROUND.sum() * rare.mean(),
        "litter": np.full(len(rare), np.log1p(litter.sum())),
    }


def _company(cells: Cells, name: str, groups: list[Ints], twinned: Floats) -> dict[str, Floats]:
    """What the cells that look like it are. A right mark with the same drawing counts as one."""
    right, wrong, other, seen, line = np.zeros((5, len(cells.states)))
    for group in (one for one in groups if cells.wrong[one].any()):
        states = cells.states[group]
        alike = np.bincount(states, minlength=3)[states]
        wrong[group] = np.bincount(states, cells.wrong[group], 3)[states]
        right[group], other[group] = alike - wrong[group], len(group) - alike
        seen[group] = cells.seen[group].mean(axis=0)[states]
        if len(group) >= COMMON and cells.looks.lines_of(group) <= 2:
            # A cursor tints whole lines. One cell beside a finished line is none of its work.
            places = np.divmod(group, cells.looks.columns)
            line[group] = np.maximum(*(np.bincount(at)[at] for at in places)) > 2
    right = np.maximum(right, twinned)
    return {
        f"right in its {name}": np.log1p(right),
        f"wrong share of its {name}": wrong / (wrong + right).clip(1),
        f"other states in its {name}": other / (other + right + wrong).clip(1),
        f"{name} unseen": -log_odds(seen),
        f"{name} in a line": line,
    }


def _nearest_looks(cells: Cells) -> Floats:
    """For each wrong cell, its distance from the right marks, theirs, and its own from the rest.

    A drawn mark is compared apart from its shade, which a highlight changes.
    """
    pixels = cells.looks.cells
    greys = pixels.mean(axis=3) - pixels.mean(axis=(1, 2, 3))[:, None, None]
    greys *= FAR / 2 / (greys.std(axis=(1, 2), keepdims=True) + FLAT)
    whole, drawn = _nearest(cells, pixels), _nearest(cells, greys)
    return np.where(cells.looks.spreads[cells.wrong] > FLAT, drawn, whole)


def _nearest(cells: Cells, pictures: Floats | Pixels) -> Floats:
    states, right = cells.states[cells.wrong], ~cells.wrong & ~cells.hidden
    own, usual, others = nearest = np.full((3, len(states)), FAR)
    for state in set(states.tolist()):
        same, at = cells.states == state, states == state
        like, unlike = pictures[some(right & same)], pictures[some(right & ~same)]
        wrong = pictures[cells.wrong & same]
        own[at] = differences(wrong, like).min(axis=1, initial=FAR)
        others[at] = differences(wrong, unlike).min(axis=1, initial=FAR)
        usual[at] = median(np.sort(differences(like, like))[:, 1]) if len(like) > 1 else own[at]
    return nearest
