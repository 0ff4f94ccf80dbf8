"""Running a command's job on each input, and delivering what comes of it."""

import os
import sys
from argparse import ArgumentParser
from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from nonoscan.api.books import Repeats
from nonoscan.api.pages import is_pdf, may_be_anything
from nonoscan.api.records import causes_json
from nonoscan.api.sources import named
from nonoscan.cli import values
from nonoscan.cli.console import say
from nonoscan.cli.delivery import Delivery
from nonoscan.cli.failures import explain
from nonoscan.cli.inputs import Input
from nonoscan.cli.outputs import Output, Target
from nonoscan.cli.progress import ProgressBar
from nonoscan.cli.summary import SKIPPED, Summary
from nonoscan.errors import InputError, NoPuzzleError, OutputError
from nonoscan.puzzle import Puzzle

if TYPE_CHECKING:
    from nonoscan.render.sheet.entries import Entry

FAILED = "failed"
_NOT_A_PUZZLE = {"unclear", "other-puzzle"}
"""Any other cause means that a skipped page does hold a puzzle, and its reader must be told."""


class Result(NamedTuple):
    """What came of one puzzle."""

    output: "Output | Entry | None"
    messages: Sequence[str] = ()
    """Lines for stderr."""
    exit_code: int = 0
    status: str = "done"
    """What the summary counts this as."""
    puzzle: Puzzle | None = None
    """Given, so that the same puzzle is pointed out if it comes again."""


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
    delivery = Delivery(target, inputs, also_read)
    summary, repeats = Summary(inputs), Repeats()
    with (
        ProgressBar(summary.subject, enabled=len(inputs) > 1) as bar,
        closing(_results(job, inputs, target, jobs, bar)) as all_results,
    ):
        for source, results in zip(inputs, all_results, strict=True):
            bar.hide()
            for number, result in enumerate(results, 1):
                part = number if len(results) > 1 else None
                result = _deliver(delivery, _compared(result, repeats, source, part), source, part)
                summary.add(source, result.status, result.exit_code)
    for message in delivery.finish():
        say(message)
    if len(inputs) > 1:
        say(str(summary))
    return summary.exit_code


def _results(
    job: Job, inputs: Sequence[Input], target: Target, jobs: int | None, bar: ProgressBar
) -> Generator[list[Result]]:
    attempt = partial(_attempt, job, target)
    jobs = min(jobs or _cores(), len(inputs))
    if jobs == 1 or any(each.kind == "stdin" and not each.held for each in inputs):
        # Workers have no stdin.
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
        if_killed=lambda source: [failure_of(killed, target, source)],
        on_progress=lambda done: bar.update(done, len(inputs)),
    )


def _cores() -> int:
    """Those that this process may use, which in a container are fewer than the machine's."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _attempt(job: Job, target: Target, source: Input) -> list[Result]:
    try:
        results = job(source)
    except Exception as error:
        return [failure_of(error, target, source)]
    return results if isinstance(results, list) else [results]


def failure_of(error: Exception, target: Target, source: Input) -> Result:
    """A JSON stream has a line for every file. A file for one input is left as it was."""
    code, message = explain(error)
    message = _labelled(source, message)
    is_empty = isinstance(error, NoPuzzleError)
    causes = error.causes if isinstance(error, NoPuzzleError) else ()
    if is_empty and source.book and not source.alone:
        is_plain = all(cause in _NOT_A_PUZZLE for cause, _ in causes)
        return Result(None, [] if is_plain else [message], code, SKIPPED)
    keys: dict[str, object] = {"error": message, "causes": causes_json(causes)}
    if is_empty and (page := source.page or int(is_pdf(source.held or Path(source.name)))):
        keys["page"] = page
    shared = target.path is None or not (target.is_folder or source.alone)
    output = keys if target.format == "json" and shared else None
    is_stray = is_empty or (isinstance(error, InputError) and may_be_anything(source.name))
    if is_stray and source.in_folder and not source.book and not source.alone:
        return Result(output, [message], code, SKIPPED)
    return Result(output, [message], code, "with no puzzle" if is_empty else FAILED)


def _compared(result: Result, repeats: Repeats, source: Input, part: int | None) -> Result:
    if result.puzzle is None:
        return result
    notes = repeats.notes(result.puzzle, source.label + (f", puzzle {part}" if part else ""))
    output = result.output
    if isinstance(output, Mapping) and isinstance(known := output.get("notes"), tuple):
        output = {**output, "notes": known + notes}
    return result._replace(output=output, messages=[*result.messages, *notes])


def _deliver(delivery: Delivery, result: Result, source: Input, part: int | None) -> Result:
    """Write the output and say the messages. An output that can't be written is a failure."""
    messages = list(result.messages)
    try:
        if result.output is not None:
            messages += delivery.put(result.output, source, part)
    except OutputError as error:
        messages.append(str(error))
        result = Result(None, (), error.exit_code, FAILED)
    for message in messages:
        if part is not None:
            message = f"puzzle {part}: {message.removeprefix(f'{source.label}: ')}"
        say(message if source.alone else _labelled(source, message))
    return result


def _labelled(source: Input, message: str) -> str:
    return named(source.label, message.removeprefix(f"{source.name}: "))
