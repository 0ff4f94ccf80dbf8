"""Running a command's job on each input, and delivering what comes of it."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import partial
from typing import NamedTuple

from nonoscan.api.sources import named
from nonoscan.cli.console import say
from nonoscan.cli.delivery import Delivery
from nonoscan.cli.failures import explain
from nonoscan.cli.inputs import Input
from nonoscan.cli.outputs import Output, Target
from nonoscan.cli.progress import ProgressBar
from nonoscan.errors import OutputError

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
    attempt = partial(_attempt, job, target)
    statuses: Counter[str] = Counter()
    exit_code = 0
    with (
        ProgressBar(f"{len(inputs)} files", enabled=many) as bar,
        closing(_outcomes(attempt, inputs, jobs)) as outcomes,
    ):
        for position, results in enumerate(outcomes):
            for number, result in enumerate(results, 1):
                source, part = inputs[position], number if len(results) > 1 else None
                if result.messages or target.path is None:
                    bar.hide()
                result = _deliver(delivery, result, position, part)
                _report(result, source, part, many=many)
                statuses[result.status] += 1
                exit_code = max(exit_code, result.exit_code)
            bar.update(position + 1, len(inputs))
    delivery.finish()
    if many:
        say(f"{len(inputs)} files: " + ", ".join(f"{n} {word}" for word, n in statuses.items()))
    return exit_code


def _outcomes(
    attempt: Callable[[Input], list[Result]], inputs: Sequence[Input], jobs: int | None
) -> Iterator[list[Result]]:
    yield from map(attempt, inputs)


def _attempt(job: Job, target: Target, source: Input) -> list[Result]:
    try:
        results = job(source)
    except Exception as error:
        code, message = explain(error)
        message = named(source.name, message)
        output = {"error": message} if target.format == "json" and not target.is_folder else None
        return [Result(output, [message], code, FAILED)]
    return results if isinstance(results, list) else [results]


def _deliver(delivery: Delivery, result: Result, position: int, part: int | None) -> Result:
    if result.output is not None:
        try:
            delivery.put(result.output, position, part)
        except OutputError as error:
            return Result(None, [*result.messages, str(error)], error.exit_code, FAILED)
    return result


def _report(result: Result, source: Input, part: int | None, *, many: bool) -> None:
    for message in result.messages:
        if part is not None:
            message = f"puzzle {part}: {message}"
        say(named(source.name, message) if many else message)
