"""A last look at a doubtful reading's advice, given what is written and what was typed."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace

from nonoscan.errors import Cause, NoPuzzleError
from nonoscan.puzzle import Clue, Line, Puzzle, clue_text
from nonoscan.puzzle.totals import shortfall
from nonoscan.vision.reader.records import Doubt, Reading


def reviewed(
    reading: Reading, typed: Mapping[Line, Clue | None], untyped: Callable[[], Reading]
) -> Reading:
    """``untyped`` reads the picture with no fixes. It is called only if they leave no solution."""
    if reading.status != "doubtful":
        return reading
    if typed and not reading._evidence.solutions:
        with suppress(NoPuzzleError):
            reading = _typos_first(reading, typed, untyped())
    return _without_stray_advice(reading)


def _typos_first(reading: Reading, typed: Mapping[Line, Clue | None], plain: Reading) -> Reading:
    """Where the picture is plain to read, a typed line that departs from it is named first."""
    puzzle, shown, advised = reading.puzzle, plain.puzzle, _suggestions(plain)
    is_legible = all(cause == "misprint" for cause, _ in plain.causes)
    if (
        not is_legible
        or list(shown.lines()) != list(puzzle.lines())
        or shown.colors != puzzle.colors
    ):
        return reading
    clues = {line: puzzle.clue(line) for line in typed}
    typos = [line for line in typed if clues[line] not in (shown.clue(line), advised.get(line))]
    if not typos:
        return reading
    doubts = [
        Doubt(
            line,
            f"it was typed as {clue_text(clues[line])}, "
            f"but the picture shows {clue_text(shown.clue(line))}",
        )
        for line in typos
    ]
    blamed = replace(
        plain,
        puzzle=shown.with_clues(clues),
        status="doubtful",
        confidence=0,
        doubts=(*doubts, *(doubt for doubt in plain.doubts if doubt.line not in typed)),
        repairs=tuple(repair for repair in plain.repairs if repair.line not in typed),
        causes=plain.causes or (Cause("unclear"),),
        _evidence=replace(plain._evidence, solutions=()),
    )
    others = {line: clue for line, clue in advised.items() if line not in typed}
    return _suggesting(blamed, others | {at: advised.get(at, shown.clue(at)) for at in typos})


def _without_stray_advice(reading: Reading) -> Reading:
    """Advice that suits only another way to see the picture would spoil the clues as written."""
    puzzle, advised = reading.puzzle, _suggestions(reading)
    if not _adds_up(puzzle) or _adds_up(puzzle.with_clues(advised)):
        return reading
    kept = {at: clue for at, clue in advised.items() if _adds_up(puzzle.with_clues({at: clue}))}
    doubts = (
        Doubt(line, f"it is hard to read, and {clue_text(puzzle.clue(line))} fits the other clues")
        if line in advised.keys() - kept.keys()
        else Doubt(line, reason)
        for line, reason in reading.doubts
    )
    return _suggesting(replace(reading, doubts=tuple(doubts)), kept)


def _adds_up(puzzle: Puzzle) -> bool:
    return not shortfall(puzzle.rows, puzzle.columns)


def _suggestions(reading: Reading) -> dict[Line, Clue]:
    strips = reading._evidence.strips
    return {strip.line: strip.suggested for strip in strips if strip.suggested is not None}


def _suggesting(reading: Reading, clues: Mapping[Line, Clue | None]) -> Reading:
    evidence = reading._evidence
    strips = tuple(strip._replace(suggested=clues.get(strip.line)) for strip in evidence.strips)
    return replace(reading, _evidence=replace(evidence, strips=strips))
