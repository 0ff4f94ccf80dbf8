"""Scenes of the rarer kinds: consoles, notebooks, terminals, odd clues and odd marks."""

from collections.abc import Callable
from dataclasses import replace

from nonoscan.puzzle import FILLED
from scenes import camera, pictures
from scenes.dice import Dice
from scenes.drawn import boards, style
from scenes.drawn.page import Order, compose
from scenes.drawn.style import Quirk
from scenes.scene import Scene

Look = Callable[[Dice, Order], Scene]


def some(dice: Dice, chances: dict[Quirk, float]) -> frozenset[Quirk]:
    return frozenset(quirk for quirk, chance in chances.items() if dice.chance(chance))


def console(dice: Dice, order: Order) -> Scene:
    """Drawn on a screen of a few hundred pixels; then enlarged, or filmed by a webcam."""
    pitch = dice.choice([6, 7, 8, 8, 8, 9, 10, 12, 12, 16])
    if any(run.least > 9 for clue in order.puzzle.columns for run in clue or ()):
        pitch = max(pitch, 8)  # Two digits need the room.
    build = style.random_field(dice, pitch, paper=False)
    kind = dice.pick(ruled=5, tiles=3, dotted=1.5, chequered=1)
    build = replace(build, build=kind, pitch=(pitch, pitch), rule=1, radius=0)
    look = style.random_clues(dice, pitch, paper=False, colors=bool(order.palette))
    look = replace(
        look,
        height=max(5, min(pitch - 1, round(pitch * dice.uniform(0.55, 0.9)))),
        holder=look.holder if order.palette else dice.pick(none=3, stripes=4, fade=2, rules=1),
        gap=min(look.gap, 4),
        slots=look.slots or dice.chance(0.7),
        cell_steps=dice.chance(0.6),
    )
    quirks = some(
        dice,
        {
            "outlined": 0.2 * (pitch > look.height + 1),
            "grain": 0.3,
            "bars": 0.5,
            "inverse": 0.12,
            "scenery": 0.3,
            "arrows": 0.1,
            "pixel-font": 1,
        },
    )
    order = replace(order, pitch=pitch, field_style=build, clue_style=look, least_digit=5)
    page = compose(dice, replace(order, quirks=quirks))
    if dice.chance(0.8):
        image, to_image = camera.enlarge(page.image, dice, dice.choice([1, 1, 2, 2, 3, 4, 2.5]))
        return Scene(image, order.puzzle, order.marks, page, to_image)
    factor = dice.choice([2, 3])
    large, enlarged = camera.enlarge(page.image, dice, factor)
    image, filmed = camera.photograph(
        large, dice, digit_height=1.5 * factor * page.clue_style.height,
        turn=dice.uniform(-6, 6), monitor=True,
    )  # fmt: skip
    return Scene(image, order.puzzle, order.marks, page, lambda at: filmed(enlarged(at)), True)


def notebook(dice: Dice, order: Order) -> Scene:
    """Hand-written on squared paper, with nothing but the clues to show the field."""
    pitch = dice.randint(14, 36)
    theme = style.random_theme(dice, paper=True)
    rule = dice.color(0.55, 0.8)
    theme = replace(theme, zone=theme.page, rule=rule, heavy_rule=rule, ink=dice.color(0, 0.45))
    thin = dice.choice([1, 1, 2])
    build = style.FieldStyle("ruled", (pitch, pitch), thin, thin, thin, 5, False, 0)
    height = round(pitch * dice.uniform(0.55, 0.78))
    look = style.ClueStyle(height, "boxes", True, True, 0, ("left",), ("top",), "none")
    order = replace(order, theme=theme, pitch=pitch, field_style=build, clue_style=look)
    order = replace(order, quirks=frozenset(["hand", "scribbled"]))
    if dice.chance(0.3):
        return boards.shoot(dice, order, dice.uniform(-8, 8))
    return boards.capture(dice, order)


def typed(dice: Dice, order: Order) -> Scene:
    return boards.capture(dice, replace(order, quirks=some(dice, {"commas": 0.3})), typed=1)


def wrapped(dice: Dice, order: Order) -> Scene:
    look = style.plain_text_clues(dice, order.pitch, least_height=9)
    order = replace(order, pitch=look.height * dice.uniform(2.8, 5), margin=1.5)
    look = replace(look, column_sides=("top",), gap=min(look.gap, 10))
    return boards.capture(dice, replace(order, clue_style=look, quirks=frozenset(["wrapped"])))


def stacked(dice: Dice, order: Order) -> Scene:
    look = style.plain_text_clues(dice, order.pitch, least_height=8)
    order = replace(order, pitch=look.height * dice.uniform(1.3, 2.2))
    look = replace(look, gap=min(look.gap, 10))
    return boards.capture(dice, replace(order, clue_style=look, quirks=frozenset(["stacked"])))


def tight(dice: Dice, order: Order) -> Scene:
    """Rows with almost no gaps, where only their own ink tells the numbers of two digits."""
    look = style.random_clues(dice, order.pitch, paper=False, colors=False)
    holder = dice.pick(none=5, pills=2, stripes=2, fade=1)
    height = max(9, round(order.pitch * dice.uniform(0.4, 0.65)))
    look = replace(look, height=height, holder=holder, slots=False)
    order = replace(order, pitch=max(order.pitch, 15), clue_style=look, quirks=frozenset(["tight"]))
    return boards.capture(dice, order)


def _with(quirk: Quirk) -> Look:
    def look(dice: Dice, order: Order) -> Scene:
        pitch = max(order.pitch, 18)
        return boards.capture(dice, replace(order, pitch=pitch, quirks=frozenset([quirk])))

    return look


LOOKS: dict[str, Look] = {
    "console": console,
    "notebook": notebook,
    "terminal": typed,
    "wrapped": wrapped,
    "stacked": stacked,
    "tight": tight,
    "arrows": _with("arrows"),
    "totals": _with("totals"),
    "erased": _with("erased"),
    "shades": _with("shades"),
    "pale": _with("pale"),
    "errors": _with("errors"),
    "inverse": _with("inverse"),
}


def scene(kind: str, seed: int, fonts: str = "held-out") -> Scene:
    dice = Dice(f"{kind} {seed}")
    size = boards.random_size(dice, 10 if kind == "wrapped" else 20)
    order = boards.random_order(dice, size, fonts, paper=False)
    if kind in ("erased", "shades", "pale", "errors", "inverse"):
        goal = order.puzzle.goal or (FILLED,)
        marks = pictures.random_marks(dice, goal, dice.uniform(0.2, 0.7), crosses=True)
        order = replace(order, marks=marks)
    return LOOKS[kind](dice, order)
