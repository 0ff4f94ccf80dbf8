"""Grids with numbers that are not nonograms: a sudoku, a crossword, a spreadsheet, graph paper."""

import string
from collections.abc import Callable

import numpy as np

from nonoscan.vision.arrays import Pixels
from scenes import canvas
from scenes.canvas import Box
from scenes.dice import Dice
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


IMPOSTORS: list[Callable[[Dice, str], Pixels]] = [sudoku, crossword, spreadsheet, graph_paper]
