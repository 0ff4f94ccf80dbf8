"""A few worker processes that take turns: started when needed, and ended when idle or overdue."""

import asyncio
import json
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from http import HTTPStatus
from typing import Any
from weakref import WeakSet

from nonoscan.web.limits import Limits
from nonoscan.web.messages import JOB_HEADER, REPLY_HEADER, Job, Reply
from nonoscan.web.refusal import RefusalError, busy

WORKER_COMMAND = (sys.executable, "-P", "-m", "nonoscan.web.worker")

_ABANDONED_SECONDS = 1.5
"""A job that nobody waits for may go on this long, since a new worker costs about as much."""

_CHUNK_BYTES = 1 << 16
"""A body goes down the pipe in pieces, or the pipe's buffer would hold a second copy of it."""


class AbandonedError(Exception):
    """The client left before its answer was ready."""


class Lane:
    def __init__(self, limits: Limits, command: Sequence[str] = WORKER_COMMAND) -> None:
        self._limits = limits
        self._command = command
        self._places = asyncio.Semaphore(limits.workers)
        self._idle: dict[asyncio.subprocess.Process, asyncio.TimerHandle] = {}
        self._started: list[asyncio.subprocess.Process] = []
        self._killed: WeakSet[asyncio.subprocess.Process] = WeakSet()

    async def run(self, job: Job, body: bytearray, gone: asyncio.Future[None]) -> Reply:
        """The job's reply. ``gone`` completes if the client leaves."""
        turn = asyncio.ensure_future(self._places.acquire())
        try:
            if not await _finishes(turn, self._limits.wait_seconds, unless=gone):
                raise AbandonedError if gone.done() else busy()
            return await self._work(job, body, gone)
        finally:
            if not turn.cancel():
                self._places.release()

    async def close(self) -> None:
        for process in self._started:
            self._end(process)
        await asyncio.gather(*(process.wait() for process in self._started))

    async def _work(self, job: Job, body: bytearray, gone: asyncio.Future[None]) -> Reply:
        process = await self._free_worker()
        exchange = asyncio.ensure_future(_exchange(process, job, body))
        reply = None
        try:
            if await _finishes(exchange, job.seconds + self._limits.grace_seconds, unless=gone):
                reply = exchange.result()
            elif not gone.done():
                raise RefusalError(
                    HTTPStatus.GATEWAY_TIMEOUT, "the job ran out of time; try a smaller input"
                )
            elif await _finishes(exchange, _ABANDONED_SECONDS):
                reply = exchange.result()
            else:
                raise AbandonedError
        finally:
            exchange.cancel()
            if reply:
                self._rest(process)
            else:
                self._end(process)
        if reply is None:
            raise RefusalError(
                HTTPStatus.INTERNAL_SERVER_ERROR,
                "the job's process died, perhaps for lack of memory; try a smaller input",
            )
        return reply

    async def _free_worker(self) -> asyncio.subprocess.Process:
        while self._idle:
            # The one that worked last, so that a spare one reaches its idle limit.
            process, timer = self._idle.popitem()
            timer.cancel()
            if process.returncode is None:
                return process
        process = await asyncio.create_subprocess_exec(
            *self._command,
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            # Ctrl-C in the terminal is for the server, which then ends its workers.
            start_new_session=True,
        )
        self._started = [each for each in (*self._started, process) if each.returncode is None]
        return process

    def _rest(self, process: asyncio.subprocess.Process) -> None:
        loop = asyncio.get_running_loop()
        self._idle[process] = loop.call_later(self._limits.idle_seconds, self._end, process)

    def _end(self, process: asyncio.subprocess.Process) -> None:
        if timer := self._idle.pop(process, None):
            timer.cancel()
        # A second kill would reap the process behind asyncio's back, and asyncio then complains.
        if process not in self._killed:
            self._killed.add(process)
            with suppress(ProcessLookupError):
                process.kill()


async def _finishes(
    task: asyncio.Future[Any], seconds: float, *, unless: asyncio.Future[None] | None = None
) -> bool:
    """Wait for the task, for at most this long, and no longer than it takes ``unless`` to end."""
    awaited = [task, unless] if unless else [task]
    await asyncio.wait(awaited, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
    return task.done()


async def _exchange(process: asyncio.subprocess.Process, job: Job, body: bytearray) -> Reply | None:
    """Send a job and read its reply, which is None if the worker died."""
    assert process.stdin and process.stdout
    described = json.dumps(job).encode()
    try:
        process.stdin.write(JOB_HEADER.pack(len(described), len(body)) + described)
        for start in range(0, len(body), _CHUNK_BYTES):
            process.stdin.write(body[start : start + _CHUNK_BYTES])
            await process.stdin.drain()
        status, length = REPLY_HEADER.unpack(await process.stdout.readexactly(REPLY_HEADER.size))
        return Reply(status, await process.stdout.readexactly(length))
    except (ConnectionError, asyncio.IncompleteReadError):
        return None
