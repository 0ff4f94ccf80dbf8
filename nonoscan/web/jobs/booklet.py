"""``/api/booklet``: several puzzles in one PDF."""

from base64 import b64encode

from nonoscan import formats
from nonoscan.api.booklets import booklet_pdf
from nonoscan.formats.source import plain
from nonoscan.web.jobs import Answer, Call
from nonoscan.web.jobs.export import PAPERS


def run(call: Call) -> Answer:
    puzzles = [formats.from_json(puzzle) for puzzle in call.field("puzzles", list)]
    written = booklet_pdf(
        puzzles,
        title=plain(call.field("title", str, "")),
        per_page=call.field("per_page", int, 1),
        answers=call.field("answers", bool, False),
        paper=call.choice("paper", PAPERS),
        # Each has its share, so that hard ones can't cost the whole booklet.
        timeout=call.seconds / max(len(puzzles), 1),
    )
    data = b64encode(written.data).decode()
    return {"data": data, "type": "application/pdf", "warnings": written.warnings}
