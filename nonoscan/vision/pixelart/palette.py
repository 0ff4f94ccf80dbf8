"""A few colours that stand for all of a picture's, and that can be told apart in print."""

from typing import NamedTuple

import numpy as np

from nonoscan.vision.arrays import Floats, Ints, Mask, Pixels
from nonoscan.vision.pixelart.color import APART, WHITE, distance, perceived
from nonoscan.vision.pixelart.ground import Scene, rim
from nonoscan.vision.pixelart.images import grown

_BIN_SHIFT = 3
_MOST_SHADES = 600
_ALIKE = 4.0
_RARITY = 0.7
"""Areas count by this power, so that two red eyes can outweigh one more shade of grey."""
_STRAY_SHARE, _STRAY_DISTANCE = 0.01, 1.7 * APART
"""A colour this rare and this near another is JPEG's noise, or the blend along an edge."""
_LOST_EDGE = 0.25
_SLATE = np.array([150, 170, 190], np.uint8)
"""The ground for a white subject that came with none."""


class Painting(NamedTuple):
    """Each pixel's index into ``colors``, which are RGB. Index 0 is the ground."""

    labels: Ints
    colors: Pixels


def paint(scene: Scene, count: int) -> Painting:
    """The picture in its ground colour and at most ``count`` others."""
    if scene.subject is None:
        colors = _choose(scene.rgb.reshape(-1, 3), None, count + 1)
        labels = _nearest(scene.lab, perceived(colors))
        ground = np.bincount(labels[rim(labels.shape, 2)]).argmax()
        order = np.roll(np.arange(len(colors)), -ground)
        return Painting(np.argsort(order)[labels], colors[order])
    ground = _SLATE if _is_lost_on_white(scene, scene.subject) else scene.ground
    if not scene.subject.any():
        return Painting(scene.subject.astype(np.intp), ground[None])
    colors = _choose(scene.rgb[scene.subject], ground, count + 1)
    if len(colors) == 1:
        return Painting(np.zeros(scene.subject.shape, np.intp), colors)
    # However few the colours, what is plainly not the ground keeps one of them.
    is_ink = scene.subject & (distance(scene.lab, perceived(ground)) >= APART)
    inks = _nearest(scene.lab, perceived(colors[1:])) + 1
    is_ink &= (distance(scene.lab, perceived(ground)) >= _STRAY_DISTANCE) | (
        _nearest(scene.lab, perceived(colors)) > 0
    )
    return Painting(inks * is_ink, colors)


def _is_lost_on_white(scene: Scene, subject: Mask) -> bool:
    edge = subject & grown(~subject, 1)
    if scene.ground.min() < 255 or not edge.any():
        return False
    is_white = distance(scene.lab, WHITE) < _ALIKE
    return bool(np.mean(is_white[edge]) > _LOST_EDGE)


def _nearest(lab: Floats, colors: Floats) -> Ints:
    return np.asarray(np.argmin(np.square(colors).sum(axis=1) - 2 * lab @ colors.T, axis=-1))


def _choose(pixels: Pixels, ground: Pixels | None, count: int) -> Pixels:
    """Take the commonest colours that are far enough apart, then drop those least missed."""
    shades, areas = _shades(pixels)
    if ground is not None:
        shades, areas = np.vstack([ground, shades]), np.append(0, areas)
    lab = perceived(shades)
    gaps = distance(lab[:, None], lab)
    popularity = np.exp(-np.square(gaps / _ALIKE)) @ areas
    kept = [] if ground is None else [0]
    for shade in np.argsort(-popularity, kind="stable").tolist():
        if not kept or gaps[shade, kept].min() >= APART:
            kept.append(shade)
    fixed = int(ground is not None)
    while len(kept) > fixed + 1:
        owners = gaps[:, kept].argmin(axis=1)
        shares = np.bincount(owners, areas, len(kept)) / areas.sum()
        # The ground is no substitute for a colour: the subject would get holes.
        among = gaps[np.ix_(kept[fixed:], kept[fixed:])]
        nearest = np.sort(among, axis=1)[:, 1]
        loss = shares[fixed:] ** _RARITY * nearest**2
        is_stray = (shares[fixed:] < _STRAY_SHARE) & (
            np.sort(gaps[np.ix_(kept[fixed:], kept)], axis=1)[:, 1] < _STRAY_DISTANCE
        )
        if len(kept) <= count and not is_stray.any():
            break
        del kept[fixed + int(np.argmin(np.where(is_stray, -1 / (1 + loss), loss)))]
    return shades[kept]


def _shades(pixels: Pixels) -> tuple[Pixels, Ints]:
    """The picture's colours, with very near ones averaged, and the area of each."""
    for shift in range(_BIN_SHIFT, 8):
        keys = (pixels >> shift).astype(np.intp) @ (1 << (8 - shift) * np.arange(3))
        areas = np.bincount(keys)
        if len(used := np.flatnonzero(areas)) <= _MOST_SHADES:
            break
    sums = np.stack([np.bincount(keys, channel)[used] for channel in pixels.T], axis=1)
    return np.rint(sums / areas[used, None]).astype(np.uint8), areas[used]
