"""``/api/changes``: the single cells whose change would leave a drawing one solution."""

from nonoscan.api.records import values_json
from nonoscan.errors import InputError, TimeLimitError
from nonoscan.maker.budget import Budget
from nonoscan.maker.touchups import single_changes
from nonoscan.web.jobs import Answer, Call


def run(call: Call) -> Answer:
    puzzle = call.puzzle
    if not (puzzle.goal and puzzle.is_solution(puzzle.goal)):
        raise InputError('the puzzle has no picture to change; give its solution as "goal"')
    found, complete = [], True
    try:
        for cell, value in single_changes(puzzle, Budget(call.seconds)):
            found.append((*cell, value))
    except TimeLimitError:
        if not call.last_try:
            raise
        complete = False
    return {"changes": values_json(found), "complete": complete}
