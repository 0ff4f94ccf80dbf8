"""Worker processes for many inputs.

The standard library's pools don't fit: when one worker dies they fail every task or wait for
ever, and ``concurrent.futures`` can't end a running task on Ctrl-C.
"""

import os
import signal
import sys
from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection, Pipe, wait
from typing import Generic, TypeVar

if sys.platform == "linux":
    # A fork starts at once, and is safe here because the parent never loads numpy or OpenCV.
    from multiprocessing.context import ForkProcess as Process
else:
    from multiprocessing.context import SpawnProcess as Process

Task = TypeVar("Task")
Answer = TypeVar("Answer")


def in_parallel(
    work: Callable[[Task], Answer],
    tasks: Sequence[Task],
    jobs: int,
    *,
    if_killed: Callable[[Task], Answer],
    on_progress: Callable[[int], None],
) -> Generator[Answer]:
    """The answers in the order of the tasks. ``on_progress`` hears how many are done."""
    waiting = list(enumerate(tasks))[::-1]
    workers: list[_Worker[Task, Answer]] = []
    busy: dict[object, tuple[_Worker[Task, Answer], int]] = {}
    answers: dict[int, Answer] = {}

    def employ(worker: _Worker[Task, Answer] | None) -> None:
        if waiting:
            if worker is None:
                workers.append(worker := _Worker(work))
            position, task = waiting.pop()
            busy[worker.pipe] = worker, position
            with suppress(OSError):  # A dead worker shows when its answer is read.
                worker.pipe.send(task)

    try:
        for _ in range(jobs):
            employ(None)
        for wanted in range(len(tasks)):
            while wanted not in answers:
                on_progress(wanted + len(answers))
                for pipe in wait([worker.pipe for worker, _ in busy.values()]):
                    worker, position = busy.pop(pipe)
                    try:
                        answers[position] = worker.pipe.recv()
                    except (EOFError, OSError):
                        answers[position] = if_killed(tasks[position])
                        employ(None)
                    else:
                        employ(worker)
            yield answers.pop(wanted)
    finally:
        for worker in workers:
            worker.end()


class _Worker(Generic[Task, Answer]):
    def __init__(self, work: Callable[[Task], Answer]) -> None:
        self.pipe, far_end = Pipe()
        self._process = Process(target=_serve, args=(work, far_end, self.pipe), daemon=True)
        self._process.start()
        far_end.close()

    def end(self) -> None:
        self._process.kill()
        self._process.join()
        self.pipe.close()


def _serve(work: Callable[[Task], Answer], pipe: Connection, near_end: Connection) -> None:
    near_end.close()  # Or this process would never see that its parent is gone.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    os.environ.setdefault("OPENCV_FOR_THREADS_NUM", "1")  # The other workers have the other cores.
    with suppress(EOFError, OSError):
        while True:
            pipe.send(work(pipe.recv()))
