"""The look of one imaginary app or magazine, drawn at random."""

from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from scenes.dice import Dice, Rgb, mix, opposite

MIN_DIGIT_PIXELS = 7
MIN_INK_PIXELS = 10
"""The height from which a digit's own colour can be told."""
TERMINAL = ("lanes", "typed", "bare")
"""The builds of a field that a terminal can draw."""


Quirk: TypeAlias = Literal[
    "pixel-font", "hand", "outlined", "grain", "bars", "inverse", "erased", "scenery",
    "arrows", "totals", "stacked", "wrapped", "commas", "tight", "listed",
    "shades", "pale", "errors", "scribbled", "struck", "counters", "small-crosses", "stone",
    "spotlight",
]  # fmt: skip
"""Rarer habits, which a scene has only when it asks for them. The manual describes each."""


@dataclass(frozen=True)
class Theme:
    paper: bool
    page: Rgb
    zone: Rgb
    """Behind the clues."""
    ink: Rgb
    cell: Rgb
    filled: Rgb
    rule: Rgb
    heavy_rule: Rgb


@dataclass(frozen=True)
class FieldStyle:
    build: str
    """One of: ruled, dotted, tiles, chequered, fifths, lanes, specks, typed, bare."""
    pitch: tuple[float, float]
    rule: int
    heavy_rule: int
    frame: int
    block: int
    rules_add_width: bool
    radius: float


@dataclass(frozen=True)
class ClueStyle:
    height: int
    holder: str
    """``none``, ``boxes``, ``rules``, ``pills``, ``stripes``, ``fade`` or ``tiles``."""
    slots: bool
    """Numbers of a row sit at fixed steps, rather than flow as text."""
    cell_steps: bool
    """Those steps are the field's pitch."""
    gap: float
    """Between the field and the clues, in pixels."""
    row_sides: tuple[str, ...]
    column_sides: tuple[str, ...]
    colored: str
    """Where a colour puzzle shows its colours: ``box``, ``ink``, or ``none``."""
    quirks: frozenset[Quirk] = frozenset()


def random_theme(dice: Dice, *, paper: bool) -> Theme:
    kind = "print" if paper else dice.pick(print=22, light=33, dark=25, bright=20)
    if kind == "print":
        page = (255, 255, 255) if dice.chance(0.7) else dice.color(0.85, 1, 0.7)
        ink = (0, 0, 0) if dice.chance(0.7) else dice.color(0, 0.3)
        zone = page if dice.chance(0.7) else dice.color(0.75, 0.95, 0.7)
        rule = mix(ink, page, dice.choice([0, 0, dice.uniform(0.2, 0.75)]))
        return Theme(paper, page, zone, ink, page, ink, rule, ink)
    low, high = {"light": (0.82, 1), "dark": (0, 0.25), "bright": (0.25, 0.8)}[kind]
    page = dice.color(low, high, dice.choice([0, 0.5, 1]))
    near = mix(page, dice.color(), dice.uniform(0.05, 0.3))
    zone = dice.choices([page, near, dice.color()], [50, 35, 15])[0]
    cell = dice.choices([page, near, (255, 255, 255), dice.color()], [25, 25, 30, 20])[0]
    ink = (
        mix(opposite(zone), zone, dice.uniform(0, 0.3)) if dice.chance(0.6) else dice.against(zone)
    )
    heavy = dice.against(cell, 50) if dice.chance(0.5) else mix(opposite(cell), cell, 0.15)
    rule = mix(cell, heavy, dice.uniform(0.2, 1))
    filled = dice.against(cell, 60) if dice.chance(0.6) else mix(opposite(cell), cell, 0.1)
    return Theme(paper, page, zone, ink, cell, filled, rule, heavy)


def as_terminal(theme: Theme) -> Theme:
    """One ground and one ink for everything."""
    ground, ink = theme.zone, theme.ink
    return Theme(False, ground, ground, ink, ground, ink, ink, ink)


def with_three_shades(dice: Dice, theme: Theme) -> Theme:
    """Untouched cells lie between the fill and the white, or black, of an empty one."""
    filled = dice.color(0, 0.25, 0.6) if dice.chance(0.85) else dice.color(0.85, 1, 0.6)
    cell = mix(filled, opposite(filled), dice.uniform(0.4, 0.8))
    rule = mix(cell, filled, dice.uniform(0.35, 0.8))
    return replace(theme, cell=cell, filled=filled, rule=rule, heavy_rule=rule)


def random_field(dice: Dice, pitch: float, *, paper: bool) -> FieldStyle:
    build = dice.pick(
        ruled=60, dotted=3, tiles=23, chequered=4, fifths=4, lanes=2, specks=2, typed=3, bare=4
    )
    if paper:
        build = dice.pick(ruled=94, dotted=6)
    aspect = dice.scale(0.65, 1.6) if dice.chance(0.6 if build in TERMINAL else 0.1) else 1
    rule = max(1, round(pitch * dice.scale(0.015, 0.16 if build == "tiles" else 0.08)))
    if paper and dice.chance(0.3):
        rule = max(1, round(pitch * dice.uniform(0.05, 0.11)))
    heavy = rule if dice.chance(0.3) else rule + max(1, round(pitch * dice.scale(0.02, 0.12)))
    frame = dice.choices(
        [rule, heavy, max(heavy, round(pitch * dice.uniform(0.1, 0.3)))], [2, 6, 2]
    )
    width, height = pitch * max(aspect, 1), pitch / min(aspect, 1)
    return FieldStyle(
        build=build,
        pitch=(round(width), round(height)) if dice.chance(0.6) else (width, height),
        rule=rule,
        heavy_rule=heavy,
        frame=frame[0],
        block=dice.choices([5, 4, 3, 10], [92, 3, 2, 3])[0],
        rules_add_width=dice.chance(0.4),
        radius=pitch * dice.choice([0, 0, 0.1, 0.2, 0.5]) if build == "tiles" else 0,
    )


def random_clues(dice: Dice, pitch: float, *, paper: bool, colors: bool) -> ClueStyle:
    holder = dice.pick(none=30, boxes=20, rules=12, pills=14, stripes=11, fade=5, tiles=8)
    if paper:
        holder = dice.pick(none=25, boxes=48, rules=22, stripes=5)
    colored = dice.pick(box=6, ink=4) if colors else "none"
    if colored == "box":
        holder = dice.pick(boxes=7, tiles=3)
    elif colored == "ink" and pitch < 2 * MIN_INK_PIXELS:
        colored, holder = "box", "boxes"
    boxed = holder in ("boxes", "tiles")
    size = dice.pick(usual=70, large=10, small=6 if paper or boxed else 24)
    if paper and boxed and dice.chance(0.35):
        size = "packed"
    low, high = {
        "packed": (0.58, 0.8),
        "usual": (0.38, 0.68),
        "large": (0.68, 0.84),
        "small": (0.13, 0.4),
    }[size]
    sides = dice.pick(usual=86, opposite=4, right=2, bottom=3, all=5)
    attached = holder in ("boxes", "rules") and dice.chance(0.85)
    gap = dice.choices([0, dice.uniform(0.05, 0.4), dice.uniform(0.4, 1.8)], [50, 40, 10])[0]
    return ClueStyle(
        height=max(round(pitch * dice.scale(low, high)), MIN_INK_PIXELS * (colored == "ink")),
        holder=holder,
        slots=boxed or dice.chance(0.5),
        cell_steps=dice.chance(0.8 if boxed else 0.35),
        gap=0 if attached else gap * pitch,
        row_sides={"opposite": ("right",), "right": ("right",), "all": ("left", "right")}.get(
            sides, ("left",)
        ),
        column_sides={"opposite": ("bottom",), "bottom": ("bottom",), "all": ("top", "bottom")}.get(
            sides, ("top",)
        ),
        colored=colored,
    )


def plain_text_clues(
    dice: Dice, pitch: float, *, least_height: int, colors: bool = False
) -> ClueStyle:
    """Clues in bare, flowing text of the usual size, however large the cells are."""
    look = random_clues(dice, pitch, paper=False, colors=colors)
    look = replace(look, height=dice.randint(least_height, 14), slots=False, cell_steps=False)
    return replace(look, holder="none", colored="ink" if colors else "none")
