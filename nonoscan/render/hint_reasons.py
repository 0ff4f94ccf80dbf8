"""Why a step in one line is right, in plain words."""

from collections.abc import Sequence
from typing import assert_never

from nonoscan.puzzle import CROSSED, FILLED, span
from nonoscan.render.hint_phrases import Names, by_value, capitalized, counted, listing, numbered
from nonoscan.solver.hints import steps
from nonoscan.solver.hints.steps import Basis, Block, LineStep, Side

MOST_RUNS_NAMED = 3
"""Longer lists of runs are given as a piece of the clue."""


class LineWording:
    def __init__(self, names: Names, step: LineStep) -> None:
        self._names, self._step = names, step
        self._clue = names.puzzle.clue(step.line)
        self._kind = step.line.kind
        in_row = self._kind == "row"
        self._toward: dict[Side, str] = {
            "start": "left" if in_row else "up",
            "end": "right" if in_row else "down",
        }

    def action(self) -> str:
        changes = by_value(self._step.changes).items()
        commands = [self._names.command(value, numbered(offsets)) for value, offsets in changes]
        start = "left" if self._kind == "row" else "top"
        return f"{capitalized(', and '.join(commands))} (counting from the {start})."

    def reason(self) -> str:
        match reason := self._step.reason:
            case steps.EmptyLine():
                return f"The clue is 0, so nothing in this {self._kind} is filled."
            case steps.FinishedLine():
                return "The filled cells already match the whole clue, so all the rest are empty."
            case steps.FullLine():
                sentences = self._full_line()
            case steps.Overlap():
                sentences = self._overlap(reason)
            case steps.FinishedRun():
                sentences = self._finished_run(reason.block)
            case steps.Edge():
                sentences = self._edge(reason)
            case steps.SmallGap():
                sentences = self._small_gap(reason)
            case steps.Joining():
                sentences = self._joining(reason)
            case steps.Splitting():
                sentences = self._splitting(reason)
            case steps.Tethered():
                sentences = self._tethered(reason.block)
            case steps.Unreached():
                sentences = self._unreached(reason.following)
            case steps.Cases():
                sentences = self._cases(reason)
            case _:
                assert_never(reason)
        return " ".join(map(capitalized, filter(None, [self._progress(), *sentences])))

    def _progress(self) -> str:
        """What is finished, since every other sentence is about the rest."""
        cells, runs = self._step.part
        done = [run for run in range(len(self._clue)) if run not in runs]
        by_counting = isinstance(self._step.reason, steps.FullLine | steps.Overlap)
        if done:
            who = self._runs(done) if len(done) <= MOST_RUNS_NAMED else f"{len(done)} runs"
            verb = "is" if len(done) == 1 else "are"
            return f"{who} {verb} finished, which leaves {self._rest()} for {numbered(cells)}."
        if by_counting and not self._step.pushed and len(cells) < len(self._step.before):
            return f"the crosses leave only {numbered(cells)}."
        return ""

    def _full_line(self) -> list[str]:
        cells, runs = self._step.part
        if len(runs) == 1:
            room = "that space" if len(cells) < len(self._step.before) else f"the {self._kind}"
            return [f"{self._run(runs[0])} is exactly as long as {room}."]
        return [f"{self._needs()}, exactly what there is, so each run has just one place."]

    def _needs(self) -> str:
        runs = self._step.part.runs
        clue = self._clue[runs.start : runs.stop]
        filled = sum(run.length for run in clue)
        gaps = span(clue) - filled
        if not gaps:
            return f"runs of different colours may touch, so these need {span(clue)} cells"
        between = "between runs of one colour" if self._names.puzzle.colors else "between them"
        return (
            f"the runs need {span(clue)} cells ({filled} filled, and {counted(gaps, 'gap')} "
            f"{between})"
        )

    def _overlap(self, reason: steps.Overlap) -> list[str]:
        cells, runs = self._step.part
        length, (back, on) = self._length(reason.run), self._toward.values()
        early, late = (range(at, at + length) for at in (reason.earliest, reason.latest))
        shared = range(late.start, early.stop)
        run = self._run(reason.run)
        if early == late:
            return [
                f"however you push the runs {back} or {on}, keeping them off the crosses and "
                f"covering every filled cell, {run} lands on {numbered(early)}."
            ]
        opening, how = "", "as it goes"
        if self._step.pushed:
            how = "as the marks allow"
        elif len(runs) > 1:
            spare = reason.latest - reason.earliest
            opening = f"{self._needs()} of the {len(cells)}, so each can slide by only {spare}."
        if len(runs) == 1:
            first = f"pushed as far {back} {how}, {run} covers {numbered(early)}"
        else:
            how = how.replace("it goes", "they go")
            first = f"with all runs pushed as far {back} {how}, {run} covers {numbered(early)}"
        return [
            opening,
            f"{first}; pushed {on}, {numbered(late)}.",
            f"wherever it lies, it covers {numbered(shared)}.",
        ]

    def _finished_run(self, block: Block) -> list[str]:
        if len(block.runs) == 1:
            whole = "it has its full length already"
        else:
            whole = f"none of them is longer than {len(block.cells)}, so the block is complete"
        return [self._whose(block), f"{whole}, and {self._beside(block.runs)}."]

    def _beside(self, runs: tuple[int, ...]) -> str:
        if self._names.puzzle.colors:
            return "no other colour comes next to it there, so an empty cell does"
        return "a run must have an empty cell at each end"

    def _edge(self, reason: steps.Edge) -> list[str]:
        block, room, side = reason
        least = min(map(self._length, block.runs))
        if side == "start":
            wall, far, away = room.start - 1, room.start + least - 1, self._toward["end"]
            touches = block.cells.start == room.start
        else:
            wall, far, away = room.stop, room.stop - least, self._toward["start"]
            touches = block.cells.stop == room.stop
        exact = len(set(map(self._length, block.runs))) == 1
        size = f"it is {'' if exact else 'at least '}{least} long"
        if len(block.runs) > 1:
            size = f"whichever it is, {size}"
        stretch = "it runs" if exact and touches else "it must reach at least"
        sentences = [
            self._whose(block),
            f"{size} and can't {'grow' if touches else 'get'} past {self._wall(wall)}, "
            f"so {stretch} {away} to cell {far + 1}.",
        ]
        if CROSSED in self._step.changes.values():
            sentences.append("there it ends, so the next cell is empty.")
        return sentences

    def _wall(self, offset: int) -> str:
        marks = self._step.before
        if not 0 <= offset < len(marks):
            ends = ("left", "right") if self._kind == "row" else ("top", "bottom")
            return f"the {ends[offset > 0]} edge"
        if marks[offset] == CROSSED:
            return f"the cross in cell {offset + 1}"
        return f"the {self._names.value(marks[offset])} in cell {offset + 1}"

    def _small_gap(self, reason: steps.SmallGap) -> list[str]:
        gap, runs, basis = reason
        size = f"the gap at {numbered(gap)} is only {counted(len(gap), 'cell')} long"
        if basis in (Basis.FIRST, Basis.LAST):
            order = "before" if basis is Basis.FIRST else "after"
            return [
                f"{size}, too small for {self._run(runs[0])}.",
                f"no other run can go there either, since it would have to come {order} that one.",
            ]
        least = min(map(self._length, runs))
        if basis is Basis.REACH:
            need = "it needs" if len(runs) == 1 else "each needs at least"
            return [
                f"{self._pushing()}, only {self._runs(runs)} can get to {numbered(gap)}.",
                f"but {need} {least} cells, and this gap has only {len(gap)}.",
            ]
        if len(runs) == 1:
            return [f"{size}, too small for {self._run(runs[0])}."]
        return [f"{size}, and even the shortest run{self._still()} needs {least}."]

    def _joining(self, reason: steps.Joining) -> list[str]:
        first, second = reason
        ending = "a run has no holes, so the cells between them belong to it too."
        if first.basis is not second.basis:
            return [self._whose(first), self._whose(second), ending]
        both = range(first.cells.start, second.cells.stop)
        subject = f"the blocks at {numbered(first.cells)} and at {numbered(second.cells)}"
        why = self._why_only(first._replace(cells=both) if len(first.runs) > 1 else first, "them")
        return [f"{subject} must both be part of {self._run(first.runs[0])}{why}.", ending]

    def _splitting(self, reason: steps.Splitting) -> list[str]:
        block, neighbor = reason
        joined = len(block.cells) + 1 + len(neighbor)
        longest = max(map(self._length, block.runs))
        filling = f"filling {numbered(self._step.changes)} would join"
        other = "no other colour has a run of 1 to go between them." * bool(
            self._names.puzzle.colors
        )
        if block.basis is Basis.REMAINING:
            return [
                f"{filling} the blocks on its two sides into a run of {joined} or more, but the "
                f"longest {self._color(block)}run{self._still()} is {longest}.",
                other,
            ]
        return [
            self._whose(block),
            f"{filling} it to the next block and make it {joined} long, which is too much.",
            other,
        ]

    def _tethered(self, block: Block) -> list[str]:
        (run,) = block.runs
        runs, length = self._step.part.runs, self._length(run)
        limits = []
        if min(self._step.changes) < block.cells.start:
            limits.append(f"{self._toward['start']} than cell {block.cells.stop - length + 1}")
        if max(self._step.changes) > block.cells.start:
            limits.append(f"{self._toward['end']} than cell {block.cells.start + length}")
        order = "before" if run == runs[0] else "after"
        rest = (
            "there is no other run to place"
            if len(runs) == 1
            else f"no run{self._still()} comes {order} it"
        )
        return [
            self._whose(block),
            f"it is only {length} long, so it reaches no further {' and no further '.join(limits)}.",
            f"{rest}, so the cells beyond are empty.",
        ]

    def _unreached(self, following: int) -> list[str]:
        pushed, runs = self._step.pushed, self._step.part.runs
        assert pushed is not None
        limits = []
        if following - 1 in runs:
            end = pushed.latest[following - 1] + self._length(following - 1)
            limits.append(f"{self._run(following - 1)} ends at cell {end} at the latest")
        if following in runs:
            start = pushed.earliest[following] + 1
            limits.append(f"{self._run(following)} starts at cell {start} at the earliest")
        where = (
            "in between"
            if len(limits) > 1
            else "before that"
            if following in runs
            else "after that"
        )
        return [
            f"{self._pushing()}, {', and '.join(limits)}.",
            f"no run can get to the cells {where}.",
        ]

    def _cases(self, reason: steps.Cases) -> list[str]:
        changes = self._step.changes
        (value,) = set(changes.values())
        cells, state = numbered(changes), self._names.value(value)
        verb = "is" if len(changes) == 1 else "are"
        if len(reason.arrangements) > 1:
            ways = len(reason.arrangements)
            every = "both" if ways == 2 else "all of them"
            opening = f"the runs fit around the marks in only {ways} ways, and in {every} {cells} {verb} {state}."
        else:
            opening = (
                f"try every way to fit the runs around the marks: {cells} {verb} always {state}."
            )
        near = [
            run
            for run in self._step.part.runs
            if reason.starts[run][0] <= max(changes) + 1
            and reason.starts[run][-1] + self._length(run) >= min(changes)
        ]
        if value != CROSSED:
            covering = [
                run
                for run in near
                if any(
                    0 <= at - start < self._length(run)
                    for start in reason.starts[run]
                    for at in changes
                )
            ]
            return [
                opening,
                f"if it isn't {listing(map(self._run, covering), 'that covers it, it is')}.",
            ]
        places = [self._places(run, reason.starts[run], changes) for run in near]
        return [opening, f"{'; '.join(places)}."]

    def _places(self, run: int, starts: tuple[int, ...], changes: dict[int, str]) -> str:
        length = self._length(run)
        ends = [start + length for start in starts if start < min(changes)]
        later = [start for start in starts if start > max(changes)]
        options = [f"ends by cell {max(ends)}"] if ends else []
        options += [f"starts at cell {min(later) + 1} or later"] if later else []
        return f"{self._run(run)} {'either ' * (len(options) > 1)}{' or '.join(options)}"

    def _whose(self, block: Block) -> str:
        """Which runs a block may be, and why no others."""
        color = self._color(block) or "filled "
        subject = f"the {color}{numbered(block.cells)}"
        if len(block.runs) > MOST_RUNS_NAMED:
            piece = self._names.clue(tuple(self._clue[run] for run in block.runs))
            owners = f"one of the runs {piece}"
        else:
            owners = self._runs(block.runs, "or")
        pronoun = "it" if len(block.cells) == 1 else "them"
        return f"{subject} must belong to {owners}{self._why_only(block, pronoun)}."

    def _why_only(self, block: Block, pronoun: str) -> str:
        if block.basis is Basis.REACH:
            return f": {self._pushing()}, no other run both gets there and fits"
        if block.basis is not Basis.REMAINING:
            order = "before" if block.basis is Basis.FIRST else "after"
            gap = "" if self._names.puzzle.colors else " and a gap"
            return f", because there is no room for that run{gap} {order} {pronoun}"
        runs, color = self._step.part.runs, self._step.before[block.cells.start]
        if len(block.runs) == len(runs):
            return ""
        if len(block.runs) == sum(self._clue[run].color == color for run in runs):
            return f", as no other run{self._still()} has that colour"
        return f", as every other {self._color(block)}run{self._still()} is too short"

    def _pushing(self) -> str:
        back, on = self._toward.values()
        return f"however far you push the runs {back} or {on} around the marks"

    def _color(self, block: Block) -> str:
        color = self._step.before[block.cells.start]
        return "" if color == FILLED else f"{self._names.value(color)} "

    def _still(self) -> str:
        return " still to place" if len(self._step.part.runs) < len(self._clue) else ""

    def _rest(self) -> str:
        runs = self._step.part.runs
        if len(runs) <= MOST_RUNS_NAMED:
            return self._runs(runs)
        return f"the runs {self._names.clue(self._clue[runs.start : runs.stop])}"

    def _length(self, run: int) -> int:
        return self._clue[run].length

    def _run(self, run: int) -> str:
        return self._names.run(self._clue, run)

    def _runs(self, runs: Sequence[int], word: str = "and") -> str:
        return self._names.runs(self._clue, runs, word)
