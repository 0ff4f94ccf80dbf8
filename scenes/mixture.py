"""Pictures of every kind, whole and spoilt, roughly as people send them. The verdict is fitted to
these. Most boards are small, since those are quick to read and the hardest to judge."""

from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from nonoscan.errors import Cause
from nonoscan.puzzle import EMPTY, Grid, Puzzle
from nonoscan.vision.arrays import Pixels
from scenes import camera, cuts, pictures, playing
from scenes.browser import boards as pages
from scenes.browser.chromium import Chromium
from scenes.dice import Dice
from scenes.drawn import boards, impostors, mishaps, quirky
from scenes.drawn.page import Order
from scenes.drawn.style import plain_text_clues
from scenes.figures import boards as figures
from scenes.scene import Scene
from scenes.typeset import boards as typeset

SOURCES = {
    "screen": 30,
    "browser": 28,
    "photo": 10,
    "quirky": 12,
    "terminal": 7,
    "spacious": 3,
    "crossed": 7,
    "detailed": 5,
    "large": 6,
    "figure": 8,
    "typeset": 6,
    "other game": 11,
}
MISHAPS: dict[str, float] = {
    "none": 50,
    "trimmed": 20,
    "shaved": 8,
    "neighbour": 4,
    "between bars": 7,
    "turned": 2,
    "mirrored": 1,
    "on the field": 3,
}
MISHAPS |= {"cut": 14, "banner": 4, "blot": 4, "shrunk": 1.5, "blurred": 1.5}
MISTAKEN = 0.12
"""The share of boards on which the player has gone wrong."""
SEEDS_A_SHEET = 20
"""So that the typeset scenes of a shard come from one document, which is slow to set."""
COLOURS_APART = 0.3
"""The share of colour puzzles whose colours are parted by empty cells."""


class Case(NamedTuple):
    image: Pixels
    scene: Scene | None
    """None where the picture shows no nonogram."""
    cause: Cause | None = None
    """What was done to it, that may keep it from being read."""


def case(browser: Chromium | None, seed: int, fonts: str) -> Case:
    """With no browser, the project draws those scenes too."""
    dice = Dice(f"mixture {seed} {fonts}")
    source = dice.pick(**SOURCES)
    if source == "other game":
        return Case(impostors.any_impostor(dice, fonts), None, Cause("other-puzzle"))
    if source == "crossed":
        scene = playing.crossed_clues(seed, fonts, mistakes=dice.chance(0.2))
        return Case(scene.image, scene)
    if source == "detailed":
        return _spoilt(detailed(browser, dice, fonts), dice, fonts)
    if source == "typeset" and fonts != "builtin":
        sheet = typeset.sheet(dice.choice([*typeset.PROGRAMS]), seed // SEEDS_A_SHEET, fonts)
        return _spoilt(sheet, dice, fonts)
    order = _order(dice, fonts, source)
    if misprinted := dice.chance(0.03):
        order = replace(order, puzzle=pictures.with_misprint(dice, order.puzzle))
    elif dice.chance(MISTAKEN):
        order = replace(order, marks=playing.with_wrong_cells(dice, order.puzzle, order.marks))
    scene = _drawn(browser, dice, order, source, unknown=0.12 * dice.chance(0.08))
    if misprinted:
        scene = mishaps.trimmed(scene, dice) if dice.chance(0.25) else scene
        return Case(scene.image, scene, Cause("misprint"))
    return _spoilt(scene, dice, fonts)


def flush(browser: Chromium | None, seed: int, fonts: str) -> Case:
    """A whole board that ends with the picture, as when it was cropped or fills its window."""
    dice = Dice(f"flush {seed} {fonts}")
    source = dice.pick(browser=50, screen=40, figure=10)
    scene = _drawn(browser, dice, _order(dice, fonts, source), source, 0)
    scene = dice.choice([mishaps.trimmed, mishaps.shaved])(scene, dice)
    return Case(scene.image, scene)


def detailed(browser: Chromium | None, dice: Dice, fonts: str, most: int = 30) -> Scene:
    """A larger board with deep clues, as most published puzzles are."""
    sides = range(15, most + 1, 5)
    size = dice.choice(sides), dice.choice(sides)
    source = dice.pick(screen=40, browser=20, photo=20, terminal=10, figure=10)
    order = boards.random_order(dice, size, fonts, paper=source == "photo" or dice.chance(0.2))
    goal = pictures.detailed_grid(dice, *size)
    marks = pictures.random_marks(dice, goal, dice.choice([0, dice.random(), 1]), crosses=True)
    order = replace(order, puzzle=Puzzle.from_grid(goal), marks=marks, pitch=dice.scale(14, 32))
    return _drawn(browser, dice, replace(order, margin=3), source, 0)


def _order(dice: Dice, fonts: str, source: str) -> Order:
    width = dice.choices([5, 10, 15, 20, 25, dice.randint(4, 16)], [30, 27, 13, 3, 1, 26])[0]
    height = width if dice.chance(0.65) else max(3, round(width * dice.scale(0.6, 1.6)))
    if source == "spacious":
        width, height = min(width, 8), min(height, 8)
    elif source == "large":
        width, height = dice.randint(16, 40), dice.randint(16, 40)
    colored = dice.chance(0.14) and source in ("screen", "browser", "photo", "large")
    colors = min(dice.choice([2, 2, 3, 3, 4, 6]), width, height) * colored
    paper = dice.chance(0.88 if source == "photo" else 0.08)
    order = boards.random_order(dice, (width, height), fonts, paper=paper, colors=colors)
    order = replace(order, pitch=min(order.pitch, dice.uniform(30, 80)), margin=3)
    if colors and dice.chance(COLOURS_APART):
        goal = _apart(order.puzzle.goal or ())
    elif dice.chance(0.2):
        goal = pictures.with_empty_lines(dice, order.puzzle.goal or ())
    elif min(width, height) > 7 and dice.chance(0.12):
        goal = pictures.with_a_gap(dice, order.puzzle.goal or ())
    else:
        return order
    return with_goal(dice, order, goal)


def with_goal(dice: Dice, order: Order, goal: Grid) -> Order:
    """The same board with another picture, blank or partly played."""
    marks = pictures.random_marks(dice, goal, dice.choice([0, dice.random()]), crosses=True)
    return replace(order, puzzle=Puzzle.from_grid(goal, colors=order.puzzle.colors), marks=marks)


def _apart(goal: Grid) -> Grid:
    """No two colours touch, so the numbers make a puzzle in black and white too."""
    cells = np.array([list(row) for row in goal])
    for lines in (cells, cells.T):
        touching = (lines[1:] != lines[:-1]) & (lines[:-1] != EMPTY)
        lines[1:][touching] = EMPTY
    return tuple("".join(row) for row in cells.tolist()) if len({*cells.flat}) > 2 else goal


def _drawn(
    browser: Chromium | None, dice: Dice, order: Order, source: str, unknown: float
) -> Scene:
    if source == "browser" and browser:
        return pages.capture(browser, dice, order, unknown)
    if source == "figure":
        return figures.capture(browser, dice, order)
    if source == "terminal":
        return quirky.typed(dice, order)
    if source == "quirky":
        kinds = [kind for kind in quirky.LOOKS if kind != "wrapped" or order.puzzle.width <= 10]
        kind = dice.choice([*kinds, "console", "console", "arrows", "notebook"])
        return quirky.LOOKS[kind](dice, order)
    order = replace(order, blots=unknown)
    if source == "photo":
        order = replace(order, pitch=dice.scale(20, 40))
        return boards.shoot(dice, order, dice.uniform(-10, 10))
    if source == "spacious":
        look = plain_text_clues(dice, order.pitch, least_height=9)
        pitch = look.height / dice.uniform(0.1, 0.25)
        order = replace(order, pitch=pitch, clue_style=look, margin=1.5)
    return boards.capture(dice, order)


def _spoilt(scene: Scene, dice: Dice, fonts: str) -> Case:
    scene, cause = _after_a_mishap(scene, dice, fonts)
    return Case(scene.image, scene, cause)


def _after_a_mishap(scene: Scene, dice: Dice, fonts: str) -> tuple[Scene, Cause | None]:
    kind, side = dice.pick(**MISHAPS), dice.choice(mishaps.SIDES)
    if kind == "cut":
        return mishaps.cut(scene, dice, side, dice.choice([1, 3])), Cause("cut-off", side)
    if kind == "banner":
        return mishaps.bannered(scene, dice, side), Cause("covered", side)
    if kind == "blot":
        line = dice.choice([line for line in scene.puzzle.lines() if scene.puzzle.clue(line)])
        return mishaps.blotted(scene, dice, line), Cause(
            "covered", scene.sides[line.kind != "row"][0]
        )
    digit = min(scene.field.pitch) / 2
    if kind == "shrunk":
        return _scaled(scene, min(dice.uniform(3, 6) / digit, 1)), Cause("too-small")
    if kind == "blurred":
        image = cv2.GaussianBlur(scene.image, (0, 0), digit * dice.uniform(0.1, 0.22))
        return replace(scene, image=np.asarray(image, np.uint8)), Cause("blurred")
    harmless = {
        "none": lambda: scene,
        "trimmed": lambda: mishaps.trimmed(scene, dice),
        "shaved": lambda: mishaps.shaved(scene, dice),
        "neighbour": lambda: _beside(mishaps.trimmed(scene, dice), dice, fonts),
        "between bars": lambda: _between_bars(mishaps.trimmed(scene, dice), dice),
        "turned": lambda: mishaps.turned(scene, dice.randint(1, 3)),
        "mirrored": lambda: mishaps.mirrored(scene),
        "on the field": lambda: mishaps.covered(scene, dice),
    }
    return harmless[kind](), None


def _scaled(scene: Scene, factor: float) -> Scene:
    small = cv2.resize(scene.image, None, fx=factor, fy=factor, interpolation=cv2.INTER_AREA)
    return replace(
        scene,
        image=camera.jpeg(np.asarray(small, np.uint8), 70),
        to_image=lambda at: (scene.to_image(at) + 0.5) * factor - 0.5,
    )


def _between_bars(scene: Scene, dice: Dice) -> Scene:
    """An app's bars touch the puzzle, and hide nothing."""
    image = cuts.in_app(scene.image, min(*scene.field.pitch, 34), 9, dice.color(0.1, 0.6))
    down = (len(image) - len(scene.image)) / 2
    return replace(scene, image=image, to_image=lambda at: scene.to_image(at) + np.array([0, down]))


def _beside(scene: Scene, dice: Dice, fonts: str) -> Scene:
    """Another grid follows at the right or below, as on a magazine's page."""
    other, axis = dice.choice(impostors.IMPOSTORS)(dice, fonts), dice.randrange(2)
    room = [(0, len(other)), (0, 0)] if axis == 0 else [(0, 0), (0, other.shape[1])]
    image = np.pad(scene.image, [*room, (0, 0)], constant_values=255)
    free = image[len(scene.image) :] if axis == 0 else image[:, scene.image.shape[1] :]
    part = other[: free.shape[0], : free.shape[1]]
    free[: part.shape[0], : part.shape[1]] = part
    return replace(scene, image=image)
