"""The titles that a PDF's text gives to the puzzles on a page. Lengths are the image's pixels."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import pypdfium2

from nonoscan.formats.source import plain
from nonoscan.vision.images.pdf import open_document
from nonoscan.vision.reader.records import Reading

_WORD_GAP, _LINE_GAP = 1.0, 0.6
"""In heights of the text: the widest space in a phrase, and between the lines of a caption."""
_REACH = 0.12
"""A title stands no further from its puzzle than this share of the page's longer side."""
_SIDEWAYS, _BELOW = 0.25, 1.5
"""How distances count: a heading may start at the margin, and most stand above their puzzle."""
_MARGIN = 0.08
"""A bare number this near the head or foot of a page may be the page's own."""
_MOST_WORDS, _MOST_SENTENCE_WORDS = 12, 5
_SAME_SIZE = 0.1
_MOST_CHARACTERS = 50_000
_NO_TITLE = re.compile(
    r"\W*|=.*|\W*\d+\s*[x×х]\s*\d+\b.*|part \d+ of \d+:.*|.*(www\.|https?:).*"
    r"|\W*((created|designed|made|drawn) )?by\W.*|\W*(page|difficulty|name:|date:)(\W.*)?"
    r"|.*(©|\(c\)|\bcopyright\b|\brights reserved\b|\bCC[- ]?(BY|0)\b).*"
    r"|((very )?(easy|medium|hard|expert)|several solutions)(\W+\d+\s*[x×]\s*\d+\b.*)?",
    re.IGNORECASE,
)
"""Ornaments, a key to colours, sizes, parts, addresses, credits, and grades."""
_LABEL = re.compile(r".*(puzzle|nonogram|no\.|#) ?\d+", re.IGNORECASE)
_NUMBER_IN_FRONT = re.compile(
    r"^(?:(?:puzzle |nonogram )?(?:#|no\.|nr\.|№)? ?\d+(?:[.:)]| [-–—])|(?:#|№ ?)\d+) +(?=\S)",
    re.IGNORECASE,
)
"""As in "12. Fox" or "No. 12 – Fox", but not "101 Dalmatians"."""


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, points: Iterable[tuple[float, float]]) -> "Box":
        xs, ys = zip(*points, strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def gaps(self, other: "Box") -> tuple[float, float]:
        """Across and down; less than 0 where the boxes overlap that way."""
        return (
            max(self.left - other.right, other.left - self.right),
            max(self.top - other.bottom, other.top - self.bottom),
        )


class _Phrase(NamedTuple):
    text: str
    box: Box


class View(NamedTuple):
    """A page's size in pixels, and how many quarters clockwise its puzzles are turned."""

    width: int
    height: int
    turn: int

    def upright(self, point: tuple[float, float]) -> tuple[float, float]:
        """Where a point comes to lie once the page is turned back."""
        x, y = point
        back = (x, y), (y, self.width - x), (self.width - x, self.height - y), (self.height - y, x)
        return back[self.turn]


def with_titles(readings: Sequence[Reading], pdf: bytes | Path, page: int) -> list[Reading]:
    """Each puzzle with the title or number that is printed by it, if there is one."""
    height, width = readings[0]._evidence.image.shape[:2]
    (left, top), (right, other_top) = readings[0].geometry.corners[:2]
    view = View(width, height, _quarters(math.atan2(other_top - top, right - left)))
    fields = [Box.around(map(view.upright, reading.geometry.corners)) for reading in readings]
    wholes = [Box.around(map(view.upright, _with_clues(reading))) for reading in readings]
    titles = titles_by(fields, wholes, pdf, page, view, (page - 1, page + 1))
    return [
        replace(reading, puzzle=replace(reading.puzzle, title=title))
        for reading, title in zip(readings, titles, strict=True)
    ]


def titles_by(
    fields: list[Box],
    wholes: list[Box],
    pdf: bytes | Path,
    page: int,
    view: View,
    others: Iterable[int],
) -> list[str]:
    """For puzzles that lie in these upright boxes, without their clues and with them.

    What stands in the same place on one of the ``others`` pages is a running head.
    """
    with open_document(pdf) as document:
        phrases = list(_phrases(document[page - 1], view))
        beside = [number for number in others if phrases and 0 < number <= len(document)]
        heads = {each for number in beside for each in _phrases(document[number - 1], view)}
    reach, height = _REACH * max(view.width, view.height), view[1 - view.turn % 2]
    captions: list[list[_Phrase]] = [[] for _ in wholes]
    for phrase in phrases:
        if phrase in heads or _is_part_of_a_puzzle(phrase, fields, wholes):
            continue
        away = [_distance(phrase.box, whole) for whole in wholes]
        if min(away) <= reach and not _is_folio(phrase, height, min(away)):
            captions[away.index(min(away))].append(phrase)
    return [_NUMBER_IN_FRONT.sub("", title) for title in map(_title, captions, wholes)]


def turn_of(page: Any, text: Any, index: int) -> int:
    """How many quarters clockwise a letter is turned, as the page is shown."""
    angle = pypdfium2.raw.FPDFText_GetCharAngle(text, index)
    return _quarters(angle + math.radians(page.get_rotation()))


def _quarters(angle: float) -> int:
    return round(2 * angle / math.pi) % 4


def _phrases(page: Any, view: View) -> Iterator[_Phrase]:
    """Words that follow one another on a line, in one size, and stand as the puzzles do."""
    text = page.get_textpage()
    to_pixels = pypdfium2.PdfPosConv(page, (0, 0, view.width, view.height, 0)).to_bitmap
    words, last, corners = "", Box(0, 0, 0, 0), list[tuple[float, float]]()
    for index in range(min(text.count_chars(), _MOST_CHARACTERS)):
        letter = chr(min(pypdfium2.raw.FPDFText_GetUnicode(text, index), 0x10FFFF))
        if letter.isspace():
            words += " "
            continue
        if turn_of(page, text, index) != view.turn:
            continue
        left, bottom, right, top = text.get_charbox(index, loose=True)
        box = Box.around(map(view.upright, (to_pixels(left, bottom), to_pixels(right, top))))
        across, down = box.gaps(last)
        if across > _WORD_GAP * box.height or down > -box.height / 2:
            yield from _finished(words, corners)
            words, corners = "", []
        words, last = words + letter, box
        corners += [box[:2], box[2:]]
    yield from _finished(words, corners)


def _finished(words: str, corners: list[tuple[float, float]]) -> Iterator[_Phrase]:
    if corners:
        # PDFium gives a letter beyond U+FFFF as two surrogates.
        paired = words.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
        yield _Phrase(" ".join(plain(paired).split()), Box.around(corners))


def _with_clues(reading: Reading) -> list[tuple[float, float]]:
    numbers = (number for strip in reading._evidence.strips for number in strip.numbers)
    return [point for quad in (reading.geometry.corners, *numbers) for point in quad]


def _is_part_of_a_puzzle(phrase: _Phrase, fields: list[Box], wholes: list[Box]) -> bool:
    """Clues lie in line with the field's rows or columns. The corner between them is free."""
    return any(
        max(phrase.box.gaps(whole)) < -phrase.box.height / 4 and min(phrase.box.gaps(field)) < 0
        for field, whole in zip(fields, wholes, strict=True)
    )


def _distance(box: Box, whole: Box) -> float:
    across, down = (max(gap, 0) for gap in box.gaps(whole))
    if box.bottom <= whole.top:
        return math.hypot(_SIDEWAYS * across, down)
    return _BELOW * math.hypot(across, down)


def _is_folio(phrase: _Phrase, height: int, away: float) -> bool:
    if not re.fullmatch(r"\W*\d+(\s*(/|of)\s*\d+)?\W*", phrase.text):
        return False
    at_head = phrase.box.bottom < _MARGIN * height and away > 2 * phrase.box.height
    return at_head or phrase.box.top > (1 - _MARGIN) * height


def _title(near: list[_Phrase], whole: Box) -> str:
    """The largest lettering in the nearest caption that has anything to offer."""
    near = sorted(near, key=lambda phrase: _distance(phrase.box, whole))
    while near:
        caption = [near.pop(0)]
        for member in caption:
            touching = [each for each in near if _are_together(each.box, member.box)]
            caption += touching
            near = [each for each in near if each not in touching]
        if caption := [each for each in caption if not _NO_TITLE.fullmatch(each.text)]:
            least = (1 - _SAME_SIZE) * max(each.box.height for each in caption)
            largest = [each for each in caption if each.box.height >= least]
            # A line such as "Puzzle 12" serves only where no name stands with it.
            largest = [each for each in largest if not _LABEL.fullmatch(each.text)] or largest
            largest.sort(key=lambda each: (round(each.box.bottom / least), each.box.left))
            if not _is_prose(title := " ".join(each.text for each in largest)):
                return title
    return ""


def _are_together(first: Box, second: Box) -> bool:
    """On one line, or one line under the other."""
    across, down = first.gaps(second)
    return down < 0 or (across < 0 and down < _LINE_GAP * max(first.height, second.height))


def _is_prose(text: str) -> bool:
    return len(text.split()) > (_MOST_SENTENCE_WORDS if text[-1] in ".:" else _MOST_WORDS)
