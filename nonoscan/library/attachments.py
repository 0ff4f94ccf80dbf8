"""An entry's files and pictures, as they are stored and sent.

An attachment is a line of JSON, and then the bytes of its ``file`` and of its ``image``, where it
has them. The line gives each one's ``size``. Only the page takes it apart.
"""

import json
from collections.abc import Mapping
from hashlib import sha256
from typing import Literal, NamedTuple


class Attachment(NamedTuple):
    id: str
    data: bytes


def attachment_of(
    key: Literal["file", "image"],
    content: bytes,
    label: Mapping[str, str],
    **details: object,
) -> Attachment:
    """It is named by its content, so that all the puzzles of a book share one copy of the book."""
    line = json.dumps({**details, key: {**label, "size": len(content)}})
    data = f"{line}\n".encode() + content
    return Attachment(sha256(data).hexdigest()[:32], data)
