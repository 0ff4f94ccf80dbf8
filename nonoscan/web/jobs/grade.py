"""``/api/grade``: how hard the puzzle is for a person."""

from nonoscan.api.hinting import grade
from nonoscan.errors import TimeLimitError
from nonoscan.web.jobs import Answer, Call


def run(call: Call) -> Answer:
    try:
        difficulty = grade(call.puzzle, timeout=call.seconds)
    except TimeLimitError:
        if not call.last_try:
            raise
        unknown = {"level": "unknown", "technique": None, "complete": False}
        return unknown | {"steps": 0, "bottlenecks": 0}
    if not (difficulty.complete or difficulty.level == "ambiguous" or call.last_try):
        raise TimeLimitError("the puzzle needs longer than a first try")
    return {
        "level": difficulty.level,
        "technique": difficulty.technique,
        "steps": difficulty.steps,
        "bottlenecks": difficulty.bottlenecks,
        "complete": difficulty.complete,
    }
