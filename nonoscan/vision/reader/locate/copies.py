"""Reduced copies of the image, and the maps of edges and lines made from them."""

import math
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import cast

import cv2
import numpy as np

from nonoscan.vision.arrays import Floats, Pixels, median

WORKING_PIXELS = 1_000_000
"""The first copy has about this many, which leaves a 70×70 field cells of 8 px or so."""
FAINTEST_EDGE = 3
"""Grey levels. Anything fainter is rounding, dither or a smooth gradient."""
NOISE_MARGIN = 2.0
"""An edge is this many times the median step between pixels, most of which are on blank ground."""
STRONG_EDGE = 24
"""Grey levels: above textures, watermarks and JPEG ringing."""
GROUND_WINDOW = 15
"""Pixels of the copy over which the ground's shade is taken: wider than a line, and narrow enough
to follow a shadow's edge."""
BUSY_WINDOW = 100


@dataclass(frozen=True, eq=False)
class Copy:
    """The image, ``factor`` times smaller."""

    pixels: Pixels
    factor: int

    @property
    def working_factor(self) -> int:
        height, width = self.pixels.shape[:2]
        return max(round(math.sqrt(height * width / WORKING_PIXELS)), 1)

    def reduced(self, factor: int) -> "Copy":
        if factor == 1:
            return self
        height, width = (max(side // factor, 1) for side in self.pixels.shape[:2])
        whole = self.pixels[: height * factor, : width * factor]
        small = cv2.resize(whole, (width, height), interpolation=cv2.INTER_AREA)
        return Copy(cast(Pixels, small), self.factor * factor)

    def to_image(self, points: Floats) -> Floats:
        return (points + 0.5) * self.factor - 0.5

    def from_image(self, points: Floats) -> Floats:
        return (points + 0.5) / self.factor - 0.5

    @cached_property
    def grey(self) -> Pixels:
        return cast(Pixels, cv2.cvtColor(self.pixels, cv2.COLOR_RGB2GRAY))

    @cached_property
    def edges(self) -> Pixels:
        """The greatest step in any channel within 2×2 pixels. It lies half a pixel late."""
        steps = cv2.morphologyEx(self.pixels, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
        return cast(Pixels, reduce(cv2.max, cv2.split(steps)))

    @cached_property
    def noise(self) -> float:
        """The median step between pixels, where the sensor was neither blinded nor dark."""
        return float(median(self.edges[::7, ::7]))

    @property
    def busiest(self) -> Floats:
        """The point with the most edges round it."""
        density = cv2.blur(self.between_edges(faint=True) * 255, (BUSY_WINDOW, BUSY_WINDOW))
        return np.array(cv2.minMaxLoc(density)[2], float)

    def between_edges(self, *, faint: bool) -> Pixels:
        """A mask of flat ground, of whatever colour."""
        limit = FAINTEST_EDGE + NOISE_MARGIN * self.noise if faint else STRONG_EDGE
        return cast(Pixels, cv2.threshold(self.edges, limit, 1, cv2.THRESH_BINARY_INV)[1])

    def between_lines(self, *, dark: bool) -> Pixels:
        """A mask of all but the dark lines, or all but the light ones. It bears blur and noise."""
        smooth = cv2.GaussianBlur(self.grey, (3, 3), 0)
        ground = cv2.blur(self.grey, (GROUND_WINDOW, GROUND_WINDOW))
        depth = cv2.subtract(ground, smooth) if dark else cv2.subtract(smooth, ground)
        limit = 1 + self.noise / 4
        return cast(Pixels, cv2.threshold(depth, limit, 1, cv2.THRESH_BINARY_INV)[1])
