"""Drawing on an RGB array. Everything is clipped at its edges."""

from typing import NamedTuple

import cv2
import numpy as np

from nonoscan.vision.arrays import Pixels
from scenes.dice import Rgb

Point = tuple[float, float]
SUBPIXEL_BITS = 3


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def inset(self, by: float) -> "Box":
        return Box(self.left + by, self.top + by, self.right - by, self.bottom - by)

    def at(self, across: float, down: float) -> Point:
        return self.left + across * self.width, self.top + down * self.height

    def meets(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom


def region(image: Pixels, box: Box) -> Pixels:
    left, top, right, bottom = (max(0, round(edge)) for edge in box)
    return image[top:bottom, left:right]


def fill(image: Pixels, box: Box, color: Rgb, radius: float = 0) -> None:
    left, top, right, bottom = (round(edge) for edge in box)
    if right <= left or bottom <= top:
        return
    corner = int(min(radius, (right - left - 1) / 2, (bottom - top - 1) / 2))
    cv2.rectangle(image, (left + corner, top), (right - 1 - corner, bottom - 1), color, -1)
    if corner:
        cv2.rectangle(image, (left, top + corner), (right - 1, bottom - 1 - corner), color, -1)
        for x in {left + corner, right - 1 - corner}:
            for y in {top + corner, bottom - 1 - corner}:
                cv2.circle(image, (x, y), corner, color, -1, cv2.LINE_AA)


def frame(image: Pixels, box: Box, color: Rgb, thickness: float) -> None:
    """An outline that lies inside the box."""
    fill(image, box._replace(bottom=box.top + thickness), color)
    fill(image, box._replace(top=box.bottom - thickness), color)
    fill(image, box._replace(right=box.left + thickness), color)
    fill(image, box._replace(left=box.right - thickness), color)


def tint(image: Pixels, box: Box, color: Rgb, opacity: float) -> None:
    part = region(image, box)
    if part.size:
        blend = np.column_stack([np.eye(3) * (1 - opacity), np.array(color) * opacity])
        part[:] = cv2.transform(part, blend)


def stroke(image: Pixels, points: list[Point], color: Rgb, thickness: float) -> None:
    fixed = np.round((np.array(points) - 0.5) * 2**SUBPIXEL_BITS).astype(np.int32)
    pen = max(1, round(thickness))
    cv2.polylines(image, [fixed], False, color, pen, cv2.LINE_AA, SUBPIXEL_BITS)


def stamp(image: Pixels, mask: Pixels, centre: Point, color: Rgb) -> Box:
    """Paints through the mask, and returns where it lies."""
    height, width = mask.shape[:2]
    left, top = round(centre[0] - width / 2), round(centre[1] - height / 2)
    box = Box(left, top, left + width, top + height)
    part = region(image, box)
    if part.size:
        cover = np.atleast_3d(mask)[max(0, -top) :, max(0, -left) :][
            : part.shape[0], : part.shape[1]
        ]
        part[:] = part + (np.array(color, np.float32) - part) * (cover * np.float32(1 / 255)) + 0.5
    return box
