"""Drawing on the image that a puzzle was read from."""

from nonoscan.render.overlay.canvas import Canvas, encode
from nonoscan.render.overlay.reading import draw_reading
from nonoscan.render.overlay.solution import draw_solution

__all__ = ["Canvas", "draw_reading", "draw_solution", "encode"]
