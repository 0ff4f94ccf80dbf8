"""``/api/hint``: a mistake or the next step, worded at each of the three levels."""

from nonoscan.api.hinting import Lesson
from nonoscan.api.questions import line_of
from nonoscan.api.records import line_json, values_json
from nonoscan.api.sources import Opened
from nonoscan.errors import InputError, TimeLimitError
from nonoscan.puzzle import Line
from nonoscan.render.hint import LEVELS, worded
from nonoscan.web.jobs import Answer, Call

_ABSENT = object()


def run(call: Call) -> Answer:
    marks, doubts = call.field("marks", list, []) or None, call.lines("doubts")
    lesson = Lesson(Opened(call.puzzle), marks, call.seconds, line=_asked(call), doubts=doubts)
    advice = next(lesson.advice())
    warnings = [] if doubts else lesson.cautions  # The client knows of its own doubts.
    if warnings and not call.last_try:
        raise TimeLimitError("the marks need longer than a first try")
    wording = worded(call.puzzle, advice)
    hints = [wording.at(level) for level in LEVELS]
    full = hints[-1]
    return {
        "kind": full.kind,
        "texts": [hint.text for hint in hints],
        "technique": full.technique,
        "lines": [line_json(line) for line in full.lines],
        "cells": values_json(full.cells),
        "action": full.action,
        "diagram": full.diagram,
        "warnings": warnings,
    }


def _asked(call: Call) -> Line | None:
    match call.field("line", object, _ABSENT):
        case absent if absent is _ABSENT:
            return None
        case str(text):
            return line_of(text, call.puzzle)
        case {"line": "row" | "column" as kind, "number": int(number)}:
            return line_of(f"{kind} {number}", call.puzzle)
    raise InputError('"line" is not understood; give one such as {"line": "row", "number": 7}')
