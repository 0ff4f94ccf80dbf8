"""The choices that one imaginary web page makes. Each is drawn by itself, so that they combine."""

import math
from dataclasses import dataclass
from pathlib import Path

from PIL import ImageFont

from scenes import fonts
from scenes.dice import Dice, Rgb
from scenes.drawn.style import Theme

SKINS = {"ruled": 44, "tiles": 16, "rounded": 8, "dotted": 3, "chequer": 4, "glossy": 3, "bare": 2}
HELD_OUT_SKINS = {"bevel": 1, "shadow": 1, "double": 1}
"""Style sheets for the cells that are never trained on. Half of the held-out scenes have one."""


@dataclass(frozen=True)
class Look:
    """Lengths are in CSS pixels."""

    theme: Theme
    table: bool
    """An HTML table, or else a CSS grid."""
    skin: str
    pitch: float
    fifths: bool
    family: str
    bold: bool
    size: float
    """Of the clues' font."""
    rows: str
    """``slots``, ``flow``, ``commas``, or ``tight`` with almost no gap."""
    space: float
    """Between flowing numbers, in ems."""
    columns: str
    """``stack``, ``wrapped`` as text in one box, or turned ``clockwise`` or ``anticlockwise``."""
    tens: Rgb | None
    """The ink of numbers of two digits, if they have their own."""
    align: str
    """``near`` the field, ``far`` from it, or ``centre``."""
    sides: tuple[str, ...]
    holder: str
    """``none``, ``boxes``, ``rules``, ``pills`` or ``stripes``."""
    gap: float
    band: str
    """What lies in the gap between clues and field: ``none``, a ``stripe`` or ``arrows``."""
    empty: str
    """What an empty line has for a clue."""
    finished: str
    """A finished line's clue: ``none``, ``faded``, ``struck`` or ``tinted``."""
    squared: bool
    colored: str
    """Where a colour puzzle shows its colours: ``box`` or ``ink``."""
    margin: float
    help: bool
    """Whether text stands close beside the clues."""
    scale: float


def _family(dice: Dice, source: str) -> tuple[str, float]:
    """An installed family, and its digits' height in ems."""
    group = dice.pick(common=62, plain=33, hand=5) if source == "train" else "held-out"
    path: Path = fonts.choose(dice, group)
    font = ImageFont.FreeTypeFont(path, 100)
    _, top, _, bottom = font.getbbox("8")
    return font.getname()[0] or "", (bottom - top) / 100


def random_look(dice: Dice, theme: Theme, lines: int, source: str, *, colors: bool) -> Look:
    """``lines`` is the board's longer side, and ``source`` is ``train`` or ``held-out``."""
    skins = HELD_OUT_SKINS if source == "held-out" and dice.chance(0.5) else SKINS
    skin = dice.pick(**skins)
    scale = dice.choices([1, 1.25, 1.5, 2], [55, 15, 15, 15])[0]
    pitch = dice.scale(15, max(18, min(64, 620 / scale / lines)))
    pitch = round(pitch) if dice.chance(0.8) else pitch
    holder = dice.pick(none=40, boxes=22, rules=16, pills=12, stripes=10)
    rows = dice.pick(slots=36, flow=42, commas=6, tight=16 * (not colors))
    columns = dice.pick(stack=88, wrapped=4, clockwise=4, anticlockwise=4)
    colored = dice.pick(box=6, ink=4 * (pitch * scale > 24))
    if holder == "boxes" or (colors and colored == "box"):
        rows, columns = "slots", "stack"
    family, digit = _family(dice, source)
    height = max(pitch * dice.uniform(0.3, 0.58), (11 if colors else 7.5) / scale)
    if columns == "wrapped":
        height = max(8, height / 2)
        pitch = max(pitch, round(3.2 * height))
    inks = [dice.against(theme.zone, 60) for _ in range(8)]
    own_ink = not colors and (rows == "tight" or dice.chance(0.08))
    band = dice.pick(none=88, stripe=6, arrows=6)
    gap = dice.choices([0, dice.uniform(0.05, 0.4), 1], [55, 38, 7])[0]
    squared = skin == "ruled" and holder == "boxes" and dice.chance(0.3)
    sides = dice.choices(
        [("left", "top"), ("right", "bottom"), ("right", "top"), ("left", "bottom"),
         ("left", "top", "right", "bottom")],
        [86, 3, 2, 3, 6],
    )[0]  # fmt: skip
    return Look(
        theme=theme,
        table=squared or dice.chance(0.45),
        skin=skin,
        pitch=round(pitch) if squared else pitch,
        fifths=dice.chance(0.65),
        family=family,
        bold=dice.chance(0.4),
        size=height / digit,
        rows=rows,
        space=dice.uniform(0, 0.2) if rows == "tight" else dice.scale(0.24, 0.9),
        columns=columns,
        tens=max(inks, key=lambda ink: math.dist(ink, theme.ink)) if own_ink else None,
        align=dice.pick(near=86, far=5, centre=9 * (holder != "boxes")),
        sides=sides,
        holder=holder,
        gap=0 if squared else pitch * (dice.uniform(0.5, 1) if band != "none" else gap),
        band="none" if squared else band,
        # Where nothing else shows the field's edge, an empty line there needs its 0.
        empty="0" if skin == "bare" else dice.choices(["0", "", "–"], [55, 38, 7])[0],
        finished="none" if colors else dice.pick(none=45, faded=33, struck=12, tinted=10),
        squared=squared,
        colored=colored,
        margin=pitch
        * dice.choices([0, dice.uniform(0.1, 0.6), dice.uniform(0.6, 3)], [3, 3, 4])[0],
        help=not squared and dice.chance(0.15),
        scale=scale,
    )
