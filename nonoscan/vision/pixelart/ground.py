"""What is the subject of a picture, and what only lies behind it."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from nonoscan.vision.arrays import Floats, Mask, Pixels
from nonoscan.vision.pixelart.color import APART, WHITE, distance, perceived
from nonoscan.vision.pixelart.images import on_white, pieces_touching, rim
from nonoscan.vision.pixelart.subject import find_subject

_OPAQUE = 128
_LEAST_CLEAR = 0.002
"""A few stray transparent pixels don't make a ground."""
_ALIKE = 6.0
"""Colours this close are the same colour with noise."""
_MOST_VOTERS = 400
_WHITE_SHARE = 0.35
"""White is the ground as soon as it has this much of the rim, or half of the corners."""
_EXACT, _EXACT_SHARE, _PLAIN_SHARE = 1.5, 0.35, 0.75
"""A ground is plain if some of the rim is exactly its colour, or most of it nearly."""
_PATTERN, _FAINT = 12, 35.0
"""A pattern has this many separate marks on the rim, in a colour this near the ground's."""
_CLEAN = 0.85
"""A drawn ground has no noise: this much of what is near its colour is exactly that."""
_RIM, _HAIRLINE = 0.02, 0.005
"""Depths, as shares of the picture's shorter side."""
_SPRITE_RIM, _SPRITE_TOLERANCE = 2, 10.0
"""In cells; and how far JPEG may move a cell of the ground from its colour."""
_LIGHT_SAMPLES, _FITS = 32, 4
_TEXTURE = 0.7
"""In cells. What is finer in a photo is fur, grain or foliage."""


class Scene(NamedTuple):
    """A picture on white, as RGB and as ``perceived``.

    ``subject`` is all that isn't the ``ground`` colour. A photo has no plain ground, and has a
    subject only if one stands out.
    """

    rgb: Pixels
    lab: Floats
    ground: Pixels
    subject: Mask | None
    is_photo: bool = False

    def smoothed(self, cell: float) -> "Scene":
        """A photo without the texture that is too fine for cells of this many pixels."""
        if not self.is_photo or _TEXTURE * cell < 2:
            return self
        rgb = np.asarray(cv2.medianBlur(self.rgb, min(255, round(_TEXTURE * cell) | 1)), np.uint8)
        return self._replace(rgb=rgb, lab=perceived(rgb))

    def part(self, where: tuple[slice, slice]) -> "Scene":
        subject = None if self.subject is None else self.subject[where]
        return self._replace(rgb=self.rgb[where], lab=self.lab[where], subject=subject)


def sprite_scene(cells: Pixels, ground: Pixels | None = None) -> Scene:
    """A sprite is often cut so close that its outline has more of the border than its ground.

    ``ground`` is RGBA, and is taken if the sprite has any of it.
    """
    if scene := _cut_out(cells):
        return scene
    scene = _on_ground(on_white(cells), rim(cells.shape, _SPRITE_RIM), _SPRITE_TOLERANCE)
    if ground is None or ground[3] < _OPAQUE:
        return scene
    subject = distance(scene.lab, perceived(ground[:3])) > _SPRITE_TOLERANCE
    return scene if subject.all() else scene._replace(ground=ground[:3], subject=subject)


def picture_scene(picture: Pixels) -> Scene:
    """A hairline along the very edge is left by cropping or scanning, and is taken for ground."""
    scene = _scene_of(picture)
    if scene.subject is None or scene.is_photo:
        return scene
    band = rim(picture.shape, math.ceil(_HAIRLINE * min(picture.shape[:2])))
    return scene._replace(subject=pieces_touching(scene.subject, ~band))


def _photo_scene(scene: Scene) -> Scene:
    subject = find_subject(scene.rgb)
    if subject is None:
        return scene._replace(subject=None, is_photo=True)
    ground = np.median(scene.rgb[::4, ::4][~subject[::4, ::4]], axis=0).astype(np.uint8)
    return Scene(scene.rgb, scene.lab, ground, subject, is_photo=True)


def _scene_of(picture: Pixels) -> Scene:
    if scene := _cut_out(picture):
        return scene
    edge = rim(picture.shape, math.ceil(_RIM * min(picture.shape[:2])))
    scene = _on_ground(on_white(picture), edge, _ALIKE)
    exact = _rim_share(scene, edge, _EXACT)
    if exact >= _EXACT_SHARE and exact >= _CLEAN * _rim_share(scene, edge, _ALIKE):
        return scene
    evened = _on_ground(_evenly_lit(scene.rgb), edge, APART)
    is_plain = _rim_share(evened, edge, _ALIKE) >= _PLAIN_SHARE
    return _without_pattern(evened, edge) if is_plain else _photo_scene(scene)


def _without_pattern(scene: Scene, edge: Mask) -> Scene:
    """Ruled paper and brick walls have mostly one colour, with lines all along the rim."""
    assert scene.subject is not None
    marks = scene.subject & edge
    if cv2.connectedComponents(marks.astype(np.uint8))[0] <= _PATTERN:
        return scene
    away = scene.lab - perceived(scene.ground)
    way = np.median(away[marks], axis=0)
    way /= np.linalg.norm(way) + 1e-6
    along = away @ way
    reach = min(float(np.quantile(along[marks], 0.9)), _FAINT)
    is_drawn = distance(away, np.clip(along, 0, reach)[..., None] * way) > APART
    return scene._replace(subject=is_drawn) if is_drawn.mean() > _LEAST_CLEAR else scene


def _rim_share(scene: Scene, edge: Mask, tolerance: float) -> float:
    """How much of the rim has the ground's colour."""
    return float(np.mean(distance(scene.lab[edge], perceived(scene.ground)) < tolerance))


def _cut_out(picture: Pixels) -> Scene | None:
    subject = picture[..., 3] >= min(_OPAQUE, max(1, picture[..., 3].max() // 2))
    if np.mean(~subject) < _LEAST_CLEAR:
        return None
    rgb = on_white(picture)
    rgb[~subject] = 255
    return Scene(rgb, perceived(rgb), np.full(3, 255, np.uint8), subject)


def _on_ground(rgb: Pixels, edge: Mask, tolerance: float) -> Scene:
    """The rim votes for the ground, and the four corners together weigh as much again."""
    lab = perceived(rgb)
    every = np.count_nonzero(edge) // _MOST_VOTERS + 1
    voters, corners = lab[edge][::every], lab[[0, 0, -1, -1], [0, -1, 0, -1]]

    def support(colors: Floats, among: Floats) -> Floats:
        return np.asarray(np.mean(distance(colors[:, None], among) < _ALIKE, axis=1))

    if support(WHITE[None], voters) >= _WHITE_SHARE or support(WHITE[None], corners) >= 0.5:
        winner = voters[np.argmin(distance(voters, WHITE))]
    else:
        winner = voters[np.argmax(support(voters, voters) + support(voters, corners))]
    ground = np.median(rgb[edge][::every][distance(voters, winner) < _ALIKE], axis=0)
    ground = ground.astype(np.uint8)
    return Scene(rgb, lab, ground, distance(lab, perceived(ground)) > tolerance)


def _evenly_lit(rgb: Pixels) -> Pixels:
    """Divided by a smooth surface fitted to the ground, which takes out shading on paper."""
    side = _LIGHT_SAMPLES
    small = cv2.resize(rgb, (side, side), interpolation=cv2.INTER_AREA).reshape(-1, 3)
    y, x = np.mgrid[-1 : 1 : side * 1j, -1 : 1 : side * 1j].reshape(2, -1)
    terms = np.stack([np.ones_like(x), x, y, x * y, x * x + y * y, x * x - y * y], axis=1)
    # The first fit knows only the rim, which can't tell a dome from a plane.
    trusted, used = rim((side, side), 2).ravel(), terms[:, :4]
    for _ in range(_FITS):
        surface = used @ np.linalg.lstsq(used[trusted], small[trusted], rcond=None)[0]
        errors = np.abs(surface - small).max(axis=1)
        trusted, used = errors <= 2 * np.median(errors[trusted]) + 1, terms
    gain = np.median(surface, axis=0) / np.maximum(surface, 1)
    gains = cv2.resize(gain.reshape(side, side, 3).astype(np.float32), rgb.shape[1::-1])
    return np.asarray(np.clip(rgb * gains, 0, 255), np.uint8)
