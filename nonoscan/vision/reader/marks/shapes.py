"""A mark is centred and symmetric. A star, a digit, a pointer or another game's piece is not."""

from itertools import product

import numpy as np

from nonoscan.vision.arrays import Floats, Pixels, median

RIM, GRAIN = 2, 3
"""In a close-up: the pixels that a rule may take, and the contrast that is only noise."""


def ink_of(pictures: Floats) -> Floats:
    """Each picture, less its usual colour."""
    count, height, width, channels = pictures.shape
    usual = median(pictures.reshape(count, height * width, channels), axis=1)
    ink: Floats = pictures - usual[:, None, None]
    return ink


class Shapes:
    """Of the close-ups of some cells. A symmetric drawing, or none, is like itself every way: 0."""

    def __init__(self, close_ups: Pixels | Floats) -> None:
        self._ink = ink_of(close_ups[:, RIM:-RIM, RIM:-RIM].astype(np.float32))
        self._weights = np.square(self._ink).sum(axis=3)
        self._whole = self._weights.sum(axis=(1, 2)) + GRAIN**2 * self._ink[0].size

    @property
    def contrast(self) -> Floats:
        """As a root mean square."""
        contrasts: Floats = np.sqrt(self._weights.mean(axis=(1, 2)) / 3)
        return contrasts

    @property
    def on_its_head(self) -> Floats:
        return self._unlike(self._ink[:, ::-1, ::-1])

    @property
    def in_a_mirror(self) -> Floats:
        return np.maximum(self._unlike(self._ink[:, ::-1]), self._unlike(self._ink[:, :, ::-1]))

    @property
    def on_its_side(self) -> Floats:
        return self._unlike(self._ink.swapaxes(1, 2))

    @property
    def off_centre(self) -> Floats:
        places = np.arange(self._ink.shape[1]) - (self._ink.shape[1] - 1) / 2
        across, down = (self._weights.sum(axis=axis) @ places for axis in (1, 2))
        offsets: Floats = np.hypot(across, down) / self._whole
        return offsets

    def _unlike(self, other: Floats) -> Floats:
        moved = (np.roll(other, by, (1, 2)) for by in product((-1, 0, 1), repeat=2))
        squares = [np.square(self._ink - one).sum((1, 2, 3)) for one in moved]
        shares: Floats = np.min(squares, 0) / self._whole
        return shares
