"""``/api/trace``: a picture becomes cells to draw on. It is ``make`` without the solving."""

from nonoscan.api.making import advice_on
from nonoscan.api.sources import content_of, naming
from nonoscan.vision.images import load_rgba
from nonoscan.vision.pixelart.recipe import Recipe
from nonoscan.vision.pixelart.tracing import trace
from nonoscan.web.jobs import Answer, Call


def run(call: Call) -> Answer:
    threshold = call.number("threshold")
    recipe = Recipe(
        size=call.size or call.number("side"),
        colors=call.number("colors"),
        threshold="otsu" if threshold is None else threshold,
        invert=call.flag("invert"),
    )
    with naming(call.query.get("name", "")):
        tracing = trace(load_rgba(content_of(call.body)), recipe)
    return {
        "grid": tracing.grid,
        "colors": tracing.colors,
        "background": tracing.background,
        "notes": (*tracing.notes, *advice_on(tracing)),
    }
