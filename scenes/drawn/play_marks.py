"""Draws a player's marks, as an app or a pencil makes them."""

from collections.abc import Callable, Mapping
from functools import partial

from nonoscan.puzzle import CROSSED, UNTOUCHED, Marks
from nonoscan.vision.arrays import Pixels
from scenes import canvas
from scenes.canvas import Box
from scenes.dice import Dice, Rgb, mix, opposite
from scenes.drawn.field import Field, draw_bevel, draw_gloss
from scenes.drawn.style import Quirk, Theme


def draw_marks(
    image: Pixels, dice: Dice, field: Field, theme: Theme, marks: Marks,
    palette: Mapping[str, Rgb], quirks: frozenset[Quirk],
) -> None:  # fmt: skip
    pencil = (theme.paper and dice.chance(0.7)) or "scribbled" in quirks
    paint = _pencil_fill(image, dice) if pencil else _screen_fill(image, dice, field)
    cross = _crosser(image, dice, field, theme, pencil=pencil, small="small-crosses" in quirks)
    filled = [dice.color(0.1, 0.5, 0.4) if pencil else theme.filled]
    if "scribbled" in quirks:
        filled = [dice.against(theme.cell, 80)]
    elif "pale" in quirks:
        filled = [mix(theme.cell, dice.against(theme.cell, 150), dice.uniform(0.15, 0.4))]
    elif "shades" in quirks:
        cross = partial(canvas.fill, image, color=opposite(theme.filled), radius=field.style.radius)
        paint = partial(canvas.fill, image, radius=field.style.radius)
    if not theme.paper and dice.chance(0.05):  # Some apps reveal a painting.
        filled += [dice.against(theme.cell, 60) for _ in range(3)]
    for row, line in enumerate(marks):
        for column, mark in enumerate(line):
            if mark == CROSSED:
                cross(field.cell(row, column))
            elif mark != UNTOUCHED:
                paint(field.cell(row, column), palette.get(mark) or dice.choice(filled))
            if "errors" in quirks and mark != UNTOUCHED and dice.chance(0.05):
                canvas.tint(image, field.cell(row, column), (230, 40, 40), dice.uniform(0.2, 0.5))


def _screen_fill(image: Pixels, dice: Dice, field: Field) -> Callable[[Box, Rgb], None]:
    kind = dice.pick(whole=45, over_rules=15, inset=30, bevel=10, gloss=8, hash=4)
    pitch = min(field.style.pitch)
    inset = {"inset": pitch * dice.uniform(0.04, 0.2), "over_rules": -field.style.rule / 2}
    radius = field.style.radius or (kind == "inset") * pitch * dice.choice([0, 0, 0.15, 0.5])

    def paint(box: Box, color: Rgb) -> None:
        if kind == "hash":
            for at in (0.38, 0.62):
                canvas.stroke(image, [box.at(0.2, at), box.at(0.8, at)], color, pitch / 10)
                canvas.stroke(image, [box.at(at, 0.2), box.at(at, 0.8)], color, pitch / 10)
            return
        canvas.fill(image, box.inset(inset.get(kind, 0)), color, radius)
        if kind == "bevel":
            draw_bevel(image, box, color)
        elif kind == "gloss":
            draw_gloss(image, box.inset(radius / 3), 0.35)

    return paint


def _pencil_fill(image: Pixels, dice: Dice) -> Callable[[Box, Rgb], None]:
    passes, weight = dice.randint(6, 14), dice.uniform(0.06, 0.16)

    def paint(box: Box, color: Rgb) -> None:
        zigzag = [
            box.at(dice.gauss(0.12 + 0.76 * (step % 2), 0.06), dice.gauss(step / passes, 0.05))
            for step in range(1, passes)
        ]
        canvas.tint(image, box.inset(box.width * 0.1), color, dice.uniform(0.1, 0.5))
        canvas.stroke(
            image, zigzag, mix(color, (200, 200, 200), dice.random() / 4), box.width * weight
        )

    return paint


def _crosser(
    image: Pixels, dice: Dice, field: Field, theme: Theme, *, pencil: bool, small: bool
) -> Callable[[Box], None]:
    kind = dice.pick(cross=62, dot=22, slash=4, dash=2, shade=0 if theme.paper else 10)
    color = mix(theme.cell, dice.against(theme.cell, 70), dice.uniform(0.45, 1))
    if pencil:
        color = dice.color(0.15, 0.55, 0.3)
    ground = mix(theme.cell, opposite(theme.filled), dice.uniform(0.3, 1))
    if kind == "shade" and max(abs(a - b) for a, b in zip(ground, theme.cell, strict=True)) < 30:
        kind = "cross"
    grounded = kind == "shade" or (not theme.paper and dice.chance(0.15))
    if grounded and kind != "shade":
        color = dice.against(ground, 70)
    near, weight = dice.uniform(0.03, 0.33), dice.scale(0.03, 0.14)
    dot, wobble = dice.uniform(0.07, 0.15), 0.06 if pencil else 0
    if small:  # A letter x, or a dot that is not always in the middle.
        kind = dice.choice(["cross", "dot"])
        wobble = near / (3 if kind == "dot" else 10)
        near, weight, dot = 0.32 + near / 4, weight / 2, dot / 2
    far = 1 - near
    lines = {
        "cross": [(near, near, far, far), (near, far, far, near)],
        "slash": [(near, far, far, near)],
        "dash": [(0.3, 0.5, 0.7, 0.5)],
    }

    def cross(box: Box) -> None:
        if grounded:
            canvas.fill(image, box, ground, field.style.radius)
        if kind == "dot":
            x, y = box.at(dice.gauss(0.5, wobble), dice.gauss(0.5, wobble))
            canvas.fill(image, Box(x, y, x, y).inset(-max(1, box.width * dot)), color, box.width)
        for line in lines.get(kind, []):
            x0, y0, x1, y1 = (dice.gauss(value, wobble) for value in line)
            canvas.stroke(image, [box.at(x0, y0), box.at(x1, y1)], color, box.width * weight)

    return cross
