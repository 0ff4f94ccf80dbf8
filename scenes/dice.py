"""Seeded random choices, in the few shapes that the renderer needs."""

import colorsys
import math
import random

import numpy as np

Rgb = tuple[int, int, int]


class Dice(random.Random):
    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def scale(self, low: float, high: float) -> float:
        """Uniform in the logarithm, so that small sizes are as common as large ones."""
        return math.exp(self.uniform(math.log(low), math.log(high)))

    def pick(self, **weights: float) -> str:
        return self.choices(list(weights), list(weights.values()))[0]

    def arrays(self) -> np.random.Generator:
        return np.random.default_rng(self.getrandbits(32))

    def color(self, darkest: float = 0, lightest: float = 1, saturation: float = 1) -> Rgb:
        lightness = self.uniform(darkest, lightest)
        red, green, blue = colorsys.hls_to_rgb(self.random(), lightness, self.random() * saturation)
        return round(red * 255), round(green * 255), round(blue * 255)

    def against(self, ground: Rgb, contrast: float = 90) -> Rgb:
        """A colour whose brightness differs from the ground's by ``contrast``, of 255."""
        for _ in range(20):
            color = self.color()
            if abs(brightness(color) - brightness(ground)) >= contrast:
                return color
        return opposite(ground)


def brightness(color: Rgb) -> float:
    return 0.299 * color[0] + 0.587 * color[1] + 0.114 * color[2]


def opposite(color: Rgb) -> Rgb:
    """Black on a light ground, white on a dark one."""
    return (0, 0, 0) if brightness(color) > 128 else (255, 255, 255)


def mix(start: Rgb, end: Rgb, share: float) -> Rgb:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue
