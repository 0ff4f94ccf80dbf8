"""``/api/export``: the puzzle as a file in any format."""

from base64 import b64encode
from dataclasses import replace

from nonoscan.api.solving import solve
from nonoscan.api.storing import EVERY_FORMAT, PICTURES, SHEETS, export, shows_only_the_picture
from nonoscan.errors import NoSolutionError, TimeLimitError
from nonoscan.formats import FORMATS
from nonoscan.puzzle import Grid, Puzzle
from nonoscan.render.sheet.plan import PENCIL_MM, Plan
from nonoscan.web.jobs import Answer, Call

_DRAWINGS = {
    "pdf": "a PDF page",
    "svg": "an SVG drawing",
    "png": "a PNG image",
    "jpeg": "a JPEG image",
    "webp": "a WebP image",
    "grid": "a ruled grid with its clues",
    "ascii": "the picture as the solver prints it",
    "boxes": "the picture in ☒ and ☐",
    "blocks": "the picture in solid blocks",
}
_MEDIA_TYPES = {"pdf": "application/pdf", "svg": "image/svg+xml"} | {
    name: f"image/{name}" for name in PICTURES
}


def run(call: Call) -> Answer:
    format = call.choice("format", EVERY_FORMAT)
    plan = Plan(paper=call.field("paper", str, "a4"), cell=call.field("cell", str, "") or PENCIL_MM)
    solution, warnings = None, list[str]()
    if call.field("solution", bool, False) or shows_only_the_picture(format):
        solution, warnings = _solution(call.puzzle, call.seconds)
    written = export(
        replace(call.puzzle, goal=None),
        format,
        solution=solution,
        paper=plan.paper,
        cell=plan.cell,
        timeout=call.seconds,
    )
    return {
        "data": b64encode(written.data).decode(),
        # Given a text type, browsers would add .txt to a name such as heart.non.
        "type": _MEDIA_TYPES.get(format, "application/octet-stream"),
        "warnings": [*warnings, *written.warnings],
    }


def describe_formats() -> list[Answer]:
    descriptions = _DRAWINGS | {name: entry.description for name, entry in FORMATS.items()}
    return [
        {
            "name": name,
            "extension": (*EVERY_FORMAT[name], ".txt")[0],
            "description": descriptions[name],
            "kind": _kind(name),
        }
        for name in dict.fromkeys((*FORMATS, *SHEETS, *EVERY_FORMAT))
    ]


def _kind(format: str) -> str:
    if shows_only_the_picture(format):
        return "picture"
    return "puzzle" if format in FORMATS else "sheet"


def _solution(puzzle: Puzzle, seconds: float) -> tuple[Grid, list[str]]:
    """The author's picture if it still solves the clues, or else what the solver finds."""
    if puzzle.goal and puzzle.is_solution(puzzle.goal):
        return puzzle.goal, []
    outcome = solve(puzzle, timeout=seconds)
    if outcome.verdict == "none":
        raise NoSolutionError(f"the puzzle has no solution: {outcome.reason}; correct its clues")
    if not outcome.solutions:
        raise TimeLimitError("no solution was found in time; export the puzzle without one")
    several = outcome.verdict == "multiple"
    return outcome.solutions[0], ["this is one of several solutions"] if several else []
