"""Fits the model that tells a block's clues from other numbers.

``python -m training.belonging --output FOLDER``. It reports on scenes in held-out fonts.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
import torch

from nonoscan.vision.arrays import Floats, Ints
from nonoscan.vision.reader.budget import Budget
from nonoscan.vision.reader.clues import belonging
from nonoscan.vision.reader.clues.blocks import Block, BlockReader
from nonoscan.vision.reader.clues.sighting import Sighting
from nonoscan.vision.reader.fitted import Features, Model
from nonoscan.vision.reader.geometry.lattice import Lattice
from nonoscan.vision.reader.geometry.rectified import Rectified
from nonoscan.vision.reader.geometry.sampling import Sampler
from nonoscan.vision.reader.layout.cells import Extent, map_cells
from nonoscan.vision.reader.layout.field import Layout
from scenes import mixture
from scenes.browser.chromium import Chromium
from scenes.dice import Dice
from scenes.drawn.captions import captioned
from scenes.scene import Scene
from scenes.typeset import boards as typeset
from training.layout_lessons import as_located
from training.lessons import MARGIN, Number, numbers_of
from training.small_models import Recipe, chances, fit, rows_of, save

RECIPE = Recipe(2, 32, 3000, 3e-4, 0.2)
ROOM = 3
"""Cells round the clues that the layout network is shown."""
CAPTIONED = 0.3
"""The share of scenes that get other numbers close to their clues."""
RARER_IN_LIFE = 0.25
"""The weight of a number that is plain to see, and no clue."""
CURLED, WANDER = 0.3, 0.5
"""The share of lattices that leave their clues, and by how many cells at most."""
DETAILED = 0.25
"""The share of further boards with deep clues. Without them, a long clue passes for a caption."""
Example = tuple[Features, bool]


def examples(scene: Scene, dice: Dice) -> Iterator[Example]:
    """Each sighting on the true field, once the reader has focused on its block."""
    numbers, size = numbers_of(scene), (scene.puzzle.height, scene.puzzle.width)
    places = np.array([(*one.rows, *one.columns) for one in numbers]).reshape(-1, 2, 2)
    top, left = np.floor(places.min(axis=(0, 2), initial=0)).astype(int) - ROOM
    bottom, right = np.maximum(places.max(axis=(0, 2), initial=0), size).astype(int) + ROOM
    lattice = as_located(scene, dice).part(*np.add((top, left, bottom, right), MARGIN))
    field = Extent(-top, -left, size[0] - top, size[1] - left)
    if dice.chance(CURLED):
        lattice = _curled(lattice, field, dice)
    layout = Layout(map_cells(Rectified(Sampler(scene.image), lattice)), field)
    reader = BlockReader(Budget())
    for side in map(dice.choice, scene.sides):
        own = [one for one in numbers if one.printed.side == side]
        if any(one.printed.across or one.printed.turned for one in own):
            continue
        block = reader.whole(layout, side)
        yield from _labelled(reader, layout, reader.focused(layout, block), own)


def _curled(lattice: Lattice, field: Extent, dice: Dice) -> Lattice:
    """Past the field a lattice is only continued, so on a curled page it wanders off the clues."""
    rows, columns = np.mgrid[: lattice.rows + 1, : lattice.columns + 1]
    down = rows - rows.clip(field.top, field.bottom)
    across = columns - columns.clip(field.left, field.right)

    def wander(beyond: Ints, along: Ints) -> Floats:
        ends = np.interp(along, [0, along.max()], dice.arrays().uniform(-WANDER, WANDER, 2))
        moves: Floats = ends * (beyond / max(abs(beyond).max(), 6)) ** 2
        return moves

    return Lattice(lattice.at(rows + wander(across, rows), columns + wander(down, columns)))


def _labelled(
    reader: BlockReader, layout: Layout, block: Block, numbers: list[Number]
) -> Iterator[Example]:
    lines = reader.sightings(layout, block)
    if not any(one.likely for line in lines for one in line):
        return
    true = {
        sighting
        for number in numbers
        for sighting in _sightings_of(number, lines[number.printed.position])
    }
    table = belonging.features(layout, block.side, block.strips, lines)
    truths = [one in true for line in lines for one in line]
    yield from zip(rows_of(table), truths, strict=True)


def _sightings_of(number: Number, line: list[Sighting]) -> Iterator[Sighting]:
    """For each of its glyphs, the likeliest sighting that covers it."""
    glyphs = [number.rows]
    if number.printed.side in ("left", "right"):
        glyphs = list(number.digits) if number.printed.kind == "digits" else [number.columns]
    for start, end in glyphs:
        slack, centre = (end - start) / 4, (start + end) / 2
        over = [one for one in line if one.box.start - slack < centre < one.box.end + slack]
        yield from sorted(over, key=lambda one: one.chance)[-1:]


def _scene(browser: Chromium | None, dice: Dice, seed: int, fonts: str) -> Scene | None:
    if dice.chance(DETAILED):
        return mixture.detailed(browser, dice, fonts)
    case = mixture.case(browser, seed, fonts)
    return None if case.cause else case.scene


def gathered(browser: Chromium | None, seeds: range, fonts: str) -> list[Example]:
    found: list[Example] = []
    for seed in seeds:
        dice = Dice(f"belonging {seed}")
        if scene := _scene(browser, dice, seed, fonts):
            scene = captioned(scene, dice, fonts) if dice.chance(CAPTIONED) else scene
            found += examples(scene, dice)
    return found


def in_sheets(seeds: range, fonts: str) -> list[Example]:
    """Some of these have a spreadsheet's line numbers beside their clues."""
    sheets = (
        (seed, typeset.sheet(name, seed, fonts)) for name in typeset.PROGRAMS for seed in seeds
    )
    return [one for seed, scene in sheets for one in examples(scene, Dice(f"belonging {seed}"))]


def fitted(lessons: list[Example]) -> Model:
    features, truths = zip(*lessons, strict=True)
    plain = np.array([one["odds"] > 0 for one in features])
    weights = np.where(plain & ~np.array(truths), RARER_IN_LIFE, 1)
    return fit(RECIPE, features, np.eye(2)[np.array(truths, int)], weights)


def outcomes(model: Model, held_out: list[Example]) -> str:
    features, truths = zip(*held_out, strict=True)
    alone = np.array([one["odds"] > 0 for one in features]) != truths
    together = (chances(model, features)[:, 1] > 0.5) != truths
    return f"wrong of {len(truths)}: {alone.sum()} by the strip, {together.sum()} by the block"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scenes", type=int, default=2400)
    parser.add_argument("--output", type=Path, required=True)
    args = parser.parse_args()
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    with Chromium() as browser:
        lessons = gathered(browser, range(args.scenes), "train")
        held_out = gathered(browser, range(args.scenes // 8), "held-out")
    lessons += in_sheets(range(args.scenes // 8), "train")
    save(model := fitted(lessons), args.output / "belongs.json")
    print(outcomes(model, held_out))


if __name__ == "__main__":
    main()
