"""Boards in play, with the player's mistakes and the numbers that they have crossed out."""

from dataclasses import replace
from itertools import count

import numpy as np

from nonoscan.puzzle import CROSSED, EMPTY, FILLED, UNTOUCHED, Grid, Marks, Puzzle
from nonoscan.solver import solve
from scenes import canvas, pictures
from scenes.browser import boards as pages
from scenes.browser.chromium import Chromium
from scenes.canvas import Box
from scenes.dice import Dice
from scenes.drawn import boards, mishaps, quirky
from scenes.drawn.style import Quirk
from scenes.scene import Scene


def crossed_clues(seed: int, fonts: str = "held-out", *, mistakes: int = 0) -> Scene:
    """A puzzle with one solution, on screen or paper. Up to half its finished runs are crossed."""
    dice = Dice(f"crossed clues {seed}")
    paper = dice.chance(0.4)
    size = boards.random_size(dice, 20)
    orders = (boards.random_order(dice, size, fonts, paper=paper) for _ in count())
    order = next(one for one in orders if solve(one.puzzle).verdict == "unique")
    goal = order.puzzle.goal or ()
    marks = pictures.random_marks(dice, goal, dice.uniform(0.2, 0.8), crosses=dice.chance(0.7))
    for _ in range(mistakes):
        marks = _with_a_longer_run(dice, order.puzzle, marks)
    order = replace(
        order, marks=marks, pitch=dice.scale(22, 44), margin=2, least_digit=10,
        finished=dice.uniform(0.1, 0.5),
    )  # fmt: skip
    if paper:
        return boards.shoot(dice, order, dice.uniform(-8, 8))
    return boards.capture(dice, order, least_digit=9)


def with_mistakes(browser: Chromium | None, seed: int, fonts: str) -> Scene:
    """Half have mistakes of some kind, and half have something lying on them."""
    dice = Dice(f"mistakes {seed} {fonts}")
    source = dice.pick(screen=50, browser=20 * bool(browser), photo=10, quirky=20)
    size, colors = boards.random_size(dice, 16), dice.randint(2, 4) * dice.chance(0.1)
    colors *= source != "quirky"
    order = boards.random_order(dice, size, fonts, paper=source == "photo", colors=colors)
    share = dice.choice([dice.random(), dice.random(), dice.random(), dice.random() / 10, 1])
    marks = pictures.random_marks(dice, order.puzzle.goal or (), share, crosses=dice.chance(0.7))
    for _ in range(dice.choices([0, 1, 2, 4], [10, 6, 3, 1])[0]):
        marks = dice.choice([_with_a_longer_run, with_wrong_cells])(dice, order.puzzle, marks)
    order = replace(order, marks=marks, pitch=dice.scale(14, 50), margin=1)
    if source == "photo":
        scene = boards.shoot(dice, replace(order, pitch=dice.scale(20, 36)), dice.uniform(-8, 8))
    elif source == "quirky":
        kind = dice.choice(["console", "shades", "pale", "errors", "notebook", "terminal"])
        scene = quirky.LOOKS[kind](dice, order)
    elif browser and source == "browser":
        scene = pages.capture(browser, dice, order)
    else:
        scene = boards.capture(dice, order)
    thing = dice.choice([None, "sparkle", "pointer"])
    return mishaps.covered(scene, dice, thing) if dice.chance(0.5) else scene


def first_move(seed: int, fonts: str) -> Scene:
    """A blank board, or one with a wrong first move and so no right mark to compare it with."""
    dice = Dice(f"first move {seed} {fonts}")
    order = boards.random_order(dice, boards.random_size(dice, 12), fonts, paper=False)
    marks: Marks = (UNTOUCHED * order.puzzle.width,) * order.puzzle.height
    if moved := dice.chance(0.7):
        marks = with_wrong_cells(dice, order.puzzle, marks)
    order = replace(order, marks=marks, pitch=dice.scale(18, 50), margin=1)
    scene = (quirky.LOOKS["shades"] if dice.chance(0.4) else boards.capture)(dice, order)
    return scene if moved or dice.chance(0.5) else mishaps.covered(scene, dice)


def by_habit(seed: int, fonts: str) -> Scene:
    """Play that is not at random, with marks that are pale or small, often on grainy cells."""
    dice = Dice(f"habit {seed} {fonts}")
    order = boards.random_order(dice, boards.random_size(dice, 15), fonts, paper=dice.chance(0.2))
    goal = order.puzzle.goal or ()
    goal = pictures.with_empty_lines(dice, goal) if dice.chance(0.3) else goal
    order = replace(order, puzzle=Puzzle.from_grid(goal), marks=_habitual_marks(dice, goal))
    if dice.chance(0.3):
        order = replace(order, marks=with_wrong_cells(dice, order.puzzle, order.marks))
    quirks: dict[Quirk, float] = {"pale": 0.35, "small-crosses": 0.35, "grain": 0.2, "stone": 0.3}
    order = replace(order, pitch=dice.scale(14, 50), margin=1, quirks=quirky.some(dice, quirks))
    return quirky.console(dice, order) if dice.chance(0.15) else boards.capture(dice, order)


def in_a_spotlight(seed: int, fonts: str) -> Scene:
    """Mostly the first few moves. The app lights up the row and the column of the last one."""
    dice = Dice(f"spotlight {seed} {fonts}")
    order = boards.random_order(dice, boards.random_size(dice, 12), fonts, paper=False)
    goal = order.puzzle.goal or ()
    share = dice.scale(1, 8) / len("".join(goal)) if dice.chance(0.7) else dice.random()
    marks = pictures.random_marks(dice, goal, share, crosses=dice.chance(0.5))
    if dice.chance(0.15):
        marks = with_wrong_cells(dice, order.puzzle, marks)
    order = replace(order, marks=marks, pitch=dice.scale(16, 50), quirks=frozenset(["spotlight"]))
    return boards.capture(dice, replace(order, margin=2))


def with_a_cursor(seed: int, fonts: str) -> Scene:
    """An app's own cursor or tool lies on a cell.

    The layout network is never trained on these, so the small models learn to doubt it on a
    drawing that it doesn't know.
    """
    dice = Dice(f"cursor {seed} {fonts}")
    order = boards.random_order(dice, boards.random_size(dice, 15), fonts, paper=False)
    order = replace(order, pitch=dice.scale(16, 44), margin=1)
    scene = quirky.console(dice, order) if dice.chance(0.2) else boards.capture(dice, order)
    image, pitch, puzzle = scene.image.copy(), min(scene.field.pitch), scene.puzzle
    cell = np.add([dice.randrange(puzzle.height), dice.randrange(puzzle.width)], 0.5)
    x, y = scene.field.at(*(cell + dice.arrays().normal(0, dice.choice([0, 0.25]), 2)))
    box = Box(x, y, x, y).inset(-pitch * dice.uniform(0.3, 0.6))
    for _ in range(dice.randint(1, 4)):
        color, weight = dice.color(), max(1, pitch * dice.uniform(0.06, 0.2))
        shape = dice.pick(patch=3, frame=3, strokes=4)
        if shape == "strokes":
            points = [box.at(dice.random(), dice.random()) for _ in range(dice.randint(3, 6))]
            canvas.stroke(image, points, color, weight)
        elif shape == "frame":
            canvas.frame(image, box, color, weight)
        else:
            canvas.fill(image, box, color, box.width * dice.choice([0, 0.2, 0.5]))
        box = box.inset(box.width * dice.uniform(0.05, 0.2))
    return replace(scene, image=image)


def _habitual_marks(dice: Dice, goal: Grid) -> Marks:
    """Crosses before any fill; the fullest lines first, with a cross or two; or the whole board."""
    empty, noise = np.array([*map(list, goal)]) == EMPTY, dice.arrays()
    rows, columns = empty.mean(axis=1, keepdims=True), empty.mean(axis=0)
    habit = dice.pick(crosses=3, fullest=5, finished=2)
    played = np.ones(empty.shape, bool)
    if habit == "crosses":
        played = empty & (np.maximum(rows, columns) >= dice.choice([1, 1, dice.random(), 0]))
    elif habit == "fullest":
        fullness = np.minimum(rows, columns) + noise.normal(0, dice.scale(0.01, 0.3), empty.shape)
        played = ~empty & (fullness <= np.quantile(fullness, dice.random()))
        played |= empty & (noise.random(empty.shape) < dice.scale(0.5, 8) / empty.size)
    return tuple(map("".join, np.where(played, np.where(empty, CROSSED, FILLED), UNTOUCHED)))


def with_wrong_cells(dice: Dice, puzzle: Puzzle, marks: Marks) -> Marks:
    """One cell, or a stroke of a few, filled or crossed whatever the solution says."""
    goal, cells = (np.array([list(row) for row in one]) for one in (puzzle.goal or (), marks))
    row, column = dice.randrange(puzzle.height), dice.randrange(puzzle.width)
    down, across = dice.choice([(1, 1), (1, 1), (1, dice.randint(2, 6)), (dice.randint(2, 6), 1)])
    fill = dice.choice([*puzzle.colors] or [FILLED])
    cells[row : row + down, column : column + across] = (
        fill if goal[row, column] == EMPTY else CROSSED
    )
    return tuple("".join(row) for row in cells.tolist())


def _with_a_longer_run(dice: Dice, puzzle: Puzzle, marks: Marks) -> Marks:
    """Fills an empty cell at the end of a filled stretch of some row."""
    goal = puzzle.goal or ()
    places = [
        (row, column)
        for row, cells in enumerate(marks)
        for column in range(1, puzzle.width)
        if goal[row][column] == EMPTY and cells[column - 1] not in (UNTOUCHED, CROSSED)
    ]
    if not places:
        return marks
    row, column = dice.choice(places)
    longer = marks[row][:column] + marks[row][column - 1] + marks[row][column + 1 :]
    return (*marks[:row], longer, *marks[row + 1 :])
