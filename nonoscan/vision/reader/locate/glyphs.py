"""Lattices from the clues alone: x from a row of column clues, y from a column of row clues."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from nonoscan.vision.arrays import Floats, Pixels, median
from nonoscan.vision.reader.locate.mesh import lines_between
from nonoscan.vision.reader.locate.series import Series, best_series

GROUND_WINDOW = 41
"""Pixels over which the ground's shade is taken: wider than any stroke."""
FAINTEST_INK = 12
INK_SHARE = 0.4
"""Of the strongest contrast nearby. It parts digits that blur has joined."""
SHORTEST = 5
"""Pixels of height below which nothing can be read."""
SAME_HEIGHT = 1.25
DIGIT_GAPS = (0.0, 0.3, 0.6)
"""The widest gap within a number, in heights; which is right depends on the font."""
MOST_OBLONG = 3
FARTHEST = 5
"""Cells between the clues and the field."""
BEST_BANDS, BEST_PAIRS = 25, 12
SAME_LINE = 0.15
"""Lines nearer than this, in cells, are one."""


class Band(NamedTuple):
    """A series of numbers along one axis, and where it lies on the other."""

    series: Series
    level: float


class Layout(NamedTuple):
    xs: Floats
    ys: Floats
    score: float

    def repeats(self, other: "Layout") -> bool:
        """Whether ``other`` has all the same lines, and perhaps more."""
        return all(
            abs(ours[:, None] - theirs).min(axis=1).max() < SAME_LINE * (ours[1] - ours[0])
            and abs(np.diff(ours).mean() / np.diff(theirs).mean() - 1) < SAME_LINE
            for ours, theirs in ((self.xs, other.xs), (self.ys, other.ys))
        )


def clue_layouts(grey: Pixels) -> list[Layout]:
    """Places of lines that two blocks of clues imply, best first."""
    found: list[Layout] = []
    dark, light = _glyph_boxes(grey)
    # Every other clue may be in inverse video.
    for boxes in (dark, light, np.vstack([dark, light])):
        found += _layouts(boxes)
        found += [Layout(ys, xs, score) for xs, ys, score in _layouts(boxes[:, [1, 0, 3, 2]])]
    distinct: list[Layout] = []
    for layout in sorted(found, key=lambda layout: -layout.score):
        if not any(map(layout.repeats, distinct)):
            distinct.append(layout)
    return distinct


def _glyph_boxes(grey: Pixels) -> Iterator[Floats]:
    """Left, top, right and bottom of each dark blot, then of each light one."""
    ground = cv2.blur(grey, (GROUND_WINDOW, GROUND_WINDOW))
    strongest = cv2.dilate(cv2.absdiff(grey, ground), np.ones((9, 9), np.uint8))
    limit = np.maximum(cv2.convertScaleAbs(strongest, alpha=INK_SHARE), FAINTEST_INK)
    for depth in (cv2.subtract(ground, grey), cv2.subtract(grey, ground)):
        stats = cv2.connectedComponentsWithStats(cv2.compare(depth, limit, cv2.CMP_GT))[2][1:]
        corners = stats[:, :2] - 0.5
        yield np.hstack([corners, corners + stats[:, 2:4]])


def _layouts(boxes: Floats) -> Iterator[Layout]:
    """Layouts for text that runs along x, in each of the commonest heights."""
    widths, heights = (boxes[:, 2:] - boxes[:, :2]).T
    left = (heights >= SHORTEST) & (widths < 1.8 * heights)
    upright = left & (widths < heights)
    columns: list[Band] = []
    rows: list[Band] = []
    for _ in range(3):
        if (left & upright).sum() < 3:
            break
        height = _commonest(heights[left & upright])
        alike = (heights < height * SAME_HEIGHT) & (heights > height / SAME_HEIGHT)
        glyphs = boxes[alike & (widths < 1.8 * heights)]
        columns += _column_clues(glyphs, height)
        rows += _row_clues(glyphs, height)
        left &= ~alike
    columns, rows = (
        sorted(bands, key=lambda band: -band.series.score)[:BEST_BANDS] for bands in (columns, rows)
    )
    pairs = [(_fit(above, beside), above, beside) for above in columns for beside in rows]
    for score, above, beside in sorted(pairs, key=lambda pair: -pair[0])[:BEST_PAIRS]:
        if score > 0:
            xs, ys = above.series.evened(), beside.series.evened()
            yield Layout(lines_between(xs), lines_between(ys), score)


def _commonest(heights: Floats) -> float:
    """The height with most glyphs near it; specks count for less."""
    values, counts = np.unique(heights, return_counts=True)
    near = abs(np.log(values / values[:, None])) < np.log(SAME_HEIGHT) / 2
    return float(values[((near @ counts + counts / 2) * values).argmax()])


def _bands(
    levels: Floats, reach: float
) -> Iterator[np.ndarray[tuple[int, ...], np.dtype[np.intp]]]:
    """Indexes of the glyphs in each window of levels that no other window includes."""
    order = np.argsort(levels)
    ends = np.searchsorted(levels[order], levels[order] + reach)
    done, next_level = 0, -np.inf
    for start, end in enumerate(ends.tolist()):
        if end - start >= 3 and end > done and levels[order[start]] >= next_level:
            done, next_level = end, levels[order[start]] + reach / 3
            yield order[start:end]


def _merged(starts: Floats, ends: Floats, gap: float) -> tuple[Floats, Floats]:
    """The intervals, with those joined that are nearer than ``gap``."""
    order = np.argsort(starts)
    starts, ends = starts[order], np.maximum.accumulate(ends[order])
    apart = starts[1:] - ends[:-1] > gap
    return starts[np.append(True, apart)], ends[np.append(apart, True)]


def _column_clues(glyphs: Floats, height: float) -> Iterator[Band]:
    levels = (glyphs[:, 1] + glyphs[:, 3]) / 2
    for band in _bands(levels, 0.7 * height):
        found: list[Series] = []
        counts = set()
        for gap in DIGIT_GAPS:
            starts, ends = _merged(glyphs[band, 0], glyphs[band, 2], gap * height)
            if len(starts) in counts:
                continue
            counts.add(len(starts))
            digit = float(median(ends - starts))
            places: list[Floats] = [(starts + ends) / 2]
            if (ends - starts).max() > 1.5 * digit:  # A terminal aligns numbers at one end.
                places += [ends - digit / 2, starts + digit / 2]
            found += filter(None, (best_series(one, height) for one in places))
        if found:
            yield Band(max(found, key=lambda series: series.score), float(levels[band].mean()))


def _row_clues(glyphs: Floats, height: float) -> Iterator[Band]:
    levels, middles = ((glyphs[:, :2] + glyphs[:, 2:]) / 2).T
    for band in _bands(levels, 1.2 * height):
        starts, ends = _merged(middles[band], middles[band], height / 2)
        if series := best_series((starts + ends) / 2, height):
            yield Band(series, float(levels[band].mean()))


def _fit(above: Band, beside: Band) -> float:
    """How well two bands make the two sides of a field. Each lies just off the other's end."""
    ratio = above.series.step / beside.series.step
    oblong = max(ratio, 1 / ratio)
    score = above.series.score * beside.series.score / oblong if oblong < MOST_OBLONG else 0
    for band, other in ((above, beside), (beside, above)):
        places = other.series.places
        off = max(places[0] - band.level, band.level - places[-1]) / other.series.step
        if off > FARTHEST:
            return 0
        # A band that crosses the other is a row of characters in a field drawn as text.
        score *= 1 / (1 + max(off - 1.5, 0) / FARTHEST) if off > 0.4 else 0.3
    return score
