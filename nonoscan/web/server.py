"""Running the app on a socket."""

import logging

import uvicorn

from nonoscan.library.store import Store
from nonoscan.web.addresses import Listener
from nonoscan.web.app import create_app
from nonoscan.web.connection import with_deadline
from nonoscan.web.limits import Limits

_CONNECTIONS = 512
_SHUTDOWN_SECONDS = 1


def create_server(listener: Listener, store: Store, limits: Limits) -> uvicorn.Server:
    """A server to start with ``run(listener.sockets)``."""
    logging.getLogger("uvicorn.error").addFilter(_is_fault)
    config = uvicorn.Config(
        create_app(listener.access, store, limits),
        loop="asyncio",
        http=with_deadline(limits.header_seconds),
        ws="none",
        lifespan="on",
        log_config=None,
        # The access log would hold tokens and file names.
        access_log=False,
        proxy_headers=False,
        server_header=False,
        limit_concurrency=_CONNECTIONS,
        timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
    )
    return uvicorn.Server(config)


def _is_fault(record: logging.LogRecord) -> bool:
    """A client's bad request, or one that Ctrl-C cut short, is not worth a line in the terminal."""
    return record.exc_info is not None
