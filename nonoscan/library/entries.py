"""What an entry means: a puzzle with its game, or a drawing.

An entry is JSON data, whose fields ``web/static/js/types.js`` gives. Those that aren't named here
are kept as they come. ``js/library/entries.js`` has the same rules for the page.
"""

import json
import secrets
import time
from collections.abc import Mapping
from hashlib import sha256
from typing import Any, Literal, NamedTuple, TypeAlias

from nonoscan import formats
from nonoscan.formats.inks import BLACK
from nonoscan.formats.source import plain
from nonoscan.puzzle import CROSSED, EMPTY, FILLED, Puzzle

Entry: TypeAlias = dict[str, Any]
Versions: TypeAlias = Mapping[str, float]
"""For each tab or command that changed an entry, the number of its last change."""
Status: TypeAlias = Literal["sure", "repaired", "doubtful", "not found", "drawing"]

_NOT_ON_A_CARD = {"history", "log", "tracing"}


class Summary(NamedTuple):
    """What an entry is found by. These are columns of the table ``entries``."""

    id: str
    created: float
    changed: float
    deleted: bool
    title: str
    folded_title: str
    status: Status
    origin: str | None
    clues: str | None
    first_clues: str | None
    """The clues as they were read, by which the same picture is known after corrections."""
    moment: str | None
    """Names the game as it stands between two moves."""


def new_id() -> str:
    return secrets.token_hex(6)


def new_entry(source: Mapping[str, Any]) -> Entry:
    now = time.time() * 1000
    used = [*source["files"], source["picture"]]
    stamp = {"id": new_id(), "created": now, "changed": now, "deleted": False, "versions": {}}
    return revised(stamp | {"attachments": list(filter(None, used)), "source": source})


def revised(entry: Entry) -> Entry:
    """The entry as a version that no tab has seen."""
    writer = new_id()
    return entry | {"writer": writer, "versions": entry["versions"] | {writer: 1}}


def covers(later: Versions, earlier: Versions) -> bool:
    """Whether ``later`` has every change that ``earlier`` has."""
    return all(later.get(writer, 0) >= change for writer, change in earlier.items())


def copy_of(entry: Entry, id: str) -> Entry:
    title = f"{_title_of(entry)} (copy)"
    if not (source := entry.get("source")):
        return entry | {"id": id, "drawing": entry["drawing"] | {"title": title}}
    puzzle = source["puzzle"]
    retitled = {"puzzle": puzzle | {"title": title}} if puzzle else {"name": title}
    return entry | {"id": id, "source": source | retitled | {"id": id, "origin": None}}


def card_of(entry: Entry) -> Entry:
    """The entry less what grows with the work on it, which a list has no use for."""
    return {
        key: card_of(value) if isinstance(value, dict) else value
        for key, value in entry.items()
        if key not in _NOT_ON_A_CARD
    }


def summary_of(entry: Entry) -> Summary:
    source, title = entry.get("source") or {}, plain(_title_of(entry))
    log = (entry.get("game") or {}).get("log")
    states = [*source.get("history", {}).get("past", ()), source]
    first = next((state["puzzle"] for state in states if state.get("puzzle")), None)
    return Summary(
        str(entry["id"]),
        float(entry["created"]),
        float(entry["changed"]),
        bool(entry.get("deleted")),
        title,
        title.casefold(),
        _status_of(source) if source else "drawing",
        source.get("origin") and str(source["origin"]),
        fingerprint(source["puzzle"]) if source.get("puzzle") else None,
        first and fingerprint(first),
        f"{source['id']} {len(log)} {log[-1]}" if log else None,
    )


def fingerprint(puzzle: Mapping[str, Any]) -> str:
    """The same for the same clues and givens, whichever letters their colours have."""
    inks: dict[str, int] = {}

    def spelled(run: Any) -> tuple[object, int]:
        length, ink = run if isinstance(run, list | tuple) else (run, FILLED)
        return length, inks.setdefault(ink, len(inks))

    clues = [
        [clue and list(map(spelled, clue)) for clue in puzzle[side]] for side in ("rows", "columns")
    ]
    givens = [inks.get(cell, cell) for cell in "".join(puzzle.get("givens") or ())]
    return sha256(json.dumps([clues, givens]).encode()).hexdigest()[:32]


def puzzle_of(entry: Entry) -> Puzzle | None:
    """A picture in which none was found has none, and neither has a blank drawing."""
    if source := entry.get("source"):
        return formats.from_json(source["puzzle"]) if source.get("puzzle") else None
    picture, title = entry["drawing"]["picture"], plain(entry["drawing"]["title"])
    goal = picture["grid"]
    colors = {ink: picture["colors"][ink] for ink in sorted(set("".join(goal)) - {EMPTY})}
    if not colors:
        return None
    details = {"colors": colors, "background": picture["background"]}
    if list(colors.values()) == [BLACK]:
        goal, details = [row.replace(*colors, FILLED) for row in goal], {}
    revealed = {(cell["row"], cell["column"]) for cell in picture["revealed"]}
    givens = [
        "".join(
            cell.replace(EMPTY, CROSSED) if (row, column) in revealed else EMPTY
            for column, cell in enumerate(cells, 1)
        )
        for row, cells in enumerate(goal, 1)
    ]
    return Puzzle.from_grid(goal, title=title, givens=givens, **details)


def _title_of(entry: Entry) -> str:
    if not (source := entry.get("source")):
        return str(entry["drawing"]["title"] or "Untitled")
    page = f", page {source['options'].get('page', 1)}" if source.get("pages", 1) > 1 else ""
    name = source["name"] and source["name"] + page
    return str((source.get("puzzle") or {}).get("title") or name or "Untitled")


def _status_of(source: Mapping[str, Any]) -> Status:
    if not source.get("puzzle"):
        return "not found"
    if _is_in_doubt(source):
        return "doubtful"
    return "repaired" if source.get("status") == "repaired" else "sure"


def _is_in_doubt(source: Mapping[str, Any]) -> bool:
    if source.get("vouched"):
        return False
    doubts, checked = (
        {(line["line"], line["number"]) for line in source[key]} for key in ("doubts", "checked")
    )
    if doubts - checked or any(cause.get("side") for cause in source["causes"]):
        return True
    return source.get("status") == "doubtful" and not doubts and not source.get("edited")
