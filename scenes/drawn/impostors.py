"""Grids with numbers that are not nonograms: other games, tables, and paper."""

import string
from collections.abc import Callable
from dataclasses import replace
from itertools import product

import numpy as np

from nonoscan.puzzle import CROSSED, FILLED, UNTOUCHED, Puzzle
from nonoscan.vision.arrays import Pixels
from scenes import camera, canvas
from scenes.canvas import Box
from scenes.dice import Dice
from scenes.drawn import boards, mishaps
from scenes.drawn.style import random_clues
from scenes.typeface import choose_typeface

BLACK, GREY, PALE = (0, 0, 0), (170, 170, 170), (232, 232, 232)
MARGIN = 40


class Sheet:
    def __init__(self, dice: Dice, size: tuple[int, int], pitch: tuple[int, int], fonts: str):
        self.size, self.pitch = size, pitch
        width, height = (count * step + 2 * MARGIN for count, step in zip(size, pitch, strict=True))
        self.image: Pixels = np.full((height, width, 3), 255, np.uint8)
        self.face = choose_typeface(dice, max(8, pitch[1] // 2), fonts)
        self.cells = [(row, column) for row in range(size[1]) for column in range(size[0])]

    def box(self, row: int, column: int, span: int = 1) -> Box:
        left, top = MARGIN + column * self.pitch[0], MARGIN + row * self.pitch[1]
        return Box(left, top, left + span * self.pitch[0] + 1, top + span * self.pitch[1] + 1)

    def rule(self, color: tuple[int, int, int]) -> None:
        for cell in self.cells:
            canvas.frame(self.image, self.box(*cell), color, 1)

    def write(self, row: int, column: int, text: str) -> None:
        canvas.stamp(self.image, self.face.write(text).mask, self.box(row, column).centre, BLACK)


def sudoku(dice: Dice, fonts: str) -> Pixels:
    sheet = Sheet(dice, (9, 9), (dice.randint(24, 60),) * 2, fonts)
    sheet.rule(GREY)
    for row, column in sheet.cells:
        if row % 3 == column % 3 == 0:
            canvas.frame(sheet.image, sheet.box(row, column, 3), BLACK, 2)
        if dice.chance(0.38):
            sheet.write(row, column, str((row * 3 + row // 3 + column) % 9 + 1))
    return sheet.image


def crossword(dice: Dice, fonts: str) -> Pixels:
    pitch = dice.randint(28, 50)
    sheet = Sheet(dice, (dice.randint(9, 15),) * 2, (pitch, pitch), fonts)
    small = choose_typeface(dice, max(7, pitch // 4), fonts)
    blocks = {cell for cell in sheet.cells if dice.chance(0.2)}
    sheet.rule(BLACK)
    number = 0
    for row, column in sheet.cells:
        if (row, column) in blocks:
            canvas.fill(sheet.image, sheet.box(row, column), BLACK)
        elif not row * column or {(row - 1, column), (row, column - 1)} & blocks:
            number += 1
            spot = sheet.box(row, column).at(0.28, 0.22)
            canvas.stamp(sheet.image, small.write(str(number)).mask, spot, BLACK)
    return sheet.image


def spreadsheet(dice: Dice, fonts: str) -> Pixels:
    height = dice.randint(18, 28)
    size = dice.randint(6, 14), dice.randint(12, 30)
    sheet = Sheet(dice, size, (round(height * dice.uniform(1.2, 3.5)), height), fonts)
    used, largest = (dice.randint(2, size[1]), dice.randint(2, size[0])), dice.choice([9, 99])
    for row, column in sheet.cells:
        if not row * column:
            canvas.fill(sheet.image, sheet.box(row, column), PALE)
            sheet.write(row, column, str(row) if row else (" " + string.ascii_uppercase)[column])
        elif row < used[0] and column < used[1] and dice.chance(0.8):
            sheet.write(row, column, str(dice.randint(1, largest)))
    sheet.rule(GREY)
    return sheet.image


def graph_paper(dice: Dice, fonts: str) -> Pixels:
    sheet = Sheet(
        dice, (dice.randint(15, 40), dice.randint(15, 40)), (dice.randint(12, 30),) * 2, fonts
    )
    sheet.rule(dice.color(0.5, 0.8))
    return sheet.image


def table(dice: Dice, fonts: str) -> Pixels:
    """A calendar, a times table, or the numbers of a game such as Minesweeper."""
    height, kind = dice.randint(22, 50), dice.pick(calendar=1, times=1, scattered=2)
    size = (7, 6) if kind == "calendar" else (dice.randint(6, 13),) * 2
    sheet, share = Sheet(dice, size, (height, height), fonts), dice.uniform(0.2, 1)
    sheet.rule(dice.choice([GREY, BLACK]))
    for row, column in sheet.cells:
        if kind == "calendar":
            sheet.write(row, column, str((7 * row + column + 27) % 31 + 1))
        elif kind == "times":
            sheet.write(row, column, str(max(row, 1) * max(column, 1)))
        elif dice.chance(share):
            sheet.write(row, column, str(dice.randint(1, 4)))
    return sheet.image


def kakuro(dice: Dice, fonts: str) -> Pixels:
    pitch = dice.randint(34, 60)
    sheet = Sheet(dice, (dice.randint(6, 12),) * 2, (pitch, pitch), fonts)
    small, solved = choose_typeface(dice, pitch // 4, fonts), dice.chance(0.5)
    ground, ink = dice.choice([(BLACK, PALE), (GREY, BLACK), (PALE, BLACK)])
    blocks = {cell for cell in sheet.cells if not min(cell) or dice.chance(0.22)}
    for row, column in sheet.cells:
        box = sheet.box(row, column)
        if (row, column) not in blocks:
            if solved:
                sheet.write(row, column, str(dice.randint(1, 9)))
            continue
        canvas.fill(sheet.image, box, ground)
        canvas.stroke(sheet.image, [box.at(0, 0), box.at(1, 1)], ink, 1)
        for cell, spot in (((row, column + 1), (0.7, 0.28)), ((row + 1, column), (0.3, 0.72))):
            if cell in sheet.cells and cell not in blocks:
                total = small.write(str(dice.randint(3, 35))).mask
                canvas.stamp(sheet.image, total, box.at(*spot), ink)
    sheet.rule(BLACK)
    return sheet.image


def clues_alone(dice: Dice, fonts: str) -> Pixels:
    """A block of boxed column clues, with no field."""
    pitch, depth = dice.randint(22, 50), dice.randint(4, 8)
    sheet = Sheet(dice, (dice.randint(8, 20), depth), (pitch, pitch), fonts)
    sheet.rule(dice.choice([GREY, BLACK]))
    for column in range(sheet.size[0]):
        for row in range(dice.randrange(depth), depth):
            sheet.write(row, column, str(round(dice.scale(1, 9))))
    return sheet.image


def listing(dice: Dice, fonts: str) -> Pixels:
    """Lines of numbers with no board, as in a puzzle's file or a program's output."""
    height, longest = dice.randint(16, 30), dice.randint(2, 7)
    sheet = Sheet(dice, (2 * longest + 2, dice.randint(10, 24)), (height, height), fonts)
    starts = [0, longest + 2][: dice.randint(1, 2)]
    for row in range(sheet.size[1]):
        for start in starts:
            for place in range(dice.randint(1, longest)):
                sheet.write(row, start + place, str(round(dice.scale(1, 12))))
    return sheet.image


def counts(dice: Dice, fonts: str) -> Pixels:
    """One number to a line: counts as in Tents and Battleships, a view, a sum, or its own place."""
    width = dice.choice([5, 6, 7, 8, 10, 10, 12, 15])
    size = width, dice.choice([width, width, width + dice.randint(1, 4)])
    order = boards.random_order(dice, size, fonts, paper=dice.chance(0.3))
    noise, kind = dice.arrays(), dice.pick(counts=6, views=2, sums=1, places=2)
    hidden = noise.random(size[::-1]) < dice.uniform(0.15, 0.55)

    def numbers(axis: int) -> list[list[int]]:
        lines = size[axis]
        kinds = {
            "counts": hidden.sum(axis=axis),
            "views": noise.integers(0, 5, lines),
            "sums": noise.integers(3, 5 * width, lines),
            "places": np.arange(lines) + 1,
        }
        return [[number] for number in kinds[kind].tolist()]

    rows, columns = numbers(1), numbers(0)
    marks = noise.choice(
        [UNTOUCHED, UNTOUCHED, dice.choice([UNTOUCHED, FILLED, CROSSED])], hidden.shape
    )
    order = replace(order, puzzle=Puzzle(rows, columns), marks=tuple(map("".join, marks)))
    order = replace(order, pitch=dice.scale(22, 60), margin=2)
    look = random_clues(dice, order.pitch, paper=order.theme.paper, colors=False)
    if kind == "counts" and dice.chance(0.85 if size[0] == 5 else 0.45):
        look = replace(look, row_sides=("right",), column_sides=("bottom",))
    scene = boards.capture(dice, replace(order, clue_style=look))
    return (
        mishaps.cut(scene, dice, dice.choice(mishaps.SIDES)) if dice.chance(0.15) else scene
    ).image


def route(dice: Dice, fonts: str) -> Pixels:
    """Counts of the cells on a path, as in Tracks or Snake. They often solve as a nonogram too."""
    side = dice.choice([4, 5, 5, 5, 6])
    path = [(dice.randrange(side), 0)]
    for _ in range(dice.randint(2 * side, side * side)):
        row, column = path[-1]
        steps = (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)
        path += dice.sample([one for one in steps if 0 <= min(one) <= max(one) < side], 1)
    taken = np.zeros((side, side), bool)
    taken[*np.transpose(path)] = True
    sheet = Sheet(dice, (side + 2, side + 2), (dice.randint(26, 60),) * 2, fonts)
    ground, ink = dice.color(0.6, 0.9), dice.color(0, 0.4)
    for row, column in dice.sample(sorted({*path}), dice.randint(1, (len({*path}) + 1) // 2)):
        canvas.fill(sheet.image, box := sheet.box(row + 1, column + 1), ground)
        if dice.chance(0.7):
            ends = box.at(dice.choice([0, 1]), 0.5), box.at(0.5, dice.choice([0, 1]))
            canvas.stroke(sheet.image, [ends[0], box.centre, ends[1]], ink, box.width / 5)
    for row, column in product(range(1, side + 1), repeat=2):
        canvas.frame(sheet.image, sheet.box(row, column), GREY, 1)
    beside, over = dice.choice([(side + 1, 0), (side + 1, 0), (side + 1, side + 1)])
    for line in range(side):
        sheet.write(line + 1, beside, str(taken[line].sum()))
        sheet.write(over, line + 1, str(taken[:, line].sum()))
    return sheet.image


def counts_all_round(dice: Dice, fonts: str) -> Pixels:
    """Each side has numbers of its own, as in Magnets, where either pair may solve by luck."""
    width, height = (dice.randint(4, 6) for _ in "wh")
    sheet = Sheet(dice, (width + 2, height + 2), (dice.randint(26, 60),) * 2, fonts)
    rule, share = dice.choice([GREY, BLACK]), dice.uniform(0.3, 0.7)
    for row, column in product(range(1, height + 1), range(1, width + 1)):
        canvas.frame(sheet.image, sheet.box(row, column), rule, 1)
    for top, left in ((0, 0), (height + 1, width + 1)):
        hidden = dice.arrays().random((height, width)) < share
        for row, count in enumerate(hidden.sum(axis=1), 1):
            sheet.write(row, left, str(count))
        for column, count in enumerate(hidden.sum(axis=0), 1):
            sheet.write(top, column, str(count))
    return sheet.image


def hexagons(dice: Dice, fonts: str) -> Pixels:
    """A six-sided board of hexagons, with numbers round it."""
    side, pitch, turn = dice.randint(3, 7), dice.randint(26, 56), dice.choice([0, np.pi / 6])
    sheet = Sheet(dice, (2 * side + 3,) * 2, (pitch, pitch), fonts)
    middle = complex(*Box(0, 0, *sheet.image.shape[1::-1]).centre)
    steps = pitch * np.exp(1j * (turn + np.arange(7) * np.pi / 3))
    corners = steps * np.exp(1j * np.pi / 6) / np.sqrt(3)
    for across, down in product(range(-side - 1, side + 2), repeat=2):
        ring = max(abs(across), abs(down), abs(across + down))
        at = middle + across * steps[0] + down * steps[1]
        if ring < side:
            canvas.stroke(sheet.image, [(one.real, one.imag) for one in at + corners], BLACK, 1.5)
        elif ring <= side + dice.chance(0.5):
            number = sheet.face.write(str(dice.randint(1, side))).mask
            canvas.stamp(sheet.image, number, (at.real, at.imag), BLACK)
    return sheet.image


def bare_board(dice: Dice, fonts: str) -> Pixels:
    """Pixel art or a game's board: the cells of a nonogram, with room round them and no clues."""
    order = boards.random_order(dice, boards.random_size(dice, 16), fonts, paper=False)
    scene = boards.capture(dice, replace(order, pitch=dice.scale(16, 40)))
    (left, top), (right, bottom) = scene.field.crossings[[0, -1], [0, -1]]
    field = canvas.region(scene.image, Box(left, top, right, bottom).inset(-1))
    image = np.full((*np.add(field.shape[:2], 4 * MARGIN), 3), order.theme.page, np.uint8)
    image[2 * MARGIN : -2 * MARGIN, 2 * MARGIN : -2 * MARGIN] = field
    return image


IMPOSTORS: list[Callable[[Dice, str], Pixels]] = [
    sudoku, crossword, spreadsheet, graph_paper, table, listing, kakuro, clues_alone,
    bare_board,
]  # fmt: skip


def any_impostor(dice: Dice, fonts: str) -> Pixels:
    """Often cropped close, since a grid that meets the picture's edge need not be cut off."""
    if dice.chance(0.4):
        return counts(dice, fonts)
    image = dice.choices([counts_all_round, route, dice.choice(IMPOSTORS)], [2, 3, 5])[0](
        dice, fonts
    )
    cropped = dice.choice([0, dice.randint(MARGIN - 10, MARGIN + 20)])
    inner = Box(0, 0, *image.shape[1::-1]).inset(cropped)
    return camera.resave(np.ascontiguousarray(canvas.region(image, inner)), dice, 0.7)[0]
