"""The token that opens a library over HTTP. It is kept on disk, so links outlive a restart."""

import secrets
from pathlib import Path
from tempfile import NamedTemporaryFile

from nonoscan.library.database import Database

_BYTES = 16


class Token:
    def __init__(self, database: Database, *, renew: bool = False) -> None:
        self._path = database.path.with_name(f"{database.path.name}.token")
        # The lock keeps two servers that start together from making one each.
        with database.writing():
            if renew or not self.read():
                self._write(secrets.token_urlsafe(_BYTES))

    def read(self) -> str:
        """Read anew each time, so that a renewal reaches servers that are running. May be empty."""
        try:
            return self._path.read_text("ascii").strip()
        except (OSError, ValueError):
            return ""

    def _write(self, token: str) -> None:
        # Only its owner can read a temporary file, from its first moment.
        with NamedTemporaryFile("w", dir=self._path.parent, delete=False) as draft:
            draft.write(f"{token}\n")
        Path(draft.name).replace(self._path)
