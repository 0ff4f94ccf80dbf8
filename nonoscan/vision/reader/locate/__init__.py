"""Find the lattice of cells in a whole screenshot or photo."""

from nonoscan.vision.reader.locate.corners import lattice_from_corners
from nonoscan.vision.reader.locate.search import Locator

__all__ = ["Locator", "lattice_from_corners"]
