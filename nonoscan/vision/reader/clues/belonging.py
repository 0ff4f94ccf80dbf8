"""Sees a whole block at once, and says which of its numbers are clues.

The digit network knows only its own strip. A timer, a title or a comma gives itself away by how it
is set among the others, which the fitted model ``belongs`` judges.
"""

from dataclasses import replace

import numpy as np

from nonoscan.errors import Side
from nonoscan.vision.arrays import Floats, Ints, Mask, median
from nonoscan.vision.reader import fitted
from nonoscan.vision.reader.clues.sighting import Sighting
from nonoscan.vision.reader.geometry.strips import Strip, cell_aspect
from nonoscan.vision.reader.layout.field import Layout

PLAIN = 0.99
"""The model can't tell greater chances apart, and leaves them to the network."""
FAR = 12.0
"""In digit heights: a gap where there is no neighbour."""
LEVEL = 0.25
"""In digit heights: numbers of two lines stand level when they are so near."""
FEWEST_COUNTED = 3
Lines = list[list[Sighting]]


def weighed(layout: Layout, side: Side, strips: list[Strip], lines: Lines) -> Lines:
    """A sighting can only lose chance here."""
    if not any(one.likely for line in lines for one in line):
        return lines
    _, belongs = fitted.chances_of_each("belongs", features(layout, side, strips, lines))
    chances = iter(belongs.tolist())

    def judged(one: Sighting, chance: float) -> Sighting:
        return one if chance > min(one.chance, PLAIN) else replace(one, chance=chance)

    return [[judged(one, next(chances)) for one in line] for line in lines]


def features(layout: Layout, side: Side, strips: list[Strip], lines: Lines) -> dict[str, Floats]:
    """Of all the sightings, line by line. Some must be likely."""
    seen = [one for line in lines for one in line]
    owners = np.repeat(np.arange(len(lines)), list(map(len, lines)))
    chances, heights, crossed, starts, ends, middles = np.array(
        [(s.chance, s.digit_height, s.crossed, s.box.start, s.box.end, s.box.middle) for s in seen]
    ).T
    likely, horizontal = chances > 0.5, strips[0].horizontal
    edge = 0 if side in ("left", "top") else layout.extent.size[side == "bottom"]
    near, far = (edge - ends, edge - starts) if not edge else (starts - edge, ends - edge)
    height = median(heights[likely])
    digit = height / cell_aspect(layout.field, horizontal=horizontal)
    offsets = middles - np.array([strip.middle for strip in strips])[owners]
    cells = np.pad(layout.clue_cells(side), ((0, 0), (0, 1)))
    places = (along.astype(int).clip(0, cells.shape[1] - 1) for along in (near, far))
    own = {
        "off line": abs(offsets - median(offsets[likely])) / height,
        "taller": np.log(heights / height),
        "unseen": -fitted.log_odds(np.max([cells[owners, at] for at in places], axis=0)),
    }
    values = np.array([one.value for one in seen])
    return {
        **own,
        **_in_its_line(owners, near / digit, far / digit, offsets / height, likely, own),
        **_among_the_lines(owners, near / digit, far / digit, likely),
        "among line numbers": _line_numbers(owners, (near + far) / 2 / digit, values, likely),
        "odds": fitted.log_odds(chances),
        "shorter": -own["taller"].clip(max=0),
        "crossed": crossed,
        "zero": 1.0 * (values == 0),
        "one": 1.0 * (values == 1),
        "tens": 1.0 * (values > 9),
        "unknown": np.array([one.unknown for one in seen]),
        "beyond the block": ((near + far) / 2 - layout.depth(side)).clip(-2, 2),
        "digits to a cell": np.full(len(seen), -np.log(digit)),
        "row": np.full(len(seen), 1.0 * horizontal),
    }


def _in_its_line(
    owners: Ints, near: Floats, far: Floats, offsets: Floats, likely: Mask, signs: dict[str, Floats]
) -> dict[str, Floats]:
    """The gaps to its neighbours, and the worst of the ``signs`` on the way from the field."""
    places = 2 * (far.max() - near.min() + FAR) * owners + (near + far) / 2
    numbers = np.flatnonzero(likely)[places[likely].argsort()]
    inner, outer = (
        numbers[at.clip(0, len(numbers) - 1)]
        for at in (
            places[numbers].searchsorted(places) - 1,
            places[numbers].searchsorted(places, "right"),
        )
    )
    has_inner = (owners[inner] == owners) & (places[inner] < places)
    has_outer = (owners[outer] == owners) & (places[outer] > places)
    gaps = near - far[inner]
    usual = median(gaps[likely & has_inner]) if (likely & has_inner).any() else 1
    first = median(near[likely & ~has_inner])
    signs = signs | {
        "gap": np.arcsinh(np.where(has_inner, gaps, 0)),
        "wider gap": np.arcsinh(np.where(has_inner, gaps - usual, 0)),
        "sidestep": np.where(has_inner, abs(offsets - offsets[inner]), 0),
        "starts late": np.arcsinh(np.where(has_inner, 0, near - first)),
    }
    found = {
        **signs,
        "first": 1.0 * ~has_inner,
        "last": 1.0 * ~has_outer,
        "outer gap": np.arcsinh(np.where(has_outer, near[outer] - far, FAR)),
        "usual gap": np.full(len(near), np.arcsinh(usual)),
    }
    for name, values in signs.items():
        # Each line is lifted above all before it, so that one running maximum serves them all.
        lift = (np.ptp(values) + 1) * owners
        worst = values.copy()
        worst[numbers] = np.maximum.accumulate((values + lift)[numbers]) - lift[numbers]
        found[f"{name}, before"] = np.where(has_inner, worst[inner], 0)
        found[f"{name}, next"] = np.where(has_outer, values[outer], 0)
    return found


def _line_numbers(owners: Ints, centres: Floats, values: Ints, likely: Mask) -> Floats:
    """For those level with numbers that count the lines from outside their clues, how many do."""
    nearest = np.full(owners.max() + 1, np.inf)
    np.minimum.at(nearest, owners[likely], centres[likely])
    outside, starts = centres > nearest[owners], values - owners
    counting = outside & (
        starts == np.bincount(starts[outside & (starts > 0)], minlength=1).argmax()
    )
    if counting.sum() < FEWEST_COUNTED:
        return np.zeros(len(owners))
    level: Mask = abs(centres - median(centres[counting])) < 3 * LEVEL
    return level * len({*owners[counting & level].tolist()}) / len(nearest)


def _among_the_lines(owners: Ints, near: Floats, far: Floats, likely: Mask) -> dict[str, Floats]:
    centres, lines = (near + far) / 2, owners.max() + 1
    ordered = np.sort(centres[likely])
    level = ordered.searchsorted(centres + LEVEL) - ordered.searchsorted(centres - LEVEL) - likely
    reaches = np.zeros(lines + 1)
    np.maximum.at(reaches, owners[likely], far[likely])
    second, longest = np.sort(reaches)[-2:]
    others = np.where(reaches[owners] == longest, second, longest)
    return {
        "level with others": np.log1p(level),
        "past the others": np.arcsinh(far - others),
        "lines that reach it": (reaches >= near[:, None]).sum(axis=1) / lines,
        "numbers": np.full(len(near), np.log(likely.sum())),
    }
