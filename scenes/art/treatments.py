"""Sprites as authors really have them: in editors, under captions, and as charts."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from nonoscan.vision.arrays import Floats, Pixels
from scenes.art.sprites import FILTERS, agreement, as_jpeg, enlarged, flattened, random_sprite

CHEQUERS = [(255, 204), (255, 230), (192, 128), (153, 102), (85, 70), (240, 200)]
WORDS = ["made with a pixel editor", "@someone 2024", "Sprite 7", "(c) Ann Example", "PREVIEW"]
SHAPES = [(1, 2), (2, 1), (5, 6), (6, 5), (8, 7), (2, 3), (4, 3), (1, 1.2), (1.37, 1)]
FINE = 3
"""Marks are drawn this many times too large, and scaled down."""
Color = tuple[int, ...] | None
Mark = Callable[[ImageDraw.ImageDraw, Floats, Color], None]


def padded(sprite: Pixels, ground: Pixels, cells: int) -> Pixels:
    page = np.tile(ground, (len(sprite) + 2 * cells, sprite.shape[1] + 2 * cells, 1))
    page[cells : cells + len(sprite), cells : cells + sprite.shape[1]] = sprite
    return page


def _sometimes_jpeg(picture: Pixels, rng: Generator, pitch: float) -> Pixels:
    return as_jpeg(picture, rng.uniform(80, 95)) if pitch >= 6 and rng.random() < 0.3 else picture


def oblong(sprite: Pixels, ground: Pixels, rng: Generator) -> Pixels:
    shape = np.array(SHAPES[rng.integers(len(SHAPES))])
    pitches = shape * rng.uniform(4, 10) / shape.min()
    pitches = pitches.round() if rng.random() < 0.5 else pitches
    sprite = padded(sprite, ground, int(rng.integers(0, 3)))
    size = tuple((pitches * sprite.shape[1::-1]).round().astype(int))
    if rng.random() < 0.25:
        return np.array(Image.fromarray(sprite).resize(size, FILTERS.BICUBIC))
    picture = np.array(Image.fromarray(sprite).resize(size, FILTERS.NEAREST))
    return _sometimes_jpeg(picture, rng, pitches.min())


def chequered(sprite: Pixels, ground: Pixels, rng: Generator) -> Pixels:
    pitch = int(rng.integers(4, 17)) if rng.random() < 0.7 else rng.uniform(4, 16)
    sprite = padded(sprite, ground, int(rng.integers(1, 4)))
    sprite[(sprite == ground).all(axis=2)] = 0
    picture = enlarged(sprite, pitch)
    square = [pitch, pitch / 2, 8, 8, 10, 16][rng.integers(6)]
    shift = rng.integers(0, 16, (2, 1, 1)) * (rng.random() < 0.3)
    parity = ((np.indices(picture.shape[:2]) + shift + 0.5) // square).sum(axis=0).astype(int) % 2
    greys = rng.permutation(CHEQUERS[rng.integers(len(CHEQUERS))])[parity]
    behind = np.dstack([greys] * 3 + [np.full_like(greys, 255)]).astype(np.uint8)
    return _sometimes_jpeg(np.where(picture[..., 3:] > 0, picture, behind), rng, pitch)


def captioned(sprite: Pixels, ground: Pixels, rng: Generator) -> Pixels:
    pitch = int(rng.integers(5, 17)) if rng.random() < 0.7 else rng.uniform(5, 16)
    smooth = rng.random() < 0.15
    picture = enlarged(padded(sprite, ground, 1), pitch, FILTERS.BICUBIC * smooth)
    font, text = ImageFont.load_default(int(rng.integers(10, 29))), WORDS[rng.integers(len(WORDS))]
    _, _, wide, high = map(int, font.getbbox(text))
    height, width = picture.shape[:2]
    left, top = wide + 30, high + 30
    page = Image.new("RGBA", (width + 2 * left, height + 2 * top), tuple(ground))
    page.paste(Image.fromarray(picture), (left, top))
    gap, x = int(rng.integers(2, 25)), left + int(rng.integers(-20, width // 2))
    y = int(rng.integers(height - 9))
    place = [(x, top + height + gap), (x, top - high - gap), (left + width + gap, top + y)]
    tone = int(rng.integers(0, 170)) if flattened(ground[None, None]).sum() > 640 else 255
    ink = (tone, tone, tone, 255)
    bold = int(rng.random() < 0.25)
    ImageDraw.Draw(page).text(place[rng.integers(3)], text, ink, font, stroke_width=bold)
    return _sometimes_jpeg(np.array(page), rng, pitch)


def charted(
    sprite: Pixels, ground: Pixels, rng: Generator, mark: Mark, *, ruled: bool = False
) -> Pixels:
    """``mark(pen, box, colour)`` draws a cell. Its colour is None for the ground."""
    pitch = int(rng.integers(9, 22)) if rng.random() < 0.7 else rng.uniform(9, 21)
    cells, paper = (
        padded(sprite, ground, int(rng.integers(0, 3))),
        flattened(ground[None, None])[0, 0],
    )
    margin, step = FINE * int(rng.integers(1, 30)), FINE * pitch
    size = [round((2 * margin + step * side) / FINE) for side in cells.shape[1::-1]]
    page = Image.new("RGB", (FINE * size[0], FINE * size[1]), tuple(paper[:3]))
    pen = ImageDraw.Draw(page)
    for row, column in np.ndindex(cells.shape[:2]):
        box = margin + step * np.array([column, row, column + 1, row + 1]) - [0, 0, 1, 1]
        color = cells[row, column]
        mark(pen, box, None if (color == ground).all() else tuple(color[:3]))
    grey = (int(rng.integers(110, 220)),) * 3
    right, foot = (margin + step * side for side in cells.shape[1::-1])
    for x in (margin + step * at for at in range(cells.shape[1] + 1) if ruled):
        pen.line((x + 1, margin, x + 1, foot), grey, FINE)
    for y in (margin + step * at for at in range(len(cells) + 1) if ruled):
        pen.line((margin, y + 1, right, y + 1), grey, FINE)
    return _sometimes_jpeg(np.array(page.reduce(FINE).convert("RGBA")), rng, pitch)


def _inset(box: Floats, share: float) -> list[float]:
    return list(map(float, box + (box[2] - box[0]) * share * np.array([1, 1, -1, -1])))


def beads(sprite: Pixels, ground: Pixels, rng: Generator) -> Pixels:
    gap, hole = rng.uniform(0, 0.12), rng.choice([0, 0.12, 0.2])
    has_pegs, has_rim = rng.random(2) < 0.3
    paper = flattened(ground[None, None])[0, 0, :3]

    def mark(pen: ImageDraw.ImageDraw, box: Floats, color: Color) -> None:
        if color:
            rim = tuple(value * 2 // 3 for value in map(int, color)) if has_rim else None
            pen.ellipse(_inset(box, gap), color, rim, FINE)
            if hole:
                pen.ellipse(_inset(box, 0.5 - hole), tuple(paper))
        elif has_pegs:
            pen.ellipse(_inset(box, 0.38), tuple((paper * 0.85).astype(int)))

    return charted(sprite, ground, rng, mark, ruled=rng.random() < 0.25)


def stitches(sprite: Pixels, ground: Pixels, rng: Generator) -> Pixels:
    gap, thread, has_symbols = rng.uniform(0.03, 0.2), rng.uniform(0.15, 0.3), rng.random() < 0.3

    def cross(pen: ImageDraw.ImageDraw, box: Floats, color: Color) -> None:
        left, top, right, bottom = _inset(box, gap)
        for ends in ((left, top, right, bottom), (left, bottom, right, top)) if color else ():
            pen.line(ends, color, round(thread * (box[2] - box[0])))

    def symbol(pen: ImageDraw.ImageDraw, box: Floats, color: Color) -> None:
        if color:
            pen.rectangle(box.tolist(), color)
            total, font = sum(map(int, color)), ImageFont.load_default(0.7 * (box[2] - box[0]))
            ink = "black" if total > 300 else "white"
            pen.text(tuple((box[:2] + box[2:]) / 2), "xo+#SZ"[total % 6], ink, font, anchor="mm")

    ruled = has_symbols or rng.random() < 0.5
    return charted(sprite, ground, rng, symbol if has_symbols else cross, ruled=ruled)


TREATMENTS = {
    "oblong": oblong,
    "chequerboard": chequered,
    "caption": captioned,
    "beads": beads,
    "stitches": stitches,
}


def treated_sprite(seed: int) -> tuple[str, Pixels, Pixels, Pixels]:
    """The treatment's name, the sprite, its ground colour, and the picture."""
    sprite, ground = random_sprite(seed)
    name = list(TREATMENTS)[seed % len(TREATMENTS)]
    picture = TREATMENTS[name](sprite, ground, np.random.default_rng([seed, 2]))
    return name, sprite, ground, picture


def is_exact(name: str, cells: Pixels | None, sprite: Pixels, ground: Pixels) -> bool:
    """Behind a chequerboard the ground must come back transparent, and white must not."""
    if name == "chequerboard" and cells is not None:
        unused = np.array([255, 0, 255, 255], np.uint8)
        sprite = np.where((sprite == ground).all(axis=2, keepdims=True), unused, sprite)
        cells, ground = np.where(cells[..., 3:] == 0, unused, cells), unused
    return agreement(cells, sprite, ground) == 1
