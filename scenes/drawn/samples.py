"""Draws the pictures in ``samples/``: ``python -m scenes.drawn.samples``."""

from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image

import nonoscan
from nonoscan.puzzle import Marks, Puzzle, Run, rgb
from nonoscan.vision.arrays import Pixels
from scenes import camera, canvas
from scenes.canvas import Box
from scenes.dice import Dice
from scenes.drawn.page import Order, compose
from scenes.drawn.style import ClueStyle, FieldStyle, Theme
from scenes.typeface import choose_typeface

FOLDER = Path(__file__).parents[2] / "samples"
BOAT = """
    .......#.......  .......##......  ......####.....  ......#####....  .....##.####...
    ....###.#####..  ....###.######.  ...####.######.  ..#####.#######  .......#.......
    ###############  .##.##.##.####.  ..###########..  ...#########...  ##..##...##..##
"""
HEART = ".##.##. ####### ####### .#####. ..###.. ...#..."
TULIP = """
    .a..aa..a.  .aa.aa.aa.  .aaacaaaa.  .aaaccaaa.  ..aaaaaa..  ...aaaa...
    b...bb....  bb..bb...b  bbb.bb..bb  .bbbbb.bbb  ..bbbbbbb.  ccccbbcccc
"""
TULIP_COLORS = {"a": (214, 48, 64), "b": (46, 139, 72), "c": (240, 180, 40)}
WHITE, INK, BLUE = (255, 255, 255), (30, 41, 66), (58, 110, 220)
APP = Theme(False, WHITE, (234, 239, 249), INK, WHITE, (48, 66, 102), (200, 207, 222), INK)
PRINT = Theme(True, WHITE, WHITE, (0, 0, 0), WHITE, (0, 0, 0), (70, 70, 70), (0, 0, 0))
PHONE = 1080, 2340
SEED = 8


def blank(puzzle: Puzzle) -> Marks:
    return ("." * puzzle.width,) * puzzle.height


def plain_order(puzzle: Puzzle, theme: Theme, pitch: int, holder: str) -> Order:
    """A tidy board in Pillow's own font, the same on every machine."""
    boxed = holder == "boxes"
    field = FieldStyle(
        "ruled", (pitch, pitch), 1 + pitch // 40, 2 + pitch // 24, 2 + pitch // 24, 5, False, 0
    )
    colored = "box" if puzzle.colors else "none"
    gap = 0 if boxed else pitch / 8
    clues = ClueStyle(round(pitch * 0.46), holder, boxed, boxed, gap, ("left",), ("top",), colored)
    palette = {name: rgb(color) for name, color in puzzle.colors.items()}
    return Order(
        puzzle,
        blank(puzzle),
        theme,
        pitch,
        "builtin",
        palette,
        0,
        field_style=field,
        clue_style=clues,
    )


def on_phone(board: Pixels) -> Pixels:
    """The board between a title bar and some buttons."""
    width, height = PHONE
    screen = np.full((height, width, 3), 255, np.uint8)
    top, left = (height - len(board)) // 2 - 80, (width - board.shape[1]) // 2
    screen[top : top + len(board), left : left + board.shape[1]] = board
    face = choose_typeface(Dice(SEED), 36, "builtin")
    canvas.fill(screen, Box(0, 0, width, 260), BLUE)
    canvas.stamp(screen, face.write("Level 27").mask, (width / 2, 170), WHITE)
    canvas.stamp(screen, face.write("03:41").mask, (width - 130, 170), WHITE)
    for index, label in enumerate(["Undo", "Hint 3", "Menu"]):
        button = Box(90 + 310 * index, 1860, 370 + 310 * index, 1990)
        canvas.fill(screen, button, APP.zone, 40)
        canvas.stamp(screen, face.write(label).mask, button.centre, INK)
    return screen


def pictures() -> dict[str, Pixels]:
    boat = Puzzle.from_grid(BOAT.split())
    names = {letter: "#" + bytes(color).hex() for letter, color in TULIP_COLORS.items()}
    tulip = Puzzle.from_grid(TULIP.split(), colors=names)
    app = plain_order(boat, APP, 54, "pills")
    played = [
        row.replace(".", "x") if index in (10, 12) else "." * 15
        for index, row in enumerate(BOAT.split())
    ]
    misprint = replace(boat, rows=(*boat.rows[:12], (Run(13),), *boat.rows[13:]))
    sheet = compose(Dice(SEED), plain_order(boat, PRINT, 44, "boxes")).image
    sheet = np.pad(sheet, ((90, 90), (90, 90), (0, 0)), constant_values=255)
    return {
        "screenshot.png": on_phone(compose(Dice(SEED), app).image),
        "in-play.png": on_phone(compose(Dice(SEED), replace(app, marks=tuple(played))).image),
        "misprint.png": compose(Dice(SEED), plain_order(misprint, PRINT, 32, "boxes")).image,
        "colour.png": compose(Dice(SEED), plain_order(tulip, PRINT, 36, "boxes")).image,
        "photo.jpg": camera.photograph(sheet, Dice(SEED), digit_height=16, turn=-7, monitor=False)[
            0
        ],
    }


def main() -> None:
    for name, picture in pictures().items():
        Image.fromarray(picture).save(FOLDER / name, optimize=True, quality=85)
    nonoscan.save(Puzzle.from_grid(HEART.split(), title="Heart"), FOLDER / "heart.non")


if __name__ == "__main__":
    main()
