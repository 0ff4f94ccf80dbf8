"""``nonoscan hint``: a mistake, or else the next step."""

import re
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from functools import partial
from itertools import islice
from textwrap import indent, wrap

from nonoscan.api.hinting import Lesson, clue_hint, marks_from
from nonoscan.api.options import Options
from nonoscan.api.questions import is_typed_line, line_of
from nonoscan.api.records import line_json, reading_keys, values_json
from nonoscan.api.sources import Opened, named, naming
from nonoscan.api.storing import PICTURES
from nonoscan.cli import values
from nonoscan.cli.batch import FAILED, Result, run_each
from nonoscan.cli.console import say
from nonoscan.cli.delivery import Delivery
from nonoscan.cli.devices import capture_of
from nonoscan.cli.failures import DOUBTFUL
from nonoscan.cli.inputs import (
    Input,
    add_inputs,
    add_reading_options,
    completes_files,
    inputs_of,
    named_input,
    options_of,
)
from nonoscan.cli.joining import add_join, joined_input
from nonoscan.cli.outputs import Formats, Output, Target, add_output, target_of
from nonoscan.cli.readings import exit_code_of, messages_of
from nonoscan.cli.verdicts import add_timeout
from nonoscan.errors import InputError, NonoscanError, NoSolutionError
from nonoscan.puzzle import Line, Marks
from nonoscan.render.hint import LEVELS, WHY, Hint
from nonoscan.render.hint.markdown import SPOILERS, reply
from nonoscan.render.hint.phrases import counted, percentage
from nonoscan.vision.reader.records import Reading

EXAMPLES = """\
nonoscan hint half-done.png                  the next step, with its reason
nonoscan hint half-done.png --level 1        only where to look
nonoscan hint half-done.png --line "row 7"   that line's step, or why it has none yet
nonoscan hint --clue "5 1 7" --length 18     one line by itself
nonoscan hint photo.jpg -o hint.png          the step, drawn on the photo
nonoscan hint puzzle.non --marks board.txt   marks from a file: # filled, x crossed, . untouched
nonoscan hint puzzle.non --marks board.png   marks from a picture, whose clues may be cut off
nonoscan hint shot.png --format markdown     a reply for a forum, with spoiler marks
nonoscan hint --screen --watch               follow the game on the screen
nonoscan hint puzzle.non --steps             the whole walk-through"""

_FORMATS: Formats = {"text": (".txt",), "json": (".json",), "markdown": (".md",), **PICTURES}
_TEXT_WIDTH = 79


def add_arguments(parser: ArgumentParser) -> None:
    add_inputs(parser, joins=True)
    add_join(parser)
    completes_files(
        parser.add_argument(
            "--marks",
            metavar="FILE",
            help="the board so far, as a picture or a line of text for each row; - reads stdin",
        )
    )
    parser.add_argument(
        "--line", type=values.text, help='the line to ask about, such as "row 7" or "column 3"'
    )
    parser.add_argument(
        "--clue", type=values.text, help='in place of a puzzle, one line\'s clue, such as "5 1 7"'
    )
    parser.add_argument(
        "--length", type=values.count, metavar="N", help="with --clue: the number of cells"
    )
    parser.add_argument(
        "--level",
        type=int,
        choices=LEVELS,
        default=WHY,
        help="1: where to look; 2: also the reason; 3: also the cells and each step (default)",
    )
    parser.add_argument("--steps", action="store_true", help="every step from here to the end")
    parser.add_argument(
        "--watch",
        action="store_true",
        help="with --screen or --adb: a new hint whenever the board changes, until Ctrl-C",
    )
    parser.add_argument(
        "--spoilers",
        choices=list(SPOILERS),
        default="reddit",
        help="how --format markdown hides the answers (default: reddit)",
    )
    add_timeout(parser, "give up after this many seconds")
    add_output(parser, _FORMATS, default="text")
    add_reading_options(parser)


def run(args: Namespace) -> int:
    if args.clue is not None:
        return _run_clue(args)
    if args.length is not None:
        raise InputError("--length goes with --clue; give both, and no puzzle")
    if args.steps and args.line is not None:
        raise InputError("--line gives one hint; leave out --steps")
    inputs, target = joined_input(args) if args.join else inputs_of(args), target_of(args)
    marks_files = [] if args.marks is None else [named_input(args.marks)]
    if args.steps and target.format in PICTURES:
        raise InputError("a picture shows one step; leave out --steps, or write text or JSON")
    if args.marks == "-" and "-" in args.inputs:
        raise InputError("stdin can be read only once; give the puzzle or the marks as a file")
    if args.watch:
        return _watch(args, target, inputs[0])
    return run_each(partial(_hint, args, target), inputs, target, also_read=marks_files)


def _run_clue(args: Namespace) -> int:
    target = target_of(args)
    if args.inputs or args.join or capture_of(args, named=False):
        raise InputError("--clue stands in for the puzzle; for a line of a puzzle, use --line")
    if args.line is not None or args.steps or args.watch:
        raise InputError("--clue gives one hint; leave out --line, --steps and --watch")
    if args.length is None:
        raise InputError("--clue needs the number of cells; add --length, as in --length 18")
    if target.format in PICTURES:
        raise InputError("a clue by itself has no board to draw; write text, json or markdown")
    is_file = args.marks is not None and not is_typed_line(args.marks)
    files = [named_input(args.marks)] if is_file else []

    def answer(_: Input) -> Result:
        with naming(args.marks if is_file else ""):
            marks = files[0].read() if is_file else args.marks
        hint = clue_hint(args.clue, args.length, marks, args.level)
        if target.format == "json":
            return Result(_json([hint], None, steps=False))
        return Result(reply([hint], args.spoilers) if target.format == "markdown" else _text(hint))

    return run_each(answer, [Input("--clue")], target, also_read=files)


def _watch(args: Namespace, target: Target, source: Input) -> int:
    if not (source.capture and source.capture.device):
        raise InputError("--watch needs a game to follow; give --screen or --adb, and no file")
    if args.marks is not None or args.steps:
        raise InputError("--watch gives one hint for each board; leave out --marks and --steps")
    if target.path or target.format in PICTURES:
        raise InputError("--watch prints as it goes; use stdout, and text, json or markdown")
    from nonoscan.api.watching import sights

    delivery = Delivery(target, [source], [])
    options = source.own(options_of(args))._replace(timeout=args.timeout)
    parting = ""
    say("watching; press Ctrl-C to stop")
    for reading, notice, is_new in sights(source.capture.device, options):
        if notice:
            say(notice)
        if reading is None:
            continue
        opened = Opened(reading.puzzle, reading)
        lesson = Lesson(opened, None, args.timeout, line=_asked(args, opened))
        output, messages, *_ = _result(args, target, source, opened, lesson)
        said_before = () if is_new else messages_of(opened)
        for message in messages:
            if message not in said_before:
                say(message)
        if output is not None:
            delivery.put(parting + output if isinstance(output, str) else output, source, None)
            parting = f"\n{'-' * _TEXT_WIDTH}\n\n"
    return 0


def _hint(args: Namespace, target: Target, source: Input) -> Result:
    options = options_of(args)._replace(timeout=args.timeout)
    opened = source.open(options)
    marks = _marks(args.marks, opened, options)
    lesson = Lesson(opened, marks, args.timeout, line=_asked(args, opened))
    return _result(args, target, source, opened, lesson)


def _asked(args: Namespace, opened: Opened) -> Line | None:
    return None if args.line is None else line_of(args.line, opened.puzzle)


def _result(
    args: Namespace, target: Target, source: Input, opened: Opened, lesson: Lesson
) -> Result:
    hints: list[Hint] = []
    shown = Opened(opened.puzzle, lesson.board or opened.reading)
    failure, code = "", exit_code_of(opened) or exit_code_of(shown)
    try:
        for hint in islice(lesson.hints(args.level), None if args.steps else 1):
            hints.append(hint)
    except NonoscanError as error:
        # The steps so far, and the doubts that explain the failure, are still worth having.
        failure = named(source.name, str(error))
        misread = opened.reading and isinstance(error, NoSolutionError)
        code = code or (DOUBTFUL if misread else error.exit_code)
    messages = messages_of(opened)
    messages += messages_of(shown) if shown.reading is not opened.reading else []
    messages += [f"warning: {caution}" for caution in lesson.cautions]
    output: Output | None = None
    if target.format == "json":
        described = opened if opened.reading else shown
        output = _json(hints, described.reading, steps=args.steps) | (
            {"error": failure} if failure else {}
        )
    elif hints and target.format == "markdown":
        output = reply(hints, args.spoilers)
    elif hints and target.format in PICTURES:
        output = _picture(hints[0], shown, lesson.marks, target.format)
        messages += _wrapped(hints[0].text)
    elif hints:
        output = _walk_through(hints) if args.steps else _text(hints[0]) + _standing(hints[0])
    if failure:
        return Result(output, [*messages, failure], code, FAILED)
    return Result(output, messages, code)


def _picture(hint: Hint, opened: Opened, marks: Marks, format: str) -> bytes:
    from nonoscan.render.hint.picture import draw_hint
    from nonoscan.render.overlay import encode

    return encode(draw_hint(hint, opened.puzzle, marks, opened.reading), format)


def _marks(name: str | None, opened: Opened, options: Options) -> Marks | Reading | None:
    if name is None:
        return None
    # The flags for reading an image belong to the input, if that is one.
    own = Options(timeout=options.timeout)
    own = own if opened.reading else own._replace(corners=options.corners, debug=options.debug)
    with naming(name):
        return marks_from(named_input(name).read(), opened.puzzle, own, name=name)


def _json(hints: Sequence[Hint], reading: Reading | None, *, steps: bool) -> dict[str, object]:
    keys: dict[str, object] = {}
    if hints:
        keys = _hint_keys(hints[0]) | {
            "progress": hints[0].progress,
            "open_lines": [line_json(line) for line in hints[0].open_lines],
            "warnings": hints[0].warnings,
        }
    if steps and hints:
        keys["steps"] = [_hint_keys(hint) for hint in hints]
    return keys | (reading_keys(reading) if reading else {})


def _hint_keys(hint: Hint) -> dict[str, object]:
    return {
        "kind": hint.kind,
        "text": hint.text,
        "technique": hint.technique,
        "lines": [line_json(line) for line in hint.lines],
        "cells": values_json(hint.cells),
    }


def _walk_through(hints: Sequence[Hint]) -> str:
    return "\n".join(
        f"Step {number}\n{_text(hint)}" if hint.kind in ("mistake", "deduction") else _text(hint)
        for number, hint in enumerate(hints, 1)
    )


def _text(hint: Hint) -> str:
    diagram = ["", indent(hint.diagram, "  ")] if hint.diagram else []
    return "\n".join([*_wrapped(hint.text), *diagram, ""])


def _standing(hint: Hint) -> str:
    """A last line for a full hint."""
    if not hint.cells or hint.progress is None:
        return ""
    lines = counted(len(hint.open_lines), "line")
    steps = f"; a step is possible in {lines}" if hint.open_lines else ""
    return f"\n{percentage(hint.progress)} done{steps}.\n"


def _wrapped(text: str) -> list[str]:
    return [
        line
        for paragraph in text.splitlines()
        for line in wrap(paragraph, _TEXT_WIDTH, subsequent_indent=_hanging(paragraph))
    ]


def _hanging(paragraph: str) -> str:
    """The indent of an item in a list."""
    marker = re.match(r"- |\d+\. ", paragraph)
    return " " * marker.end() if marker else ""
