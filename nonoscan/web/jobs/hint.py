"""``/api/hint``: a mistake or the easiest next step, worded at each of the three levels."""

from nonoscan.api.hinting import Lesson
from nonoscan.api.records import line_json, values_json
from nonoscan.api.sources import Opened
from nonoscan.errors import TimeLimitError
from nonoscan.render.hint import LEVELS, word
from nonoscan.web.jobs import Answer, Call


def run(call: Call) -> Answer:
    lesson = Lesson(Opened(call.puzzle), call.field("marks", list, []) or None, call.seconds)
    advice = next(lesson.advice())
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
