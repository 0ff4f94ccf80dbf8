"""A few colours that stand for all of a picture's, and that can be told apart in print."""

from typing import NamedTuple

import numpy as np

from nonoscan.vision.arrays import Floats, Ints, Mask, Pixels
from nonoscan.vision.pixelart.color import APART, WHITE, distance, lightened, perceived
from nonoscan.vision.pixelart.ground import Scene
from nonoscan.vision.pixelart.images import grown, rim

_BIN_SHIFT, _MOST_SHADES = 3, 600
"""Colours lose this many bits, and more until there are few enough to compare in pairs."""
_ALIKE = 4.0
_RARITY = 0.7
"""Areas count by this power, so that two red eyes can outweigh one more shade of grey."""
_STRAY_SHARE, _STRAY_DISTANCE = 0.01, 1.7 * APART
"""A colour this rare and this near another is JPEG's noise, or the blend along an edge."""
_INKY, _LIFT = 32.0, 20.0
"""In print and in pencil, all that is darker than this lightness is as dark; and what is plainly
lighter."""
_LOST_EDGE = 0.25
"""A subject with this much white along its edge has no shape on white paper."""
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
        commonest = np.bincount(labels[rim(labels.shape, 2)]).argmax()
        order = np.roll(np.arange(len(colors)), -commonest)
        return _without_two_blacks(Painting(np.argsort(order)[labels], colors[order]))
    # On the colour of what lay behind it, a photo's subject would have holes.
    paper = scene._replace(ground=np.full(3, 255, np.uint8)) if scene.is_photo else scene
    ground = _SLATE if _is_lost_on_white(paper, scene.subject) else paper.ground
    colors = ground[None]
    if scene.subject.any():
        colors = _choose(scene.rgb[scene.subject], ground, count + 1)
    lab = perceived(colors)
    labels = _nearest(scene.lab, lab)
    if len(colors) > 1:
        # However few the colours, what is plainly not the ground keeps one of them.
        lost = (labels == 0) & (distance(scene.lab, lab[0]) >= _STRAY_DISTANCE)
        labels[lost] = _nearest(scene.lab[lost], lab[1:]) + 1
    return _without_two_blacks(Painting(labels * scene.subject, colors))


def _without_two_blacks(painting: Painting) -> Painting:
    """Of two dark inks that would print alike, the lighter is made lighter still.

    If that makes it like a third, the third stands in for it.
    """
    labels, colors = painting.labels.copy(), painting.colors.copy()
    inks = (np.argsort(perceived(colors[1:])[:, 0], kind="stable") + 1).tolist()
    for ink in inks[1:]:
        darker = colors[inks[: inks.index(ink)]]
        if distance(_printed(darker), _printed(colors[ink])).min() < APART:
            colors[ink] = lightened(colors[ink], _INKY + _LIFT)
            others = [other for other in inks if other != ink]
            gaps = distance(_printed(colors[others]), _printed(colors[ink]))
            if gaps.min() < APART:
                labels[labels == ink] = others[gaps.argmin()]
                inks = others
    return Painting(labels, colors)


def _printed(colors: Pixels) -> Floats:
    return np.maximum(perceived(colors), np.array([_INKY, -np.inf, -np.inf], np.float32))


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
        inks = kept[fixed:]
        shares = np.bincount(gaps[:, kept].argmin(axis=1), areas, len(kept))[fixed:] / areas.sum()
        is_stray = (shares < _STRAY_SHARE) & (_next_nearest(gaps, inks, kept) < _STRAY_DISTANCE)
        if len(kept) <= count and not is_stray.any():
            break
        # The ground is no substitute for a colour: the subject would get holes.
        loss = shares**_RARITY * _next_nearest(gaps, inks, inks) ** 2
        kept.remove(inks[np.lexsort((loss, ~is_stray))[0]])
    return shades[kept]


def _next_nearest(gaps: Floats, shades: list[int], among: list[int]) -> Floats:
    """How far each shade is from the nearest one other than itself."""
    return np.sort(gaps[np.ix_(shades, among)], axis=1)[:, 1]


def _shades(pixels: Pixels) -> tuple[Pixels, Ints]:
    """The picture's colours, with very near ones averaged, and the area of each."""
    for shift in range(_BIN_SHIFT, 8):
        keys = (pixels >> shift).astype(np.intp) @ (1 << (8 - shift) * np.arange(3))
        areas = np.bincount(keys)
        if len(used := np.flatnonzero(areas)) <= _MOST_SHADES:
            break
    sums = np.stack([np.bincount(keys, channel)[used] for channel in pixels.T], axis=1)
    return np.rint(sums / areas[used, None]).astype(np.uint8), areas[used]
