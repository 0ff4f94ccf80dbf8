"""The second reader. Tesseract wants lines of black text, so the numbers are set as such."""

import csv
from collections.abc import Sequence
from typing import Any, NamedTuple

import cv2
import numpy as np

from nonoscan.errors import InputError
from nonoscan.vision.arrays import Floats, Pixels
from nonoscan.vision.geometry.lattice import Lattice
from nonoscan.vision.geometry.sampling import Sampler
from nonoscan.vision.geometry.strips import Strip, cell_aspect
from nonoscan.vision.readers.sighting import Sighting

BREADTH = 64
"""Pixels across a strip, which makes digits about the 30 px that Tesseract prefers."""
HEIGHT, LEADING, SPACE = 30, 70, 8
"""Pixels on the sheet that Tesseract gets: digit height, line spacing, and between numbers."""
ROUNDS = ((8, 1), (3, 2), (1, 4))
"""Numbers in a line of the sheet, and how often they repeat. Each round takes what is left."""
CONFIDENCE = 0.8
RULE = 49
"""A straight stroke this long is a rule, not a digit."""
MIN_CONTRAST = 25
VALUES = 130
OPTIONS = "--psm 6 -c tessedit_char_whitelist=0123456789"
PATIENCE = 60


class Piece(NamedTuple):
    """One number's ink, and its extent along and across the strip in pixels."""

    ink: Pixels
    along: tuple[int, int]
    across: tuple[int, int]
    digits: int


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
    values = iter(_recognise([piece for pieces in lines for piece in pieces]))
    return [
        [_sighting(strip, length, piece, next(values)) for piece in pieces]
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
        along, across = spans if strip.horizontal else spans[::-1]
        pieces.append(Piece(crop, along, across, max(len(number), 1 + (width > height))))
    return pieces


def _recognise(pieces: list[Piece]) -> list[int | None]:
    """What each number says.

    Tesseract drops lone digits and the spaces between numbers, but reads a long string of digits
    well. So numbers are run together, and parted again by how many digits each has.
    """
    values: list[int | None] = [None] * len(pieces)
    for size, repeats in ROUNDS:
        unread = [index for index, value in enumerate(values) if value is None]
        groups = [unread[start : start + size] for start in range(0, len(unread), size)]
        texts = _read_lines([[pieces[index].ink for index in group] * repeats for group in groups])
        for group, text in zip(groups, texts, strict=True):
            length = sum(pieces[index].digits for index in group)
            if not (text.isdigit() and len(text) >= length and text == text[:length] * repeats):
                continue
            for index in group:
                digits = pieces[index].digits
                values[index], text = int(text[:digits]), text[digits:]
    return values


def _typeset(lines: list[list[Pixels]]) -> Pixels:
    scaled = [
        [cv2.resize(ink, (max(1, ink.shape[1] * HEIGHT // len(ink)), HEIGHT)) for ink in line]
        for line in lines
    ]
    rows = [np.hstack([np.pad(ink, ((0, 0), (0, SPACE))) for ink in line]) for line in scaled]
    width, margin = max(row.shape[1] for row in rows), (LEADING - HEIGHT) // 2
    padded = [
        np.pad(row, ((margin, margin), (HEIGHT, HEIGHT + width - row.shape[1]))) for row in rows
    ]
    return np.asarray(255 - np.vstack(padded), np.uint8)


def _read_lines(lines: list[list[Pixels]]) -> list[str]:
    """The text of each line, from one call."""
    texts, library = [""] * len(lines), _library()
    try:
        table = (
            library.image_to_data(_typeset(lines), "eng", OPTIONS, timeout=PATIENCE)
            if lines
            else ""
        )
    except (library.TesseractError, RuntimeError) as error:
        raise InputError(
            "Tesseract failed; check that its English data is installed, or use the built-in reader"
        ) from error
    for row in csv.DictReader(table.splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE):
        line = (int(row["top"]) + int(row["height"]) // 2) // LEADING
        texts[min(line, len(texts) - 1)] += (row["text"] or "").strip()
    return texts


def _values(value: int | None) -> Floats:
    """Tesseract gives one reading, so the rest of the chance is spread over the small numbers."""
    values = np.zeros(VALUES)
    values[:20] = 1 / 20
    if value is not None and value < VALUES:
        values *= 1 - CONFIDENCE
        values[value] += CONFIDENCE
    return values


def _sighting(strip: Strip, length: int, piece: Piece, value: int | None) -> Sighting:
    start, end = (strip.start + edge * (strip.end - strip.start) / length for edge in piece.along)
    low, high = (strip.middle + (edge / BREADTH - 0.5) * strip.breadth for edge in piece.across)
    box = Strip(strip.horizontal, (low + high) / 2, high - low, start, end)
    height = len(piece.ink) / BREADTH * strip.breadth
    return Sighting(box, 0.7 if value is None else 0.98, _values(value), height)
