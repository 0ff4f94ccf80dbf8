"""What passes between the server and a worker."""

from typing import NamedTuple


class Job(NamedTuple):
    route: str
    query: dict[str, str]
    seconds: float
    last_try: bool
    """On an earlier try, a job that runs out of time gives no partial answer."""


class Reply(NamedTuple):
    status: int
    body: bytes
