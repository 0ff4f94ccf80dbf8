"""Everything on a screen or page that is not the puzzle."""

import string

import cv2
import numpy as np

from nonoscan.vision.arrays import Pixels
from scenes import canvas
from scenes.canvas import Box
from scenes.dice import Dice, Rgb, mix
from scenes.drawn.style import Theme
from scenes.typeface import Typeface

WORDS = "Level Hint Undo Menu Score Time Easy Puzzle No. Check Reset Options File Help Lives Size"
PROSE = "Fill in the cells so that a picture appears. Each number is a run, 1 or more apart"


def backdrop(dice: Dice, size: tuple[int, int], color: Rgb, *, plain: bool) -> Pixels:
    """A flat colour, a gradient, a blurred picture or a fine texture."""
    grain = 0 if plain else dice.choices([0, 2, 8, 60], [62, 16, 14, 8])[0]
    noise = dice.arrays().normal(0, dice.uniform(4, 20), (grain or 1, grain or 1, 3))
    if dice.chance(0.5):
        noise[:] = noise[..., :1]
    small = np.clip(np.array(color) + noise * bool(grain), 0, 255).astype(np.uint8)
    return np.asarray(cv2.resize(small, size, interpolation=cv2.INTER_LINEAR), np.uint8)


def draw_scenery(image: Pixels, dice: Dice, color: Rgb, pitch: float) -> None:
    """Hills, clouds and beams: a game's wallpaper, with edges of its own."""
    height, width = image.shape[:2]
    strength = dice.uniform(0.08, 0.3)
    for _ in range(dice.randint(4, 40)):
        x, y, reach = dice.uniform(0, width), dice.uniform(0, height), pitch * dice.scale(0.2, 8)
        shade = mix(color, dice.color(), strength)
        if dice.chance(0.5):
            canvas.fill(image, Box(x, y, x, y).inset(-reach), shade, reach * dice.choice([0, 1]))
        else:
            end = x + dice.gauss(0, 5 * pitch), y + dice.gauss(0, 5 * pitch)
            canvas.stroke(image, [(x, y), end], shade, reach / 4)


def textured(image: Pixels, dice: Dice) -> Pixels:
    """Wood grain, cloth or a vignette over everything."""
    shape = [dice.choice([2, 3, 10, 40, 150]) for _ in "yx"]
    grain = dice.arrays().normal(128, dice.uniform(3, 10), shape).clip(0, 255).astype(np.uint8)
    texture = cv2.cvtColor(cv2.resize(grain, image.shape[1::-1]), cv2.COLOR_GRAY2RGB)
    return np.asarray(cv2.addWeighted(image, 1, texture, 1, -128), np.uint8)


def caption(dice: Dice) -> str:
    number = dice.randint
    return dice.choice([
        f"{number(0, 59):02}:{number(0, 59):02}",
        f"{number(5, 30)}x{number(5, 30)}",
        f"{number(0, 99)}/{number(10, 400)}",
        str(number(0, 10 ** number(1, 5))),
        f"{dice.choice(WORDS.split())} {number(1, 999)}",
        " ".join(dice.choices(WORDS.split(), k=number(1, 5))),
        "".join(dice.choices(string.ascii_letters + "   ", k=number(3, 30))),
    ])  # fmt: skip


def draw_thumbnail(image: Pixels, dice: Dice, box: Box, theme: Theme) -> None:
    part = canvas.region(image, box)
    if min(part.shape[:2]) < 2:
        return
    side = dice.randint(3, 20)
    inks = np.array([theme.cell, theme.filled, dice.color()], np.uint8)
    cells = inks[dice.arrays().integers(0, dice.choice([2, 2, 3]), (side, side))]
    how = dice.choice([cv2.INTER_NEAREST, cv2.INTER_NEAREST, cv2.INTER_CUBIC])
    part[:] = cv2.resize(cells, part.shape[1::-1], interpolation=how)


def draw_corner(image: Pixels, dice: Dice, box: Box, theme: Theme, face: Typeface) -> None:
    """The square between the two blocks of clues."""
    kind = dice.pick(nothing=45, panel=17, thumbnail=18, caption=20)
    if kind == "panel":
        canvas.fill(image, box, dice.choice([theme.zone, theme.cell, dice.color()]))
        canvas.frame(image, box, theme.heavy_rule, dice.randint(1, 2))
    elif kind == "thumbnail":
        draw_thumbnail(
            image, dice, box.inset(min(box.width, box.height) * dice.random() / 5), theme
        )
    elif kind == "caption":
        for down in dice.sample([0.2, 0.5, 0.8], dice.randint(1, 2)):
            mask = face.write(caption(dice)).mask[:, : max(1, int(box.width * 0.9))]
            canvas.stamp(image, mask, box.at(0.5, down), dice.against(theme.page))


def draw_heading(image: Pixels, dice: Dice, theme: Theme, face: Typeface, puzzle: Box) -> None:
    """A line of figures, such as the size and the time, just above the clues and in their ink."""
    mask = face.write(" - ".join(caption(dice)[:12] for _ in range(dice.randint(1, 3)))).mask
    above = puzzle.top - face.height * dice.uniform(1.1, 2.5)
    ink = theme.ink if theme.zone == theme.page else dice.against(theme.page)
    canvas.stamp(image, mask, (puzzle.at(dice.uniform(0.3, 0.7), 0)[0], above), ink)


def draw_prose(image: Pixels, dice: Dice, theme: Theme, face: Typeface, keep_out: Box) -> None:
    """A paragraph of instructions or news, close against one side of the puzzle."""
    height, width = image.shape[:2]
    room = keep_out.inset(-face.height * dice.uniform(0.5, 2.5))
    box = dice.choice([
        Box(room.left, room.bottom, room.right, height), Box(0, 0, width, room.top),
        Box(room.right, 0, width, height), Box(0, 0, room.left, height),
    ])  # fmt: skip
    part, ink = canvas.region(image, box), theme.ink if theme.paper else dice.against(theme.page)
    leading, words = face.height * dice.uniform(1.5, 2.2), [*PROSE.split(), caption(dice)]
    for y in np.arange(face.height, len(part) - face.height, leading)[:12]:
        x = 0.0
        while x + (mask := face.write(dice.choice(words)).mask).shape[1] < part.shape[1]:
            canvas.stamp(part, mask, (x + mask.shape[1] / 2, y), ink)
            x += mask.shape[1] + face.height / 2


def draw_clutter(
    image: Pixels, dice: Dice, theme: Theme, faces: list[Typeface], keep_out: Box, pitch: float
) -> None:
    """Captions, buttons, bars and pictures, some of them right beside the puzzle."""
    height, width = image.shape[:2]
    taken = [keep_out]
    for _ in range(dice.choice([0, 6, 14, 30])):
        kind = dice.pick(caption=50, button=0 if theme.paper else 22, picture=10, bar=8, icons=10)
        mask = dice.choice(faces).write(caption(dice)).mask
        size: tuple[float, float] = mask.shape[1] + 4, mask.shape[0] * 0.7
        if kind == "button":
            size = mask.shape[1] + pitch, len(mask)
        elif kind != "caption":
            size = (
                pitch * dice.uniform(1, 7),
                pitch * dice.uniform(0.6, 3 if kind == "picture" else 1.2),
            )
        if kind == "bar":
            size = 2 * width, pitch * dice.scale(0.05, 2)
        x, y = dice.uniform(0, width), dice.uniform(0, height)
        if dice.chance(0.3):
            away = size[1] / 2 + pitch * dice.uniform(0.15, 1.2)
            y = dice.choice([keep_out.top - away, keep_out.bottom + away])
        box = Box(x - size[0] / 2, y - size[1] / 2, x + size[0] / 2, y + size[1] / 2)
        if not any(box.meets(other) for other in taken):
            taken.append(box)
            _draw_item(image, dice, theme, kind, box, mask)


def _draw_item(image: Pixels, dice: Dice, theme: Theme, kind: str, box: Box, text: Pixels) -> None:
    color = mix(theme.page, dice.color(), dice.uniform(0.2, 1))
    if kind == "picture":
        draw_thumbnail(image, dice, box, theme)
    elif kind == "icons":
        radius = box.height * dice.choice([0, 0.2, 0.5])
        for left in np.arange(box.left, box.right - box.height, box.height * 1.2):
            icon = box._replace(left=left, right=left + box.height)
            canvas.fill(image, icon, color, radius)
            doodle = [icon.at(dice.uniform(0.2, 0.8), dice.uniform(0.2, 0.8)) for _ in range(4)]
            canvas.stroke(image, doodle, dice.against(color), box.height / 12)
    elif kind == "caption":
        canvas.stamp(
            image, text, box.centre, theme.ink if theme.paper else dice.against(theme.page)
        )
    else:
        canvas.fill(image, box, color, box.height * dice.choice([0, 0.2, 0.5]))
        if kind == "button":
            canvas.stamp(image, text, box.centre, dice.against(color))


def draw_stone(image: Pixels, dice: Dice, box: Box, pitch: float) -> None:
    """Blotches smaller than a cell, so that no two cells look alike."""
    part = canvas.region(image, box)
    shape = np.divide(part.shape[:2], pitch * dice.scale(0.1, 0.7)).astype(int) + 1
    blotches = cv2.resize(dice.arrays().normal(0, dice.uniform(5, 22), shape), part.shape[1::-1])
    part[:] = (part + blotches[..., None]).clip(0, 255)


def draw_grain(image: Pixels, dice: Dice, box: Box, most: float) -> None:
    """Stone, dithering or scan lines, a pixel or two wide."""
    part = canvas.region(image, box)
    rows, columns = np.indices(part.shape[:2]) // dice.choice([1, 1, 2])
    speckles = dice.arrays().normal(0, 0.8, part.shape[:2])[rows, columns]
    pattern = np.asarray(
        dice.choice([speckles, speckles, (rows + columns) % 2 - 0.5, rows % 2 - 0.5])
    )
    part[:] = (part + pattern[..., None] * dice.uniform(0.3, 1) * most).clip(0, 255)
