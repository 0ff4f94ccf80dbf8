"""Measures the colour of each number's ink, and of the ground behind it."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from nonoscan.vision.arrays import Floats, Pixels, median
from nonoscan.vision.reader.geometry.sampling import at_points
from nonoscan.vision.reader.geometry.strips import Strip, outlines
from nonoscan.vision.reader.layout.field import Layout

SAMPLES = 20
"""Points along each side of a number's box."""
RIM = 0.12
"""The box is widened by this share of its height on each side, so that its rim is ground."""
DARKEST = 0.04
"""The share of points, furthest from the ground's colour, that lie wholly in the strokes."""
BATCH = 500
"""Numbers that are measured at once, which bounds the memory."""
EVEN_LIGHT = 0.08
GREYISH, COLOURFUL = 32, 50
"""The range of a colour's channels: that of tinted paper, and one that is well apart from grey."""
CANDIDATE_STEP, SAME_GROUND = 11, 16
"""Every 11th point is tried as the ground, and gathers the colours within 16 of it."""


class Swatches(NamedTuple):
    """RGB, with one row for each number."""

    grounds: Floats
    rims: Floats
    """The ground as judged round the number alone, since an outline can fill the rest."""
    cores: Floats
    """The ground as judged between the strokes alone, since large digits reach the rules."""
    inks: Floats
    light: Floats
    """How bright the nearest blank cell of the field is, against the typical one."""

    @property
    def tints(self) -> Floats:
        """The ground, or a colourful ink where the ground is plain: some apps swap the two."""
        inks, grounds = np.ptp(self.inks, axis=1), np.ptp(self.grounds, axis=1)
        swapped = (grounds < GREYISH) & (inks > grounds + COLOURFUL)
        return np.where(swapped[:, None], self.inks, self.grounds)

    @property
    def unevenly_lit(self) -> bool:
        return bool(np.ptp(self.light) > EVEN_LIGHT)


def _sample_points(image: Pixels, points: Floats) -> Floats:
    """The colours at image points of shape (count, samples, 2)."""
    points, chunk = points.astype(np.float32), 2**15 - 2  # OpenCV maps fewer than 2 ** 15 rows.
    parts = [
        at_points(image, part, cv2.INTER_NEAREST)
        for part in np.split(points, range(chunk, len(points), chunk))
    ]
    return np.concatenate(parts).astype(np.float32)


def sample_swatches(layout: Layout, boxes: Sequence[Strip]) -> Swatches:
    batches = [_measured(layout, boxes[at : at + BATCH]) for at in range(0, len(boxes), BATCH)]
    grounds, rims, cores, inks = map(np.concatenate, zip(*batches, strict=True))
    return Swatches(grounds, rims, cores, inks, _light(layout, boxes))


def _measured(layout: Layout, boxes: Sequence[Strip]) -> tuple[Floats, ...]:
    corners = outlines(layout.field, boxes).astype(np.float32)
    centres = corners.mean(axis=1)
    across, down = corners[:, 1] - corners[:, 0], corners[:, 3] - corners[:, 0]
    width, height = (np.linalg.norm(side, axis=1, keepdims=True) for side in (across, down))
    across, down = across * (1 + 2 * RIM * height / width), down * (1 + 2 * RIM)
    places = np.dstack(np.meshgrid(*[np.linspace(-0.5, 0.5, SAMPLES)] * 2)).reshape(-1, 2)
    on_rim, axes = abs(places).max(axis=1) > 0.43, np.stack([across, down, centres], axis=1)
    rim, inside = (
        _sample_points(layout.view.image, np.column_stack([part, np.ones(len(part))]) @ axes)
        for part in (places[on_rim], places[~on_rim])
    )

    grounds, rims, cores = _grounds(rim, inside[:, ::2])
    strokes = inside - grounds[:, None]
    # Blur and JPEG spread a stroke's colour but keep its sum, so the sum gives the truest hue.
    weights = np.sqrt(np.sqrt(np.einsum("npc,npc->np", strokes, strokes)))
    hues = (weights[:, None] @ strokes)[:, 0]
    hues /= np.linalg.norm(hues, axis=1, keepdims=True) + 1e-6
    depths = np.sort((strokes @ hues[..., None])[..., 0], axis=1)
    deepest = depths[:, -round(DARKEST * depths.shape[1]) :].mean(axis=1, keepdims=True)
    return grounds, rims, cores, grounds + hues * deepest


def _light(layout: Layout, boxes: Sequence[Strip]) -> Floats:
    marked = (layout.marks.argmax(axis=0) != 0).astype(np.uint8)
    if marked.all():
        return np.ones((len(boxes), 1))
    _, labels = cv2.distanceTransformWithLabels(
        marked, cv2.DIST_L1, 3, labelType=cv2.DIST_LABEL_PIXEL
    )
    blank = np.empty((labels.max() + 1, 2))
    blank[labels[marked == 0]] = np.argwhere(marked == 0) + 0.5
    places = np.array([box.edges for box in boxes]).reshape(-1, 2, 2).mean(axis=1)
    rows, columns = places.clip(0, np.subtract(marked.shape, 1)).astype(int).T
    nearest = blank[labels[rows, columns]]
    offsets = np.array([[0, -0.2, 0.2, 0, 0], [0, 0, 0, -0.2, 0.2]])
    points = layout.field.at(nearest[:, :1] + offsets[0], nearest[:, 1:] + offsets[1])
    brightness = _sample_points(layout.view.image, points).mean(axis=(1, 2))[:, None] + 1
    light: Floats = brightness / median(brightness)
    return light


def _grounds(rim: Floats, inside: Floats) -> list[Floats]:
    """For each number, the commonest colour round and between its strokes, then in each alone.

    The rim alone may lie on rules or off a round tile, and the inside of a bold 1 is mostly ink.
    """
    candidates = np.hstack([rim[:, ::CANDIDATE_STEP], inside[:, :: 2 * CANDIDATE_STEP]])
    colors = np.hstack([rim, inside])
    near = np.ones((*candidates.shape[:2], colors.shape[1]), bool)
    reach = SAME_GROUND - 1
    planes = (np.moveaxis(one, 2, 0).astype(np.uint8, "C") for one in (candidates, colors))
    for tried, points in zip(*planes, strict=True):
        near &= points[:, None] >= (tried - tried.clip(max=reach))[:, :, None]
        near &= points[:, None] <= (tried + (255 - tried).clip(max=reach))[:, :, None]
    parts = np.split(near, [rim.shape[1]], axis=2)
    outer, inner = (np.bitwise_count(np.packbits(part, axis=2)).sum(axis=2) for part in parts)
    best = np.column_stack([votes.argmax(1) for votes in ((outer + 1) * (inner + 1), outer, inner)])
    alike = near[np.arange(len(near))[:, None], best].astype(np.float32)
    return list((alike @ colors / alike.sum(axis=2, keepdims=True)).swapaxes(0, 1))
