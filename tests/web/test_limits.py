"""The caps on uploads and work, and what becomes of workers that hang or die."""

import asyncio
import json
import socket
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from nonoscan import Puzzle, formats
from nonoscan.web.lane import AbandonedError, Lane
from nonoscan.web.limits import Limits
from nonoscan.web.messages import Job
from nonoscan.web.refusal import RefusalError

EASY = Puzzle.from_grid(["##.", "###"])


class InTheWorker:
    """Work given as source, since a worker can't import this module."""

    def __init__(self, source):
        self.source = source

    def __reduce__(self):
        return eval, (f"lambda *_: {self.source}",)


HANGS = InTheWorker("__import__('time').sleep(600)")
DIES = InTheWorker("__import__('os')._exit(9)")


def begin_upload(connection, length, **headers):
    connection.request("POST", "/api/extract", b"", {"Content-Length": str(length), **headers})


def test_an_oversized_upload_is_refused_however_it_is_sent(serve):
    server = serve(upload_bytes=1000)
    whole = server.request("POST", "/api/extract", bytes(8_000_000), Connection="close")
    chunked = server.request("POST", "/api/extract", iter([bytes(600)] * 5000))
    assert (whole.status, chunked.status) == (413, 413)
    assert "0.001 MB" in whole.body["error"]
    for headers in ({}, {"Expect": "100-continue"}):
        with server.connect() as connection:
            begin_upload(connection, 10**12, **headers)
            assert connection.getresponse().status == 413


def test_a_stalled_upload_is_given_up(serve):
    with serve(receive_seconds=0.2).connect() as connection:
        begin_upload(connection, 100)
        assert connection.getresponse().status == 408


@pytest.mark.parametrize("earlier", [b"", b"GET /logo.svg HTTP/1.1\r\nHost: localhost\r\n\r\n"])
def test_a_header_that_trickles_in_is_given_up(serve, earlier):
    server = serve(header_seconds=0.5)
    with socket.create_connection((server.host, server.port), timeout=30) as connection:
        connection.sendall(earlier + b"GET / HTTP/1.1\r\nX-Slow: ")
        with pytest.raises(ConnectionError):
            for _ in range(300):
                connection.sendall(b"a")
                time.sleep(0.1)


def test_the_deadline_for_a_header_spares_a_job_at_work(serve, hard):
    assert serve(header_seconds=0.5).post("solve?timeout=0.9", hard).status == 200


@pytest.mark.parametrize("limit", [{"requests": 1}, {"held_bytes": 1000}])
def test_too_much_at_once_is_refused_and_then_served(serve, limit):
    server = serve(**limit)
    with server.connect() as connection:
        begin_upload(connection, 1000)
        connection.send(bytes(999))
        server.request("GET", "/api/info")
        refused = server.post("solve", EASY)
        assert (refused.status, refused.headers["Retry-After"]) == (503, "5")
        connection.send(b"\0")
        connection.getresponse().read()
    assert server.post("solve", EASY).status == 200


def test_a_time_limit_ends_a_hard_puzzle(server, hard):
    assert server.post("solve?timeout=0.3", hard).body["verdict"] == "timeout"


def test_hard_puzzles_dont_stall_an_easy_one(serve, hard):
    server = serve(workers=1, first_try_seconds=0.3)
    body = json.dumps({"puzzle": formats.to_json(hard)})
    with server.connect() as first, server.connect() as second, ThreadPoolExecutor() as threads:
        for connection in (first, second):
            connection.request("POST", "/api/solve?timeout=120", body)
        server.request("GET", "/api/info")
        easy = threads.submit(server.post, "solve", EASY)
        assert easy.result(timeout=60).body["verdict"] == "unique"
    # Their clients have left, so the lane for hard puzzles comes free long before their limit.
    assert server.post("solve?timeout=0.4", hard).body["verdict"] == "timeout"


def run_in_lane(scenario, *command, **limits):
    """Runs ``scenario(job, lane)``, where ``job()`` starts a job and ``job(leaves=True)`` quits."""

    async def main():
        lane = Lane(Limits(workers=1, **limits), *command)
        body = bytearray(json.dumps({"puzzle": formats.to_json(EASY)}).encode())

        async def job(seconds=0.1, leaves=False):
            gone = asyncio.ensure_future(asyncio.sleep(0.2 if leaves else 600))
            return await lane.run(Job("solve", {}, seconds, True), body, gone)

        try:
            return await scenario(job, lane)
        finally:
            await lane.close()

    return asyncio.run(main())


async def ended(lane):
    async with asyncio.timeout(30):
        while lane._alive or lane._ending:
            await asyncio.sleep(0.05)


@pytest.mark.parametrize(("command", "status"), [(HANGS, 504), (DIES, 500)])
def test_a_worker_that_hangs_or_dies_is_reported_and_replaced(command, status):
    async def scenario(job, lane):
        for _ in range(2):
            with pytest.raises(RefusalError) as refusal:
                await job()
            assert refusal.value.status == status
            await ended(lane)

    run_in_lane(scenario, command, grace_seconds=0.1 if command is HANGS else 60)


def test_a_full_lane_says_busy_and_an_abandoned_job_is_killed():
    async def scenario(job, lane):
        both = job(600, leaves=True), job()
        abandoned, waiting = await asyncio.gather(*both, return_exceptions=True)
        assert isinstance(abandoned, AbandonedError)
        assert waiting.status == 503
        await ended(lane)

    run_in_lane(scenario, HANGS, wait_seconds=0.1)


def test_a_worker_is_used_again_and_ends_when_idle():
    async def scenario(job, lane):
        assert [(await job(30)).status for _ in range(3)] == [200] * 3
        assert len(lane._alive) == 1
        await ended(lane)
        assert (await job(30)).status == 200

    run_in_lane(scenario, idle_seconds=0.2)
