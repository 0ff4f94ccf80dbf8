"""``/api/solve``: the verdict, and up to two solutions."""

from nonoscan.api.records import cells_json, line_json
from nonoscan.api.solving import solve
from nonoscan.errors import TimeLimitError
from nonoscan.web.jobs import Answer, Call


def run(call: Call) -> Answer:
    outcome = solve(call.puzzle, timeout=call.seconds)
    if outcome.verdict == "timeout" and not call.last_try:
        raise TimeLimitError("the puzzle needs longer than a first try")
    return {
        "verdict": outcome.verdict,
        "solutions": outcome.solutions,
        "settled": outcome.settled,
        "differing": cells_json(outcome.differing),
        "reason": outcome.reason,
        "conflict": [line_json(line) for line in outcome.conflict],
        "seconds": outcome.seconds,
    }
