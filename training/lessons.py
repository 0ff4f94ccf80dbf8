"""The small, quick scenes that lessons are cut from, and their numbers' places on the lattice."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from nonoscan.limits import MAX_SIDE
from nonoscan.puzzle import CROSSED, EMPTY, FILLED, UNTOUCHED, Puzzle, Run
from nonoscan.vision.arrays import Floats
from nonoscan.vision.reader.locate.mesh import continued
from scenes import mixture, pictures
from scenes.browser import boards as pages
from scenes.browser.chromium import Chromium
from scenes.dice import Dice
from scenes.drawn import boards, clutter, quirky
from scenes.drawn.page import Order
from scenes.drawn.style import plain_text_clues, random_clues, random_field
from scenes.figures import boards as figures
from scenes.scene import Printed, Scene

MARGIN = 40
"""Cells of lattice round the field, enough for any clue."""
IGNORE = -1
LOOKS = {"console": 19, "terminal": 6, "tight": 5, "notebook": 4, "shades": 3, "pale": 2}
LOOKS |= {"errors": 2, "arrows": 2, "stacked": 2, "inverse": 1, "wrapped": 1, "erased": 1}
"""Of eighty screens in black and white, how many have each of the rarer looks."""


class Number(NamedTuple):
    """A printed number, in the field's lattice coordinates."""

    printed: Printed
    rows: Floats
    columns: Floats
    digits: Floats
    """The columns at which each digit starts and ends."""


def _invented(dice: Dice, size: tuple[int, int], most: int) -> Puzzle:
    rows, columns = (pictures.invented_clues(dice, lines, FILLED, most) for lines in size[::-1])
    return Puzzle(rows, columns)


def rare_scene(seed: int, fonts: str) -> Scene:
    """Only the looks that the reader finds hardest."""
    dice = Dice(f"rare lesson {seed} {fonts}")
    size = dice.randint(5, 12), dice.randint(5, 12)
    order = boards.random_order(dice, size, fonts, paper=False)
    invented = _invented(dice, size, 15)
    order = replace(order, pitch=dice.scale(14, 40), least_digit=6)
    if dice.chance(0.6):
        order = replace(order, puzzle=invented)
    kind = dice.pick(console=35, commas=10, notebook=10, text=45)
    if kind == "commas":
        return boards.capture(dice, replace(order, quirks=frozenset(["commas"])), typed=1)
    if kind == "text":
        look = plain_text_clues(dice, order.pitch, least_height=8)
        order = boards.random_order(dice, (5, 5), fonts, paper=False)
        pitch = look.height / dice.uniform(0.11, 0.25)
        order = replace(order, pitch=pitch, clue_style=look, margin=1.5)
        listed = dice.chance(0.6)
        return boards.capture(dice, replace(order, quirks=frozenset(["listed"] if listed else [])))
    return quirky.LOOKS[kind](dice, order)


def large_scene(seed: int, fonts: str) -> Scene:
    """The clues of a very large puzzle, mostly with three digits squeezed into one box."""
    dice = Dice(f"large lesson {seed} {fonts}")
    size, pitch = (dice.randint(6, 12), dice.randint(6, 12)), dice.scale(16, 36)
    order = boards.random_order(dice, size, fonts, paper=dice.chance(0.7))
    rows, columns = (
        [[Run(dice.randint(1, MAX_SIDE)) for _ in range(dice.randint(2, 5))] for _ in range(lines)]
        for lines in size[::-1]
    )
    look = random_clues(dice, pitch, paper=True, colors=False)
    order = replace(order, puzzle=Puzzle(rows, columns), pitch=pitch, clue_style=look, margin=1)
    return boards.capture(dice, order, least_digit=9)


def padded_scene(seed: int, fonts: str) -> Scene:
    """A small board with empty lines at its edges, often in a terminal and well into play."""
    dice = Dice(f"padded lesson {seed} {fonts}")
    order = boards.random_order(dice, (dice.randint(3, 8), dice.randint(3, 8)), fonts, paper=False)
    lines = [[dice.choice([0, 0, 0, 1, 1, 2, 3]) for _ in "ab"] for _ in "yx"]
    grid = np.pad([list(row) for row in order.puzzle.goal or ()], lines, constant_values=EMPTY)
    goal = tuple("".join(row) for row in grid)
    played = dice.choice([0, dice.random(), 1])
    marks = pictures.random_marks(dice, goal, played, crosses=dice.chance(0.7))
    order = replace(order, puzzle=Puzzle.from_grid(goal), marks=marks, pitch=dice.scale(14, 50))
    return boards.capture(dice, order, typed=0.5)


def parted_scene(seed: int, fonts: str) -> Scene:
    """A board that empty lines part or surround, on screen or on paper."""
    dice = Dice(f"parted lesson {seed} {fonts}")
    size, photo = (dice.randint(6, 22), dice.randint(6, 22)), dice.chance(0.45)
    order = boards.random_order(dice, size, fonts, paper=dice.chance(0.88 if photo else 0.05))
    goal = order.puzzle.goal or ()
    goal = pictures.with_a_gap(dice, goal) if dice.chance(0.6) else goal
    goal = pictures.with_empty_lines(dice, goal) if dice.chance(0.5) else goal
    order = replace(mixture.with_goal(dice, order, goal), pitch=dice.scale(18, 34), margin=2)
    if photo:
        return boards.shoot(dice, order, dice.uniform(-10, 10))
    return boards.capture(dice, order, typed=0.2)


def struck_scene(seed: int, fonts: str) -> Scene:
    """An app that greys its finished numbers and strikes them out, often photographed."""
    dice = Dice(f"struck lesson {seed} {fonts}")
    size = dice.randint(5, 12), dice.randint(5, 12)
    order = boards.random_order(dice, size, fonts, paper=False)
    if dice.chance(0.5):
        order = replace(order, puzzle=_invented(dice, size, 30))
    order = replace(order, pitch=dice.scale(18, 40), margin=2, quirks=frozenset(["struck"]))
    if dice.chance(0.45):
        return boards.shoot(dice, order, dice.uniform(-10, 10))
    return boards.capture(dice, replace(order, least_digit=9), least_digit=9)


def patterned_scene(seed: int, fonts: str) -> Scene:
    """Untouched cells that are not plain: they hold specks, signs or counters, or lie in shade."""
    dice = Dice(f"patterned lesson {seed} {fonts}")
    size, pitch = (dice.randint(5, 24), dice.randint(5, 24)), dice.scale(12, 36)
    order = boards.random_order(dice, size, fonts, paper=False)
    build = dice.pick(specks=3, typed=3, chequered=1, tiles=2, ruled=4)
    played = dice.choice([0, dice.random() / 10, dice.random(), dice.random()])
    marks = pictures.random_marks(dice, order.puzzle.goal or (), played, crosses=dice.chance(0.7))
    field = replace(random_field(dice, pitch, paper=False), build=build)
    order = replace(order, marks=marks, pitch=pitch, field_style=field, margin=2)
    if dice.chance(0.4):
        order = replace(order, quirks=frozenset(["counters"]))
    scene = boards.capture(dice, order)
    return replace(scene, image=clutter.textured(scene.image, dice)) if dice.chance(0.6) else scene


def usual_scene(seed: int, fonts: str) -> Scene:
    """A true puzzle, in the sizes and with the surroundings that the benchmarks draw."""
    kinds = {boards.small: 45, boards.padded: 18, boards.screen: 12, boards.photo: 7}
    kinds |= {boards.spacious: 8, partial(boards.screen, colors=True): 10}
    draw = Dice(f"usual lesson {seed}").choices([*kinds], [*kinds.values()])[0]
    return draw(seed, fonts)


def hidden_scene(browser: Chromium, seed: int, fonts: str) -> Scene:
    """Many numbers are crossed out, or printed as ``?``."""
    dice = Dice(f"hidden lesson {seed} {fonts}")
    size, photo = (dice.randint(5, 12), dice.randint(5, 12)), dice.chance(0.4)
    order = boards.random_order(dice, size, fonts, paper=photo)
    if dice.chance(0.6):
        order = replace(order, puzzle=_invented(dice, size, 30))
    if not photo and dice.chance(0.35):
        return pages.capture(browser, dice, order, dice.uniform(0.1, 0.4))
    order = replace(order, pitch=dice.scale(20, 44), margin=2, least_digit=9)
    order = replace(order, crossings=dice.uniform(0.15, 0.6))
    if photo:
        return boards.shoot(dice, order, dice.uniform(-8, 8))
    return boards.capture(dice, order, least_digit=9)


def questioned_scene(seed: int, fonts: str, *, solvable: bool = False) -> Scene:
    """A screen or a sheet that prints ``?`` for some lengths. A 7 or a 2 looks much like one."""
    dice = Dice(f"questioned lesson {seed} {fonts}")
    size, photo = (dice.randint(5, 15), dice.randint(5, 15)), dice.chance(0.3)
    order = boards.random_order(dice, size, fonts, paper=photo or dice.chance(0.4))
    if not solvable:
        order = replace(order, puzzle=_invented(dice, size, 30))
    order = replace(order, questions=dice.uniform(0.05, 0.3), margin=2, least_digit=9)
    order = replace(order, pitch=dice.scale(20, 40 if photo else 70))
    if photo:
        return boards.shoot(dice, order, dice.uniform(-8, 8))
    return boards.capture(dice, order, least_digit=9)


def deep_scene(browser: Chromium, seed: int, fonts: str) -> Scene:
    """A figure, or a board whose clues are deep and uneven: one may reach far past all others."""
    dice = Dice(f"deep lesson {seed} {fonts}")
    if dice.chance(0.2):
        return mixture.detailed(browser, dice, fonts)
    size, photo = (dice.randint(5, 12), dice.randint(5, 12)), dice.chance(0.15)
    order = boards.random_order(dice, size, fonts, paper=photo)
    order = replace(order, pitch=dice.scale(16, 40), margin=3)
    if dice.chance(0.7):
        clues = [list(pictures.invented_clues(dice, n, FILLED, 30)) for n in size[::-1]]
        for block in clues:
            block[dice.randrange(len(block))] = tuple(
                Run(round(dice.scale(1, 6))) for _ in range(dice.randint(6, 18))
            )
        order = replace(order, puzzle=Puzzle(*clues))
    if photo:
        return boards.shoot(dice, order, dice.uniform(-8, 8))
    source = dice.pick(figure=40, browser=20, screen=40)
    if source == "screen":
        return boards.capture(dice, order, typed=0.3)
    if source == "figure":
        return figures.capture(browser, dice, order)
    return pages.capture(browser, dice, order)


def begun_scene(browser: Chromium, seed: int, fonts: str) -> Scene:
    """A few marks, anywhere. A lone cross has only its shape to tell it from a star or a digit."""
    dice = Dice(f"begun lesson {seed} {fonts}")
    size, photo = (dice.randint(5, 16), dice.randint(5, 16)), dice.chance(0.08)
    order = boards.random_order(dice, size, fonts, paper=photo)
    fills, crosses = dice.scale(0.01, 0.5), dice.scale(0.01, 0.2)
    marks = dice.arrays().choice(
        [FILLED, CROSSED, UNTOUCHED], size[::-1], p=[fills, crosses, 1 - fills - crosses]
    )
    order = replace(order, marks=tuple(map("".join, marks)), pitch=dice.scale(14, 44), margin=2)
    if photo:
        return boards.shoot(dice, order, dice.uniform(-8, 8))
    return pages.capture(browser, dice, order) if dice.chance(0.15) else boards.capture(dice, order)


def wide_scene(browser: Chromium, seed: int, fonts: str) -> Scene:
    """A large board, often in play, whose picture may have wide bands of one mark."""
    dice = Dice(f"wide lesson {seed} {fonts}")
    if dice.chance(0.4):
        return mixture.detailed(browser, dice, fonts, 40)
    size, photo = (dice.randint(15, 50), dice.randint(15, 50)), dice.chance(0.15)
    colors = dice.randint(2, 6) * dice.chance(0.15)
    order = boards.random_order(dice, size, fonts, paper=photo or dice.chance(0.1), colors=colors)
    order = replace(order, pitch=dice.scale(13, 28), margin=3)
    if dice.chance(0.35):
        order = _parted(dice, order)
    if photo:
        return boards.shoot(dice, order, dice.uniform(-8, 8))
    return boards.capture(dice, order, typed=0.05)


def _parted(dice: Dice, order: Order) -> Order:
    return mixture.with_goal(dice, order, pictures.with_a_gap(dice, order.puzzle.goal or ()))


def lesson_scene(seed: int, fonts: str) -> Scene:
    dice = Dice(f"lesson {seed} {fonts}")
    photo = dice.chance(0.33)
    width, height = (
        dice.choice([5, 10, 15, dice.randint(3, 12), dice.randint(3, 22)]) for _ in "wh"
    )
    colors = dice.randint(2, 8) if dice.chance(0.15) else 0
    paper = dice.chance(0.88 if photo else 0.05)
    order = boards.random_order(dice, (width, height), fonts, paper=paper, colors=colors)
    order = replace(order, pitch=dice.scale(15, 42) if photo else dice.scale(10, 70), least_digit=6)
    rare = not (photo or colors) and dice.chance(sum(LOOKS.values()) / 80)
    kind = dice.pick(**LOOKS) if rare else None
    if not (photo or kind) and dice.chance(0.14):
        # A small board that fills a window, with text of the usual size.
        look = plain_text_clues(dice, order.pitch, least_height=8, colors=bool(colors))
        order = boards.random_order(
            dice, (dice.randint(3, 8), dice.randint(3, 8)), fonts, paper=False, colors=colors
        )
        order = replace(
            order, pitch=look.height / dice.uniform(0.11, 0.28), clue_style=look, margin=1.5
        )
    elif dice.chance(0.65):
        inks = "".join(order.palette) or FILLED
        most = 15 if kind == "console" else 104 if order.pitch < 24 or kind else 250
        rows, columns = (pictures.invented_clues(dice, n, inks, most) for n in (height, width))
        order = replace(order, puzzle=Puzzle(rows, columns, colors=order.puzzle.colors))
    elif dice.chance(0.25):
        order = _parted(dice, order)
    if dice.chance(0.3):
        puzzle, marks = pictures.with_empty_edges(dice, order.puzzle, order.marks)
        order = replace(order, puzzle=puzzle, marks=marks)
    crossings = dice.uniform(0.1, 0.5) * dice.chance(0.1) * (order.pitch > 16)
    order = replace(order, blots=0.15 * dice.chance(0.08), crossings=crossings)
    if kind:
        return quirky.LOOKS[kind](dice, order)
    if photo:
        return boards.shoot(dice, order, dice.uniform(-12, 12), least_digit=dice.choice([8, 11]))
    return boards.capture(dice, order, least_digit=dice.choice([6, 8]), typed=0.1)


def numbers_of(scene: Scene) -> list[Number]:
    xs, ys = (continued(rules, MARGIN) for rules in scene.page.rules)
    columns, rows = np.arange(len(xs)) - MARGIN, np.arange(len(ys)) - MARGIN
    return [
        Number(
            one,
            np.interp([one.box.top, one.box.bottom], ys, rows),
            np.interp([one.box.left, one.box.right], xs, columns),
            np.interp([(digit.left, digit.right) for digit in one.digits], xs, columns),
        )
        for one in scene.page.numbers
    ]
