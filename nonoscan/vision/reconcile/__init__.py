"""Picks the reading that is a real puzzle, or says which lines stand in the way.

A nonogram is its own checksum: totals agree, every clue fits, and a solution exists.
"""

from nonoscan.vision.reconcile.ballot import Ballot
from nonoscan.vision.reconcile.blame import blame, least_clear
from nonoscan.vision.reconcile.search import Decision, decide

__all__ = ["Ballot", "Decision", "blame", "decide", "least_clear"]
