"""The pages of nonoscan's own PDFs that are no puzzle by themselves: rules, and parts of one."""

import math
import re
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from nonoscan.api.titles import Box, View, titles_by, turn_of
from nonoscan.errors import InputError, NoPuzzleError
from nonoscan.render.sheet.board import THICK
from nonoscan.render.sheet.front import RULES_HEADING
from nonoscan.render.sheet.pdf import KEYWORD
from nonoscan.render.sheet.spreading import PART
from nonoscan.vision.arrays import Pixels
from nonoscan.vision.images.checks import check_page
from nonoscan.vision.images.pdf import open_document, render_page
from nonoscan.vision.reader.records import Reading

_LONGEST_SIDE, _LARGEST_PITCH = 5000, 40
"""Pixels for the field that is put together, and for each of its cells."""
_INK = 200
"""What is darker than this grey is no paper."""


class Joined(NamedTuple):
    pixels: Pixels
    title: str

    def titled(self, readings: list[Reading]) -> list[Reading]:
        return [replace(each, puzzle=replace(each.puzzle, title=self.title)) for each in readings]


class _Part(NamedTuple):
    page: int
    number: int
    total: int
    rows: range
    columns: range
    turn: int


def joined(pdf: Path | bytes, page: int) -> Joined | None:
    """The whole of a puzzle whose first part is on this page, or None for an ordinary page."""
    first = _part_on(pdf, page)
    if first is None:
        return None
    if first.number > 1:
        start = page - first.number + 1
        raise NoPuzzleError(f"this is part {first.number} of a puzzle; read it from page {start}")
    parts = []
    for number in range(1, first.total + 1):
        part = _part_on(pdf, page + number - 1)
        if part is None or part.number != number:
            raise InputError(f"part {number} of this puzzle is missing; read the whole PDF")
        parts.append(part)
    sides = parts[-1].rows.stop, parts[-1].columns.stop
    pitch = min(_LARGEST_PITCH, _LONGEST_SIDE // max(sides))
    bands: dict[range, list[Pixels]] = {}
    for part in parts:
        shown = render_page(pdf, part.page)
        image = np.rot90(shown, part.turn)
        block, field = _boxes(image)
        if part is parts[0]:
            view = View(shown.shape[1], len(shown), part.turn)
            (title,) = titles_by([field], [block], pdf, page, view, others=())
        bands.setdefault(part.rows, []).append(_cells(image, block, field, part, pitch))
    whole = np.vstack([np.hstack(band) for band in bands.values()])
    margin = (2 * pitch, 2 * pitch)
    return Joined(np.pad(whole, (margin, margin, (0, 0)), constant_values=255), title)


def _part_on(pdf: Path | bytes, page: int) -> _Part | None:
    with open_document(pdf) as document:
        if document.get_metadata_value("Keywords") != KEYWORD:
            return None
        check_page(page, len(document))
        text = document[page - 1].get_textpage()
        words = text.get_text_range()
        if words.startswith(RULES_HEADING) and "×" not in words:
            raise NoPuzzleError("this page has the rules, and only an example; read another")
        if not (match := re.search(PART, " ".join(words.split()))):
            return None
        number, count, top, bottom, left, right = map(int, match.groups())
        # The caption comes last, and is turned with the puzzle.
        turn = turn_of(document[page - 1], text, text.count_chars() - 1)
        return _Part(page, number, count, range(top - 1, bottom), range(left - 1, right), turn)


def _boxes(image: Pixels) -> tuple[Box, Box]:
    """The field with its clues, which is the largest thing on the page; and the field alone."""
    ink = np.ascontiguousarray(image.min(axis=2) < _INK, np.uint8)
    stats = cv2.connectedComponentsWithStats(ink)[2][1:]
    left, top, width, height = map(int, max(stats, key=lambda each: each[2] * each[3])[:4])
    block = Box(left, top, left + width, top + height)
    # Nothing is drawn in the corner between the two blocks of clues.
    across, down = (int(edge.argmax()) for edge in (ink[top + 1, left:], ink[top:, left + 1]))
    return block, block._replace(left=left + across, top=top + down)


def _cells(image: Pixels, block: Box, field: Box, part: _Part, pitch: int) -> Pixels:
    """At this pitch, between the middles of the outer rules. Inner parts lose their clues."""
    printed = (field.right - field.left) / (len(part.columns) + THICK)
    left = field.left if part.columns.start else block.left
    top = field.top if part.rows.start else block.top
    half = math.floor(THICK * printed / 2)
    cut = image[
        int(top) + half : int(field.bottom) - half, int(left) + half : int(field.right) - half
    ]
    size = [round(side / printed) * pitch for side in cut.shape[1::-1]]
    return np.asarray(cv2.resize(cut, size, interpolation=cv2.INTER_AREA), np.uint8)
