"""Hints in words and diagrams. ``picture`` draws one, and is loaded only where that is asked."""

from nonoscan.render.hint.record import Hint
from nonoscan.render.hint.wording import LEVELS, WHY, word

__all__ = ["LEVELS", "WHY", "Hint", "word"]
