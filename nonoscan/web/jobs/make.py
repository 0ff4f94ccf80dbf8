"""``/api/make``: a drawing becomes a puzzle with one solution."""

from nonoscan import formats
from nonoscan.api.making import make
from nonoscan.api.records import cells_json
from nonoscan.maker.budget import Budget
from nonoscan.maker.grids import differences
from nonoscan.maker.making import Unique
from nonoscan.maker.touchups import keeping_givens
from nonoscan.web.jobs import Answer, Call

_METHODS: tuple[Unique, ...] = ("edit", "givens")


def run(call: Call) -> Answer:
    unique = call.choice("unique", _METHODS)
    budget = Budget(call.seconds)
    made = make(call.puzzle, unique=unique, trim=False, timeout=call.seconds)
    puzzle = keeping_givens(call.puzzle, made.puzzle, budget)
    edits = differences(made.original, puzzle.goal or ())
    return {"puzzle": formats.to_json(puzzle), "edits": cells_json(edits), "notes": made.notes}
