"""How to speak of one line: its runs, its directions, and which run a block belongs to."""

from collections.abc import Sequence

from nonoscan.puzzle import CROSSED, FILLED, is_known
from nonoscan.render.hint.phrases import Names, numbered
from nonoscan.solver.hints.steps import Basis, Block, LineStep

MOST_RUNS_NAMED = 3
"""Longer lists of runs are given as a piece of the clue."""

ANY_RUN = "a ? is one run, of any length from 1 cell up."


class LineTerms:
    """Pieces of sentences about a step's line. None starts with a capital."""

    def __init__(self, names: Names, step: LineStep) -> None:
        self.names, self.step = names, step
        self.clue = names.puzzle.clue(step.line) or ()
        self.in_color = bool(names.puzzle.colors)
        in_row = step.line.kind == "row"
        self.back, self.on = ("left", "right") if in_row else ("up", "down")
        self.start, self.end = ("left", "right") if in_row else ("top", "bottom")
        self._sides = ("left of", "right of") if in_row else ("above", "below")
        self.still = " still to place" if len(step.part.runs) < len(self.clue) else ""
        self.pushing = f"however you push the runs {self.back} or {self.on} around the marks"

    def length(self, run: int) -> int:
        """For a ``?``, the least."""
        return self.clue[run].least

    def unknown(self) -> str:
        """A sentence on what a ``?`` allows, if one is still to place."""
        runs = self.step.part.runs
        return "" if is_known(self.clue[runs.start : runs.stop]) else ANY_RUN

    def run(self, run: int) -> str:
        return self.names.run(self.clue, run)

    def any_of(self, runs: Sequence[int]) -> str:
        """``the 2``, ``one of the 1s``, ``the 2 or the 3``."""
        clue = tuple(self.clue[run] for run in runs)
        if len(runs) > 1 and len(set(clue)) == 1:
            return f"one of the {self.color(clue[0].color)}{clue[0].number}s"
        if len(runs) > MOST_RUNS_NAMED:
            return f"one of the runs {self.names.clue(clue)}"
        return self.names.runs(self.clue, runs, "or")

    def each_of(self, runs: Sequence[int]) -> str:
        """``the 2``, ``any of the 1s``, ``the 2 or the 3``."""
        return self.any_of(runs).replace("one of", "any of")

    def color(self, value: str) -> str:
        """A word to put before a noun, with its space; nothing in black and white."""
        return "" if value == FILLED else f"{self.names.value(value)} "

    def block(self, cells: range) -> str:
        return f"the {self.names.value(self.step.before[cells.start])} {numbered(cells)}"

    def wall(self, offset: int) -> str:
        """Whatever stops a run at this offset."""
        marks = self.step.before
        if not 0 <= offset < len(marks):
            return f"the {self.start if offset < 0 else self.end} edge"
        if marks[offset] == CROSSED:
            return f"the cross in cell {offset + 1}"
        return self.block(range(offset, offset + 1))

    def remaining(self) -> str:
        """A sentence on what is left to place, unless that is the whole clue."""
        cells, runs = self.step.part
        if not self.still:
            return ""
        rest = self.names.clue(self.clue[runs.start : runs.stop])
        subject = f"{self.run(runs[0])} is" if len(runs) == 1 else f"the runs {rest} are"
        finished = "run is" if len(self.clue) - len(runs) == 1 else "runs are"
        return f"only {subject} still to place, in {numbered(cells)}; the other {finished} done."

    def outermost(self, basis: Basis) -> str:
        """That a run comes first, or last."""
        runs = self.step.part.runs
        run, place, end = (runs[0], "first", 0)
        if basis is Basis.LAST:
            run, place, end = runs[-1], "last", len(self.clue) - 1
        finished = "" if run == end else "leaving aside the finished runs, "
        name = f"{self.color(self.clue[run].color)}{self.clue[run].number}"
        return f"{finished}the {place} run is the {name}"

    def whose(self, block: Block) -> list[str]:
        """Sentences on which runs a block may be, and why no others."""
        subject = self.block(block.cells)
        if block.basis in (Basis.FIRST, Basis.LAST):
            those = "that cell is" if len(block.cells) == 1 else "those cells are"
            side = self._sides[block.basis is Basis.LAST]
            cells, first = self.step.part.cells, block.basis is Basis.FIRST
            cramped = f"there is no room for a separate {self.clue[block.runs[0]].number}"
            if (cells[0] if first else cells[-1]) in block.cells:
                cramped = "there is no open cell"
            return [
                f"{self.outermost(block.basis)}.",
                f"{cramped} {side} {subject}, so {those} part of that run.",
            ]
        owners = self.any_of(block.runs)
        if block.basis is Basis.REACH:
            why = f"{self.pushing}, no other can get there and fit"
            return [f"{subject} must belong to {owners}: {why}."]
        return [self.remaining(), f"{subject} must belong to {owners}{self._why_no_other(block)}."]

    def _why_no_other(self, block: Block) -> str:
        runs, color = self.step.part.runs, self.step.before[block.cells.start]
        if len(block.runs) == len(runs):
            return ""
        if len(block.runs) == sum(self.clue[run].color == color for run in runs):
            return f", as no other run{self.still} is {self.names.value(color)}"
        return f", as every other {self.color(color)}run{self.still} is too short"
