"""What passes between the server and a worker: a header that gives the lengths, then the parts."""

import struct
from typing import NamedTuple

JOB_HEADER = struct.Struct("!II")
"""The lengths of the ``Job`` as JSON, and of the request's body."""

REPLY_HEADER = struct.Struct("!HI")
"""The HTTP status, and the length of the JSON answer."""


class Job(NamedTuple):
    route: str
    query: dict[str, str]
    seconds: float
    last_try: bool
    """On an earlier try, a job that runs out of time gives no partial answer."""


class Reply(NamedTuple):
    status: int
    body: bytes
