"""Whole synthetic screenshots and photos, each with its truth. The same seed gives the same scene.

``fonts`` is ``train``, ``held-out``, or ``builtin`` for a machine with no font packages.
"""

from dataclasses import replace

import numpy as np

from nonoscan.puzzle import EMPTY, Puzzle
from scenes import camera, pictures
from scenes.dice import Dice
from scenes.drawn import terminal
from scenes.drawn.page import Order, compose
from scenes.drawn.style import MIN_DIGIT_PIXELS, plain_text_clues, random_theme
from scenes.scene import Scene


def random_size(dice: Dice, largest: int) -> tuple[int, int]:
    def side() -> int:
        size = dice.scale(3, largest) if dice.chance(0.25) else dice.scale(5, min(largest, 30))
        return max(5, 5 * round(size / 5)) if dice.chance(0.7) else round(size)

    width = side()
    return width, width if dice.chance(0.55) else min(max(side(), width // 3), 3 * width)


def random_order(
    dice: Dice, size: tuple[int, int], fonts: str, *, paper: bool, colors: int = 0
) -> Order:
    theme = random_theme(dice, paper=paper)
    grid = pictures.random_grid(dice, *size, colors)
    palette = pictures.random_palette(dice, colors, [theme.zone, theme.cell])
    palette = {letter: rgb for letter, rgb in palette.items() if letter in "".join(grid)}
    names = {letter: "#" + bytes(rgb).hex() for letter, rgb in palette.items()}
    progress = dice.choices([0, dice.random(), 1], [70 if paper else 35, 45, 15])[0]
    marks = pictures.random_marks(dice, grid, progress, crosses=dice.chance(0.7))
    largest = min(110, 1400 / max(size))
    pitch = dice.scale(min(20, largest) if paper else 10, max(largest, 18 if paper else 11))
    return Order(Puzzle.from_grid(grid, colors=names), marks, theme, pitch, fonts, palette)


def capture(
    dice: Dice, order: Order, least_digit: int = MIN_DIGIT_PIXELS + 1, *, typed: float = 0
) -> Scene:
    """``typed`` is the chance that a black-and-white puzzle is printed in a terminal."""
    in_terminal = dice.chance(typed) and not order.palette and not order.clue_style
    page = (terminal.compose if in_terminal else compose)(dice, order)
    least_scale = max(least_digit / page.clue_style.height, 10 / order.pitch)
    image, to_image = camera.resave(page.image, dice, least_scale)
    return Scene(image, order.puzzle, order.marks, page, to_image)


def shoot(dice: Dice, order: Order, turn: float, least_digit: int = 11) -> Scene:
    page = compose(dice, replace(order, least_digit=least_digit))
    image, to_image = camera.photograph(
        page.image, dice, digit_height=page.clue_style.height, turn=turn,
        monitor=not order.theme.paper,
    )  # fmt: skip
    return Scene(image, order.puzzle, order.marks, page, to_image, is_photo=True)


def screen(seed: int, fonts: str = "held-out", *, colors: bool = False) -> Scene:
    dice = Dice(f"screen {seed} {colors}")
    size = random_size(dice, 40 if colors else 100)
    count = min(dice.choice([2, 2, 3, 3, 4, 5, 6, 8, 12]), min(size)) if colors else 0
    order = random_order(dice, size, fonts, paper=False, colors=count)
    return capture(
        dice, replace(order, margin=min(12, 500 / order.pitch)), typed=0.03 * (max(size) <= 40)
    )


def misprinted(seed: int, fonts: str = "held-out") -> Scene:
    """A screen with one wrong number. Its puzzle is as printed, and has no solution."""
    dice = Dice(f"misprinted {seed}")
    order = random_order(dice, random_size(dice, 25), fonts, paper=False)
    return capture(dice, replace(order, puzzle=pictures.with_misprint(dice, order.puzzle)))


def padded(seed: int, fonts: str = "held-out") -> Scene:
    """A screen whose puzzle has empty lines at its edges, which no total can confirm."""
    dice = Dice(f"padded {seed}")
    order = random_order(dice, random_size(dice, 20), fonts, paper=False)
    lines = [[dice.choice([0, 0, 1, 1, 2, 4]) for _ in "ab"] for _ in "yx"]
    grid = np.pad([list(row) for row in order.puzzle.goal or ()], lines, constant_values=EMPTY)
    goal = tuple("".join(row) for row in grid)
    marks = pictures.random_marks(dice, goal, dice.choice([0, dice.random()]), crosses=True)
    return capture(dice, replace(order, puzzle=Puzzle.from_grid(goal), marks=marks))


def small(seed: int, fonts: str = "held-out") -> Scene:
    """A screen with so few clues that a wrong reading of it can have a solution by luck."""
    dice = Dice(f"small {seed}")
    size = dice.choice([(5, 5), (dice.randint(3, 10), dice.randint(3, 10))])
    order = random_order(dice, size, fonts, paper=False, colors=dice.choice([0, 0, 0, 0, 2, 3]))
    return capture(dice, order, typed=0.15)


def spacious(seed: int, fonts: str = "held-out") -> Scene:
    """A small board that fills a window, with clues in text of the usual size."""
    dice = Dice(f"tiny {seed}")
    order = random_order(
        dice, dice.choice([(5, 5), (dice.randint(4, 10),) * 2]), fonts, paper=False
    )
    look = plain_text_clues(dice, order.pitch, least_height=9)
    order = replace(order, pitch=look.height / dice.uniform(0.09, 0.2), clue_style=look, margin=1.5)
    return capture(dice, order, least_digit=9)


def photo(seed: int, fonts: str = "held-out") -> Scene:
    dice = Dice(f"photo {seed}")
    order = random_order(dice, random_size(dice, 70), fonts, paper=dice.chance(0.88))
    turn = dice.choices([0, 90, 180, 270, dice.uniform(0, 360)], [60, 10, 10, 10, 10])[0]
    order = replace(order, pitch=max(order.pitch, 22), margin=5)
    return shoot(dice, order, turn + dice.uniform(-10, 10))
