"""Cuts rendered puzzles into parts, joins them, and compares the clues and marks with the truth.

python -m benchmarks.joining [--count N] [--first SEED] [--spoil gap|swap]
"""

import argparse
import time
from collections import Counter, defaultdict

import numpy as np

import nonoscan
from benchmarks.accuracy import judge
from scenes.cuts import Case, random_case

FIRST_SEED = 2000
"""Lower seeds are for development."""


def _marks(reading: nonoscan.Reading, case: Case) -> Counter[str]:
    """Colours go by other letters in a reading, so any colour counts as filled."""
    read, true = (
        np.array([[mark if mark in ".x" else "#" for mark in row] for row in marks])
        for marks in (reading.marks, case.marks)
    )
    sure = np.ones(true.shape, bool)
    for cell in reading.unsure_marks:
        sure[cell] = False
    shown = case.shown & (true != ".")
    return Counter(
        shown=int(shown.sum()),
        kept=int((shown & sure & (read == true)).sum()),
        false=int((sure & (read != ".") & (read != true)).sum()),
    )


def _read(parts: list[np.ndarray]) -> nonoscan.Reading | None:
    try:
        return nonoscan.join(parts) if parts[1:] else nonoscan.extract(parts[0])
    except nonoscan.NoPuzzleError:
        return None


def whole(seeds: range) -> None:
    outcomes: defaultdict[str, Counter[str]] = defaultdict(Counter)
    marks: Counter[str] = Counter()
    seconds = []
    for seed in seeds:
        case, started = random_case(seed), time.process_time()
        reading = _read(case.parts)
        seconds.append(time.process_time() - started)
        outcomes[case.way][outcome := judge(reading, case.puzzle)] += 1
        if reading and outcome == "exact":
            marks += (own := _marks(reading, case))
            if own["false"]:
                print(f"seed {seed}, {case.way}: {own['false']} false marks", flush=True)
        else:
            uncut = judge(_read([case.uncut]), case.puzzle)
            print(f"seed {seed}, {case.way}: {outcome}; uncut, it is {uncut}", flush=True)
    for way, counts in [*sorted(outcomes.items()), ("all", sum(outcomes.values(), Counter()))]:
        print(f"{way}: {counts.total()} puzzles,", ", ".join(f"{n} {k}" for k, n in counts.items()))
    print(f"marks: {marks['kept']} of {marks['shown']} kept, {marks['false']} false")
    print(f"median processor time: {np.median(seconds):.1f} s")


def spoilt(seeds: range, how: str) -> None:
    """No reading may be trusted."""
    statuses: Counter[str] = Counter()
    for seed in seeds:
        reading = _read(random_case(seed, spoil=how).parts)
        statuses[status := reading.status if reading else "refused"] += 1
        if status != "doubtful":
            print(f"seed {seed}: {status}", flush=True)
    print(f"{how}:", ", ".join(f"{count} {status}" for status, count in statuses.items()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--first", type=int, default=FIRST_SEED)
    parser.add_argument(
        "--spoil", choices=("gap", "swap"), help="leave gaps, or take a part from another puzzle"
    )
    args = parser.parse_args()
    seeds = range(args.first, args.first + args.count)
    if args.spoil:
        spoilt(seeds, args.spoil)
    else:
        whole(seeds)


if __name__ == "__main__":
    main()
