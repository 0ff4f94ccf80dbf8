"""Cuts labelled windows out of a reduced scene, for the network that finds cells."""

import cv2
import numpy as np

from nonoscan.vision.arrays import Floats, Pixels
from nonoscan.vision.reader import network
from scenes.dice import Dice
from scenes.drawn import mishaps
from scenes.scene import Scene

WINDOW = 160
"""Pixels along each side of a lesson."""
SPREAD = 0.16
"""In cells: the width of the heat round a centre."""


def centre_lesson(scene: Scene, dice: Dice) -> tuple[Pixels, Floats]:
    """A window of the picture, and the answers at each place, as the network's channels."""
    if dice.chance(0.25):
        scene = dice.choice([mishaps.any_mishap, mishaps.trimmed])(scene, dice)
    crossings, pitch = scene.field.crossings, float(np.sqrt(np.prod(scene.field.pitch)))
    factor = min(1, dice.scale(*network.CENTRE_PITCHES) / pitch)
    small = cv2.resize(scene.image, None, fx=factor, fy=factor, interpolation=cv2.INTER_AREA)
    centres = ((crossings[1:, 1:] + crossings[:-1, :-1]) / 2 + 0.5) * factor - 0.5
    middle = np.array([dice.uniform(0.2, 0.8) * side for side in small.shape[1::-1]])
    turn = dice.uniform(-45, 45) * dice.chance(0.4 if scene.is_photo else 0.03)
    moving = cv2.getRotationMatrix2D(middle.tolist(), turn, 1)
    moving[:, 2] += (WINDOW / 2 - middle).round()
    picture = cv2.warpAffine(small, moving, (WINDOW, WINDOW), borderMode=cv2.BORDER_REPLICATE)
    points = centres @ [1, 1j]
    across, down = (np.gradient(points, axis=axis) for axis in (1, 0))
    sizes = np.sqrt(abs((across.conj() * down).imag))
    seen = ((centres >= 0) & (centres < small.shape[1::-1])).all(axis=2)
    moved = (centres[seen] @ moving[:, :2].T + moving[:, 2]) @ [1, 1j]
    return np.asarray(picture, np.uint8), _answers(moved, sizes[seen])


def _answers(centres: np.ndarray, sizes: Floats) -> Floats:
    """``centres`` are complex, as ``x + iy``."""
    steps = (np.arange(WINDOW // network.CENTRE_STRIDE) + 0.5) * network.CENTRE_STRIDE - 0.5
    places = (steps + 1j * steps[:, None]).astype(np.complex64)
    near = abs(centres - places.mean()) < WINDOW
    centres, sizes = np.append(centres[near], 1e4), np.append(sizes[near], 10)
    nearest = abs(centres.astype(np.complex64) - places[..., None]).argmin(axis=2)
    offsets = (centres[nearest] - places) / sizes[nearest]
    heat = np.exp(-np.square(abs(offsets) / SPREAD) / 2)
    size = np.log(sizes[nearest] / network.CELL_PIXELS)
    return np.array([heat, offsets.real, offsets.imag, size], np.float16)
