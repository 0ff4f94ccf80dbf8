"""How much the server takes on."""

from typing import NamedTuple


class Limits(NamedTuple):
    upload_bytes: int = 50_000_000
    """One image, puzzle file or library entry. A 50-megapixel photo is about half of this."""

    attachment_bytes: int = 205_000_000
    """A file for the library, with its details. ``library add`` takes files of up to 200 MB."""

    json_bytes: int = 5_000_000
    """One JSON body."""

    held_bytes: int = 250_000_000
    """The bodies of all requests in progress, together."""

    requests: int = 64
    """Requests in progress, whether they are being received, waiting or at work."""

    workers: int = 2
    """Processes in each of the pool's three lanes."""

    header_seconds: float = 10
    """For a request's header to arrive."""

    receive_seconds: float = 60
    """For a body to arrive."""

    wait_seconds: float = 60
    """For a worker to come free."""

    first_try_seconds: float = 1
    """A puzzle that needs longer starts again in the lane for hard puzzles."""

    default_seconds: float = 30
    """A job's time limit, where the request names none."""

    most_seconds: float = 120
    """The longest time limit that a request may name."""

    grace_seconds: float = 15
    """How long past its time limit a job may run before its worker is killed."""

    idle_seconds: float = 10
    """A worker with nothing to do ends after this long, which gives its memory back."""
