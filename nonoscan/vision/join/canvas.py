"""Lays pictures that have their places onto one canvas."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from nonoscan.errors import InputError
from nonoscan.limits import MAX_IMAGE_SIDE, MAX_PIXELS
from nonoscan.vision.arrays import Floats, Mask, Pixels

EVERYWHERE = np.array([[-np.inf] * 2, [np.inf] * 2])


class Piece(NamedTuple):
    """A picture on the canvas. The boxes are in the canvas's pixels."""

    part: int
    image: Pixels
    shown: Pixels | None
    """0 where straightening left the image with no picture."""
    origin: Floats
    view: Floats
    """Where it is free of bars. A pixel comes from the piece that it lies deepest in."""
    bounds: Floats = EVERYWHERE
    """What may be used of it."""


@dataclass(frozen=True, eq=False)
class Canvas:
    image: Pixels
    owners: Pixels
    """For each pixel, 1 more than the index of the part that it is from; 0 where there is none."""
    views: Mapping[int, Floats]
    """The box in which each part shows the field."""


def stitch(pieces: Sequence[Piece], beside: float) -> Canvas:
    """A bar is left out where the canvas goes on past it by more than ``beside``."""
    frames = np.array([[one.origin, one.origin + one.image.shape[1::-1]] for one in pieces])
    boxes = np.array([one.clip(*piece.bounds) for one, piece in zip(frames, pieces, strict=True)])
    start, end = boxes[:, 0].min(axis=0).round(), boxes[:, 1].max(axis=0).round()
    width, height = (end - start).astype(int).tolist()
    if width * height > MAX_PIXELS or max(width, height) > MAX_IMAGE_SIDE:
        raise InputError(f"the joined picture would be {width}x{height}; give smaller pictures")
    image, owners = np.zeros((height, width, 3), np.uint8), np.zeros((height, width), np.uint8)
    depths, views = np.full((height, width), -np.inf, np.float32), {}
    for piece, frame, box in zip(pieces, frames, boxes, strict=True):
        view = np.where(abs(frame - [start, end]) > beside, piece.view, EVERYWHERE)
        (x, y), (u, v) = kept = (box.clip(*view) - start).round().astype(int)
        views[piece.part] = kept
        if u <= x or v <= y:
            continue
        own = (piece.origin - start).round().astype(int)
        target, source = np.s_[y:v, x:u], np.s_[y - own[1] :, x - own[0] :]
        pixels = piece.image[source][: v - y, : u - x]
        across, down = (
            np.minimum(along - low, high - along).clip(max=MAX_IMAGE_SIDE).astype(np.float32)
            for along, low, high in zip(
                (np.arange(x, u), np.arange(y, v)), *(view - start), strict=True
            )
        )
        depth = np.minimum(across, down[:, None])
        if piece.shown is not None:
            inland = cv2.distanceTransform(piece.shown, cv2.DIST_C, 3)[source][: v - y, : u - x]
            depth = np.where(inland > 0, np.minimum(depth, inland), -np.inf)
        wins: Mask = depth > depths[target]
        np.copyto(image[target], pixels, where=wins[..., None])
        owners[target][wins], depths[target][wins] = piece.part + 1, depth[wins]
    sample = image[::7, ::7][owners[::7, ::7] > 0]
    image[owners == 0] = np.median(sample, axis=0)
    return Canvas(image, owners, views)
