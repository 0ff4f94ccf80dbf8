"""Draws a block of clues beside the field, with its boxes, pills or stripes."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import cv2
import numpy as np

from nonoscan.puzzle import Run
from nonoscan.vision.arrays import Pixels
from scenes import canvas
from scenes.canvas import Box
from scenes.dice import Dice, Rgb, brightness, mix, opposite
from scenes.drawn import clutter
from scenes.drawn.clue_layout import Block, Setting
from scenes.drawn.field import Axis, Field
from scenes.drawn.style import ClueStyle, Theme
from scenes.scene import Printed

FAINTEST = 28
"""The least contrast of a greyed clue, of 255. Small digits keep more."""
SMALL = 13
STRIKABLE = {"strike": 8, "slash": SMALL, "cross": SMALL}
"""Smaller digits can't be read through a line."""


@dataclass(frozen=True)
class Zone:
    """One side of the field. Its strips run from ``start`` to ``end`` in reading order."""

    side: str
    axis: Axis
    start: float
    end: float
    pad: float

    def box(self, along: tuple[float, float], across: tuple[float, float]) -> Box:
        if self.side in ("left", "right"):
            return Box(along[0], across[0], along[1], across[1])
        return Box(across[0], along[0], across[1], along[1])

    def strip(self, position: int) -> Box:
        return self.box((self.start, self.end), self.axis.inside(position))

    @property
    def whole(self) -> Box:
        return self.box((self.start, self.end), (self.axis.rule(0)[0], self.axis.rule(-1)[1]))

    @property
    def leads(self) -> bool:
        return self.side in ("left", "top")


def place_zone(side: str, field: Field, block: Block, style: ClueStyle, pad: float) -> Zone:
    box = field.outer.inset(0 if style.gap else field.style.rule / 2)
    edge: float = getattr(box, side)
    axis = field.down if side in ("left", "right") else field.across
    depth = block.depth + 2 * pad
    start = edge - style.gap - depth if side in ("left", "top") else edge + style.gap
    return Zone(side, axis, start, start + depth, pad)


class CluePainter:
    """Keeps one app's habits, so that they are the same on every side."""

    def __init__(
        self, image: Pixels, dice: Dice, theme: Theme, style: ClueStyle,
        palette: Mapping[str, Rgb], progress: float, *, marks_tens: bool,
    ) -> None:  # fmt: skip
        self._image, self._dice, self._theme, self._style = image, dice, theme, style
        self._palette = palette
        boxed = style.holder in ("boxes", "tiles")
        self._align = dice.pick(near=86, start=8, far=2, centre=0 if boxed else 4)
        self._off_centre = dice.uniform(-1, 1) if dice.chance(0.25) else dice.uniform(-0.15, 0.15)
        self._to_the_side = dice.choices([0, -0.8, 0.8], [88, 8, 4])[0]
        self._done = dice.pick(none=30, grey=40, strike=12, slash=7, cross=4, tint=8, shade=4)
        if theme.paper:
            self._done = dice.pick(none=5, slash=4, strike=1)
        elif palette:
            self._done = dice.pick(none=8, slash=1, cross=1)
        if "struck" in style.quirks:
            self._done, progress = dice.pick(strike=6, slash=2, cross=1, grey=2), 0.5
            self._to_the_side = dice.choice([0, 0, -0.8, 0.8])
        if style.height < STRIKABLE.get(self._done, 0):
            self._done = "none"
        self._done_share = progress * dice.uniform(0.5, 1.1)
        self._whole_lines = dice.chance(0.5)
        self._fading, self._tint = dice.uniform(0.45, 0.83), dice.against(theme.zone, 50)
        inks = [dice.against(theme.zone, 60) for _ in range(8)]
        self._tens = max(inks, key=lambda ink: math.dist(ink, theme.ink)) if marks_tens else None
        plain = theme.paper or style.height < 10 or style.colored == "ink"
        self._effect = "none" if plain else dice.pick(none=84, outline=8, shadow=8)
        self._other_zone = mix(theme.zone, dice.color(), dice.uniform(0.08, 0.3))
        self._blank_tiles = dice.chance(0.5)
        if self._blank_tiles and abs(brightness(theme.cell) - brightness(theme.ink)) > 90:
            self._other_zone = dice.choice([self._other_zone, theme.cell])
        self._slip = [dice.uniform(-0.1, 0.1) * dice.chance(0.5) for _ in "xy"]
        sloppy = style.holder == "none" and dice.chance(0.15)
        self._drift = [dice.uniform(-0.22, 0.22) * sloppy for _ in "ab"]
        self._fringed = not theme.paper and style.height < 16 and dice.chance(0.15)
        self._radius = dice.choice([0, 0.12, 0.25, 0.5])
        self._opacity = dice.choice([1, dice.random()]) if theme.zone == theme.page else 1
        self._inverts = not theme.paper and not palette and dice.chance(0.08)
        """The cursor's row and column have their clues in inverse video."""
        self._ticks = self._whole_lines and not theme.paper and dice.chance(0.1)
        if "outlined" in style.quirks:
            self._effect = dice.pick(outline=6, shadow=4)
        if "inverse" in style.quirks and not palette:
            self._done = "inverse"
        self._bar = dice.against(theme.ink, 60) if "bars" in style.quirks else None

    def draw(self, zone: Zone, block: Block) -> list[Printed]:
        self._draw_holders(zone, block)
        if self._bar:
            canvas.fill(self._image, zone.strip(self._dice.randrange(len(block.lines))), self._bar)
        if "grain" in self._style.quirks:
            contrast = abs(brightness(self._theme.ink) - brightness(self._theme.zone))
            clutter.draw_grain(self._image, self._dice, zone.whole, contrast / 6)
        printed = []
        chosen = self._dice.randrange(len(block.lines)) if self._inverts else None
        for position, line in enumerate(block.lines):
            line_done = self._dice.chance(self._done_share)
            for setting in line:
                done = line_done if self._whole_lines else self._dice.chance(self._done_share)
                slot = self._slot(zone, block, position, setting)
                box = self._draw_number(setting, slot, zone, done=done and self._done != "none")
                digits = tuple(
                    box._replace(left=box.at(start, 0)[0], right=box.at(end, 0)[0])
                    for start, end in setting.spans
                )
                number = Printed(zone.side, position, 0, box, digits, block.across)
                if setting.run is not None and setting.run.length is None:
                    printed.append(number._replace(kind="unknown"))
                elif setting.run is not None:
                    crossed = done and self._done in STRIKABLE
                    value, joins = setting.run.least, setting.joins
                    printed.append(number._replace(value=value, crossed=crossed, joins=joins))
                elif block.step:
                    printed.append(number._replace(kind="dash"))
            if line and line_done and self._ticks and not block.across:
                self._draw_tick(
                    zone, self._slot(zone, block, position, line[0 if zone.leads else -1])
                )
            if position == chosen:
                strip = canvas.region(self._image, zone.strip(position))
                strip[:] = 255 - strip
        if self._style.holder in ("boxes", "rules"):
            self._draw_rules(zone, block)
        return printed

    def _draw_tick(self, zone: Zone, outermost: Box) -> None:
        """Marks a finished line, past its outermost number."""
        size, (x, y), away = self._style.height, outermost.centre, -1 if zone.leads else 1
        if zone.side in ("left", "right"):
            x += away * (outermost.width / 2 + size)
        else:
            y += away * (outermost.height / 2 + size)
        box = Box(x, y, x, y).inset(-0.45 * size)
        canvas.stroke(
            self._image, [box.at(0, 0.55), box.at(0.35, 1), box.at(1, 0)], self._tint, size / 7
        )

    def _slot(self, zone: Zone, block: Block, position: int, setting: Setting) -> Box:
        line, strip = block.lines[position], zone.strip(position)
        length = max(one.end for one in line if one.text_line == setting.text_line)
        if block.across:
            left = strip.centre[0] - length / 2
            if block.leading:
                bottom = strip.bottom - block.leading * (line[-1].text_line - setting.text_line)
                strip = strip._replace(top=bottom - block.leading, bottom=bottom)
            return strip._replace(left=left + setting.start, right=left + setting.end)
        share = {"near": zone.leads, "far": not zone.leads, "start": 0, "centre": 0.5}[self._align]
        start = zone.start + zone.pad + (block.depth - length) * share
        low, high = zone.axis.inside(position)
        drift = (high - low) * float(np.interp(position, [0, len(block.lines)], self._drift))
        return zone.box((start + setting.start, start + setting.end), (low + drift, high + drift))

    def _draw_holders(self, zone: Zone, block: Block) -> None:
        image, theme, holder = self._image, self._theme, self._style.holder
        if holder not in ("pills", "fade", "tiles") or theme.zone != theme.page:
            opaque = abs(brightness(theme.page) - brightness(theme.ink)) < 80
            if holder not in ("pills", "fade") or opaque:
                canvas.tint(image, zone.whole, theme.zone, 1 if opaque else self._opacity)
        for position in range(len(block.lines)):
            strip = zone.strip(position)
            short = min(strip.width, strip.height)
            if holder == "pills":
                pill = strip.inset(short * 0.04)
                canvas.fill(image, pill, self._other_zone, short * self._radius)
                canvas.fill(image, pill.inset(1 + short / 40), theme.zone, short * self._radius)
            elif holder == "tiles" and self._blank_tiles:
                for at in np.arange(zone.start, zone.end - 1, block.step):
                    tile = zone.box((at, at + block.step), zone.axis.inside(position))
                    short = min(tile.width, tile.height)
                    canvas.fill(
                        image, tile.inset(short * 0.04), self._other_zone, short * self._radius
                    )
            elif holder == "stripes" and position % 2:
                canvas.fill(image, strip, self._other_zone)
            elif holder == "fade" and position % 2:
                for share in np.linspace(0.2, 1, 8):
                    reach = (zone.end - zone.start) * share
                    span = (
                        (zone.end - reach, zone.end)
                        if zone.leads
                        else (zone.start, zone.start + reach)
                    )
                    canvas.tint(image, zone.box(span, zone.axis.inside(position)), theme.ink, 0.025)
        if not theme.paper and self._dice.chance(0.15):
            strip = zone.strip(self._dice.randrange(len(block.lines)))
            canvas.tint(image, strip, self._dice.color(0.3, 0.8), self._dice.uniform(0.1, 0.35))

    def _draw_rules(self, zone: Zone, block: Block) -> None:
        theme, axis, thin = self._theme, zone.axis, float(zone.axis.widths.min())
        extent = axis.rule(0)[0], axis.rule(-1)[1]
        if self._style.holder == "boxes" and block.step:
            for at in np.arange(zone.start, zone.end + 1, block.step):
                canvas.fill(
                    self._image, zone.box((at - thin / 2, at + thin / 2), extent), theme.rule
                )
        for index, heavy in enumerate(axis.heavy):
            color = theme.heavy_rule if heavy else theme.rule
            canvas.fill(self._image, zone.box((zone.start, zone.end), axis.rule(index)), color)
        if self._dice.chance(0.6):
            far = zone.start if zone.leads else zone.end
            canvas.fill(self._image, zone.box((far - thin, far + thin), extent), theme.heavy_rule)

    def _inks(self, run: Run | None, slot: Box, *, done: bool) -> tuple[Rgb, Rgb]:
        """Paints the number's own ground where it has one, and returns (ground, ink)."""
        ground, ink, style = self._theme.zone, self._theme.ink, self._style
        color = self._palette.get(run.color) if run else None
        if color and style.colored == "box":
            ground, ink = color, opposite(color)
        elif color:
            ink = color
        elif run and run.least > 9 and self._tens:
            ink = self._tens
        elif style.holder == "tiles":
            ground = self._other_zone
        if done and self._done == "shade":
            ground = mix(ground, ink, 0.3)
        elif done and self._done == "inverse":
            ground, ink = ink, ground
        if ground != self._theme.zone:
            short = min(slot.width, slot.height) * (style.holder == "tiles")
            canvas.fill(self._image, slot.inset(short * 0.04), ground, short * self._radius)
        struck = (self._done == "strike" and self._fading < 0.6) or "struck" in style.quirks
        if done and (self._done == "grey" or struck):
            least = max(FAINTEST, FAINTEST * SMALL / style.height)
            contrast = abs(brightness(ink) - brightness(ground)) + 1
            ink = mix(ink, ground, max(0, min(self._fading, 1 - least / contrast)))
        return ground, self._tint if done and self._done == "tint" else ink

    def _draw_number(self, setting: Setting, slot: Box, zone: Zone, *, done: bool) -> Box:
        ground, ink = self._inks(setting.run, slot, done=done)
        mask, height = setting.mask, setting.height
        x, y = slot.centre
        sideways = self._to_the_side if self._style.holder != "tiles" else 0
        x += sideways * max(0, 0.9 * slot.width - mask.shape[1]) / 2
        y += self._off_centre * max(0, 0.85 * slot.height - height) / 2 * (0.6 if zone.pad else 0.3)
        if self._theme.paper:  # Type that is not quite in register with the rules.
            x, y = x + self._slip[0] * slot.width, y + self._slip[1] * slot.height
        if self._effect != "none" and not done:
            reach = max(1, round(height * 0.08))
            halo, offset = np.pad(mask, reach), reach * (self._effect == "shadow")
            if self._effect == "outline":
                halo = np.asarray(
                    cv2.dilate(halo, np.ones((2 * reach + 1,) * 2, np.uint8)), np.uint8
                )
            canvas.stamp(
                self._image, halo, (x + offset, y + offset), mix(ground, opposite(ink), 0.8)
            )
        inked = canvas.stamp(self._image, _fringed(mask) if self._fringed else mask, (x, y), ink)
        middle = inked.centre[1]
        box = inked._replace(top=middle - height / 2, bottom=middle + height / 2)
        if done and setting.run:
            self._strike(box.inset(-height * 0.15), ink if self._fading < 0.7 else self._tint)
        return box

    def _strike(self, box: Box, color: Rgb) -> None:
        if self._done == "strike":
            top = box.at(0, 0.45 + self._off_centre / 10)[1]
            line = box._replace(top=top, bottom=top + max(1, box.height * 0.06))
            canvas.fill(self._image, line, color)
        lines = {"slash": [(1, 0)], "cross": [(1, 0), (0, 1)]}
        for left, right in lines.get(self._done, []):
            ends = [box.at(0, left), box.at(1, right)]
            canvas.stroke(self._image, ends, mix(color, self._theme.zone, 0.25), box.height * 0.05)


def _fringed(mask: Pixels) -> Pixels:
    """Text smoothed by subpixels: red leans a third of a pixel one way, and blue the other."""
    wide = np.pad(mask, ((0, 0), (2, 2))).astype(np.uint16)
    middle = wide[:, 1:-1]
    channels = [(2 * middle + wide[:, :-2]) // 3, middle, (2 * middle + wide[:, 2:]) // 3]
    return np.dstack(channels).astype(np.uint8)
