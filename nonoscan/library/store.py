"""Keeping entries and finding them.

No write loses anyone's work: an entry replaces only a version whose changes it has, and otherwise
goes in beside it as a copy.
"""

import json
import time
from collections.abc import Iterable, Mapping, Sequence
from sqlite3 import Connection
from typing import Any, NamedTuple

from nonoscan.errors import InputError
from nonoscan.library.attachments import Attachment
from nonoscan.library.database import DAMAGED, Database, LibraryError
from nonoscan.library.entries import (
    Entry,
    Summary,
    Versions,
    card_of,
    copy_of,
    covers,
    fingerprint,
    revised,
    summary_of,
)

_UNCLAIMED_SECONDS = 24 * 3600
"""An attachment comes before its entry, so one that no entry uses yet is given this long."""

_TO_CHECK = "status IN ('doubtful', 'not found')"
_NEWEST_FIRST = "ORDER BY changed DESC, entries.rowid DESC"
_REPLACED = [name for name in Summary._fields if name not in ("id", "first_clues")]
_UPSERT = f"""
    INSERT INTO entries ({", ".join(Summary._fields)}, thought)
    VALUES ({", ".join("?" * len(Summary._fields))}, 0)
    ON CONFLICT (id) DO UPDATE SET
        {", ".join(f"{name} = excluded.{name}" for name in _REPLACED)},
        first_clues = coalesce(first_clues, excluded.first_clues),
        thought = iif(moment = excluded.moment, thought, 0)
"""


class Filter(NamedTuple):
    """Which entries are wanted."""

    deleted: bool = False
    to_check: bool = False
    search: str = ""
    """A part of the title, in any case."""
    origin: str = ""

    def clause(self) -> tuple[str, dict[str, object]]:
        conditions = {
            "deleted = :deleted": True,
            _TO_CHECK: self.to_check,
            "instr(folded_title, :search)": self.search,
            "origin = :origin": self.origin,
        }
        clause = " AND ".join(condition for condition, wanted in conditions.items() if wanted)
        return f"WHERE {clause}", self._asdict() | {"search": self.search.casefold()}


class Page(NamedTuple):
    cards: list[Entry]
    matching: int
    """How many the filter lets through, on all pages. The other counts are of the whole library."""
    kept: int
    deleted: int
    to_check: int


class Saved(NamedTuple):
    id: str
    """The entry's own, or that of the copy which it became."""
    revision: int


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database

    def revision(self) -> int:
        """It counts up with every change of an entry, whoever makes it."""
        with self.database.reading() as db:
            return _revision(db)

    def page(self, wanted: Filter, offset: int, limit: int) -> Page:
        """The cards of some entries, the last changed first."""
        where, values = wanted.clause()
        with self.database.reading() as db:
            ids = db.execute(
                f"SELECT id FROM entries {where} {_NEWEST_FIRST} LIMIT :limit OFFSET :offset",
                values | {"limit": limit, "offset": offset},
            )
            cards = [self._content(db, id, "card") for (id,) in ids]
            counted = wanted, Filter(), Filter(deleted=True), Filter(to_check=True)
            return Page(cards, *(_count(db, each) for each in counted))

    def ids(self, wanted: Filter) -> list[str]:
        """In the order of the pages."""
        where, values = wanted.clause()
        with self.database.reading() as db:
            found = db.execute(f"SELECT id FROM entries {where} {_NEWEST_FIRST}", values)
            return [id for (id,) in found]

    def cards(self, wanted: Filter) -> list[Entry]:
        """All of them, in the order in which they were added."""
        where, values = wanted.clause()
        with self.database.reading() as db:
            ids = db.execute(f"SELECT id FROM entries {where} ORDER BY created, rowid", values)
            return [self._content(db, id, "card") for (id,) in ids]

    def alike(self, puzzle: Mapping[str, Any]) -> list[Entry]:
        """The cards of the puzzles that have these clues, or were read so at first."""
        with self.database.reading() as db:
            return [self._content(db, id, "card") for id in _alike(db, fingerprint(puzzle))]

    def load(self, id: str) -> tuple[Entry | None, float]:
        """The entry, and the milliseconds that have passed in its game since the last move."""
        with self.database.reading() as db:
            row = db.execute("SELECT thought FROM entries WHERE id = ?", [id]).fetchone()
            return (self._content(db, id), row["thought"]) if row else (None, 0)

    def save(self, entry: Entry) -> Saved:
        with self.database.writing() as db:
            while (stored := self._versions(db, entry["id"])) is not None:
                if covers(stored, entry["versions"]):
                    return Saved(entry["id"], _revision(db))
                if covers(entry["versions"], stored):
                    break
                entry = copy_of(entry, _copy_id(entry["id"], entry["writer"]))
            return _put(db, entry)

    def amend(self, id: str, base: Versions, patch: list[Any]) -> Saved | None:
        """Apply a JSON Patch, unless the entry is no longer at the version ``base``."""
        import jsonpatch

        with self.database.writing() as db:
            if self._versions(db, id) != base:
                return None
            try:
                entry = jsonpatch.apply_patch(self._content(db, id), patch, in_place=True)
            except (jsonpatch.JsonPatchException, jsonpatch.JsonPointerException):
                return None
            versions = entry["versions"]
            if entry["id"] != id or versions == base or not covers(versions, base):
                raise InputError("a patch must keep the entry's id, and advance its versions")
            return _put(db, entry)

    def add(self, entry: Entry, attachments: Iterable[Attachment]) -> Entry:
        """Add a puzzle, unless one like it is there. Returns the entry, or that other one."""
        with self.database.writing() as db:
            if known := _alike(db, fingerprint(entry["source"]["puzzle"])):
                return self._content(db, known[0])
            for attachment in attachments:
                _attach(db, attachment)
            _put(db, entry)
            return entry

    def lacking(self, stamps: Iterable[Entry]) -> list[str]:
        """Of these versions of entries, the ids of those that never came here whole."""
        with self.database.reading() as db:
            return [stamp["id"] for stamp in stamps if not self._has_had(db, stamp)]

    def set_deleted(self, ids: Sequence[str], deleted: bool) -> None:
        with self.database.writing() as db:
            for id in ids:
                row = db.execute("SELECT deleted FROM entries WHERE id = ?", [id]).fetchone()
                if row and row["deleted"] != deleted:
                    _put(db, revised(self._content(db, id) | {"deleted": deleted}))

    def purge(self, ids: Sequence[str]) -> None:
        """Remove deleted entries for good, with the attachments that no other uses."""
        freed: set[str] = set()
        with self.database.writing() as db:
            for id in ids:
                if db.execute("SELECT 1 FROM entries WHERE id = ? AND deleted", [id]).fetchone():
                    versions = json.dumps(self._versions(db, id))
                    db.execute("REPLACE INTO purged VALUES (?, ?)", [id, versions])
                    used = db.execute("SELECT attachment FROM uses WHERE entry = ?", [id])
                    freed.update(attachment for (attachment,) in used)
                    db.execute("DELETE FROM entries WHERE id = ?", [id])
            unused = (
                "SELECT id, added FROM attachments WHERE id NOT IN (SELECT attachment FROM uses)"
            )
            for id, added in db.execute(unused).fetchall():
                if id in freed or added < time.time() - _UNCLAIMED_SECONDS:
                    db.execute("DELETE FROM attachments WHERE id = ?", [id])
            _advance(db)

    def keep_thoughts(self, thoughts: Iterable[tuple[str, float]]) -> None:
        """For each moment of a game, the time since. That makes no new version of its entry."""
        with self.database.writing() as db:
            db.executemany(
                "UPDATE entries SET thought = max(thought, ?) WHERE moment = ?",
                [(float(thought), str(moment)) for moment, thought in thoughts],
            )

    def attach(self, attachment: Attachment) -> None:
        with self.database.writing() as db:
            _attach(db, attachment)

    def attachment(self, id: str) -> bytes | None:
        with self.database.reading() as db:
            row = db.execute("SELECT data FROM attachments WHERE id = ?", [id]).fetchone()
            return bytes(row["data"]) if row else None

    def _content(self, db: Connection, id: str, column: str = "entry") -> Entry:
        row = db.execute(f"SELECT {column} FROM contents WHERE id = ?", [id]).fetchone()
        try:
            return dict(json.loads(row[0]))
        except (TypeError, ValueError):
            # SQLite checks how its pages hang together, and not what they hold.
            raise LibraryError(self.database.path, DAMAGED) from None

    def _versions(self, db: Connection, id: str) -> Versions | None:
        is_there = db.execute("SELECT 1 FROM entries WHERE id = ?", [id]).fetchone()
        return self._content(db, id, "card")["versions"] if is_there else None

    def _has_had(self, db: Connection, stamp: Entry) -> bool:
        id = stamp["id"]
        while (versions := self._versions(db, id) or _purged(db, id)) is not None:
            if covers(versions, stamp["versions"]):
                absent = "entry = ? AND attachment NOT IN (SELECT id FROM attachments)"
                return not db.execute(f"SELECT 1 FROM uses WHERE {absent}", [id]).fetchone()
            id = _copy_id(id, stamp["writer"])
        return False


def _copy_id(id: str, writer: str) -> str:
    """The same each time, so that a tab's further changes reach the same copy."""
    return f"{id}+{writer}"


def _count(db: Connection, wanted: Filter) -> int:
    where, values = wanted.clause()
    return int(db.execute(f"SELECT count(*) FROM entries {where}", values).fetchone()[0])


def _alike(db: Connection, clues: str) -> list[str]:
    where = "WHERE (clues = :clues OR first_clues = :clues) AND NOT deleted"
    found = db.execute(f"SELECT id FROM entries {where} {_NEWEST_FIRST}", {"clues": clues})
    return [id for (id,) in found]


def _purged(db: Connection, id: str) -> Versions | None:
    row = db.execute("SELECT versions FROM purged WHERE id = ?", [id]).fetchone()
    return json.loads(row["versions"]) if row else None


def _put(db: Connection, entry: Entry) -> Saved:
    summary = summary_of(entry)
    texts = (
        json.dumps(each, separators=(",", ":"), allow_nan=False) for each in (card_of(entry), entry)
    )
    db.execute(_UPSERT, summary)
    db.execute("REPLACE INTO contents VALUES (?, ?, ?)", [summary.id, *texts])
    uses = [(summary.id, str(attachment)) for attachment in entry["attachments"]]
    db.executemany("INSERT OR IGNORE INTO uses VALUES (?, ?)", uses)
    return Saved(summary.id, _advance(db))


def _attach(db: Connection, attachment: Attachment) -> None:
    if not db.execute("SELECT 1 FROM attachments WHERE id = ?", [attachment.id]).fetchone():
        values = attachment.id, time.time(), attachment.data
        db.execute("INSERT INTO attachments VALUES (?, ?, ?)", values)


def _revision(db: Connection) -> int:
    return int(db.execute("SELECT number FROM revision").fetchone()[0])


def _advance(db: Connection) -> int:
    db.execute("UPDATE revision SET number = number + 1")
    return _revision(db)
