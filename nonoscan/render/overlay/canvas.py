"""Painting by cell and by line, along the page's perspective and curl."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from nonoscan.errors import OutputError
from nonoscan.puzzle import Cell, Line
from nonoscan.render.colors import Color
from nonoscan.render.overlay.tags import stamp_tag
from nonoscan.vision.arrays import Floats, Pixels
from nonoscan.vision.reader.geometry.lattice import Lattice
from nonoscan.vision.reader.records import Evidence, StripView

# OpenCV draws at fractions of a pixel if given fixed-point coordinates.
_FRACTION_BITS = 4
# Lengths are in cells.
_STROKE = 0.08
_CROSS_MARGIN = 0.28
_SQUARE = np.array([(0, 0), (0, 1), (1, 1), (1, 0)])
_BAND_OPACITY = 0.22


def encode(pixels: Pixels, format: str) -> bytes:
    """An RGB image as the bytes of a ``png``, ``jpeg`` or ``webp`` file."""
    done, data = cv2.imencode(f".{format}", cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR))
    if not done:
        raise OutputError(f"the image is too large for {format}; write it as PNG")
    return data.tobytes()


class Canvas:
    """A copy of a reading's image, enlarged ``zoom`` times. ``pixels`` is the result, as RGB."""

    def __init__(self, evidence: Evidence, zoom: int = 1) -> None:
        enlarged = cv2.resize(evidence.image, None, None, zoom, zoom, cv2.INTER_CUBIC)
        self.pixels: Pixels = np.asarray(enlarged, np.uint8)
        self._zoom = zoom
        self._strips = {strip.line: strip for strip in evidence.strips}
        self.field = Lattice(self.placed(evidence.field.crossings))
        self.pitch = min(self.field.pitch)

    def placed(self, points: ArrayLike) -> Floats:
        """Where points of the reading's image lie on this canvas."""
        return np.asarray((np.asarray(points) + 0.5) * self._zoom - 0.5, np.float64)

    def strip(self, line: Line) -> StripView:
        return self._strips[line]

    def fill_cells(
        self, cells: Iterable[Cell], color: Color, *, opacity: float = 1.0, inset: float = 0.0
    ) -> None:
        """``inset`` is the share of a cell that is left bare along each of its sides."""
        self.fill(self.corners(cells, inset), color, opacity)

    def outline_cells(self, cells: Iterable[Cell], color: Color, *, inset: float = 0.0) -> None:
        self.stroke(self.corners(cells, inset), color)

    def cross_cells(self, cells: Iterable[Cell], color: Color) -> None:
        corners = self.corners(cells, _CROSS_MARGIN)
        self.stroke([*corners[:, ::2], *corners[:, 1::2]], color)

    def highlight_line(self, line: Line, color: Color) -> None:
        """Tint and frame a line's cells and its clue."""
        rows, columns = self.field.rows, self.field.columns
        if line.kind == "row":
            cells = self.border(line.position, 0, line.position + 1, columns)
        else:
            cells = self.border(0, line.position, rows, line.position + 1)
        shapes = [cells, self.placed(self.strip(line).outline)]
        self.fill(shapes, color, _BAND_OPACITY)
        self.stroke(shapes, color)

    def outline_field(self, color: Color) -> None:
        self.stroke([self.border(0, 0, self.field.rows, self.field.columns)], color)

    def tag(self, text: str, color: Color, centre: Floats, along: Floats, height: float) -> None:
        """Text on a plate ``height`` cells high, which runs in the direction ``along``."""
        (x, y), (u, v) = self.field.crossings[[0, 1], [1, 0]] - self.field.crossings[0, 0]
        mirrored = x * v < y * u  # Text that ran with the puzzle would stand on its head.
        stamp_tag(
            self.pixels, text, color, centre, -along if mirrored else along, height * self.pitch
        )

    def corners(self, cells: Iterable[Cell], inset: float = 0.0) -> Floats:
        """The cells' corners as image points, of shape (cells, 4, 2)."""
        places = np.array(list(cells)).reshape(-1, 1, 2) + inset + _SQUARE * (1 - 2 * inset)
        return self.field.at(places[..., 0], places[..., 1])

    def border(self, top: int, left: int, bottom: int, right: int) -> Floats:
        """Every crossing round the cells ``[top:bottom, left:right]``, so that it bends."""
        mesh = self.field.crossings[top : bottom + 1, left : right + 1]
        return np.concatenate([mesh[0], mesh[:, -1], mesh[-1, ::-1], mesh[::-1, 0]])

    def fill(self, shapes: Iterable[Floats], color: Color, opacity: float = 1.0) -> None:
        shapes = list(shapes)
        with self._translucent(shapes, opacity):
            for shape in shapes:  # In one call, shapes that overlap would cancel out.
                cv2.fillPoly(self.pixels, [_fixed(shape)], color, cv2.LINE_AA, _FRACTION_BITS)

    def stroke(self, shapes: Iterable[Floats], color: Color, width: float = _STROKE) -> None:
        """Closed outlines, ``width`` cells thick."""
        thickness = max(1, round(width * self.pitch))
        outlines = [_fixed(shape) for shape in shapes]
        cv2.polylines(self.pixels, outlines, True, color, thickness, cv2.LINE_AA, _FRACTION_BITS)

    @contextmanager
    def _translucent(self, shapes: list[Floats], opacity: float) -> Iterator[None]:
        """Let what was there show through whatever is drawn on the shapes meanwhile."""
        if opacity >= 1 or not shapes:
            yield
            return
        points, fringe = np.concatenate(shapes), 3
        left, top = np.maximum(points.min(axis=0) - fringe, 0).astype(int)
        right, bottom = np.maximum(points.max(axis=0) + fringe, 0).astype(int)
        area = self.pixels[top:bottom, left:right]
        before = area.copy()
        yield
        if area.size:
            area[:] = cv2.addWeighted(area, opacity, before, 1 - opacity, 0)


def _fixed(points: Floats) -> NDArray[np.int32]:
    return np.rint(np.asarray(points) * (1 << _FRACTION_BITS)).astype(np.int32)
