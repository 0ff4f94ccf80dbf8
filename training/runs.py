"""Runs the whole reader on rendered pictures, and keeps each reading's features with its truth.

``python -m training.runs FOLDER FIRST LAST``. Shards that are there already are skipped.
"""

import argparse
import gzip
import json
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any

import cv2

from nonoscan.errors import Cause
from nonoscan.files import write_whole
from nonoscan.vision.reader.attempts import Attempts
from nonoscan.vision.reader.budget import Budget
from nonoscan.vision.reader.debug import DebugPictures
from nonoscan.vision.reader.evidence import Examiner
from nonoscan.vision.reader.fields import Fields
from nonoscan.vision.reader.geometry.lattice import Lattice
from nonoscan.vision.reader.geometry.sampling import Sampler
from nonoscan.vision.reader.locate import Locator
from scenes import mixture
from scenes.browser.chromium import Chromium
from scenes.live.desktop import virtual_display
from scenes.live.others import other_game
from scenes.scene import Scene
from training import lessons
from training.labels import labels_of

WHOLE: dict[str, Callable[[int, str], Scene]] = {
    "usual": lessons.usual_scene,
    "padded": lessons.padded_scene,
    "questioned": partial(lessons.questioned_scene, solvable=True),
}
"""Sources of boards to which nothing has happened."""
IN_A_BROWSER = {"mixture": mixture.case, "flush": mixture.flush}
RUNS_A_SHARD = 100
SHARE = 0.4
"""Of the usual budget."""
PATIENT = 10
"""One run in so many looks for further lattices as the product does. That takes long and teaches
little, so the others stop at the second, or at one that shows clues."""
SHOWS_CLUES = 0.5
Row = dict[str, Any]


def rows_of(case: mixture.Case, *, patient: bool) -> Iterator[Row]:
    work = Budget()
    attempts = Attempts(Examiner(work, {}, None, given=False), lambda _: None)
    fields = Fields(Sampler(case.image), None, work, DebugPictures())

    def lattices() -> Iterator[Lattice]:
        for number, lattice in enumerate(Locator(case.image).lattices(), 1):
            yield lattice
            found = any(one.nearness > SHOWS_CLUES for one in attempts.judged.values())
            if not patient and (found or number == 2):
                return

    attempts.run(fields.on(lattices()), SHARE)
    leaders = [place.leader for place in attempts.places[:1]]
    for one in attempts.judged.values():
        yield {
            "features": one.features,
            "signs": [edge.signs for edge in one.findings.edges.values()],
            "leads": one in leaders,
            **labels_of(case, one.findings)._asdict(),
        }


def write_shard(path: Path, shard: int, source: Callable[[int], mixture.Case]) -> None:
    seeds = range(shard * RUNS_A_SHARD, (shard + 1) * RUNS_A_SHARD)
    cases = ((source(seed), seed % PATIENT == 0) for seed in seeds)
    runs = [list(rows_of(case, patient=patient)) for case, patient in cases]
    write_whole(path, gzip.compress(json.dumps(runs, default=float).encode(), 3))


def _other_game(display: str, seed: int) -> mixture.Case:
    return mixture.Case(other_game(display, seed), None, Cause("other-puzzle"))


def _whole(draw: Callable[[int, str], Scene], fonts: str, seed: int) -> mixture.Case:
    scene = draw(seed, fonts)
    return mixture.Case(scene.image, scene)


def load(folder: Path, fonts: str) -> list[list[Row]]:
    """For each run, its readings."""
    paths = sorted(folder.glob(f"{fonts}-runs-*.json.gz"))
    return [run for path in paths for run in json.loads(gzip.decompress(path.read_bytes()))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("first", type=int)
    parser.add_argument("last", type=int)
    parser.add_argument("--fonts", choices=["train", "held-out"], default="train")
    parser.add_argument(
        "--source", choices=[*IN_A_BROWSER, "other-games", *WHOLE], default="mixture"
    )
    args = parser.parse_args()
    cv2.setNumThreads(1)
    args.folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        if args.source in WHOLE:
            source = partial(_whole, WHOLE[args.source], args.fonts)
        elif args.source == "other-games":
            source = partial(_other_game, stack.enter_context(virtual_display()))
        else:
            browser = stack.enter_context(Chromium())
            source = partial(IN_A_BROWSER[args.source], browser, fonts=args.fonts)
        for shard in range(args.first, args.last + 1):
            path = args.folder / f"{args.fonts}-runs-{shard:04}.json.gz"
            if not path.exists():
                write_shard(path, shard, source)
                print(f"shard {shard}", flush=True)


if __name__ == "__main__":
    main()
