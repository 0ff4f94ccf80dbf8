"""Fits the reader's score to rendered scenes.

python -m training.fit edges     # prints the weights for ``nonoscan.vision.reader.clues.edges``
python -m training.fit margins   # how often the leader is wrong at each margin, and the threshold
"""

import argparse
from collections.abc import Callable, Iterator
from itertools import cycle, pairwise

import numpy as np

from nonoscan.vision.arrays import Floats
from nonoscan.vision.reader.budget import Budget
from nonoscan.vision.reader.clues import edges
from nonoscan.vision.reader.clues.blocks import BlockReader, Blocks
from nonoscan.vision.reader.debug import DebugPictures
from nonoscan.vision.reader.evidence import Examiner
from nonoscan.vision.reader.fields import Fields
from nonoscan.vision.reader.geometry.rectified import Rectified
from nonoscan.vision.reader.geometry.sampling import Sampler
from nonoscan.vision.reader.layout.cells import SIDES, Extent, map_cells
from nonoscan.vision.reader.layout.field import Layout
from nonoscan.vision.reader.locate import Locator
from nonoscan.vision.reader.search import Search
from scenes.dice import Dice
from scenes.drawn import boards, mishaps, quirky
from scenes.scene import Scene
from scenes.truth import same_clues

FIRST_SEED = 30_000
ROOM = 12
RIDGE, NOISE = 0.3, 2.0
"""The network is surer of rendered scenes than of real ones, so its log-odds get this noise."""
BANDS = (0, 1, 2, 3, 4.5, 6, 9, np.inf)
RISK = 0.002
"""The share of trusted readings that may be wrong."""


def _terminal(seed: int) -> Scene:
    return quirky.scene("terminal", seed)


def _notebook(seed: int) -> Scene:
    return quirky.scene("notebook", seed)


def _cut(seed: int) -> Scene:
    dice = Dice(f"fit {seed}")
    return mishaps.cut(boards.small(seed), dice, dice.choice(SIDES))


def _scenes(count: int, *kinds: Callable[[int], Scene]) -> Iterator[Scene]:
    seeds = range(FIRST_SEED, FIRST_SEED + count)
    return (render(seed) for seed, render in zip(seeds, cycle(kinds)))


def _edge_examples(scene: Scene) -> Iterator[tuple[edges.Signs, bool]]:
    """The lines with no number round each true edge, and round that edge moved in and out."""
    cells = map_cells(Rectified(Sampler(scene.image), scene.lattice(ROOM)))
    true = Extent(ROOM, ROOM, ROOM + scene.puzzle.height, ROOM + scene.puzzle.width)
    reader = BlockReader(Budget())
    for side in SIDES:
        for lines in (-1, 0, 1):
            layout = Layout(cells, true.grown(side, lines))
            if cells.holds(layout.extent) and layout.room(side) >= 1:
                blocks = Blocks(*(reader.whole(layout, used[0]) for used in scene.sides))
                clues = scene.puzzle.rows if side in ("top", "bottom") else scene.puzzle.columns
                inwards = clues if side in ("top", "left") else clues[::-1]
                for out, seen in enumerate(edges.signs(reader, layout, blocks, side)[:2], lines):
                    if out > 0 or not inwards[-out]:
                        yield seen, out <= 0


def logistic(signs: Floats, truths: Floats) -> Floats:
    """Weights for log-odds, by Newton's method."""
    weights = np.zeros(signs.shape[1])
    for _ in range(30):
        chances = 1 / (1 + np.exp(-signs @ weights))
        slope = signs.T @ (chances - truths) + RIDGE * weights
        bend = (signs.T * chances * (1 - chances)) @ signs + RIDGE * np.eye(len(weights))
        weights -= np.linalg.solve(bend, slope)
    return weights


def fit_edges(count: int) -> None:
    kinds = boards.padded, boards.padded, boards.small, _terminal, _notebook
    examples = [one for scene in _scenes(count, *kinds) for one in _edge_examples(scene)]
    signs, truths = (np.array(column, float) for column in zip(*examples, strict=True))
    noisy = signs.copy()
    noisy[:, 0] += np.random.default_rng(0).normal(0, NOISE, len(signs))
    fitted = logistic(noisy, truths).round(1)
    for name, weights in (("shipped", np.array(edges.WEIGHTS)), ("fitted", fitted)):
        wrong = int(((signs @ weights > 0) != truths).sum())
        print(f"{name}: Signs{tuple(weights.tolist())}; {wrong} of {len(truths)} lines wrong")


def _margin(scene: Scene) -> Iterator[tuple[float, bool]]:
    """The lead of a whole puzzle, if one leads, and whether it is wrong."""
    work = Budget()
    search = Search(Examiner(work, {}, None, given=False), lambda _: None)
    fields = Fields(Sampler(scene.image), None, work, DebugPictures(None))
    search.run(fields.on(Locator(scene.image).lattices()))
    for standing in search.standings[:1]:
        if not (leader := standing.leader).cause:
            puzzle = leader.findings.candidates.puzzle(leader.choice)
            yield standing.margin, not same_clues(puzzle, scene.puzzle)


def fit_margins(count: int) -> None:
    kinds = boards.small, boards.padded, boards.small, boards.spacious, boards.misprinted, _cut
    found = [one for scene in _scenes(count, *kinds) for one in _margin(scene)]
    margins, wrong = (np.array(column) for column in zip(*found, strict=True))
    print(f"A whole puzzle leads in {len(found)} of {count} scenes.")
    for low, high in pairwise(BANDS):
        inside = (margins >= low) & (margins < high)
        print(f"margin {low} to {high}: {wrong[inside].sum()} wrong of {inside.sum()}")
    safe = [low for low in BANDS if wrong[margins >= low].sum() <= RISK * (margins >= low).sum()]
    print(f"The least threshold with at most {RISK:.1%} wrong above it: {safe[0]}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["edges", "margins"])
    parser.add_argument("--count", type=int, default=600, help="scenes")
    args = parser.parse_args()
    (fit_edges if args.part == "edges" else fit_margins)(args.count)


if __name__ == "__main__":
    main()
