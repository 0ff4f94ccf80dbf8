"""The library's file: where it is, its tables, and transactions on it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from nonoscan.errors import NonoscanError
from nonoscan.files import AnyPath

VERSION = 1
APPLICATION_ID = int.from_bytes(b"nono")
OWNER_ONLY = 0o600

_BUSY_SECONDS = 30
_WHOLE_CHECK_BYTES = 32_000_000
"""In a larger file the pictures are checked only as they are read, so that it opens as fast."""
_SMALLEST_PAGE = 512

# The rollback journal, unlike WAL, leaves one file that can be copied or lie on a network drive.
_SCHEMA = f"""
    PRAGMA auto_vacuum = FULL;
    BEGIN IMMEDIATE;
    -- What entries are found by. Their content lies apart, so that a search reads little.
    CREATE TABLE IF NOT EXISTS entries (
        id TEXT PRIMARY KEY,
        created REAL NOT NULL,
        changed REAL NOT NULL,
        deleted INTEGER NOT NULL,
        title TEXT NOT NULL,
        folded_title TEXT NOT NULL,
        status TEXT NOT NULL,
        origin TEXT,
        clues TEXT,
        first_clues TEXT,
        moment TEXT,
        thought REAL NOT NULL
    );
    CREATE INDEX IF NOT EXISTS by_change ON entries (deleted, changed);
    CREATE INDEX IF NOT EXISTS by_status ON entries (deleted, status);
    CREATE INDEX IF NOT EXISTS by_origin ON entries (origin);
    CREATE INDEX IF NOT EXISTS by_clues ON entries (clues);
    CREATE INDEX IF NOT EXISTS by_first_clues ON entries (first_clues);
    CREATE INDEX IF NOT EXISTS by_moment ON entries (moment);
    CREATE TABLE IF NOT EXISTS contents (
        id TEXT PRIMARY KEY REFERENCES entries ON DELETE CASCADE,
        card TEXT NOT NULL,
        entry TEXT NOT NULL
    );
    CREATE TABLE IF NOT EXISTS attachments (
        id TEXT PRIMARY KEY,
        added REAL NOT NULL,
        data BLOB NOT NULL
    );
    CREATE TABLE IF NOT EXISTS uses (
        entry TEXT REFERENCES entries ON DELETE CASCADE,
        attachment TEXT,
        PRIMARY KEY (entry, attachment)
    ) WITHOUT ROWID;
    -- What was deleted for good, so that a browser's old copy doesn't bring it back.
    CREATE TABLE IF NOT EXISTS purged (id TEXT PRIMARY KEY, versions TEXT NOT NULL);
    CREATE TABLE IF NOT EXISTS revision (number INTEGER PRIMARY KEY);
    INSERT INTO revision SELECT 0 WHERE NOT EXISTS (SELECT * FROM revision);
    PRAGMA application_id = {APPLICATION_ID};
    PRAGMA user_version = {VERSION};
    COMMIT;
"""
_SMALL_TABLES = ("entries", "contents", "uses", "purged", "revision")

DAMAGED = "is damaged, and was left as it is; restore a backup of it, or move it away"
_FOREIGN = "is damaged or no library, and was left as it is; check the name, or move it away"
_FAULTS = {
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_NOTADB: _FOREIGN,
    sqlite3.SQLITE_FULL: "can't grow, because the disk is full; free some space",
    sqlite3.SQLITE_BUSY: "is locked by another program; close that, and try again",
    sqlite3.SQLITE_READONLY: "is read-only; check its rights, and its folder's",
    sqlite3.SQLITE_CANTOPEN: "can't be opened; check its name and rights",
}


class LibraryError(NonoscanError):
    """The library's file can't be used, for now or for good."""

    def __init__(self, path: Path, fault: str) -> None:
        super().__init__(f"the library {path} {fault}")


def library_path(given: AnyPath | None = None) -> Path:
    """The one given, or else the one in ``NONOSCAN_LIBRARY``, or else the user's own."""
    if named := given or os.environ.get("NONOSCAN_LIBRARY"):
        return Path(os.path.expanduser(named)).absolute()  # noqa: PTH111 (it never raises)
    from platformdirs import user_data_path

    return user_data_path("nonoscan", appauthor=False) / "library.sqlite"


class Database:
    """Each transaction has a connection of its own, so any thread or process may start one."""

    def __init__(self, path: Path) -> None:
        """Makes the file if there is none. One that isn't a sound library is refused untouched."""
        self.path = path
        with self._explained():
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not path.exists():
                path.touch(OWNER_ONLY)
            if not path.is_file():
                raise LibraryError(path, "is not a file; name one, such as library.sqlite")
        with self._connection() as connection:
            if self._is_blank(connection):
                self._keep_private()
                connection.executescript(_SCHEMA)
        with self.reading() as connection:
            is_small = path.stat().st_size <= _WHOLE_CHECK_BYTES
            for scope in [""] if is_small else [f"({table})" for table in _SMALL_TABLES]:
                if connection.execute(f"PRAGMA quick_check{scope}").fetchone()[0] != "ok":
                    raise LibraryError(path, DAMAGED)
        self._keep_private()

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with self._transaction("DEFERRED") as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """Nobody else writes meanwhile. When the block ends, all of it is on the disk, or none."""
        with self._transaction("IMMEDIATE") as connection:
            yield connection

    @contextmanager
    def _transaction(self, kind: str) -> Iterator[sqlite3.Connection]:
        with self._connection() as connection:
            connection.execute(f"BEGIN {kind}")
            # Each time, since a later release may take the file over while a server runs.
            if _pragma(connection, "user_version") > VERSION:
                raise LibraryError(
                    self.path, "is from a later nonoscan, and was left as it is; upgrade nonoscan"
                )
            if _pragma(connection, "application_id") != APPLICATION_ID:
                raise LibraryError(self.path, _FOREIGN)
            yield connection
            connection.execute("COMMIT")

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        address = f"{self.path.as_uri()}?mode=rw"
        with (
            self._explained(),
            closing(
                sqlite3.connect(address, _BUSY_SECONDS, isolation_level=None, uri=True)
            ) as made,
        ):
            made.row_factory = sqlite3.Row
            made.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
            yield made

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            # The low byte is the primary code. Text that won't decode raises an error without one.
            code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
            fault = _FAULTS.get(code, f"can't be used: {error}; check the file and its disk")
            raise LibraryError(self.path, fault) from None
        except OSError as error:
            fault = (
                f"can't be used: {str(error.strerror).lower()}; check its folder, or name another"
            )
            raise LibraryError(self.path, fault) from None

    def _is_blank(self, connection: sqlite3.Connection) -> bool:
        marks = (_pragma(connection, name) for name in ("schema_version", "user_version"))
        # SQLite takes a file of one byte for an empty one.
        return not any(marks) and self.path.stat().st_size % _SMALLEST_PAGE == 0

    def _keep_private(self) -> None:
        """A copy from a backup may be open to all. A read-only or foreign disk is left as it is."""
        with suppress(OSError):
            self.path.chmod(self.path.stat().st_mode & OWNER_ONLY)


def _pragma(connection: sqlite3.Connection, name: str) -> int:
    return int(connection.execute(f"PRAGMA {name}").fetchone()[0])
