"""Sets each number of a block of clues: its ink, and its place along its strip."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from nonoscan.puzzle import Clue, Run
from nonoscan.vision.arrays import Pixels
from scenes.dice import Dice
from scenes.drawn.style import ClueStyle
from scenes.typeface import Glyph, Typeface


class Setting(NamedTuple):
    """One number, or with no run a comma or bracket. Positions are pixels along the strip."""

    run: Run | None
    mask: Pixels
    height: float
    start: float
    end: float
    text_line: int = 0
    """Which line of a wrapped column clue it is on."""
    spans: tuple[tuple[float, float], ...] = ((0, 1),)
    """As ``Glyph.spans``."""
    joins: bool = False


@dataclass(frozen=True)
class Block:
    """The clues of all rows or all columns. ``step`` is 0 where numbers flow as text."""

    lines: list[list[Setting]]
    depth: float
    step: float
    across: bool
    """Column clues that are written as a line of text, not stacked."""
    leading: float = 0
    """From one line of such text to the next, where it is wrapped."""


class Setter:
    def __init__(
        self,
        dice: Dice,
        face: Typeface,
        style: ClueStyle,
        pitch: tuple[float, float],
        *,
        zeros: bool,
        rule: int,
    ) -> None:
        self._dice, self._face, self._style, self._pitch = dice, face, style, pitch
        self._rule = rule * (style.holder == "boxes" and not style.cell_steps)
        empty = dice.pick(zero=60, nothing=32, dash=8)
        self._zero, self._dash = empty == "zero" or zeros, empty == "dash" and face.has_letters
        self._shrink = dice.chance(0.4)
        self._tracking = dice.choices([0, dice.uniform(-0.15, 0.05)], [7, 3])[0]
        self._stretch = dice.scale(0.7, 1.25) if dice.chance(0.2) else 1
        self._room = (
            dice.uniform(0.72, 0.85)
            if style.holder == "tiles"
            else min(1, dice.uniform(0.72, 1.08))
        )
        self.marks_tens = not style.slots and style.colored == "none" and dice.chance(0.12)
        """Numbers of two digits get another ink, and so can do with less room round them."""
        self._separator = dice.choices(["", ",", ".", "-"], [74, 22, 2, 2])[0]
        self._separator *= not face.varies  # The generated handwriting has digits alone.
        bracketed = face.has_letters and dice.chance(0.45 if self._separator == "," else 0.03)
        self._brackets = dice.choice(["[]", "[]", "()"]) if bracketed else ""
        tight = self.marks_tens or self._separator
        self._space = face.height * dice.scale(0.18 if tight else 0.3, 1.3)
        if "listed" in style.quirks and face.has_letters:
            self._separator, self._brackets = ",", dice.choice(["[]", "[]", "()"])
        if "tight" in style.quirks:
            self.marks_tens, self._separator, self._brackets = True, "", ""
            self._space = face.height * dice.uniform(0, 0.25)
        if "erased" in style.quirks:
            self._zero = self._dash = False
        if "wrapped" in style.quirks:
            self._separator, self._brackets = "," * (not face.varies), ""
        self._number = self._write if face.varies else cache(self._write)

    def _write(self, value: int | None, room: float) -> tuple[Glyph, float]:
        glyph = self._face.write("?" if value is None else str(value), self._tracking)
        height, width = glyph.mask.shape
        squeeze = min(self._stretch, room / width)
        shrink = max(min(1, squeeze / self._stretch), 0.7) if self._shrink else 1
        shrink = max(shrink, min(1, 7 / self._face.height))
        size = max(1, round(width * max(squeeze, 0.45))), round(height * shrink)
        mask = np.asarray(cv2.resize(glyph.mask, size, interpolation=cv2.INTER_AREA), np.uint8)
        squeezed = Glyph(mask, glyph.before * squeeze, glyph.after * squeeze, glyph.spans)
        return squeezed, self._face.height * shrink

    def _runs(self, clue: Clue) -> Clue:
        return clue or ((Run(0),) if self._zero else ())

    def _in_slots(self, clue: Clue, step: float, room: float) -> list[Setting]:
        if self._dash and not self._runs(clue):
            return [Setting(None, self._face.write("-").mask, self._face.height, 0, step)]
        settings = []
        for index, run in enumerate(self._runs(clue)):
            glyph, height = self._number(run.length, room)
            ends = index * step, (index + 1) * step
            settings.append(Setting(run, glyph.mask, height, *ends, spans=glyph.spans))
        return settings

    def _as_text(self, clue: Clue, space: float) -> list[Setting]:
        pieces: list[Run | str] = []
        for run in self._runs(clue):
            pieces += [*self._separator, " ", run] if pieces else [run]
        settings, cursor = [], 0.0
        for piece in [*self._brackets[:1], *pieces, *self._brackets[1:]]:
            if piece == " ":
                cursor += space
                continue
            if isinstance(piece, Run):
                glyph, height = self._number(piece.length, np.inf)
            else:
                glyph, height = self._face.write(piece), self._face.height
            start = cursor + max(glyph.before, 0)
            end = start + glyph.mask.shape[1]
            number = piece if isinstance(piece, Run) else None
            settings.append(Setting(number, glyph.mask, height, start, end, spans=glyph.spans))
            cursor = end + max(glyph.after, 0.5)
        return settings

    def rows(self, clues: tuple[Clue, ...]) -> Block:
        if not self._style.slots:
            return self._block([self._as_text(clue, self._space) for clue in clues], 0)
        height = self._face.height
        step = self._pitch[0] if self._style.cell_steps else height * self._dice.uniform(1.15, 2.3)
        step = max(step, height * 1.1 + self._rule)
        ruled = self._style.holder in ("boxes", "tiles")
        room = step * self._room if ruled else min(step * self._room, step - 0.35 * height)
        return self._block([self._in_slots(clue, step, room) for clue in clues], step)

    def columns(self, clues: tuple[Clue, ...]) -> Block:
        height, width = self._face.height, self._pitch[0]
        if "stacked" in self._style.quirks:
            steps = height * self._dice.uniform(1.15, 1.4), height * self._dice.uniform(0.5, 1.2)
            return self._block([self._stacked(clue, *steps) for clue in clues], 0)
        if "wrapped" in self._style.quirks:
            lines = [_wrapped(self._as_text(clue, 0.4 * height), 0.85 * width) for clue in clues]
            leading = height * self._dice.uniform(1.4, 1.9)
            count = max(line[-1].text_line for line in lines if line) + 1
            return Block(lines, count * leading, 0, across=True, leading=leading)
        if not self._style.slots and height < 0.33 * width and self._dice.chance(0.4):
            lines = [self._as_text(clue, min(self._space, 0.5 * height)) for clue in clues]
            if all(line[-1].end < width for line in lines if line):
                return Block(lines, height * self._dice.uniform(1.6, 3), 0, across=True)
        step = self._pitch[1] if self._style.cell_steps else height * self._dice.uniform(1.12, 2.1)
        step = max(
            step, height * (1.3 if self._style.holder in ("boxes", "tiles") else 1.12) + self._rule
        )
        return self._block([self._in_slots(clue, step, width * self._room) for clue in clues], step)

    def _stacked(self, clue: Clue, step: float, space: float) -> list[Setting]:
        """Each digit under the last, with more room between numbers."""
        settings, cursor = [], 0.0
        for run in self._runs(clue):
            for digit in map(int, str(run.length)):
                glyph, height = self._number(digit, self._pitch[0] * self._room)
                part = run._replace(length=digit)
                settings.append(
                    Setting(part, glyph.mask, height, cursor, cursor + step, joins=True)
                )
                cursor += step
            settings[-1] = settings[-1]._replace(joins=False)
            cursor += space
        return settings

    def _block(self, lines: list[list[Setting]], step: float) -> Block:
        longest = max((line[-1].end for line in lines if line), default=self._face.height)
        spare = self._dice.choice([0, 0, 1, 2]) * (step or self._face.height)
        return Block(lines, longest + spare, step, across=False)


def _wrapped(settings: list[Setting], room: float) -> list[Setting]:
    wrapped: list[Setting] = []
    text_line, origin = 0, 0.0
    for setting in settings:
        if setting.run and setting.start > origin and setting.end - origin > room and wrapped:
            text_line, origin = text_line + 1, setting.start
        start, end = setting.start - origin, setting.end - origin
        wrapped.append(setting._replace(start=start, end=end, text_line=text_line))
    return wrapped
