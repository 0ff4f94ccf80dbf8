"""``nonoscan solve``: a puzzle's solution."""

import time
from argparse import ArgumentParser, Namespace
from collections.abc import Mapping
from functools import partial

from nonoscan import formats
from nonoscan.api.records import cells_json, line_json, reading_keys
from nonoscan.api.sources import Opened
from nonoscan.api.storing import (
    EVERY_FORMAT,
    PICTURES,
    TEXT_DRAWINGS,
    as_text,
    export,
    shows_only_the_picture,
)
from nonoscan.cli import clicking, values
from nonoscan.cli.batch import Result, add_jobs, run_each
from nonoscan.cli.console import say
from nonoscan.cli.inputs import Input, add_inputs, add_reading_options, inputs_of, options_of
from nonoscan.cli.joining import add_join, joined_input
from nonoscan.cli.outputs import Output, Target, add_output, target_of, warnings_of
from nonoscan.cli.progress import ProgressBar
from nonoscan.cli.readings import givens_advice, messages_of
from nonoscan.cli.verdicts import add_timeout, exit_code_for, solve_with_progress, verdict_messages
from nonoscan.errors import TimeLimitError
from nonoscan.puzzle import Marks, Puzzle
from nonoscan.render.ascii import STYLES, draw_text, marks_of
from nonoscan.solver import Outcome
from nonoscan.vision.reader.records import Reading

EXAMPLES = """
nonoscan solve screenshot.png                      the picture, as ASCII art
nonoscan solve photo.jpg -o solved.png             the solution, drawn on the photo
nonoscan solve heart.non --format grid --grade     a ruled grid with its clues, and the difficulty
nonoscan solve --screen                            the puzzle that is on the screen now
nonoscan solve --screen --click                    and enter the solution into the game
nonoscan solve *.non --format json --timeout 5     a verdict for each file
"""

_SUMMARY_WORDS = {
    "unique": "unique",
    "multiple": "with several solutions",
    "none": "with no solution",
    "timeout": "out of time",
}
# Reading a large photo may use up a short limit, and its puzzle then needs only a moment.
_GRACE_SECONDS = 0.2


def add_arguments(parser: ArgumentParser) -> None:
    add_inputs(parser, many=True)
    add_timeout(parser, "seconds for each input")
    parser.add_argument(
        "--count",
        type=values.count,
        default=2,
        metavar="N",
        help="list up to this many solutions (default: 2)",
    )
    parser.add_argument("--grade", action="store_true", help="say how hard it is for a person")
    parser.add_argument(
        "--all", action="store_true", help="solve every puzzle in an image, not just the largest"
    )
    add_join(parser)
    add_jobs(parser)
    clicking.add_clicking(parser)
    add_output(parser, TEXT_DRAWINGS | EVERY_FORMAT, default="ascii")
    add_reading_options(parser)


def run(args: Namespace) -> int:
    clicking.check_clicking(args)
    inputs = joined_input(args) if args.join else inputs_of(args)
    target = target_of(args)
    job = _click if args.click else _solve_each
    return run_each(partial(job, args, target), inputs, target, jobs=args.jobs)


def _solve_each(args: Namespace, target: Target, source: Input) -> list[Result]:
    if source.kind == "stdin":  # Waiting for it doesn't count against the time limit.
        content = source.read()
        assert isinstance(content, bytes)
        source = source._replace(held=content)
    start = time.monotonic()
    with ProgressBar("reading", enabled=source.alone):
        options = options_of(args)._replace(timeout=args.timeout)
        every = source.open_every(options) if args.all else [source.open(options)]
    seconds = args.timeout - (time.monotonic() - start)
    return [_solve(args, target, source, opened, seconds) for opened in every]


def _click(args: Namespace, target: Target, source: Input) -> Result:
    from nonoscan.api.clicking import PACE, game_on

    assert source.capture and source.capture.device
    options = source.own(options_of(args))._replace(timeout=args.timeout)
    with game_on(source.capture.device, options, crosses=args.crosses) as game:
        opened = Opened(game.reading.puzzle, game.reading)
        solved = _solve(args, target, source, opened, args.timeout)
        for message in solved.messages:
            say(message)
        clicked = game.plan(args.color, args.timeout)
        if clicked.clicks or (args.dry_run and not clicked.stopped):
            say(clicking.announcement(clicked, dry_run=args.dry_run, is_phone=args.adb is not None))
        if not args.dry_run:
            clicked = game.enter(clicked, PACE if args.pace is None else args.pace)
    output = solved.output
    if isinstance(output, Mapping):
        output = {**output, **clicking.keys_of(clicked)}
    elif args.dry_run and target.format in STYLES:
        output = clicking.listed(clicked)
    if args.dry_run and not clicked.stopped:
        return Result(output)
    failed = clicked.stopped or clicked.left
    return Result(output, clicking.report(clicked), clicking.UNFINISHED if failed else 0)


def _solve(
    args: Namespace, target: Target, source: Input, opened: Opened, seconds: float
) -> Result:
    end = time.monotonic() + seconds

    def seconds_left() -> float:
        return max(end - time.monotonic(), min(float(args.timeout), _GRACE_SECONDS))

    outcome = solve_with_progress(opened.puzzle, source, seconds_left(), args.count)
    exit_code = exit_code_for(opened, outcome)
    messages = messages_of(opened) + verdict_messages(outcome)
    if outcome.verdict == "multiple":
        messages += givens_advice(opened.reading) if opened.reading else []
        if len(outcome.solutions) < args.count and time.monotonic() >= end:
            messages.append(f"time limit reached after {len(outcome.solutions)} solutions")
    with ProgressBar("grading", enabled=source.alone and args.grade):
        graded, remark = _grade(opened.puzzle, outcome, seconds_left()) if args.grade else ({}, "")
    output: Output | None
    if target.format == "json":
        output = _keys(opened, outcome) | graded
    else:
        output, warnings = _drawn(opened, outcome, target)
        messages += warnings
    if remark and isinstance(output, str) and graded["difficulty"]:
        output += f"\n{remark}\n"
    elif remark:
        messages.append(remark)
    doubtful = opened.reading and opened.reading.status == "doubtful"
    status = "doubtful" if doubtful else _SUMMARY_WORDS[outcome.verdict]
    return Result(output, messages, exit_code, status, opened.puzzle)


def _grade(puzzle: Puzzle, outcome: Outcome, timeout: float) -> tuple[dict[str, object], str]:
    """The JSON keys and the sentence for ``--grade``."""
    from nonoscan.solver.hints import grade

    keys = ("difficulty", "technique", "bottlenecks", "steps")
    if outcome.verdict in ("none", "timeout"):
        return dict.fromkeys(keys), ""
    try:
        found = grade(puzzle, timeout=timeout)
    except TimeLimitError:
        return dict.fromkeys(keys), "no time was left for grading; allow more with --timeout"
    figures = (found.level, found.technique, found.bottlenecks, found.steps)
    return dict(zip(keys, figures, strict=True)), f"difficulty: {found}"


def _keys(opened: Opened, outcome: Outcome) -> dict[str, object]:
    keys: dict[str, object] = {
        "verdict": outcome.verdict,
        "solutions": outcome.solutions,
        "seconds": round(outcome.seconds, 6),
        "colors": opened.puzzle.colors,
        "settled": outcome.settled,
        "differing": cells_json(outcome.differing),
        "reason": outcome.reason or None,
        "conflict": [line_json(line) for line in outcome.conflict],
    }
    if opened.reading:
        keys |= formats.to_json(opened.puzzle) | reading_keys(opened.reading)
    return keys


def _drawn(opened: Opened, outcome: Outcome, target: Target) -> tuple[Output | None, list[str]]:
    """The output, and what to say about it."""
    puzzle, reading = opened.puzzle, opened.reading
    boards: list[Marks] = [marks_of(grid) for grid in outcome.solutions]
    if outcome.verdict == "timeout" and not boards:
        boards = [outcome.settled]
    if boards and target.format in STYLES:
        draw = partial(draw_text, style=target.format, terminal=target.terminal)
        return "\n".join(draw(puzzle, board, differing=outcome.differing) for board in boards), []
    if boards and reading and target.format in PICTURES:
        from nonoscan.render.overlay import draw_solution, encode

        return encode(draw_solution(reading, boards[0], outcome.differing), target.format), []
    if not outcome.solutions:
        return _clues_instead(reading, target) if reading else (None, [])
    written = export(puzzle, target.format, solution=outcome.solutions[0])
    return written.data, warnings_of(written)


def _clues_instead(reading: Reading, target: Target) -> tuple[Output, list[str]]:
    """Clues that were read from an image are worth having, to correct and solve again."""
    if target.format == "grid":
        return as_text(reading.puzzle, "grid", target.terminal, None), []
    written = export(reading, "non" if shows_only_the_picture(target.format) else target.format)
    return written.data, [
        "in place of a solution, the output has the clues as read",
        *warnings_of(written),
    ]
