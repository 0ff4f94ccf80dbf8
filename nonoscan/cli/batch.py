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
from nonoscan.api.sources import named, shows_a_puzzle
from nonoscan.cli import values
from nonoscan.cli.console import say
from nonoscan.cli.delivery import Delivery
from nonoscan.cli.failures import explain
from nonoscan.cli.inputs import Input
from nonoscan.cli.outputs import Output, Target
from nonoscan.cli.progress import ProgressBar
from nonoscan.cli.sets import SetDelivery
from nonoscan.cli.slowness import SLOW_CORE, core_messages
from nonoscan.cli.summary import SKIPPED, Summary
from nonoscan.errors import InputError, NoPuzzleError, OutputError, TimeLimitError
from nonoscan.puzzle import Puzzle

if TYPE_CHECKING:
    from nonoscan.api.collecting import Find
    from nonoscan.render.sheet.entries import Entry

FAILED = "failed"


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
    find: "Find | None" = None
    """What goes into the library, in place of an output."""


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
    as_one_set: bool = False,
) -> int:
    """Try every input, deliver the results in order, and return the highest exit code.

    ``jobs`` is the number of processes, or None for one on each core. No output may replace an
    input, or one of ``also_read``. With ``as_one_set`` the outputs are joined into one webpbn file.
    """
    delivery = (SetDelivery if as_one_set else Delivery)(target, inputs, also_read)
    summary, repeats = Summary(inputs), Repeats()
    was_slow = False
    with closing(results_of(job, inputs, target, jobs)) as results:
        for source, part, result in results:
            was_slow |= SLOW_CORE in result.messages or result.exit_code == TimeLimitError.exit_code
            result = _deliver(delivery, _compared(result, repeats, source, part), source, part)
            # That the core is slow is said once, last.
            tell([each for each in result.messages if each != SLOW_CORE], source, part)
            summary.add(source, result.status, result.exit_code)
    for message in [*delivery.finish(), *core_messages(was_slow=was_slow)]:
        say(message)
    if len(inputs) > 1:
        say(str(summary))
    return summary.exit_code


def results_of(
    job: Job, inputs: Sequence[Input], target: Target, jobs: int | None
) -> Generator[tuple[Input, int | None, Result]]:
    """Each result in order, after its input and its number if the input gave several.

    A progress bar is shown between them.
    """
    with (
        ProgressBar(Summary(inputs).subject, enabled=len(inputs) > 1) as bar,
        closing(_results(job, inputs, target, jobs, bar)) as all_results,
    ):
        for source, results in zip(inputs, all_results, strict=True):
            bar.hide()
            for number, result in enumerate(results, 1):
                yield source, number if len(results) > 1 else None, result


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
    is_unread = isinstance(error, NoPuzzleError) and shows_a_puzzle(error)
    if is_empty and source.book and not source.alone:
        return Result(None, [message] if is_unread else [], code, SKIPPED)
    keys: dict[str, object] = {"error": message, "causes": causes_json(causes)}
    if is_empty and (page := source.page or int(is_pdf(source.held or Path(source.name)))):
        keys["page"] = page
    shared = target.path is None or not (target.is_folder or source.alone)
    output = keys if target.format == "json" and shared else None
    if is_unread and source.in_folder:
        return Result(output, [message], code, FAILED)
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


def _deliver(
    delivery: Delivery | SetDelivery, result: Result, source: Input, part: int | None
) -> Result:
    """Write the output, and add what there is to say of that. If it fails, so has the input."""
    if result.output is None:
        return result
    try:
        said = delivery.put(result.output, source, part)
    except OutputError as error:
        return Result(None, [*result.messages, str(error)], error.exit_code, FAILED)
    return result._replace(messages=[*result.messages, *said])


def tell(messages: Sequence[str], source: Input, part: int | None) -> None:
    """Say the messages, with the name of their puzzle where there are several."""
    for message in messages:
        if part is not None:
            message = f"puzzle {part}: {message.removeprefix(f'{source.label}: ')}"
        say(message if source.alone else _labelled(source, message))


def _labelled(source: Input, message: str) -> str:
    return named(source.label, message.removeprefix(f"{source.name}: "))
