"""Cuts a rendered puzzle into the pictures that a person would take of it."""

import io
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image

from nonoscan import Puzzle, save
from nonoscan.puzzle import Marks
from nonoscan.vision.arrays import Mask, Pixels
from scenes import camera
from scenes.dice import Dice
from scenes.drawn import boards, style
from scenes.drawn.page import Page, compose

TILINGS = [(2, 1), (1, 2), (3, 1), (1, 3), (2, 2), (2, 2), (2, 2), (3, 2), (2, 3)]


class Case(NamedTuple):
    way: str
    parts: list[Pixels]
    puzzle: Puzzle
    marks: Marks
    shown: Mask
    """Which cells are in some part."""
    uncut: Pixels


def windows(start: int, end: int, count: int, overlap: float) -> list[tuple[int, int]]:
    """Equally long spans that cover the range."""
    length = round((end - start + (count - 1) * overlap) / count)
    return [(at, at + length) for at in np.linspace(start, end - length, count).round().astype(int)]


def cut(
    page: Page, tiling: tuple[int, int], overlap: float = 3, *, pinned: bool = False
) -> dict[tuple[int, int], tuple[Pixels, Mask]]:
    """The parts by (column, row), each with the cells that it shows. ``overlap`` is in cells."""
    field, image = page.field, page.image
    edges = (round(field.box.left), round(field.box.top)) if pinned else (0, 0)
    spans = [
        windows(edge, size, count, overlap * pitch)
        for edge, size, count, pitch in zip(
            edges, image.shape[1::-1], tiling, field.style.pitch, strict=True
        )
    ]
    xs, ys = ((axis.middles[1:] + axis.middles[:-1]) / 2 for axis in (field.across, field.down))
    return {
        (column, row): (
            image[np.r_[: edges[1], top:bottom]][:, np.r_[: edges[0], left:right]],
            np.outer((top <= ys) & (ys < bottom), (left <= xs) & (xs < right)),
        )
        for (column, (left, right)), (row, (top, bottom)) in product(*map(enumerate, spans))
    }


def corners_of_a_sheet(puzzle: Puzzle) -> list[Pixels]:
    """The top left, top right and bottom left of our own sheet, which overlap."""
    save(puzzle, sheet := io.BytesIO(), format="png")
    image = np.array(Image.open(sheet).convert("RGB"))
    height, width = (round(0.62 * side) for side in image.shape[:2])
    return [image[:height, :width], image[:height, -width:], image[-height:, :width]]


def in_app(
    part: Pixels, pitch: float, minute: int, color: tuple[int, int, int] = (52, 84, 150)
) -> Pixels:
    """Between a title bar whose clock runs, and a bar of buttons."""
    height, ink = round(2.5 * pitch), (255, 255, 255)
    shot = cv2.copyMakeBorder(part, height, height, 0, 0, cv2.BORDER_CONSTANT, value=color)
    size, stroke = pitch / 40, max(1, round(pitch / 16))
    title = f"9:{minute:02}   Level 12   3 lives"
    cv2.putText(shot, title, (8, height // 2), 0, size, ink, stroke, cv2.LINE_AA)
    for at, name in enumerate(("Undo", "Fill", "Cross", "Hint")):
        left, top = at * shot.shape[1] // 4 + 8, len(shot) - height * 3 // 4
        cv2.rectangle(shot, (left, top), (left + round(3 * pitch), top + height // 2), ink, stroke)
        cv2.putText(shot, name, (left + 6, top + height // 3), 0, size, ink, stroke, cv2.LINE_AA)
    return shot.astype(np.uint8)


def on_wallpaper(image: Pixels, dice: Dice, margin: int) -> Pixels:
    """With a pattern of repeated tiles above and below."""
    grain = cv2.GaussianBlur(dice.arrays().normal(size=(margin // 2,) * 2), (0, 0), 2)
    tiles = np.tile(grain > 0, (3, image.shape[1] // len(grain) + 1))[:margin, : image.shape[1]]
    paper = np.where(tiles[..., None], dice.color(0.3, 0.5), dice.color(0.8, 1)).astype(np.uint8)
    return np.vstack([paper, image, paper])


def scanned(part: Pixels, dice: Dice, quarters: int = 0) -> Pixels:
    """A little askew, soft and grainy, with the lid showing in the corners."""
    height, width = part.shape[:2]
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), dice.uniform(-2, 2), 1)
    scan = cv2.warpAffine(part, turn, (width, height), None, cv2.INTER_CUBIC, 0, (245, 245, 245))
    scan = cv2.GaussianBlur(scan, (0, 0), 0.6) * dice.uniform(0.88, 1)
    scan += dice.arrays().normal(0, 3, scan.shape)
    return np.ascontiguousarray(np.rot90(scan.clip(0, 255).astype(np.uint8), quarters))


def random_case(seed: int, fonts: str = "held-out", spoil: str | None = None) -> Case:
    """Even seeds keep their clues in place. One in four of the others is scanned.

    ``spoil`` is ``gap`` for parts that don't meet, or ``swap`` for a first one of another puzzle.
    """
    dice = Dice(f"parts {seed}")
    pinned, paper = seed % 2 == 0, seed % 8 == 7
    width, height = (dice.choice([dice.randint(25, 60), 5 * dice.randint(5, 12)]) for _ in "xy")
    colors = dice.randint(2, 4) * (dice.chance(0.1) and not paper)
    order = boards.random_order(dice, (width, height), fonts, paper=paper, colors=colors)
    pitch = dice.uniform(26 if paper else 20, 34)
    look = style.random_clues(dice, pitch, paper=paper, colors=bool(colors))
    if pinned:
        look = replace(look, row_sides=("left",), column_sides=("top",))
    order, before = replace(order, pitch=pitch, clue_style=look, least_digit=10), dice.getstate()
    page = compose(dice, order)
    tiling = dice.choice(TILINGS)
    overlap = dice.uniform(2, 6) + paper
    tiles = cut(page, tiling, 1 - overlap if spoil == "gap" else overlap, pinned=pinned)
    if spoil == "swap":
        dice.setstate(before)  # The same app shows the puzzle upside down.
        assert order.puzzle.goal
        goal = [row[::-1] for row in order.puzzle.goal[::-1]]
        other = replace(
            order,
            puzzle=Puzzle.from_grid(goal, colors=order.puzzle.colors),
            marks=tuple(row[::-1] for row in order.marks[::-1]),
        )
        tiles[0, 0] = cut(compose(dice, other), tiling, overlap, pinned=pinned)[0, 0]
    if tiling == (2, 2) and (look.row_sides, look.column_sides) == (("left",), ("top",)):
        spare = dice.choice([[], [(1, 1)], [(0, 1), (1, 0)] if pinned else [(1, 1)]])
        tiles = {at: tile for at, tile in tiles.items() if at not in spare}
    parts = [part for part, _ in tiles.values()]
    if paper:
        parts = [scanned(part, dice) for part in parts]
    elif dice.chance(0.6):
        color = dice.color(0.1, 0.5)
        parts = [in_app(part, pitch, 8 + at, color) for at, part in enumerate(parts)]
    if dice.chance(0.3):
        parts = [camera.jpeg(part, dice.randint(70, 95)) for part in parts]
    dice.shuffle(parts)
    way = "clues in place" if pinned else "scans" if paper else "screenshots"
    shown = np.any([cells for _, cells in tiles.values()], axis=0)
    return Case(way, parts, order.puzzle, order.marks, shown, page.image)
