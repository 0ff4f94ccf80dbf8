"""A connection that must send each request's header in time.

uvicorn's only timer is for silence after an answer, and the first byte of a header stops it.
"""

import asyncio
import socket
from typing import ClassVar

from uvicorn.protocols.http.h11_impl import H11Protocol


class _Connection(H11Protocol):
    header_seconds: ClassVar[float]
    _header_timer: asyncio.TimerHandle

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        # Else an answer's body waits 40 ms for its header to be acknowledged. asyncio sees to that
        # only for sockets of its own making.
        transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._header_timer = self.loop.call_later(self.header_seconds, self._close_if_waiting)

    def on_response_complete(self) -> None:
        self._header_timer.cancel()
        self._header_timer = self.loop.call_later(self.header_seconds, self._close_if_waiting)
        super().on_response_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        self._header_timer.cancel()
        super().connection_lost(exc)

    def _close_if_waiting(self) -> None:
        if self.cycle is None or self.cycle.response_complete:
            self.transport.close()


def with_deadline(seconds: float) -> type[asyncio.Protocol]:
    """A class for uvicorn's ``http`` setting."""

    class Connection(_Connection):
        header_seconds = seconds

    return Connection
