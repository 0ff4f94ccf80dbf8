"""Digits as pen strokes, which give endless hand-written and pixel fonts.

A stroke is a list of ``xy`` digit pairs on a 9×9 grid, y downwards. ``|`` lifts the pen.
"""

import cv2
import numpy as np

from nonoscan.vision.arrays import Floats, Pixels
from scenes.dice import Dice

CURVED = (
    ("40 10 03 05 18 68 85 83 70 40", "50 11 05 28 68 84 70 30"),
    ("40 48", "40 48", "12 50|50 58", "13 50|50 58|18 88", "04 60|60 58"),
    ("02 10 60 82 55 08|08 88", "11 40 81 64 17 08|08 37 88", "12 30 70 73 18|18 88"),
    ("11 40 81 73 34|34 85 87 48 07", "00 80|80 33|33 84 87 48 07", "10 70 82 34|34 85 78 08"),
    ("60 06|06 86|60 68", "20 05|05 85|62 68", "10 14 25 85|70 78", "40 06|06 86|63 68"),
    ("80 10|10 14|14 53 85 87 48 07", "70 20|20 03|03 73 86 58 08"),
    ("70 30 03 07 38 78 85 53 05", "60 13 07 48 87 74 24 06"),
    ("00 80|80 38", "00 80|80 38|24 84", "02 00|00 80|80 44 38", "00 80|80 55 48"),
    ("40 10 02 44 86 78 18 06 44 82 70 40", "70 20 02 55 87 48 07 25 72 70"),
    ("83 35 03 10 50 81 85 58 18", "81 40 01 04 54 81|81 78", "82 60 10 03 35 83|82 85 38"),
)
ANGULAR = (
    ("00 80 88 08 00", "20 60 82 86 68 28 06 02 20", "20 60 82 86 68 28 06 02 20|62 26"),
    ("40 48", "22 40 48", "22 40 48|08 88", "00 40 48|08 88", "20 40 48", "20 40 48|28 68"),
    ("00 80 84 04 08 88", "02 20 60 82 08 88", "00 60 82 64 24 06 08 88", "01 00 80 84 04 08 88"),
    ("00 80 88 08|24 84", "00 60 82 64 86 68 08|34 64", "00 80 44 86 68 08", "00 80 88 08|04 84"),
    ("00 04 84|80 88", "68 60 06 86", "00 06 86|62 68", "00 05 85|60 68"),
    ("80 00 04 84 88 08", "80 00 03 63 85 86 68 08", "80 00 04 64 86 68 28 07"),
    ("80 00 08 88 84 04", "60 20 02 06 28 68 86 64 04", "00 08 88 84 04"),
    ("00 80 88", "00 80 82 46 48", "02 00 80 83 38", "00 80 28"),
    ("00 80 88 08 00|04 84", "20 60 82 64 24 06 28 68 86 64|24 02 20"),
    ("84 04 00 80 88 08", "84 24 02 20 60 82 86 68 28", "84 04 00 80 88"),
)
SUBPIXEL_BITS = 4


def _strokes(recipe: str) -> list[Floats]:
    return [
        np.array([[int(pair[0]), int(pair[1])] for pair in stroke.split()]) / 8
        for stroke in recipe.split("|")
    ]


def _rounded(points: Floats) -> Floats:
    """Chaikin's corner cutting, with the ends kept in place."""
    for _ in range(2):
        near, far = points[:-1] * 0.75 + points[1:] * 0.25, points[:-1] * 0.25 + points[1:] * 0.75
        points = np.vstack([points[:1], np.stack([near, far], 1).reshape(-1, 2), points[-1:]])
    return points


def pixel_digits(dice: Dice, height: int) -> list[Pixels]:
    """Ten digits of a new pixel font, ``height`` pixels tall."""
    bold = height >= 6 and dice.chance(0.35)
    width = max(3 + bold, round(height * dice.uniform(0.5, 0.85)))
    digits = []
    for recipes in ANGULAR:
        # Curls and diagonals close up on a small grid, and turn a 2 into a 9.
        roomy = height >= 7 and width >= 5
        legible = [
            recipe
            for recipe in recipes
            if roomy or (not recipe.startswith(("01", "02")) and "62 26" not in recipe)
        ]
        mask = np.zeros((height, width + bold), np.uint8)
        for stroke in _strokes(dice.choice(legible)):
            points = np.round(stroke * (width - 1, height - 1)).astype(np.int32)
            cv2.polylines(mask, [points], False, 255)
        digits.append(np.maximum(mask, np.roll(mask, 1, axis=1)) if bold else mask)
    return digits


class Hand:
    """One writer: each digit keeps its build, and wobbles anew each time it is written."""

    def __init__(self, dice: Dice) -> None:
        self._noise = dice.arrays()
        self._digits = [_strokes(dice.choice(recipes)) for recipes in CURVED]
        self._width = dice.uniform(0.45, 0.75)
        self._slant = dice.uniform(-0.08, 0.25)
        self._wobble = dice.uniform(0.015, 0.05)
        self._pen = dice.uniform(0.07, 0.15)

    def write(self, digit: int, height: int) -> Pixels:
        """The digit with a margin of half its height above and below."""
        size = 2 * height
        mask = np.zeros((2 * size, 2 * size), np.uint8)
        stretch = size * self._noise.uniform(0.88, 1.08, 2) * (self._width, 1)
        for stroke in self._digits[digit]:
            points = _rounded(stroke + self._noise.normal(0, self._wobble, stroke.shape)) - 0.5
            points = points * stretch
            points[:, 0] -= points[:, 1] * self._slant
            fixed = np.round((points + size) * 2**SUBPIXEL_BITS).astype(np.int32)
            pen = max(1, round(size * self._pen))
            cv2.polylines(mask, [fixed], False, 255, pen, cv2.LINE_AA, SUBPIXEL_BITS)
        return np.asarray(cv2.resize(mask, (size, size), interpolation=cv2.INTER_AREA), np.uint8)
