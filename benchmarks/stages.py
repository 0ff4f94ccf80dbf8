"""Where the reader loses pictures: rendered scenes, with the truth handed to its first stages.

python -m benchmarks.stages [--count N] [--first SEED]
"""

import argparse
from collections import Counter
from itertools import cycle

import nonoscan
from benchmarks.accuracy import FIRST_SEED, SCENES, judge
from nonoscan.vision.reader.attempts import Attempts
from nonoscan.vision.reader.budget import Budget
from nonoscan.vision.reader.debug import DebugPictures
from nonoscan.vision.reader.evidence import Examiner
from nonoscan.vision.reader.fields import Fields, with_room
from nonoscan.vision.reader.geometry.rectified import Rectified
from nonoscan.vision.reader.geometry.sampling import Sampler
from nonoscan.vision.reader.layout.cells import Extent, map_cells
from nonoscan.vision.reader.layout.field import Layout
from nonoscan.vision.reader.report import report
from scenes.scene import Scene
from scenes.truth import same_clues

KINDS = ("screens", "small", "photos", "small", "colour", "padded", "spacious")
GIVEN = ("nothing", "the lattice", "the lattice and the field's edges")


def read(scene: Scene, given: str) -> nonoscan.Reading | None:
    if given == GIVEN[0]:
        try:
            return nonoscan.extract(scene.image)
        except nonoscan.NoPuzzleError:
            return None
    work, sampler, (_, extent) = Budget(), Sampler(scene.image), with_room(scene.field)
    margin = max(extent.top, extent.left)
    lattice, edges = scene.lattice(margin), given == GIVEN[2]
    attempts = Attempts(Examiner(work, {}, None, given=edges), lambda _: None)
    if edges:
        width, height = extent.size
        true = Extent(margin, margin, margin + height, margin + width)
        attempts.run([[Layout(map_cells(Rectified(sampler, lattice)), true)]])
    else:
        attempts.run(Fields(sampler, None, work, DebugPictures()).on([lattice]))
    found = (one for one in attempts.places if one.leader.is_puzzle)
    return next((report(one, 1, interrupted=False) for one in found), None)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=280)
    parser.add_argument("--first", type=int, default=FIRST_SEED)
    args = parser.parse_args()
    exact: Counter[str] = Counter()
    right: Counter[str] = Counter()
    for seed, kind in zip(range(args.first, args.first + args.count), cycle(KINDS)):
        scene = SCENES[kind][0](seed)
        for given in GIVEN:
            reading = read(scene, given)
            exact[given] += judge(reading, scene.puzzle) == "exact"
            right[given] += reading is not None and same_clues(reading.puzzle, scene.puzzle)
    for given in GIVEN:
        shares = exact[given] / args.count, right[given] / args.count
        print(f"given {given}: {shares[0]:.1%} exact, {shares[1]:.1%} with every clue right")


if __name__ == "__main__":
    main()
