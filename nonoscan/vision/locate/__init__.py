"""Find the lattice of cells in a whole screenshot or photo, by geometry alone."""

from nonoscan.vision.locate.candidate import Candidate
from nonoscan.vision.locate.corners import lattice_from_corners
from nonoscan.vision.locate.search import find_lattices

__all__ = ["Candidate", "find_lattices", "lattice_from_corners"]
