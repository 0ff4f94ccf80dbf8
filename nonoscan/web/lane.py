"""A few worker processes that take turns: started when needed, and ended when idle or overdue."""

import asyncio
import multiprocessing
import signal
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool
from http import HTTPStatus
from typing import Any

from pebble import ProcessExpired, ProcessPool

from nonoscan.web.limits import Limits
from nonoscan.web.messages import Job, Reply
from nonoscan.web.refusal import RefusalError, busy
from nonoscan.web.worker import reply_to

_ABANDONED_SECONDS = 1.5
"""A job that nobody waits for may go on this long, since a new worker costs about as much."""


class AbandonedError(Exception):
    """The client left before its answer was ready."""


class Lane:
    """Each worker is a pool of one, since a pool starts and ends all its processes together."""

    def __init__(self, limits: Limits, work: Callable[[Job, bytearray], Reply] = reply_to) -> None:
        self._limits = limits
        self._work = work
        self._places = asyncio.Semaphore(limits.workers)
        self._idle: dict[ProcessPool, asyncio.TimerHandle] = {}
        self._alive: set[ProcessPool] = set()
        self._ending: set[asyncio.Future[None]] = set()

    async def run(self, job: Job, body: bytearray, gone: asyncio.Future[None]) -> Reply:
        """The job's reply. ``gone`` completes if the client leaves."""
        turn = asyncio.ensure_future(self._places.acquire())
        try:
            if not await _finishes(turn, self._limits.wait_seconds, unless=gone):
                raise AbandonedError if gone.done() else busy()
            return await self._run_now(job, body, gone)
        finally:
            if not turn.cancel():
                self._places.release()

    async def close(self) -> None:
        for worker in list(self._alive):
            self._end(worker)
        await asyncio.gather(*self._ending)

    async def _run_now(self, job: Job, body: bytearray, gone: asyncio.Future[None]) -> Reply:
        worker = self._free_worker()
        running = asyncio.wrap_future(worker.schedule(self._work, (job, body)))
        try:
            if not await _finishes(running, job.seconds + self._limits.grace_seconds, unless=gone):
                if not gone.done():
                    raise RefusalError(
                        HTTPStatus.GATEWAY_TIMEOUT, "the job ran out of time; try a smaller input"
                    )
                if not await _finishes(running, _ABANDONED_SECONDS):
                    raise AbandonedError
            return running.result()
        except (ProcessExpired, BrokenProcessPool):
            raise RefusalError(
                HTTPStatus.INTERNAL_SERVER_ERROR,
                "the job's process died, perhaps for lack of memory; try a smaller input",
            ) from None
        finally:
            if running.cancel() or running.exception():
                self._end(worker)
            else:
                loop = asyncio.get_running_loop()
                self._idle[worker] = loop.call_later(self._limits.idle_seconds, self._end, worker)

    def _free_worker(self) -> ProcessPool:
        while self._idle:
            # The one that worked last, so that a spare one reaches its idle limit.
            worker, timer = self._idle.popitem()
            timer.cancel()
            if worker.active:
                return worker
            self._end(worker)
        # A fork would copy the server's threads' locks, and keep its sockets open.
        worker = ProcessPool(
            1, initializer=_end_at_once, context=multiprocessing.get_context("spawn")
        )
        self._alive.add(worker)
        return worker

    def _end(self, worker: ProcessPool) -> None:
        if timer := self._idle.pop(worker, None):
            timer.cancel()
        if worker in self._alive:
            self._alive.remove(worker)
            worker.stop()  # type: ignore[no-untyped-call]
            ending = asyncio.ensure_future(asyncio.to_thread(worker.join))
            self._ending.add(ending)
            ending.add_done_callback(self._ending.remove)


def _end_at_once() -> None:
    """pebble's own handler is Python, and would wait for the solver's C code to return."""
    signal.signal(signal.SIGTERM, signal.SIG_DFL)


async def _finishes(
    task: asyncio.Future[Any], seconds: float, *, unless: asyncio.Future[None] | None = None
) -> bool:
    """Wait for the task, for at most this long, and no longer than it takes ``unless`` to end."""
    awaited = [task, unless] if unless else [task]
    await asyncio.wait(awaited, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
    return task.done()
