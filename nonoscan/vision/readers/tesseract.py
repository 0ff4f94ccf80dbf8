"""The second reader. Tesseract wants lines of black text, so the numbers are set as such."""

import csv
from collections.abc import Sequence
from typing import Any, NamedTuple

import cv2
import numpy as np

from nonoscan.errors import InputError
from nonoscan.vision.arrays import Floats, Pixels
from nonoscan.vision.lattice import Lattice
from nonoscan.vision.readers.sighting import Sighting
from nonoscan.vision.rectify import Sampler
from nonoscan.vision.strips import Strip, cell_aspect

BREADTH = 64
"""Pixels across a strip, which makes digits about the 30 px that Tesseract prefers."""
HEIGHT, LEADING, SPACE, LINE = 30, 70, 75, 1200
"""Pixels on the sheet that Tesseract gets: digit height, line spacing, word gap, line length."""
RULE = 49
"""A straight stroke this long is a rule, not a digit."""
MIN_CONTRAST = 25
VALUES = 130
OPTIONS = "--psm 6 -c 'tessedit_char_whitelist=0123456789 '"
PATIENCE = 60


class Piece(NamedTuple):
    """One number's ink, and its extent along and across the strip in pixels."""

    ink: Pixels
    along: tuple[int, int]
    across: tuple[int, int]


class Word(NamedTuple):
    value: int
    confidence: float


def _library() -> Any:
    try:
        import pytesseract
    except ImportError:
        raise InputError(
            "the tesseract reader needs pytesseract; install it with: pip install pytesseract"
        ) from None
    return pytesseract


def check_installed() -> None:
    library = _library()
    try:
        library.get_tesseract_version()
    except library.TesseractNotFoundError:
        raise InputError(
            "Tesseract is not installed; install it (Debian: apt install tesseract-ocr, "
            "macOS: brew install tesseract), or use the built-in reader"
        ) from None


def read(sampler: Sampler, field: Lattice, strips: Sequence[Strip]) -> list[list[Sighting]]:
    first = strips[0]
    aspect = cell_aspect(field, horizontal=first.horizontal)
    length = max(BREADTH, round((first.end - first.start) * aspect * BREADTH / first.breadth))
    lines = [_pieces(_ink(strip.cut(sampler, field, length, BREADTH)), strip) for strip in strips]
    words = iter(_recognise([piece.ink for pieces in lines for piece in pieces]))
    return [
        [_sighting(strip, length, piece, next(words)) for piece in pieces]
        for strip, pieces in zip(strips, lines, strict=True)
    ]


def _ink(picture: Pixels) -> Pixels:
    """Whatever stands out from its surroundings at either polarity, less the rules."""
    contrast = cv2.absdiff(picture, cv2.medianBlur(picture, RULE)).max(axis=2)
    level, _ = cv2.threshold(contrast, 0, 255, cv2.THRESH_OTSU)
    ink = np.where(contrast > max(level, MIN_CONTRAST), 255, 0).astype(np.uint8)
    shapes = (1, RULE), (RULE, 1)
    for rules in [
        cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones(shape, np.uint8)) for shape in shapes
    ]:
        ink[cv2.dilate(rules, np.ones((3, 3), np.uint8)) > 0] = 0
    return ink


def _pieces(ink: Pixels, strip: Strip) -> list[Piece]:
    """Digit-sized blobs near the strip's middle, joined into numbers where they are close."""
    _, labels, blobs, _ = cv2.connectedComponentsWithStats(ink)
    digits = []
    for label, (x, y, width, height, _) in enumerate(blobs.tolist()[1:], 1):
        spans = (x, x + width), (y, y + height)
        along, across = spans if strip.horizontal else spans[::-1]
        whole = across[0] > 0 and across[1] < BREADTH and min(x, y) > 0
        if whole and BREADTH / 4 < height < RULE and width < 2 * height:
            digits.append((along, label, height))
    numbers: list[list[int]] = []
    reach = -np.inf
    for (start, end), label, height in sorted(digits):
        if start - reach > (0.45 * height if strip.horizontal else -0.3 * height):
            numbers.append([])
        numbers[-1].append(label)
        reach = max(reach, end)
    pieces = []
    for number in numbers:
        mask = np.isin(labels, number).astype(np.uint8) * 255
        x, y, width, height = cv2.boundingRect(mask)
        spans = (x, x + width), (y, y + height)
        crop = mask[y : y + height, x : x + width]
        pieces.append(Piece(crop, *(spans if strip.horizontal else spans[::-1])))
    return pieces


def _typeset(inks: list[Pixels]) -> tuple[Pixels, Floats]:
    """The numbers as one paragraph, and the centre of each. Tesseract skips sparse, short lines."""
    sheet = np.full((LEADING * (len(inks) + 2), 2 * LINE), 255, np.uint8)
    centres, x, y = [], SPACE, LEADING
    for ink in inks:
        width = min(LINE // 2, max(1, round(ink.shape[1] * HEIGHT / len(ink))))
        sheet[y : y + HEIGHT, x : x + width] = 255 - cv2.resize(
            ink, (width, HEIGHT), interpolation=cv2.INTER_AREA
        )
        centres.append((x + width / 2, y + HEIGHT / 2))
        x, y = (x + width + SPACE, y) if x < LINE else (SPACE, y + LEADING)
    return sheet[: y + 2 * LEADING], np.array(centres)


def _recognise(inks: list[Pixels]) -> list[Word | None]:
    """What each number says, from one call for the whole block."""
    words: list[Word | None] = [None] * len(inks)
    if not inks:
        return words
    sheet, centres = _typeset(inks)
    library = _library()
    try:
        table = library.image_to_data(sheet, "eng", OPTIONS, output_type="string", timeout=PATIENCE)
    except (library.TesseractError, RuntimeError) as error:
        raise InputError(
            "Tesseract failed; check that its English data is installed, or use the built-in reader"
        ) from error
    for row in csv.DictReader(table.splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE):
        left, top, width, height = (int(row[key]) for key in ("left", "top", "width", "height"))
        inside = ((centres >= (left, top)) & (centres <= (left + width, top + height))).all(axis=1)
        text = (row["text"] or "").strip()
        # Single digits are sometimes run together into one word.
        parts = [text] if inside.sum() == 1 else list(text)
        if text.isdigit() and len(parts) == inside.sum() and int(parts[0]) < VALUES:
            confidence = float(np.clip(float(row["conf"]) / 100, 0.5, 0.97))
            for index, part in zip(np.flatnonzero(inside).tolist(), parts, strict=True):
                words[index] = Word(int(part), confidence)
    return words


def _values(word: Word | None) -> Floats:
    """Tesseract gives one reading, so the rest of the chance is spread over the small numbers."""
    values = np.zeros(VALUES)
    values[:20] = 1 / 20
    if word:
        values *= 1 - word.confidence
        values[word.value] += word.confidence
    return values


def _sighting(strip: Strip, length: int, piece: Piece, word: Word | None) -> Sighting:
    start, end = (strip.start + edge * (strip.end - strip.start) / length for edge in piece.along)
    low, high = (strip.middle + (edge / BREADTH - 0.5) * strip.breadth for edge in piece.across)
    box = Strip(strip.horizontal, (low + high) / 2, high - low, start, end)
    height = len(piece.ink) / BREADTH * strip.breadth
    return Sighting(box, 0.98 if word else 0.7, _values(word), height)
