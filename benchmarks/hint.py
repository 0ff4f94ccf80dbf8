"""What a hint costs beside starting the program, and which techniques puzzles need.

    python -m benchmarks.hint            seeded 30x30 puzzles: CPU time of a hint and of a grade
    python -m benchmarks.hint FILE...    these puzzles: steps by technique, and levels

The first form exits with 1 if a typical hint of any kind costs more than starting the program.
"""

import random
import resource
import subprocess
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median

import nonoscan
from nonoscan.puzzle import CROSSED, FILLED, Marks, Puzzle
from nonoscan.solver.hints import CellStep, Coach, Deduction, LineStep, Technique
from nonoscan.solver.hints.offers import remembered_findings
from nonoscan.solver.hints.solutions import blank, marked, overlaid

SIDE = 30
PUZZLES = 4
DENSITIES = (0.6, 0.5)
"""Line logic nearly solves noise of the first density, and gets stuck on the second."""
LINE_STEPS_APART, HARD_STEPS_APART = 20, 5
STARTS = 7


def start_up_seconds() -> float:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.run([sys.executable, "-m", "nonoscan", "--version"], check=True, capture_output=True)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def cpu_seconds(work: Callable[[], object]) -> float:
    remembered_findings.cache_clear()  # As in a fresh process.
    start = time.process_time()
    work()
    return time.process_time() - start


def noise(seed: int, density: float) -> Puzzle:
    rng = random.Random(seed)
    cells = (rng.choices("#.", (density, 1 - density), k=SIDE) for _ in range(SIDE))
    return Puzzle.from_grid(["".join(row) for row in cells])


def positions(puzzle: Puzzle) -> Iterator[tuple[str, Marks]]:
    """Boards from all along the walk-through, each with the kind of hint that it gets."""
    marks = blank(puzzle)
    for number, step in enumerate(Coach(puzzle, None, None).walk()):
        if not isinstance(step, Deduction):
            yield "solved or ambiguous", marks
            return
        if isinstance(step.steps[0], CellStep) and number % HARD_STEPS_APART == 0:
            yield "contradiction", marks
        elif isinstance(step.steps[0], LineStep) and number % LINE_STEPS_APART == 0:
            yield "one line", marks
            if made := marked(marks):
                cell = min(made)
                yield (
                    "mistake",
                    overlaid(marks, {cell: FILLED if made[cell] == CROSSED else CROSSED}),
                )
        marks = overlaid(marks, step.cells)


def costs() -> int:
    seconds: dict[str, list[float]] = defaultdict(list)
    for puzzle in (noise(seed, density) for density in DENSITIES for seed in range(PUZZLES)):
        for kind, marks in positions(puzzle):
            seconds[kind].append(cpu_seconds(partial(nonoscan.hint, puzzle, marks=marks)))
        seconds["(grade)"].append(cpu_seconds(partial(nonoscan.grade, puzzle)))
    floor = median(start_up_seconds() for _ in range(STARTS))
    print(f"nonoscan --version: {floor * 1000:.0f} ms of CPU")
    print(f"{'hint':22}{'boards':>7}{'median ms':>11}{'ratio':>7}{'worst ms':>10}{'ratio':>7}")
    for kind, times in sorted(seconds.items()):
        typical, worst = median(times), max(times)
        print(
            f"{kind:22}{len(times):7}{typical * 1000:11.1f}{typical / floor:7.2f}"
            f"{worst * 1000:10.1f}{worst / floor:7.2f}"
        )
    del seconds["(grade)"]
    return int(any(median(times) > floor for times in seconds.values()))


def techniques(paths: list[str]) -> int:
    grades = [nonoscan.grade(path) for path in paths]
    used: Counter[str] = sum((Counter(grade.techniques) for grade in grades), Counter())
    for technique in Technique:
        print(f"{technique:18}{used[technique]:7}{used[technique] / used.total():8.1%}")
    pushing = sum(grade.pushing_steps for grade in grades)
    print(f"{used.total()} steps, {pushing / used.total():.1%} of them by pushing")
    print(f"{sum(grade.bottlenecks for grade in grades)} bottlenecks")
    print(f"{sum(grade.complete for grade in grades)} of {len(grades)} puzzles solved")
    print(", ".join(f"{n} {level}" for level, n in Counter(g.level for g in grades).items()))
    return 0


if __name__ == "__main__":
    sys.exit(techniques(sys.argv[1:]) if sys.argv[1:] else costs())
