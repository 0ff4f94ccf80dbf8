"""``/api/check``: the marks that keep the board from being finished."""

from nonoscan.api.hinting import Lesson
from nonoscan.api.records import cells_json
from nonoscan.api.sources import Opened
from nonoscan.errors import TimeLimitError
from nonoscan.solver.hints import Mistakes
from nonoscan.web.jobs import Answer, Call


def run(call: Call) -> Answer:
    lesson = Lesson(Opened(call.puzzle), call.field("marks", list), call.seconds)
    advice = next(lesson.advice())
    if lesson.cautions:
        raise TimeLimitError("time ran out before the marks were checked; allow a longer timeout")
    return {"mistakes": cells_json(advice.cells if isinstance(advice, Mistakes) else ())}
