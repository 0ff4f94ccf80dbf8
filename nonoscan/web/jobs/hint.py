"""``/api/hint``: a mistake or the easiest next step, worded at each of the three levels."""

from nonoscan.api.hinting import Lesson
from nonoscan.api.records import line_json, values_json
from nonoscan.api.sources import Opened
from nonoscan.errors import DoubtfulReadingError, TimeLimitError
from nonoscan.puzzle import Line, Marks, Puzzle
from nonoscan.render.hint import LEVELS, word
from nonoscan.solver.hints import Advice
from nonoscan.solver.hints.doubt import advice_despite_doubt, unsafe_lines
from nonoscan.web.jobs import Answer, Call


def run(call: Call) -> Answer:
    lesson = Lesson(Opened(call.puzzle), call.field("marks", list, []) or None, call.seconds)
    doubts = call.lines("doubts")
    advice = _safe_step(call.puzzle, lesson.marks, doubts) if doubts else next(lesson.advice())
    if lesson.cautions and not call.last_try:
        raise TimeLimitError("the marks need longer than a first try")
    hints = [word(call.puzzle, advice, level) for level in LEVELS]
    full = hints[-1]
    return {
        "kind": full.kind,
        "texts": [hint.text for hint in hints],
        "technique": full.technique,
        "lines": [line_json(line) for line in full.lines],
        "cells": values_json(full.cells),
        "warnings": lesson.cautions,
    }


def _safe_step(puzzle: Puzzle, marks: Marks, doubts: list[Line]) -> Advice:
    for step in advice_despite_doubt(puzzle, marks, unsafe_lines(puzzle, marks, doubts)):
        return step
    raise DoubtfulReadingError("no hint is safe while the clues are in doubt; check them first")
