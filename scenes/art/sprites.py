"""Random sprites, and the things that people do to them."""

import io
from collections.abc import Callable, Iterator
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageFilter

from nonoscan.vision.arrays import Ints, Mask, Pixels

FILTERS = Image.Resampling
LEAST_COLOR_GAP = 90
"""In RGB, between any two colours of one sprite."""


def random_sprite(seed: int) -> tuple[Pixels, Pixels]:
    """RGBA of 8 to 40 cells a side: shapes, an outline and specks, on a plain or clear ground."""
    rng = np.random.default_rng(seed)
    height, width = rng.integers(8, 41, 2)
    ground = [(255, 255, 255), (255, 255, 255), tuple(rng.integers(0, 256, 3))][rng.integers(3)]
    palette = [ground, (0, 0, 0)] if sum(ground) > 200 else [ground, (255, 255, 255)]
    for _ in range(rng.choice([0, 0, 2, 4, 6])):
        color = rng.integers(0, 256, 3)
        if np.linalg.norm(np.array(palette) - color, axis=1).min() > LEAST_COLOR_GAP:
            palette.append(tuple(color))

    def blobs() -> Mask:
        noise = cv2.GaussianBlur(rng.normal(size=(height, width)), (0, 0), rng.uniform(0.8, 2.5))
        return np.greater(noise, np.quantile(noise, rng.uniform(0.4, 0.7)))

    body = blobs()
    cells = body * (len(palette) - 1)
    for number in range(1, len(palette) - 1):
        cells[body & blobs()] = number
    if rng.random() < 0.5:
        cells[body & (cv2.erode(body.astype(np.uint8), np.ones((3, 3))) == 0)] = 1
    specks = body & (rng.random(body.shape) < 0.04)
    cells[specks] = rng.integers(0, len(palette), np.count_nonzero(specks))
    is_clear = ground == (255, 255, 255) and rng.random() < 0.5
    alpha = np.where((cells == 0) & is_clear, 0, 255)
    sprite = np.dstack([np.array(palette)[cells], alpha]).astype(np.uint8)
    return sprite, np.array([*ground, 0 if is_clear else 255], np.uint8)


def flattened(rgba: Pixels) -> Pixels:
    image = Image.fromarray(rgba)
    return np.array(Image.alpha_composite(Image.new("RGBA", image.size, "white"), image))


def enlarged(rgba: Pixels, factor: float, resampling: int = FILTERS.NEAREST) -> Pixels:
    size = round(rgba.shape[1] * factor), round(rgba.shape[0] * factor)
    return np.array(Image.fromarray(rgba).resize(size, resampling))


def as_jpeg(rgba: Pixels, quality: float) -> Pixels:
    file = io.BytesIO()
    Image.fromarray(flattened(rgba)).convert("RGB").save(file, "JPEG", quality=int(quality))
    return np.array(Image.open(file).convert("RGBA"))


def with_margin(rgba: Pixels, ground: Pixels, rng: Generator) -> Pixels:
    top, bottom, left, right = rng.integers(0, 45, 4)
    height, width = rgba.shape[:2]
    page = np.tile(ground, (top + height + bottom, left + width + right, 1))
    page[top : top + height, left : left + width] = rgba
    return page


def ruled(rgba: Pixels, pitch: int, grey: int, heavy_every: int | None = None) -> Pixels:
    picture = np.pad(enlarged(flattened(rgba), pitch), ((0, 1), (0, 1), (0, 0)), "edge")
    for side in (picture, picture.swapaxes(0, 1)):
        side[::pitch, :, :3] = grey
        if heavy_every:
            side[:: pitch * heavy_every, :, :3] = side[1 :: pitch * heavy_every, :, :3] = 40
    return picture


def _smoothed(sprite: Pixels, rng: Generator) -> Pixels:
    resampling = [FILTERS.BILINEAR, FILTERS.BICUBIC, FILTERS.LANCZOS][rng.integers(3)]
    return enlarged(sprite, rng.uniform(4, 16), resampling)


def _blurred(sprite: Pixels, rng: Generator) -> Pixels:
    factor = rng.uniform(5, 16)
    blur = ImageFilter.GaussianBlur(factor * rng.uniform(0.05, 0.25))
    return np.array(Image.fromarray(enlarged(flattened(sprite), factor)).filter(blur))


def _chart(sprite: Pixels, rng: Generator) -> Pixels:
    return ruled(sprite, int(rng.integers(9, 24)), int(rng.integers(100, 200)), rng.choice([5, 10]))


TREATMENTS: dict[str, Callable[[Pixels, Generator], Pixels]] = {
    "native": lambda sprite, rng: sprite,
    "whole": lambda sprite, rng: enlarged(sprite, int(rng.integers(2, 20))),
    "fractional": lambda sprite, rng: enlarged(sprite, rng.uniform(1.5, 14)),
    "smoothed": _smoothed,
    "blurred": _blurred,
    "JPEG": lambda sprite, rng: as_jpeg(enlarged(sprite, rng.uniform(4, 16)), rng.uniform(60, 95)),
    "smoothed JPEG": lambda sprite, rng: as_jpeg(_smoothed(sprite, rng), rng.uniform(70, 95)),
    "grid": lambda sprite, rng: ruled(sprite, int(rng.integers(6, 24)), int(rng.integers(0, 220))),
    "chart": _chart,
    "chart JPEG": lambda sprite, rng: as_jpeg(_chart(sprite, rng), rng.uniform(70, 95)),
}


def treated_sprite(seed: int) -> tuple[str, Pixels, Pixels, Pixels]:
    """The treatment's name, the sprite, its ground colour, and the picture. Half get a margin."""
    sprite, ground = random_sprite(seed)
    rng = np.random.default_rng([seed, 1])
    name = list(TREATMENTS)[seed % len(TREATMENTS)]
    picture = TREATMENTS[name](sprite, rng)
    if rng.random() < 0.5:
        margin = ground if picture[..., 3].min() < 255 else flattened(ground[None, None])[0, 0]
        picture = with_margin(picture, margin, rng)
    return name, sprite, ground, picture


def agreement(cells: Pixels | None, sprite: Pixels, ground: Pixels) -> float:
    """The share of cells nearest to their true colour, or 0 if the trimmed sizes differ."""
    if cells is None:
        return 0.0
    palette = np.unique(flattened(sprite).reshape(-1, 4), axis=0).astype(int)

    def labels(rgba: Pixels) -> Ints:
        distances = np.square(flattened(rgba)[..., None, :] - palette).sum(axis=-1)
        return np.asarray(distances.argmin(axis=-1))

    def trimmed(rgba: Pixels) -> Ints:
        named = labels(rgba)
        rows, columns = np.nonzero(named != labels(ground[None, None]))
        if not len(rows):
            return named[:0]
        return named[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]

    found, truth = trimmed(cells), trimmed(sprite)
    return float(np.mean(found == truth)) if found.shape == truth.shape else 0.0


def versions_in(folder: Path) -> Iterator[tuple[Path, Pixels, tuple[Pixels, Pixels]]]:
    """Each NAME.KIND.* beside a NAME.truth.png: its path, its pixels, and (truth, ground)."""

    def pixels(path: Path) -> Pixels:
        with Image.open(path) as image:
            return np.array(image.convert("RGBA"))

    for path in sorted(folder.glob("*.*.*")):
        name, kind, _ = path.name.split(".")
        if kind != "truth":
            ground = pixels(folder / f"{name}.margin.png")[0, 0]
            yield path, pixels(path), (pixels(folder / f"{name}.truth.png"), ground)
