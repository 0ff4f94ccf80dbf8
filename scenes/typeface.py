"""Turns text into ink masks, in an installed, bitmap, generated pixel or hand-written font."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from nonoscan.vision.arrays import Pixels
from scenes import fonts
from scenes.dice import Dice
from scenes.strokes import Hand, pixel_digits

Font = ImageFont.FreeTypeFont


class Glyph(NamedTuple):
    """Ink cropped at the sides only, so that the digits' middle is the mask's middle."""

    mask: Pixels
    before: float
    after: float
    spans: tuple[tuple[float, float], ...] = ((0, 1),)
    """Where each character's ink starts and ends, as shares of the mask's width."""


class Typeface:
    """``height`` is the digits' height in pixels."""

    def __init__(
        self,
        draw: Callable[[str], Glyph],
        height: int,
        *,
        varies: bool = False,
        has_letters: bool = True,
    ) -> None:
        self.height = height
        self.varies, self.has_letters = varies, has_letters
        self._glyph = draw if varies else cache(draw)

    def write(self, text: str, tracking: float = 0) -> Glyph:
        """``tracking`` adds room between characters, in digit heights; they touch at most."""
        glyphs = [self._glyph(character) for character in text]
        parts = [glyphs[0].mask]
        for previous, glyph in zip(glyphs, glyphs[1:], strict=False):  # noqa: RUF007
            gap = max(0, round(previous.after + glyph.before + tracking * self.height))
            parts += [np.zeros((len(glyph.mask), gap), np.uint8), glyph.mask]
        edges = np.cumsum([0, *(part.shape[1] for part in parts)])
        spans = tuple((start, end) for start, end in (edges / edges[-1]).reshape(-1, 2).tolist())
        return Glyph(np.hstack(parts), glyphs[0].before, glyphs[-1].after, spans)


def choose_typeface(
    dice: Dice, height: int, source: str, *, paper: bool = False, letters: bool = False
) -> Typeface:
    """``source`` is ``train``, ``held-out``, or ``builtin`` for the font that Pillow carries.

    The generated fonts have digits alone, so ``letters`` rules them out.
    """
    if source == "builtin":
        return _outline(None, height, smooth=True)
    if source == "train":
        screen_only = 0 if paper else 1
        group = dice.pick(
            common=32, plain=22, web=22, hand=7, pen=9 - 8 * screen_only,
            bitmap=8 * screen_only, pixel=8 * screen_only,
        )  # fmt: skip
    else:
        group = "held-out" + dice.choices(["", "-hand", "-bitmap"], [86, 7, 0 if paper else 7])[0]
    if letters and group in ("pixel", "pen", "hand"):
        group = "common"
    if group == "pixel":
        return _pixel(dice, height)
    if group == "pen":
        return _pen(dice, max(height, 10))
    path = fonts.choose_from_npm(dice, group) if group == "web" else fonts.choose(dice, group)
    if group.endswith("bitmap"):
        return _bitmap(path, height) or _outline(None, height, smooth=False)
    return _outline(path, height, smooth=paper or height < 9 or dice.chance(0.93))


def choose_family(dice: Dice, source: str) -> str:
    """The name of a common font, or of a held-out one, for a program that finds it by that."""
    path = fonts.choose(dice, "common" if source == "train" else "held-out")
    return Font(path).getname()[0] or ""


def console_typeface(dice: Dice, height: int, source: str) -> Typeface:
    """A font with no smoothing, at most ``height`` pixels tall, as games draw theirs."""
    if source == "builtin":
        return _pixel(dice, height)
    if source == "train" and dice.chance(0.4):
        path = fonts.choose_from_npm(dice, "pixel")
        if (rows := _native_height(path)) <= height:
            return _outline(path, rows, smooth=False)
    group = "bitmap" if source == "train" else "held-out-bitmap"
    paths = fonts.files(dice.choice(fonts.GROUPS[group]))
    bitmap = _bitmap(dice.choice(paths), height) if dice.chance(0.3) else None
    return bitmap or _pixel(dice, height)


def hand_typeface(dice: Dice, height: int, source: str) -> Typeface:
    if source == "builtin":
        return _pen(dice, max(height, 10))
    group = "hand" if source == "train" else "held-out-hand"
    paths = fonts.files(dice.choice(fonts.GROUPS[group]))
    if dice.chance(0.4):
        return _outline(dice.choice(paths), height, smooth=height < 11 or dice.chance(0.6))
    return _pen(dice, max(height, 10))


@cache
def _native_height(path: Path) -> int:
    """The least height at which a pixel font's outlines fall on whole pixels."""

    def greyness(height: int) -> float:
        mask = _outline(path, height, smooth=True).write("2358").mask
        return float(((mask > 60) & (mask < 195)).sum() / (mask > 60).sum())

    return next((height for height in range(5, 21) if greyness(height) < 0.12), 12)


def _cropped(mask: Pixels, origin: float, advance: float) -> Glyph:
    inked = np.flatnonzero(mask.max(axis=0) > 40)
    if not inked.size:
        return Glyph(mask[:, :1], 0, advance)
    left, right = int(inked[0]), int(inked[-1]) + 1
    return Glyph(mask[:, left:right], left - origin, origin + advance - right)


def _drawn(font: Font, character: str, *, smooth: bool) -> Glyph:
    _, top, _, bottom = font.getbbox("8")
    height = int(bottom - top)
    image = Image.new("L", (4 * height, 2 * height))
    pen = ImageDraw.Draw(image)
    pen.fontmode = "L" if smooth else "1"
    pen.text((height, height // 2 - top), character, 255, font)
    return _cropped(np.asarray(image), height, font.getlength(character))


def _outline(path: Path | None, height: int, *, smooth: bool) -> Typeface:
    def load(size: float) -> Font:
        if path is not None:
            return Font(path, size, layout_engine=ImageFont.Layout.BASIC)
        font = ImageFont.load_default(size)
        assert isinstance(font, Font)
        return font

    _, top, _, bottom = load(100).getbbox("8")
    font = load(100 * height / (bottom - top))
    return Typeface(lambda character: _drawn(font, character, smooth=smooth), height)


@cache
def _strike(path: Path) -> Font | None:
    """A bitmap font opens at its one size only."""
    for size in range(7, 26):
        try:
            return Font(path, size, layout_engine=ImageFont.Layout.BASIC)
        except OSError:
            continue
    return None


def _enlarged(glyph: Glyph, factor: float) -> Glyph:
    how = cv2.INTER_NEAREST if factor == round(factor) else cv2.INTER_AREA
    mask = cv2.resize(glyph.mask, None, fx=factor, fy=factor, interpolation=how)
    return Glyph(np.asarray(mask, np.uint8), glyph.before * factor, glyph.after * factor)


def _bitmap(path: Path, height: int) -> Typeface | None:
    font = _strike(path)
    if font is None:
        return None
    inked = np.flatnonzero(_drawn(font, "8", smooth=False).mask.max(axis=1))
    if not 6 <= len(inked) <= height:
        return None
    factor = height // len(inked) if height % len(inked) < 3 else height / len(inked)
    return Typeface(
        lambda character: _enlarged(_drawn(font, character, smooth=False), factor),
        round(len(inked) * factor),
    )


def _pixel(dice: Dice, height: int) -> Typeface:
    rows = min(height, dice.choice([5, 5, 6, 7, 7, 7, 8, 9, 11]))
    factor = height // rows if height % rows < 3 else height / rows
    digits = pixel_digits(dice, rows)
    fixed_width = dice.chance(0.5)

    def draw(character: str) -> Glyph:
        if character.isdigit():
            mask = digits[int(character)]
        else:
            mask = np.zeros((rows, 1), np.uint8)
            mask[-1] = 255 * (character != " ")
        glyph = _cropped(np.pad(mask, ((rows // 2, rows // 2), (0, 0))), 0, mask.shape[1] + 1)
        return _enlarged(glyph if fixed_width else Glyph(glyph.mask, 0, 1), factor)

    return Typeface(draw, round(rows * factor), has_letters=False)


def _pen(dice: Dice, height: int) -> Typeface:
    hand = Hand(dice)

    def draw(character: str) -> Glyph:
        if not character.isdigit():
            return Glyph(np.zeros((2 * height, 1), np.uint8), 0, 0)
        mask = _cropped(hand.write(int(character), height), 0, 0).mask
        return Glyph(mask, 0, height * dice.uniform(0.03, 0.2))

    return Typeface(draw, height, varies=True, has_letters=False)
