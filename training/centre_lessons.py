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
PLACES = WINDOW // network.CENTRE_STRIDE
ANSWERS = network.REGION + 1, PLACES, PLACES
SPREAD = 0.16
"""In cells: the width of the heat round a centre."""
FAINTEST = 0.01
"""The loss hardly counts places with less heat. Left at 0, they take no room on disk."""
WRONG_SCALE, WRONG_PITCHES = 0.12, [(1.6, 3.6), (33, 90), (33, 90)]
"""The reader looks at every scale. At so many pixels a cell, no field should be seen."""


def centre_lesson(scene: Scene, dice: Dice) -> tuple[Pixels, Floats]:
    """A window of the picture, and the answers at each place, as the network's channels."""
    if dice.chance(0.25):
        scene = dice.choice([mishaps.any_mishap, mishaps.trimmed])(scene, dice)
    crossings, pitch = scene.field.crossings, float(np.sqrt(np.prod(scene.field.pitch)))
    factor = min(1, dice.scale(*network.CENTRE_PITCHES) / pitch)
    wrong = dice.choice([one for one in WRONG_PITCHES if one[0] < pitch])
    if is_wrong := dice.chance(WRONG_SCALE):
        factor = min(1, dice.scale(*wrong) / pitch)
    small = cv2.resize(scene.image, None, fx=factor, fy=factor, interpolation=cv2.INTER_AREA)
    centres = ((crossings[1:, 1:] + crossings[:-1, :-1]) / 2 + 0.5) * factor - 0.5
    middle = np.array([dice.uniform(0.2, 0.8) * side for side in small.shape[1::-1]])
    turn = dice.uniform(-45, 45) * dice.chance(0.4 if scene.is_photo else 0.03)
    moving = cv2.getRotationMatrix2D(middle.tolist(), turn, 1)
    moving[:, 2] += (WINDOW / 2 - middle).round()
    picture = cv2.warpAffine(small, moving, (WINDOW, WINDOW), borderMode=cv2.BORDER_REPLICATE)
    if is_wrong:
        return np.asarray(picture, np.uint8), np.zeros(ANSWERS, np.float16)
    moved = (centres @ moving[:, :2].T + moving[:, 2]) @ [1, 1j]
    steps = _upright(np.array([np.gradient(moved, axis=axis) for axis in (1, 0)]))
    seen = ((centres >= 0) & (centres < small.shape[1::-1])).all(axis=2)
    region = np.zeros(small.shape[:2], np.float32)
    rim = np.vstack([crossings[0], crossings[:, -1], crossings[-1, ::-1], crossings[::-1, 0]])
    cv2.fillPoly(region, [((rim + 0.5) * factor - 0.5).round().astype(np.int32)], 1)
    region = cv2.warpAffine(region, moving, (WINDOW, WINDOW))
    answers = [*_of_nearest(moved[seen], steps[:, seen]), cv2.resize(region, (PLACES, PLACES))]
    return np.asarray(picture, np.uint8), np.array(answers, np.float16)


def _upright(steps: np.ndarray) -> np.ndarray:
    """A lattice has no top: across is the step that lies nearer to that axis."""
    usual = steps.mean(axis=(1, 2))
    order = np.argsort(-abs(usual.real / usual))
    forwards = np.copysign(1, (usual[order] / [1, 1j]).real)
    upright: np.ndarray = steps[order] * forwards[:, None, None]
    return upright


def _of_nearest(centres: np.ndarray, steps: np.ndarray) -> list[Floats]:
    """The answers about each place's nearest cell. Points and steps are complex, as ``x + iy``."""
    along = (np.arange(PLACES) + 0.5) * network.CENTRE_STRIDE - 0.5
    places = (along + 1j * along[:, None]).astype(np.complex64)
    near = abs(centres - places.mean()) < WINDOW
    centres = np.append(centres[near], 1e4)
    logs = np.log(np.c_[steps[:, near] / [[1], [1j]], [10, 10]] / network.CELL_PIXELS)
    nearest = abs(centres.astype(np.complex64) - places[..., None]).argmin(axis=2)
    sizes = network.CELL_PIXELS * np.exp(logs.real.mean(axis=0))
    offsets = (centres[nearest] - places) / sizes[nearest]
    heat = np.exp(-np.square(abs(offsets) / SPREAD) / 2)
    answers = [heat, offsets.real, offsets.imag, *logs.real[:, nearest], *logs.imag[:, nearest]]
    return [np.where(heat > FAINTEST, one, 0) for one in answers]
