"""Hints in words and diagrams. ``picture`` draws one, and is loaded only where that is asked."""

from nonoscan.render.hint.record import LEVELS, WHY, Hint
from nonoscan.render.hint.wording import word, worded

__all__ = ["LEVELS", "WHY", "Hint", "word", "worded"]
