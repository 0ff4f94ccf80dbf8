"""Time and memory of the whole ``extract`` process, against a process that only decodes the file.

python -m benchmarks.reading [--runs N]   # a screenshot, one photo at three sizes, and large sheets
python -m benchmarks.reading FOLDER...    # every image there, then again with all cores busy
"""

import argparse
import compileall
import math
import os
import statistics
import subprocess
import sys
import tempfile
import time
import warnings
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parent.parent
SAMPLE = ROOT / "samples" / "screenshot.png"
PICTURES, SLOWEST = (".png", ".jpg", ".jpeg", ".webp", ".gif"), 8
MEGAPIXELS = (3, 12, 48)
SHEETS, DOUBTFUL = (80, 250), 3
FLOOR = "import sys, cv2; cv2.imread(sys.argv[1])"


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    doubtful: bool


def measure(arguments: list[str]) -> Cost:
    started = time.perf_counter()
    with subprocess.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    code = os.waitstatus_to_exitcode(status)
    if code not in (0, DOUBTFUL):
        sys.exit(f"{' '.join(arguments)} failed")
    return Cost(time.perf_counter() - started, usage.ru_maxrss / 1024, code == DOUBTFUL)


def compare(name: str, image: Path, runs: int) -> None:
    commands = ["-c", FLOOR, str(image)], ["-m", "nonoscan", "extract", str(image)]
    pairs = [[measure(command) for command in commands] for _ in range(runs + 1)][1:]
    if any(pair[1].doubtful for pair in pairs):
        sys.exit(f"the {name} is doubtful")
    floor, ours = (statistics.median(pair[side].seconds for pair in pairs) for side in (0, 1))
    peak = max(pair[1].megabytes for pair in pairs)
    print(f"{name}: {ours:.2f} s, {ours / floor:.1f}x the floor of {floor:.2f} s, {peak:.0f} MB")


def _answer(image: Path) -> tuple[int, bytes]:
    command = [sys.executable, "-m", "nonoscan", "extract", str(image), "--format", "json"]
    done = subprocess.run(command, capture_output=True, check=False)
    return done.returncode, done.stdout


def survey(folders: list[Path]) -> None:
    images = sorted(one for at in folders for one in at.iterdir() if one.suffix in PICTURES)
    ratios, answers = {}, []
    for image in images:
        floor = measure(["-c", FLOOR, str(image)]).seconds
        started = time.perf_counter()
        answers.append(_answer(image))
        ratios[image.name] = (time.perf_counter() - started) / floor
    for name in sorted(ratios, key=ratios.__getitem__)[-SLOWEST:]:
        print(f"{name}: {ratios[name]:.1f}x")
    steps = statistics.quantiles(ratios.values(), n=20, method="inclusive")
    print(f"{len(images)} images: median {steps[9]:.1f}x, 95th percentile {steps[18]:.1f}x")
    with ThreadPoolExecutor(2 * (os.cpu_count() or 1)) as pool:
        same = sum(map(tuple.__eq__, answers, pool.map(_answer, images)))
    print(f"With two readings on each core, {same} answers are the same.")


def write_photos(folder: Path) -> None:
    """One 25×25 sheet, photographed at each resolution."""
    import cv2
    import numpy as np

    from nonoscan import Puzzle
    from scenes import camera, pictures
    from scenes.dice import Dice
    from scenes.drawn import samples
    from scenes.drawn.page import compose

    puzzle = Puzzle.from_grid(pictures.random_grid(Dice(1), 25, 25))
    sheet = compose(
        Dice(samples.SEED), samples.plain_order(puzzle, samples.PRINT, 90, "boxes")
    ).image
    sheet = np.pad(sheet, ((500, 500), (150, 150), (0, 0)), constant_values=255)
    photo, _ = camera.photograph(sheet, Dice(samples.SEED), digit_height=25, turn=4, monitor=False)
    for megapixels in MEGAPIXELS:
        scale = math.sqrt(megapixels * 1e6 / (photo.shape[0] * photo.shape[1]))
        resized = cv2.resize(photo, None, fx=scale, fy=scale, interpolation=cv2.INTER_CUBIC)
        cv2.imwrite(str(folder / f"{megapixels}.jpg"), resized, [cv2.IMWRITE_JPEG_QUALITY, 90])


def write_sheets(folder: Path) -> None:
    """Our own sheet of a drawing, at each size."""
    import nonoscan
    from scenes import pictures
    from scenes.dice import Dice

    for side in SHEETS:
        grid = pictures.random_grid(Dice(1), side, side)
        with warnings.catch_warnings(action="ignore"):
            nonoscan.save(nonoscan.Puzzle.from_grid(grid), folder / f"{side}.png")


def compare_sheets(folder: Path) -> None:
    costs = [measure(["-m", "nonoscan", "extract", str(folder / f"{side}.png")]) for side in SHEETS]
    for side, (seconds, megabytes, doubtful) in zip(SHEETS, costs, strict=True):
        name, ratio = f"{side}x{side} sheet{', doubtful' * doubtful}", seconds / costs[0].seconds
        print(f"{name}: {seconds:.1f} s, {ratio:.1f}x the first, {megabytes:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument("--runs", type=int, default=7)
    parser.add_argument("--write", type=Path, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.write:
        write_photos(args.write)
        write_sheets(args.write)
        return
    compileall.compile_dir(ROOT / "nonoscan", quiet=1)  # As pip does when it installs.
    if args.folders:
        survey(args.folders)
        return
    compare("15x15 phone screenshot", SAMPLE, args.runs)
    with tempfile.TemporaryDirectory() as folder:
        # In a process of its own: a child's peak memory starts from its parent's.
        measure(["-m", "benchmarks.reading", "--write", folder])
        for megapixels in MEGAPIXELS:
            compare(f"25x25 photo, {megapixels} MP", Path(folder, f"{megapixels}.jpg"), args.runs)
        compare_sheets(Path(folder))


if __name__ == "__main__":
    main()
