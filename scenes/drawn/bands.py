"""Draws what apps set in line with the clues, and is no clue: arrows and totals."""

from collections.abc import Sequence

from nonoscan.puzzle import Clue
from nonoscan.vision.arrays import Pixels
from scenes import canvas
from scenes.dice import Dice, mix
from scenes.drawn.clue_zone import Zone
from scenes.drawn.style import ClueStyle, Theme
from scenes.typeface import Typeface

SIGNS = (
    [(0.3, 0.2), (0.75, 0.5), (0.3, 0.8), (0.3, 0.2)],
    [(0.35, 0.25), (0.65, 0.5), (0.35, 0.75)],
    [(0.2, 0.5), (0.8, 0.5), (0.5, 0.5), (0.5, 0.2), (0.5, 0.8)],
    [(0.2, 0.5), (0.8, 0.5), (0.55, 0.25), (0.8, 0.5), (0.55, 0.75)],
    [(0.1, 0.1), (0.9, 0.1), (0.9, 0.9), (0.1, 0.9), (0.1, 0.1)],
)
"""A triangle, a chevron, a plus, an arrow and an input box, as points along and across a line."""


def draw_arrows(image: Pixels, dice: Dice, zone: Zone, style: ClueStyle, theme: Theme) -> None:
    """One sign for each line, between its clue and the field."""
    sign, ground = dice.choice(SIGNS), dice.choice([theme.zone, theme.cell, theme.page])
    ink = mix(ground, dice.against(ground), dice.uniform(0.4, 1))
    span = (zone.end, zone.end + style.gap) if zone.leads else (zone.start - style.gap, zone.start)
    for position in range(len(zone.axis)):
        box = zone.box(span, zone.axis.inside(position))
        canvas.fill(image, box, ground)
        points = sign if zone.side in ("left", "right") else [point[::-1] for point in sign]
        canvas.stroke(image, [box.at(*point) for point in points], ink, box.width / 12)


def draw_totals(
    image: Pixels, dice: Dice, zone: Zone, clues: Sequence[Clue], face: Typeface
) -> None:
    """Each line's sum, on a ground of its own beyond the clues."""
    ground, depth = dice.color(), face.height * dice.uniform(2, 2.8)
    ink = dice.against(ground)
    span = (zone.start - depth, zone.start) if zone.leads else (zone.end, zone.end + depth)
    for position, clue in enumerate(clues):
        box = zone.box(span, zone.axis.inside(position))
        canvas.fill(image, box, ground)
        canvas.stamp(image, face.write(str(sum(run.least for run in clue))).mask, box.centre, ink)
