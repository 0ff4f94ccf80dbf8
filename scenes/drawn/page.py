"""Composes one flat screen or sheet of paper, and keeps the truth about it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import compress, groupby

import numpy as np

from nonoscan.puzzle import CROSSED, EMPTY, UNTOUCHED, Clue, Line, Marks, Puzzle, clue_of
from nonoscan.vision.arrays import Floats, Pixels
from scenes import canvas, hiding
from scenes.canvas import Box
from scenes.dice import Dice, Rgb
from scenes.drawn import bands, clutter, style
from scenes.drawn.clue_layout import Setter
from scenes.drawn.clue_zone import CluePainter, place_zone
from scenes.drawn.field import (
    Axis,
    Field,
    draw_cells,
    draw_extras,
    draw_guides,
    draw_highlight,
    draw_rules,
    draw_spotlight,
)
from scenes.drawn.play_marks import draw_marks
from scenes.drawn.squared import draw_headings, draw_squared_paper
from scenes.pictures import finished_runs
from scenes.scene import Printed
from scenes.typeface import Typeface, choose_typeface, console_typeface, hand_typeface


@dataclass(frozen=True)
class Order:
    """What to draw. All else is left to chance."""

    puzzle: Puzzle
    marks: Marks
    theme: style.Theme
    pitch: float
    fonts: str
    palette: Mapping[str, Rgb] = field(default_factory=dict)
    margin: float = 4
    """The most room round the puzzle, in cells."""
    blots: float = 0
    questions: float = 0
    crossings: float = 0
    """The shares of the numbers that are blotted, printed as ``?``, and crossed out."""
    finished: float = 0
    """The share of the finished runs whose number the player has crossed out."""
    least_digit: int = style.MIN_DIGIT_PIXELS
    field_style: style.FieldStyle | None = None
    clue_style: style.ClueStyle | None = None
    quirks: frozenset[style.Quirk] = frozenset()


@dataclass(frozen=True)
class Page:
    image: Pixels
    field: Field
    numbers: list[Printed]
    clue_style: style.ClueStyle

    @property
    def rules(self) -> tuple[Floats, Floats]:
        return self.field.across.middles, self.field.down.middles

    @property
    def outer(self) -> Box:
        return self.field.outer


def compose(dice: Dice, order: Order) -> Page:
    quirks = order.quirks
    if "shades" in quirks:
        order = replace(order, theme=style.with_three_shades(dice, order.theme))
    puzzle, theme, pitch = order.puzzle, order.theme, order.pitch
    build = order.field_style or style.random_field(dice, pitch, paper=theme.paper)
    look = order.clue_style or style.random_clues(
        dice, pitch, paper=theme.paper, colors=bool(order.palette)
    )
    look = replace(look, height=max(look.height, order.least_digit), quirks=quirks)
    if "arrows" in quirks:
        look = replace(look, gap=pitch * dice.uniform(0.5, 1.2))
    if (
        build.build in style.TERMINAL
        and not order.palette
        and not order.field_style
        and dice.chance(0.6)
    ):
        theme = style.as_terminal(theme)
        order, look = replace(order, theme=theme), replace(look, holder="none", gap=look.gap / 2)
    face = choose_typeface(
        dice, look.height, order.fonts, paper=theme.paper, letters=bool(order.questions)
    )
    if "pixel-font" in quirks:
        face = console_typeface(dice, look.height, order.fonts)
    elif "hand" in quirks:
        face = hand_typeface(dice, look.height, order.fonts)
    boxed = build.build == "ruled" and look.holder == "boxes" and look.cell_steps and not look.gap
    squared = boxed and (dice.chance(0.35) or "hand" in quirks)
    # Where nothing else shows the field's edge, an empty line there needs its 0.
    edgeless = build.build in ("bare", "fifths", "lanes") or (squared and build.frame == build.rule)
    setter = Setter(dice, face, look, build.pitch, zeros=edgeless, rule=build.rule)
    rows, columns = _printed_clues(dice, order)
    blocks = dict.fromkeys(look.row_sides, setter.rows(rows))
    blocks |= dict.fromkeys(look.column_sides, setter.columns(columns))
    pad = 0 if look.holder in ("boxes", "tiles") else look.height * dice.uniform(0.1, 0.6)

    def room(side: str) -> float:
        clues = blocks[side].depth + 2 * pad + look.gap if side in blocks else 0
        clues += 3 * face.height * ("totals" in quirks)
        return clues + build.frame + 3 + pitch * dice.choice([0.1, dice.uniform(0, order.margin)])

    across = Axis.build(puzzle.width, build.pitch[0], build).moved(room("left"))
    down = Axis.build(puzzle.height, build.pitch[1], build).moved(room("top"))
    board = Field(across, down, build)
    size = round(board.box.right + room("right")), round(board.box.bottom + room("bottom"))
    image = clutter.backdrop(dice, size, theme.page, plain=theme.paper or look.colored == "ink")
    zones = [place_zone(side, board, block, look, pad) for side, block in blocks.items()]
    parts = np.array([board.outer, *(zone.whole for zone in zones)])
    whole = Box(*parts[:, :2].min(axis=0), *parts[:, 2:].max(axis=0))

    small = choose_typeface(dice, max(6, round(pitch * dice.uniform(0.25, 0.5))), order.fonts)
    if not theme.paper and look.colored != "ink" and dice.chance(0.1):
        clutter.draw_scenery(image, dice, theme.page, pitch)
    if "scenery" in quirks:
        for _ in range(3):
            clutter.draw_scenery(image, dice, dice.color(), pitch / 2)
        canvas.fill(image, whole.inset(-dice.randint(0, 6)), theme.page)
    if small.has_letters and dice.chance(0.3 if theme.paper else 0.12):
        clutter.draw_prose(image, dice, theme, small, whole)
    else:
        clutter.draw_clutter(image, dice, theme, [face, small], whole.inset(-2), pitch)
    if squared:
        draw_squared_paper(image, dice, board, theme)
        if dice.chance(0.5):
            draw_headings(image, dice, board, theme, dice.choice([face, small]), whole)
    elif dice.chance(0.08):
        canvas.fill(image, Box(*np.add(whole, pitch * dice.uniform(0.15, 0.8))), theme.heavy_rule)
        canvas.fill(image, whole, theme.page)
    elif dice.chance(0.15):
        canvas.fill(
            image, whole.inset(-pitch * dice.uniform(0, 0.6)), theme.zone, pitch * dice.random() / 2
        )
    rows_zone, columns_zone = zones[0].whole, zones[-1].whole
    corner = rows_zone._replace(top=columns_zone.top, bottom=columns_zone.bottom)
    if boxed and dice.chance(0.15):
        draw_squared_paper(canvas.region(image, corner), dice, board.seen_from(corner), theme)
    elif not squared or dice.chance(0.3):
        clutter.draw_corner(image, dice, corner, theme, small)

    if dice.chance(0.15):
        clutter.draw_heading(image, dice, theme, dice.choice([face, face, small]), whole)

    cells = "".join(order.marks)
    progress = 0 if order.finished else 1 - cells.count(".") / len(cells)
    painter = CluePainter(
        image, dice, theme, look, order.palette, progress, marks_tens=setter.marks_tens
    )
    numbers = [number for zone in zones for number in painter.draw(zone, blocks[zone.side])]
    if order.blots:
        numbers = hiding.blotted(image, dice, numbers, order.blots)
    if order.crossings:
        numbers = hiding.crossed_out(image, dice, numbers, order.crossings)
    if order.finished:
        done = _finished(order, numbers)
        numbers = [one for one in numbers if one not in done]
        numbers += hiding.crossed_out(image, dice, done, order.finished)
    for zone in zones:
        if "arrows" in quirks:
            bands.draw_arrows(image, Dice(theme.ink[0]), zone, look, theme)
        if "totals" in quirks:
            clues = rows if zone.side in look.row_sides else columns
            bands.draw_totals(image, Dice(theme.ink[0]), zone, clues, face)
    _draw_board(image, dice, board, order, face)
    if dice.chance(0.12) and "right" not in blocks and "bottom" not in blocks:
        draw_guides(image, dice, board, theme, small)
    if "counters" in quirks or (not theme.paper and dice.chance(0.1)):
        draw_extras(image, dice, board, theme, small)
    if not theme.paper and not order.palette and dice.chance(0.12):
        image = clutter.textured(image, dice)
    return Page(image, board, numbers, replace(look, height=face.height))


def _finished(order: Order, numbers: list[Printed]) -> list[Printed]:
    """The numbers whose run the player has filled."""
    done: list[Printed] = []
    for (side, position), group in groupby(numbers, lambda one: (one.side, one.position)):
        line = Line("row" if side in ("left", "right") else "column", position)
        own = sorted(group, key=lambda one: one.box.left if line.kind == "row" else one.box.top)
        done += compress(own, finished_runs(order.puzzle, order.marks, line))
    return done


def _printed_clues(dice: Dice, order: Order) -> tuple[tuple[Clue, ...], tuple[Clue, ...]]:
    puzzle = order.puzzle
    erases = "erased" in order.quirks
    board = [row.replace(CROSSED, EMPTY).replace(UNTOUCHED, EMPTY) for row in order.marks]
    clues = tuple(
        () if erases and clue_of(line.of(board)) == puzzle.clue(line) else puzzle.clue(line) or ()
        for line in puzzle.lines()
    )
    if order.questions:
        clues = tuple(
            tuple(run._replace(length=None) if dice.chance(order.questions) else run for run in one)
            for one in clues
        )
    return clues[: puzzle.height], clues[puzzle.height :]


def _draw_board(image: Pixels, dice: Dice, board: Field, order: Order, face: Typeface) -> None:
    theme = order.theme
    draw_cells(image, dice, board, theme, face)
    if "grain" in order.quirks and dice.chance(0.6):
        clutter.draw_grain(image, dice, board.box, 8)
    if "stone" in order.quirks:
        clutter.draw_stone(image, dice, board.box, order.pitch)
    if "spotlight" in order.quirks:
        draw_spotlight(image, dice, board, theme, order.marks)
    elif not theme.paper and dice.chance(0.25):
        draw_highlight(image, dice, board, theme)
    rules_on_top = dice.chance(0.6)
    if not rules_on_top:
        draw_rules(image, dice, board, theme)
    draw_marks(image, dice, board, theme, order.marks, order.palette, order.quirks)
    if rules_on_top:
        draw_rules(image, dice, board, theme)
