"""Many inputs on many cores. Pebble's pool outlives a dead worker, and can end a running job."""

import multiprocessing
import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Future
from queue import SimpleQueue
from typing import TypeVar

from pebble import CONSTS, ProcessExpired, ProcessPool

Task = TypeVar("Task")
Answer = TypeVar("Answer")

_POLL_SECONDS = 0.02
"""The pool takes this long to stop. Its usual tenth of a second is more than many batches take."""


def in_parallel(
    work: Callable[[Task], Answer],
    tasks: Sequence[Task],
    jobs: int,
    *,
    if_killed: Callable[[Task], Answer],
    on_progress: Callable[[int], None],
) -> Generator[Answer]:
    """The answers in the order of the tasks. ``on_progress`` hears how many are done."""
    CONSTS.sleep_unit = _POLL_SECONDS
    # A fork starts at once, but hangs on the threads that OpenCV may have started.
    can_fork = sys.platform == "linux" and "cv2" not in sys.modules
    context = multiprocessing.get_context("fork" if can_fork else "spawn")
    pool = ProcessPool(jobs, initializer=_prepare_worker, context=context)
    finished: SimpleQueue[Future[Answer]] = SimpleQueue()
    try:
        futures = deque(pool.schedule(work, [task]) for task in tasks)
        for future in futures:
            future.add_done_callback(finished.put)
        done = 0
        for task in tasks:
            future = futures.popleft()
            while not (future.done() and finished.empty()):
                on_progress(done)
                finished.get()
                done += 1
            try:
                yield future.result()
            except ProcessExpired:
                yield if_killed(task)
    finally:
        pool.stop()  # type: ignore[no-untyped-call]
        pool.join()


def _prepare_worker() -> None:
    # Pebble's own handler would wait for the solver's C code to return.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    os.environ.setdefault("OPENCV_FOR_THREADS_NUM", "1")  # The other workers have the other cores.
