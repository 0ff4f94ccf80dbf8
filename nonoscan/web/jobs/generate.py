"""``/api/generate``: a random puzzle with one solution."""

from nonoscan import formats
from nonoscan.api.generating import generate, new_seed
from nonoscan.maker.generating import LEVELS
from nonoscan.web.jobs import Answer, Call


def run(call: Call) -> Answer:
    seed = call.field("seed", int, new_seed())
    (puzzle,) = generate(
        (call.field("width", int), call.field("height", int)),
        difficulty=call.choice("difficulty", LEVELS) if call.field("difficulty", str, "") else None,
        colors=call.field("colors", int, 1),
        seed=seed,
        timeout=call.seconds,
    )
    return {"puzzle": formats.to_json(puzzle), "seed": seed}
