"""The work behind each route, done in a worker process.

A route's module has its name, offers ``run(call) -> Answer``, and is loaded on first use. As in
the commands' JSON, rows and columns count from 1.
"""

from nonoscan.web.jobs.call import Answer, Call

__all__ = ["JSON_ROUTES", "LONG_ROUTES", "UPLOAD_ROUTES", "Answer", "Call"]

UPLOAD_ROUTES = ("extract", "trace")
"""The body is a file, and the options are in the query."""

JSON_ROUTES = (
    "solve",
    "grade",
    "hint",
    "check",
    "score",
    "make",
    "changes",
    "generate",
    "export",
    "booklet",
)
"""The body is a JSON object."""

LONG_ROUTES = ("booklet",)
"""Their work is never quick, so they get no first try."""
