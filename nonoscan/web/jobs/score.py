"""``/api/score``: a play log, replayed and judged."""

from nonoscan.api.scoring import score_log
from nonoscan.errors import TimeLimitError
from nonoscan.web.jobs import Answer, Call


def run(call: Call) -> Answer:
    log = call.field("log", str).encode(errors="replace")
    game = score_log(log, call.puzzle, start=None, formula="manual", timeout=call.seconds)
    if isinstance(game.obstacle, TimeLimitError) and not call.last_try:
        raise game.obstacle
    return {
        "solved": game.session.is_solved,
        "score": game.score,
        "seconds": game.seconds,
        "wrong_moves": None if game.wrong is None else len(game.wrong),
    }
