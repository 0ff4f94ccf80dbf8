"""``/api/booklet``: several puzzles in one PDF."""

from base64 import b64encode

from nonoscan import formats
from nonoscan.api.booklets import booklet_pdf
from nonoscan.formats.source import plain
from nonoscan.render.sheet.plan import PENCIL_MM, Plan
from nonoscan.web.jobs import Answer, Call


def run(call: Call) -> Answer:
    puzzles = [formats.from_json(puzzle) for puzzle in call.field("puzzles", list)]
    per_page = call.field("per_page", object, 1)
    plan = Plan(
        title=plain(call.field("title", str, "")),
        author=plain(call.field("author", str, "")),
        per_page="auto" if per_page == "auto" else call.field("per_page", int, 1),
        answers=call.field("answers", bool, False),
        paper=call.field("paper", str, "a4"),
        gutter=call.field("gutter", str, "") or 0,
        cell=call.field("cell", str, "") or PENCIL_MM,
        front=call.field("front", bool, False),
        sort=call.field("sort", str, "") or None,
    )
    # Each has its share, so that hard ones can't cost the whole booklet.
    written = booklet_pdf(puzzles, plan, call.seconds / max(len(puzzles), 1))
    data = b64encode(written.data).decode()
    return {"data": data, "type": "application/pdf", "warnings": written.warnings}
