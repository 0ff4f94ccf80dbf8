"""The second reader. Tesseract wants lines of black text, so the numbers are set as such."""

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
SLOT = 96
"""Pixels for each number on the sheet that Tesseract gets, both ways."""
MIN_CONTRAST = 25
VALUES = 130
OPTIONS = "--psm 6 -c tessedit_char_whitelist=0123456789"
PATIENCE = 60


class Piece(NamedTuple):
    """One number's ink, and its extent along and across the strip in pixels."""

    ink: Pixels
    along: tuple[int, int]
    across: tuple[int, int]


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
    words = _recognise(lines)
    return [
        [
            _sighting(strip, length, piece, words.get((row, slot)))
            for slot, piece in enumerate(pieces)
        ]
        for row, (strip, pieces) in enumerate(zip(strips, lines, strict=True))
    ]


def _ink(picture: Pixels) -> Pixels:
    """Whatever stands out from its surroundings at either polarity, less the rules."""
    contrast = cv2.absdiff(picture, cv2.medianBlur(picture, BREADTH // 2 * 2 - 15)).max(axis=2)
    level, _ = cv2.threshold(contrast, 0, 255, cv2.THRESH_OTSU)
    ink = np.where(contrast > max(level, MIN_CONTRAST), 255, 0).astype(np.uint8)
    for shape in ((1, BREADTH * 7 // 8), (BREADTH * 7 // 8, 1)):
        rules = cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones(shape, np.uint8))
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
        if whole and BREADTH / 4 < height < BREADTH * 7 // 8 and width < 2 * height:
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
        crop = mask[y : y + height, x : x + width][:SLOT, :SLOT]
        pieces.append(Piece(crop, *(spans if strip.horizontal else spans[::-1])))
    return pieces


def _recognise(lines: list[list[Piece]]) -> dict[tuple[int, int], tuple[str, float]]:
    """The text and confidence of each (line, slot), from one call for the whole block."""
    sheet = np.full((SLOT * (len(lines) + 1), SLOT * (max(map(len, lines)) + 1)), 255, np.uint8)
    for row, pieces in enumerate(lines):
        for slot, piece in enumerate(pieces):
            height, width = piece.ink.shape
            top, left = (row + 1) * SLOT - height // 2, (slot + 1) * SLOT - width // 2
            sheet[top : top + height, left : left + width] = 255 - piece.ink
    library = _library()
    try:
        found = library.image_to_boxes(sheet, "eng", OPTIONS, timeout=PATIENCE)
    except (library.TesseractError, RuntimeError) as error:
        raise InputError(
            "Tesseract failed; check that its English data is installed, or use the built-in reader"
        ) from error
    words: dict[tuple[int, int], tuple[str, float]] = {}
    for digit, left, bottom, right, top, _ in map(str.split, found.splitlines()):
        row = round((len(sheet) - (int(top) + int(bottom)) / 2) / SLOT) - 1
        place = row, round((int(left) + int(right)) / 2 / SLOT) - 1
        words[place] = words.get(place, ("", 0))[0] + digit, 0.9
    return words


def _values(word: tuple[str, float] | None) -> Floats:
    """Tesseract gives one reading, so the rest of the chance is spread over the small numbers."""
    values = np.zeros(VALUES)
    values[:20] = 1 / 20
    if word and word[0].isdigit() and int(word[0]) < VALUES:
        values *= 1 - word[1]
        values[int(word[0])] += word[1]
    return values


def _sighting(strip: Strip, length: int, piece: Piece, word: tuple[str, float] | None) -> Sighting:
    start, end = (strip.start + edge * (strip.end - strip.start) / length for edge in piece.along)
    low, high = (strip.middle + (edge / BREADTH - 0.5) * strip.breadth for edge in piece.across)
    box = Strip(strip.horizontal, (low + high) / 2, high - low, start, end)
    height = len(piece.ink) / BREADTH * strip.breadth
    return Sighting(box, 0.98 if word else 0.7, _values(word), height)
