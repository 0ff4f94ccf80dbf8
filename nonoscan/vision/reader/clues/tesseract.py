"""The second reader. The built-in one says where the numbers are, and Tesseract what they say."""

import csv
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np
import pytesseract

from nonoscan.errors import InputError
from nonoscan.limits import MAX_SIDE
from nonoscan.vision.arrays import Floats, Pixels
from nonoscan.vision.reader.budget import Budget
from nonoscan.vision.reader.clues.blocks import Blocks
from nonoscan.vision.reader.clues.sighting import Sighting
from nonoscan.vision.reader.geometry.rectified import Rectified
from nonoscan.vision.reader.layout.field import Layout

HEIGHT, RIM, LEADING, SPACE = 32, 7, 70, 8
"""Pixels on the sheet that Tesseract gets: digit height, room round a box, line spacing, and
between numbers."""
ROUNDS = ((8, 1), (3, 2), (1, 4))
"""Numbers in a line of the sheet, and how often they repeat. Each round takes what is left."""
CONFIDENCE = 0.97
WORTH_READING = 0.3
"""The least chance that a box holds a number."""
SAME_INK = 0.03
"""Two numbers are read as one when fewer than this share of their pixels differ."""
OPTIONS = "--psm 6 -c tessedit_char_whitelist=0123456789"
PATIENCE = 60
CALL, NUMBER = 200.0, 4.0
"""Units of work."""


class Ink(NamedTuple):
    """One number, white on black."""

    mask: Pixels
    digits: int


class Tesseract:
    def __init__(self, work: Budget) -> None:
        try:
            pytesseract.get_tesseract_version()
        except pytesseract.TesseractNotFoundError:
            raise InputError(
                "Tesseract is not installed; install it (Debian: apt install tesseract-ocr, "
                "macOS: brew install tesseract), or use the built-in reader"
            ) from None
        self._work = work
        self._inks: list[Ink] = []
        self._thumbnails = np.empty((0, 17 * 16), np.float32)
        self._values: list[int | None] = []

    def read(self, layout: Layout, blocks: Blocks) -> Blocks:
        """The same boxes, with Tesseract's values."""
        boxes = [one for block in blocks for line in block.sightings for one in line]
        view = layout.view
        inks = {one: self._number(_ink(view, one)) for one in boxes if one.chance > WORTH_READING}
        self._values += self._recognise(self._inks[len(self._values) :])

        def reread(line: list[Sighting]) -> list[Sighting]:
            return [
                replace(one, values=_chances(self._values[inks[one]]), parts=())
                for one in line
                if one in inks
            ]

        return Blocks(*(replace(one, sightings=list(map(reread, one.sightings))) for one in blocks))

    def _number(self, ink: Ink) -> int:
        """Its place among the different inks so far."""
        shape = np.full((1, 16), ink.mask.shape[1] / HEIGHT * 2)
        small = cv2.resize(ink.mask, (16, 16), interpolation=cv2.INTER_AREA) / 255
        thumbnail = np.vstack([small, shape]).ravel()
        differences = np.square(self._thumbnails - thumbnail).mean(axis=1)
        if differences.min(initial=1) < SAME_INK / 3:
            return int(differences.argmin())
        self._thumbnails = np.vstack([self._thumbnails, thumbnail])
        self._inks.append(ink)
        return len(self._inks) - 1

    def _recognise(self, inks: list[Ink]) -> list[int | None]:
        """Tesseract drops lone digits and the spaces between numbers, but reads a long string of
        digits well. So numbers are run together, and parted again by how many digits each has."""
        values: list[int | None] = [None] * len(inks)
        for size, repeats in ROUNDS:
            if not (unread := [index for index, value in enumerate(values) if value is None]):
                break
            self._work.spend(CALL + NUMBER * repeats * len(unread))
            groups = [unread[start : start + size] for start in range(0, len(unread), size)]
            texts = _read_lines([[inks[at].mask for at in group] * repeats for group in groups])
            for group, text in zip(groups, texts, strict=True):
                # A number on its own needs no parting, and its repeats tell its length.
                counts = [inks[at].digits for at in group] if size > 1 else [len(text) // repeats]
                if (
                    text.isdigit()
                    and text == text[: sum(counts)] * repeats
                    and len(text) >= sum(counts) > 0
                ):
                    for index, digits in zip(group, counts, strict=True):
                        values[index], text = int(text[:digits]), text[digits:]
        return values


def _ink(field: Rectified, number: Sighting) -> Ink:
    """What stands out from the ground round the box, less any rule or neighbour."""
    top, left, bottom, right = number.box.edges
    cell_width, cell_height = field.lattice.pitch
    scale = HEIGHT / ((bottom - top) * cell_height)
    width = int(np.clip((right - left) * cell_width * scale, 4, 4 * HEIGHT))
    across, down = RIM / scale / cell_width, RIM / scale / cell_height
    size = width + 2 * RIM, HEIGHT + 2 * RIM
    picture = field.patch((top - down, bottom + down), (left - across, right + across), size)
    ring = np.ones(size[::-1], bool)
    ring[RIM - 2 : 2 - RIM, RIM - 2 : 2 - RIM] = False
    contrast = np.linalg.norm(picture - np.median(picture[ring], axis=0), axis=2)
    inner = contrast[RIM:-RIM, RIM:-RIM]
    mask = (contrast > 0.45 * max(float(np.quantile(inner, 0.95)), 1)).astype(np.uint8)
    mask[mask.mean(axis=1) > 0.92], mask[:, mask.mean(axis=0) > 0.92] = 0, 0
    _, labels, blobs, middles = cv2.connectedComponentsWithStats(mask)
    own = [
        label
        for label, (x, y) in enumerate(middles[1:] - RIM, 1)
        if -1 < x < width and 0 < y < HEIGHT and blobs[label, cv2.CC_STAT_AREA] > 12
    ]
    kept = np.isin(labels, own).astype(np.uint8) * 255
    x, y, wide, tall = cv2.boundingRect(kept) if own else (RIM, RIM, width, HEIGHT)
    digits = sum(blobs[label, cv2.CC_STAT_HEIGHT] > 0.6 * tall for label in own)
    scaled = cv2.resize(kept[y : y + tall, x : x + wide], (max(2, wide * HEIGHT // tall), HEIGHT))
    return Ink(np.asarray(scaled, np.uint8), max(int(digits), 1 + (wide > 1.05 * tall)))


def _typeset(lines: list[list[Pixels]]) -> Pixels:
    rows = [np.hstack([np.pad(ink, ((0, 0), (0, SPACE))) for ink in line]) for line in lines]
    width, margin = max(row.shape[1] for row in rows), (LEADING - HEIGHT) // 2
    padded = [
        np.pad(row, ((margin, margin), (HEIGHT, HEIGHT + width - row.shape[1]))) for row in rows
    ]
    return np.asarray(255 - np.vstack(padded), np.uint8)


def _read_lines(lines: list[list[Pixels]]) -> list[str]:
    """The text of each line, from one call."""
    texts = [""] * len(lines)
    try:
        table = pytesseract.image_to_data(_typeset(lines), "eng", OPTIONS, timeout=PATIENCE)
    except (pytesseract.TesseractError, RuntimeError) as error:
        raise InputError(
            "Tesseract failed; check that its English data is installed, or use the built-in reader"
        ) from error
    for row in csv.DictReader(table.splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE):
        line = (int(row["top"]) + int(row["height"]) // 2) // LEADING
        texts[min(line, len(texts) - 1)] += (row["text"] or "").strip()
    return texts


def _chances(value: int | None) -> Floats:
    """Tesseract gives one reading, so the rest of the chance is spread over the small numbers."""
    values = np.zeros(MAX_SIDE + 1)
    values[:20] = np.arange(1, 21.0)[np.r_[9, :19]] ** -0.5
    values /= values.sum()
    if value is not None and value <= MAX_SIDE:
        values *= 1 - CONFIDENCE
        values[value] += CONFIDENCE
    return values
