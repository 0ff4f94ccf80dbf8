"""``/api/make``: a drawing becomes a puzzle with one solution."""

from nonoscan import formats
from nonoscan.api.making import make
from nonoscan.api.records import cells_json
from nonoscan.maker.making import Unique
from nonoscan.web.jobs import Answer, Call

_METHODS: tuple[Unique, ...] = ("edit", "givens")


def run(call: Call) -> Answer:
    unique = call.choice("unique", _METHODS)
    made = make(call.puzzle, unique=unique, trim=False, timeout=call.seconds)
    return {"puzzle": formats.to_json(made.puzzle), "edits": cells_json(made.edits)}
