"""Running a command's job on each input, and delivering what comes of it."""

import os
import sys
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from functools import partial
from typing import NamedTuple

from nonoscan.api.records import causes_json
from nonoscan.api.sources import named
from nonoscan.cli import values
from nonoscan.cli.console import say
from nonoscan.cli.delivery import Delivery
from nonoscan.cli.failures import explain
from nonoscan.cli.inputs import Input
from nonoscan.cli.outputs import Output, Target
from nonoscan.cli.progress import ProgressBar
from nonoscan.errors import InputError, NoPuzzleError, OutputError

FAILED = "failed"


class Result(NamedTuple):
    """What came of one puzzle."""

    output: Output | None
    messages: Sequence[str] = ()
    """Lines for stderr."""
    exit_code: int = 0
    status: str = "done"
    """What the summary counts this as."""


Job = Callable[[Input], Result | list[Result]]
"""The work on one input. It gives a list if the input held several puzzles."""


def add_jobs(parser: ArgumentParser) -> None:
    parser.add_argument(
        "-j",
        "--jobs",
        type=values.count,
        metavar="N",
        help="how many inputs to work on at once (default: one on each core)",
    )


def run_each(
    job: Job,
    inputs: Sequence[Input],
    target: Target,
    *,
    jobs: int | None = 1,
    also_read: Sequence[Input] = (),
) -> int:
    """Try every input, deliver the results in order, and return the highest exit code.

    ``jobs`` is the number of processes, or None for one on each core. No output may replace an
    input, or one of ``also_read``.
    """
    many = len(inputs) > 1
    delivery = Delivery(target, inputs, also_read)
    statuses: Counter[str] = Counter()
    exit_code = 0
    with (
        ProgressBar(f"{len(inputs)} files", enabled=many) as bar,
        closing(_results(job, inputs, target, jobs, bar)) as all_results,
    ):
        for source, results in zip(inputs, all_results, strict=True):
            bar.hide()
            for number, result in enumerate(results, 1):
                result = _deliver(delivery, result, source, number if len(results) > 1 else None)
                statuses[result.status] += 1
                exit_code = max(exit_code, result.exit_code)
    delivery.finish()
    if many:
        say(f"{len(inputs)} files: " + ", ".join(f"{n} {word}" for word, n in statuses.items()))
    return exit_code


def _results(
    job: Job, inputs: Sequence[Input], target: Target, jobs: int | None, bar: ProgressBar
) -> Generator[list[Result]]:
    attempt = partial(_attempt, job, target)
    jobs = min(jobs or _cores(), len(inputs))
    if jobs == 1 or any(source.kind == "stdin" for source in inputs):  # Workers have no stdin.
        for done, source in enumerate(inputs):
            bar.update(done, len(inputs))
            yield attempt(source)
        return
    from nonoscan.cli.workers import in_parallel

    killed = InputError("its process was killed, most likely for lack of memory; use fewer --jobs")
    yield from in_parallel(
        attempt,
        inputs,
        jobs,
        if_killed=partial(_failure, killed, target),
        on_progress=lambda done: bar.update(done, len(inputs)),
    )


def _cores() -> int:
    """Those that this process may use, which in a container are fewer than the machine's."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _attempt(job: Job, target: Target, source: Input) -> list[Result]:
    try:
        results = job(source)
    except Exception as error:
        return _failure(error, target, source)
    return results if isinstance(results, list) else [results]


def _failure(error: Exception, target: Target, source: Input) -> list[Result]:
    """A JSON stream has a line for every input. A file for one input is left as it was."""
    code, message = explain(error)
    message = named(source.name, message)
    shared = target.path is None or not (target.is_folder or source.alone)
    causes = causes_json(error.causes if isinstance(error, NoPuzzleError) else ())
    output = {"error": message, "causes": causes} if target.format == "json" and shared else None
    status = "with no puzzle" if isinstance(error, NoPuzzleError) else FAILED
    return [Result(output, [message], code, status)]


def _deliver(delivery: Delivery, result: Result, source: Input, part: int | None) -> Result:
    """Write the output and say the messages. An output that can't be written is a failure."""
    messages = list(result.messages)
    try:
        if result.output is not None and (path := delivery.put(result.output, source, part)):
            messages.append(f"written to {path}")
    except OutputError as error:
        messages.append(str(error))
        result = Result(None, (), error.exit_code, FAILED)
    for message in messages:
        message = message if part is None else f"puzzle {part}: {message}"
        say(message if source.alone else named(source.name, message))
    return result
