"""Whole scenes from the browser. With the same Chromium and fonts, a seed gives the same scene."""

from dataclasses import replace
from typing import Any

import numpy as np

from nonoscan.puzzle import FILLED, Puzzle
from scenes import camera, hiding, pictures
from scenes.browser import markup
from scenes.browser.chromium import Chromium, Page
from scenes.browser.look import random_look
from scenes.dice import Dice
from scenes.drawn.boards import random_order, random_size
from scenes.drawn.page import Order
from scenes.scene import Scene


def _draw(browser: Chromium, dice: Dice, order: Order, board: markup.Board, **choices: Any) -> Page:
    lines, colors = max(order.puzzle.width, order.puzzle.height), bool(order.palette)
    look = replace(random_look(dice, order.theme, lines, order.fonts, colors=colors), **choices)
    if look.skin == "bare":  # Nothing but its picture shows such a board.
        look = replace(look, skin="bare" if "." not in "".join(board.marks[0]) else "ruled")
    return browser.draw(markup.page(dice, board, look), look.scale)


def _order(dice: Dice, size: tuple[int, int], fonts: str) -> Order:
    colors = min(dice.choice([2, 2, 3, 4, 6]), min(size)) if dice.chance(0.12) else 0
    return random_order(dice, size, fonts, paper=False, colors=colors)


def _saved(dice: Dice, order: Order, page: Page, share: float) -> Scene:
    """That share of the screenshots are scaled or compressed on their way."""
    image, to_image = page.image, lambda at: at
    if dice.chance(share):
        digit = float(np.median([one.box.height for one in page.numbers] or [10]))
        image, to_image = camera.resave(page.image, dice, 7 / digit)
    return Scene(image, order.puzzle, order.marks, page, to_image)


def screen(browser: Chromium, seed: int, fonts: str = "held-out", **choices: Any) -> Scene:
    """``choices`` set parts of the ``Look``."""
    dice = Dice(f"browser {seed}")
    return capture(browser, dice, _order(dice, random_size(dice, 30), fonts), **choices)


def capture(
    browser: Chromium, dice: Dice, order: Order, unknown: float = 0, **choices: Any
) -> Scene:
    """That share of the numbers are printed as ``?``."""
    board = markup.Board(order.puzzle, order.marks, order.palette, unknown)
    return _saved(dice, order, _draw(browser, dice, order, board, **choices), 0.4)


def lesson_scene(browser: Chromium, seed: int, fonts: str) -> Scene:
    """A smaller board, often with clues of no picture, and with more of what is rare."""
    dice = Dice(f"browser lesson {seed} {fonts}")
    width, height = (dice.choice([5, 5, 10, 15, dice.randint(3, 14)]) for _ in "wh")
    order = _order(dice, (width, height), fonts)
    if dice.chance(0.55):
        inks = "".join(order.palette) or FILLED
        rows, columns = (pictures.invented_clues(dice, n, inks, 40) for n in (height, width))
        order = replace(order, puzzle=Puzzle(rows, columns, colors=order.puzzle.colors))
    if dice.chance(0.35):
        puzzle, marks = pictures.with_empty_edges(dice, order.puzzle, order.marks)
        order = replace(order, puzzle=puzzle, marks=marks)
    unknown, triangles = 0.25 * dice.chance(0.12), 0.35 * dice.chance(0.06)
    board = markup.Board(order.puzzle, order.marks, order.palette, unknown, triangles)
    page = _draw(browser, dice, order, board)
    if dice.chance(0.1) and not triangles:
        hide = dice.choice([hiding.crossed_out, hiding.crossed_out, hiding.blotted])
        page = replace(page, numbers=hide(page.image, dice, page.numbers, dice.uniform(0.1, 0.4)))
    digit = float(np.median([one.box.height for one in page.numbers] or [0]))
    if digit > 11 and dice.chance(0.15):
        image, to_image = camera.photograph(
            page.image, dice, digit_height=digit, turn=dice.uniform(-10, 10), monitor=True
        )
        return Scene(image, order.puzzle, order.marks, page, to_image, is_photo=True)
    return _saved(dice, order, page, 0.7)
