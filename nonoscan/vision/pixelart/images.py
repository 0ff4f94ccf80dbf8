"""Steps on pictures and masks that several stages share."""

import math
from collections.abc import Callable
from functools import reduce

import cv2
import numpy as np

from nonoscan.vision.arrays import Floats, Ints, Mask, Pixels

VISIBLE = 20
"""A difference in any channel, out of 255, that isn't noise."""
_MOST_VOTERS = 2000


def difference(picture: Pixels, color: Pixels) -> Pixels:
    """Each pixel's largest difference from the colour in any channel."""
    plain = cv2.repeat(color.astype(picture.dtype).reshape(1, 1, -1), *picture.shape[:2])
    channels = cv2.split(cv2.absdiff(picture, plain))
    return np.asarray(reduce(np.maximum, channels), np.uint8)


def busy(picture: Pixels) -> Mask:
    """Where the picture differs from its first pixel, which is all but a plain margin."""
    first = picture[0, 0].astype(np.float64)
    return np.asarray(cv2.inRange(picture, first - VISIBLE, first + VISIBLE) == 0)


def commonest(pixels: Pixels) -> Pixels:
    """Of RGBA pixels in the shape (count, 4)."""
    voters = np.ascontiguousarray(pixels[:: len(pixels) // _MOST_VOTERS | 1]).view(np.uint32)
    colors, counts = np.unique(voters, return_counts=True)
    return colors[[counts.argmax()]].view(np.uint8)


def rim(shape: tuple[int, ...], depth: int) -> Mask:
    mask = np.ones(shape[:2], bool)
    mask[depth:-depth, depth:-depth] = False
    return mask


def extent(mask: Mask, pad: int = 0) -> tuple[slice, slice]:
    """The rows and columns that hold the mask's pixels; everything if it has none."""
    x, y, width, height = cv2.boundingRect(mask.view(np.uint8))
    if not width:
        return slice(None), slice(None)
    return slice(max(0, y - pad), y + height + pad), slice(max(0, x - pad), x + width + pad)


def on_white(picture: Pixels) -> Pixels:
    """RGB, with the paper showing through."""
    rgb = cv2.cvtColor(picture, cv2.COLOR_RGBA2RGB)
    if picture[..., 3].min() == 255:
        return np.asarray(rgb, np.uint8)
    alpha = cv2.cvtColor(np.ascontiguousarray(picture[..., 3]), cv2.COLOR_GRAY2RGB)
    return np.asarray(255 - cv2.multiply(255 - rgb, alpha, scale=1 / 255), np.uint8)


def shrunk(picture: Pixels, longest: int) -> Pixels:
    """Scaled down by a whole factor. Alpha is weighed in, so that hidden colours don't bleed."""
    factor = math.ceil(max(picture.shape[:2]) / longest)
    if factor == 1:
        return picture
    height, width = (max(1, side // factor) for side in picture.shape[:2])
    picture = picture[: height * factor, : width * factor]
    if picture[..., 3].min() == 255:
        return np.asarray(
            cv2.resize(picture, (width, height), interpolation=cv2.INTER_AREA), np.uint8
        )
    weighed = cv2.cvtColor(picture, cv2.COLOR_RGBA2mRGBA)
    small = cv2.resize(weighed, (width, height), interpolation=cv2.INTER_AREA)
    return np.asarray(cv2.cvtColor(small, cv2.COLOR_mRGBA2RGBA), np.uint8)


def grown(mask: Mask, by: float, *, beyond: bool = False) -> Mask:
    """Spread by at least a pixel. With ``beyond``, all outside the picture counts as set."""
    reach = max(1, round(by))
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * reach + 1, 2 * reach + 1))
    return np.asarray(cv2.dilate(mask.astype(np.uint8), disc, borderValue=(int(beyond),)), bool)


def pieces_with(mask: Mask, wanted: Callable[[Ints, Ints], Mask]) -> Mask:
    """The connected pieces for which ``wanted(area, longer side)`` holds."""
    _, labels, figures, _ = cv2.connectedComponentsWithStats(mask.astype(np.uint8))
    sides = figures[:, [cv2.CC_STAT_WIDTH, cv2.CC_STAT_HEIGHT]].max(axis=1)
    return (
        mask & wanted(figures[:, cv2.CC_STAT_AREA].astype(int), sides)[np.asarray(labels, np.int32)]
    )


def pieces_touching(mask: Mask, other: Mask) -> Mask:
    """The connected pieces that have a pixel in the other mask."""
    count, pieces = cv2.connectedComponents(mask.astype(np.uint8))
    labels = np.asarray(pieces, np.int32)
    return np.asarray(mask & (np.bincount(labels[mask & other], minlength=count) > 0)[labels])


def coverage(mask: Mask, size: tuple[int, int]) -> Floats:
    """The share of each cell that the mask covers, in a grid of this width and height."""
    return np.asarray(
        cv2.resize(mask.astype(np.float32), size, interpolation=cv2.INTER_AREA), np.float32
    )
