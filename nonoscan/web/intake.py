"""Receiving request bodies, within limits on their size, number and slowness."""

import asyncio
import ctypes
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from http import HTTPStatus

from starlette.requests import Request

from nonoscan.web.limits import Limits
from nonoscan.web.refusal import RefusalError, busy

_PAUSE_SECONDS = 1
"""A refused sender that is silent for this long is taken to be waiting for the answer."""


class Intake:
    """Keeps count of the requests in progress, and of the bytes that they hold."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._bodies: dict[int, bytearray] = {}

    @asynccontextmanager
    async def body(self, request: Request, most_bytes: int) -> AsyncIterator[bytearray]:
        """The request's body. It is held in memory alone, and only until the block ends."""
        body = self._bodies[id(request)] = bytearray()
        try:
            await self._receive(request, body, most_bytes)
            yield body
        finally:
            # An error's traceback may refer to the body until the next garbage collection.
            self._bodies.pop(id(request)).clear()
            if not self._bodies:
                _release_freed_memory()

    async def _receive(self, request: Request, body: bytearray, most_bytes: int) -> None:
        chunks = request.stream()
        try:
            async with asyncio.timeout(self._limits.receive_seconds):
                try:
                    self._check(int(request.headers.get("content-length", 0)), most_bytes)
                except RefusalError:
                    if "expect" not in request.headers:
                        await _discard(chunks)
                    raise
                await self._gather(chunks, body, most_bytes)
        except TimeoutError:
            raise RefusalError(
                HTTPStatus.REQUEST_TIMEOUT, "the upload took too long; send a smaller file"
            ) from None

    async def _gather(self, chunks: AsyncIterator[bytes], body: bytearray, most_bytes: int) -> None:
        async for chunk in chunks:
            body += chunk
            try:
                self._check(len(body), most_bytes)
            except RefusalError:
                body.clear()
                await _discard(chunks)
                raise

    def _check(self, size: int, most_bytes: int) -> None:
        if size > most_bytes:
            raise RefusalError(
                HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
                f"the upload is over {most_bytes / 1e6:g} MB; send a smaller one",
            )
        held = sum(map(len, self._bodies.values()))
        if len(self._bodies) > self._limits.requests or held > self._limits.held_bytes:
            raise busy()


async def _discard(chunks: AsyncIterator[bytes]) -> None:
    """Let the sender finish. Cut off in mid-send, it would see a broken pipe and no reason."""
    with suppress(StopAsyncIteration, TimeoutError):
        while True:
            await asyncio.wait_for(anext(chunks), _PAUSE_SECONDS)


def _release_freed_memory() -> None:
    """glibc keeps the space of large bodies for reuse, unless it is asked to give it back."""
    if sys.platform == "linux":
        with suppress(AttributeError):  # Other C libraries have no such call.
            ctypes.CDLL(None).malloc_trim(0)
