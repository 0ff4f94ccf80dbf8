"""Three lanes of workers, so that neither pictures nor hard puzzles hold up quick requests."""

import asyncio
from http import HTTPStatus

from nonoscan.web.jobs import LONG_ROUTES, UPLOAD_ROUTES
from nonoscan.web.lane import Lane
from nonoscan.web.limits import Limits
from nonoscan.web.messages import Job, Reply


class Pool:
    def __init__(self, limits: Limits) -> None:
        self._first_try_seconds = limits.first_try_seconds
        self._uploads, self._quick, self._hard = Lane(limits), Lane(limits), Lane(limits)

    async def run(self, job: Job, body: bytearray, gone: asyncio.Future[None]) -> Reply:
        if job.route in UPLOAD_ROUTES:
            return await self._uploads.run(job, body, gone)
        if job.route in LONG_ROUTES:
            return await self._hard.run(job, body, gone)
        if job.seconds <= self._first_try_seconds:
            return await self._quick.run(job, body, gone)
        # Only trying tells a hard puzzle from an easy one.
        first_try = job._replace(seconds=self._first_try_seconds, last_try=False)
        reply = await self._quick.run(first_try, body, gone)
        if reply.status != HTTPStatus.GATEWAY_TIMEOUT:
            return reply
        return await self._hard.run(job, body, gone)

    async def close(self) -> None:
        await asyncio.gather(self._uploads.close(), self._quick.close(), self._hard.close())
