"""From lattices to the fields on them: the search's first hypotheses."""

from collections.abc import Iterable, Iterator, Sequence

from nonoscan.vision.reader import budget, locate, sketches
from nonoscan.vision.reader.debug import DebugPictures
from nonoscan.vision.reader.geometry.lattice import Lattice
from nonoscan.vision.reader.geometry.rectified import Rectified
from nonoscan.vision.reader.geometry.sampling import Sampler
from nonoscan.vision.reader.layout.cells import FACING, SIDES, CellMap, Extent, map_cells
from nonoscan.vision.reader.layout.field import Layout
from nonoscan.vision.reader.layout.proposals import find_layouts, layouts_of_size, wider_cells
from nonoscan.vision.reader.locate.candidate import same_places

CLUE_ROOM, LEAST_ROOM = 0.7, 8
"""Cells to look at round a field: this share of its size, and this many more."""
MOST_FIELDS = 12
Size = tuple[int, int]


class Fields:
    """``size`` is the field's width and height, if the user gave it."""

    def __init__(
        self, sampler: Sampler, size: Size | None, work: budget.Budget, pictures: DebugPictures
    ) -> None:
        self._sampler, self._size, self._work, self._pictures = sampler, size, work, pictures
        self._given: list[Layout] = []

    def on(self, lattices: Iterable[Lattice]) -> Iterator[list[Layout]]:
        """A lattice that was found on only a part of its field waits for a whole one."""
        waiting: list[Layout] = []
        for found in lattices:
            self._work.spend(budget.LATTICE)
            # With a line to spare, the network can say what it expects past the picture's edge.
            layouts = self._layouts(found.part(-1, -1, found.rows + 1, found.columns + 1))
            if len(layouts) == 1 and _runs_out(layouts[0]):
                waiting += layouts
                continue
            yield from self._with_variants(layouts)
            while layouts and waiting:
                yield from self._with_variants([waiting.pop(0)])
        for layout in waiting:
            yield from self._with_variants([layout])

    def _with_variants(self, layouts: list[Layout]) -> Iterator[list[Layout]]:
        """In a terminal any paragraph passes for a field, so the one with clues comes first."""
        typed = sorted(filter(wider_cells, layouts), key=_clue_share)[-1:]
        yield typed or layouts
        for layout in typed or layouts[:1]:
            if _runs_out(layout):
                yield self._layouts(with_room(layout.field)[0])
            yield from map(self._layouts, wider_cells(layout))
        if typed and layouts[1:]:
            yield [one for one in layouts if one not in typed]

    def within(self, corners: Sequence[tuple[float, float]]) -> Iterator[list[Layout]]:
        for field in locate.lattice_from_corners(self._sampler.image, corners, self._size):
            lattice, extent = with_room(field)
            layout = Layout(self._mapped(lattice), extent)
            self._pictures.show("layout", sketches.layouts, layout.cells, [layout])
            yield [layout]

    def _mapped(self, lattice: Lattice) -> CellMap:
        self._pictures.show("lattice", sketches.lattice, self._sampler.image, lattice)
        self._work.spend(budget.CELL * lattice.rows * lattice.columns)
        return map_cells(Rectified(self._sampler, lattice))

    def _layouts(self, lattice: Lattice) -> list[Layout]:
        cells = self._mapped(lattice)
        layouts = layouts_of_size(cells, self._size) if self._size else find_layouts(cells)
        self._pictures.show("layout", sketches.layouts, cells, layouts)
        new = [one for one in layouts if not any(_repeats(one, old) for old in self._given)]
        self._given += new[:MOST_FIELDS]
        return new[:MOST_FIELDS]


def _clue_share(layout: Layout) -> float:
    """Of the rows or of the columns, whichever have fewer."""
    return min(max(map(layout.coverage, pair)) for pair in FACING)


def _repeats(layout: Layout, earlier: Layout) -> bool:
    """Whether the reader would be given the same strips."""
    return same_places(layout.field.crossings, earlier.field.crossings) and all(
        layout.depth(side) <= earlier.depth(side) for side in SIDES if layout.coverage(side) > 0.5
    )


def with_room(field: Lattice) -> tuple[Lattice, Extent]:
    top, left = (round(CLUE_ROOM * side) + LEAST_ROOM for side in (field.rows, field.columns))
    lattice = field.part(-top, -left, field.rows + top, field.columns + left)
    return lattice, Extent(top, left, top + field.rows, left + field.columns)


def _runs_out(layout: Layout) -> bool:
    """Whether the field reaches the end of the cells that were looked at, and the image goes on."""
    return any(
        not layout.cells.contains(layout.extent.grown(side, 2)) and layout.room(side) >= 2
        for side in SIDES
    )
