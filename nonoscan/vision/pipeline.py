"""An image goes in, and readings come out: locate, lay out, read, reconcile, report."""

import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from nonoscan.errors import NoPuzzleError
from nonoscan.vision import sketches
from nonoscan.vision.arrays import Pixels
from nonoscan.vision.attempt import Attempt, attempt
from nonoscan.vision.debug import DebugPictures
from nonoscan.vision.findings import Findings
from nonoscan.vision.geometry.sampling import Sampler
from nonoscan.vision.layout import Layout, find_layouts, map_cells, wider_cells
from nonoscan.vision.locate import find_lattices
from nonoscan.vision.readers import Reader, choose_reader
from nonoscan.vision.records import Reading
from nonoscan.vision.report import report
from nonoscan.vision.rereading import ways_to_read
from nonoscan.vision.rescue import layouts_from_corners, layouts_of_size
from nonoscan.vision.survey import surveys

MOST_VARIANTS = 4
SEARCH_SHARE = 0.7
"""Of the time limit. The rest is for naming the suspect lines. While nothing like a puzzle has been
seen, the search may take twice the limit: giving up would say that there is none."""


def read_puzzles(
    image: Pixels,
    *,
    size: tuple[int, int] | None = None,
    corners: Sequence[tuple[float, float]] | None = None,
    ocr: str = "builtin",
    every: bool = False,
    timeout: float = 20,
    debug: Path | None = None,
) -> list[Reading]:
    """The puzzles in an image, the largest whole one first; that one alone unless ``every``.

    ``size`` is (width, height) in cells; ``corners`` are the field's, clockwise from its top left.
    """
    reader, pictures, sampler = choose_reader(ocr), DebugPictures(debug), Sampler(image)
    started = time.monotonic()
    deadline = started + SEARCH_SHARE * timeout
    pictures.show("input", sketches.unchanged, image)
    findings = Findings(sampler)
    for layouts, others in _layouts(sampler, size, corners, pictures):
        for layout in layouts:
            if findings.wants(layout):
                for result in _attempts(sampler, layout, reader, deadline, fixed=bool(size)):
                    pictures.show("strips", sketches.strips, sampler, result)
                    findings.add(result)
        out_of_time = time.monotonic() > (deadline if findings.ranked() else started + 2 * timeout)
        if out_of_time or (not every and findings.suffice(others)):
            break
    if not (ranked := findings.ranked()):
        raise NoPuzzleError(findings.why_none())
    notes = []
    if len(ranked) > 1 and not every:
        notes = [f"the image holds {len(ranked)} puzzles; this is the largest (--all gives each)"]
    chosen = ranked if every else ranked[:1]
    pictures.show("numbers", sketches.numbers, image, chosen)
    return [report(sampler, result, started + timeout, notes) for result in chosen]


def _layouts(
    sampler: Sampler,
    size: tuple[int, int] | None,
    corners: Sequence[tuple[float, float]] | None,
    pictures: DebugPictures,
) -> Iterator[tuple[list[Layout], int]]:
    """The fields on each lattice, and how many other lattices were seen beside it."""
    if corners is not None:
        for layout in layouts_from_corners(sampler, corners, size):
            pictures.show("layout", sketches.layouts, sampler, layout.cells, [layout])
            yield [layout], 0
        return
    for candidate in find_lattices(sampler.image):
        lattices = [candidate.lattice]
        for lattice in lattices:
            pictures.show("lattice", sketches.lattice, sampler.image, lattice)
            cells = map_cells(sampler, lattice)
            layouts = layouts_of_size(cells, size) if size else find_layouts(sampler, cells)
            pictures.show("layout", sketches.layouts, sampler, cells, layouts)
            yield layouts, candidate.others
            if layouts and lattice is candidate.lattice:
                lattices += wider_cells(layouts[0])


def _attempts(
    sampler: Sampler, layout: Layout, reader: Reader, deadline: float, *, fixed: bool
) -> Iterator[Attempt]:
    """The likeliest extent and sides of a field; then others, until one gives a puzzle."""
    variants = [] if fixed or layout.given else layout.variants()[:MOST_VARIANTS]
    for upright, surveyed, far_fetched in surveys(sampler, layout, variants):
        for blocks in ways_to_read(sampler, upright, surveyed):
            result = attempt(sampler, upright, blocks, reader, deadline)
            result = result.doubting_repairs() if far_fetched else result
            # Trimmed blocks were picked because they balance, so they must also be solvable.
            if result.decision.solutions or not (blocks.trimmed or far_fetched):
                yield result
            unknowable = result.loose and not result.blocks.print_zeros
            if result.decision.trusted or unknowable or time.monotonic() > deadline:
                return
