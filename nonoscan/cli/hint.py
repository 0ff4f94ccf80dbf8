"""``nonoscan hint``: a mistake, or else the easiest next step."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from functools import partial
from itertools import islice
from textwrap import indent, wrap

from nonoscan import formats
from nonoscan.api.hinting import Lesson
from nonoscan.api.records import line_json, reading_keys, values_json
from nonoscan.api.sources import Opened, named, naming
from nonoscan.api.storing import PICTURES
from nonoscan.cli.batch import FAILED, Result, run_each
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
from nonoscan.cli.outputs import Formats, Output, Target, add_output, target_of
from nonoscan.cli.readings import exit_code_of, messages_of
from nonoscan.cli.verdicts import add_timeout
from nonoscan.errors import InputError, NonoscanError, NoSolutionError
from nonoscan.puzzle import Marks
from nonoscan.render.hint import LEVELS, WHY, Hint, word

EXAMPLES = """\
nonoscan hint half-done.png                  the next step, with its reason
nonoscan hint half-done.png --level 1        only where to look
nonoscan hint photo.jpg -o hint.png          the step, drawn on the photo
nonoscan hint puzzle.non --marks board.txt   marks from a file: # filled, x crossed, . untouched
nonoscan hint puzzle.non --steps             the whole walk-through"""

_FORMATS: Formats = {"text": (".txt",), "json": (".json",), **PICTURES}
_TEXT_WIDTH = 79


def add_arguments(parser: ArgumentParser) -> None:
    add_inputs(parser)
    completes_files(
        parser.add_argument(
            "--marks",
            metavar="FILE",
            help="the board so far, a line for each row, instead of the image's; - reads stdin",
        )
    )
    parser.add_argument(
        "--level",
        type=int,
        choices=LEVELS,
        default=WHY,
        help="1: where to look; 2: also the technique; 3: also the cells and why (default)",
    )
    parser.add_argument("--steps", action="store_true", help="every step from here to the end")
    add_timeout(parser, "give up after this many seconds")
    add_output(parser, _FORMATS, default="text")
    add_reading_options(parser)


def run(args: Namespace) -> int:
    inputs, target = inputs_of(args), target_of(args)
    marks_files = [] if args.marks is None else [named_input(args.marks)]
    if args.steps and target.format in PICTURES:
        raise InputError("a picture shows one step; leave out --steps, or write text or JSON")
    if args.marks == inputs[0].name == "-":
        raise InputError("stdin can be read only once; give the puzzle or the marks as a file")
    return run_each(partial(_hint, args, target), inputs, target, also_read=marks_files)


def _hint(args: Namespace, target: Target, source: Input) -> Result:
    opened = source.open(options_of(args)._replace(timeout=args.timeout))
    lesson = Lesson(opened, _marks(args.marks, opened), args.timeout)
    hints: list[Hint] = []
    failure, code = "", exit_code_of(opened)
    try:
        for advice in islice(lesson.advice(), None if args.steps else 1):
            hints.append(word(opened.puzzle, advice, args.level))
    except NonoscanError as error:
        # The steps so far, and the doubts that explain the failure, are still worth having.
        failure = named(source.name, str(error))
        misread = opened.reading and isinstance(error, NoSolutionError)
        code = code or (DOUBTFUL if misread else error.exit_code)
    messages = [*messages_of(opened), *lesson.cautions]
    output: Output | None = None
    if target.format == "json":
        output = _json(hints, opened, steps=args.steps) | ({"error": failure} if failure else {})
    elif hints and target.format in PICTURES:
        output = _picture(hints[0], opened, lesson.marks, target.format)
        messages += _wrapped(hints[0].text)
    elif hints:
        output = _walk_through(hints) if args.steps else _text(hints[0])
    if failure:
        return Result(output, [*messages, failure], code, FAILED)
    return Result(output, messages, code)


def _picture(hint: Hint, opened: Opened, marks: Marks, format: str) -> bytes:
    from nonoscan.render.hint.picture import draw_hint
    from nonoscan.render.overlay import encode

    return encode(draw_hint(hint, opened.puzzle, marks, opened.reading), format)


def _marks(name: str | None, opened: Opened) -> Marks | None:
    if name is None:
        return None
    with naming(name):
        content = named_input(name).read()
        assert isinstance(content, bytes)
        return formats.parse_marks(content, opened.puzzle, name=name)


def _json(hints: Sequence[Hint], opened: Opened, *, steps: bool) -> dict[str, object]:
    keys = _hint_keys(hints[0]) if hints else {}
    if steps and hints:
        keys["steps"] = [_hint_keys(hint) for hint in hints]
    return keys | (reading_keys(opened.reading) if opened.reading else {})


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


def _wrapped(text: str) -> list[str]:
    return [
        line
        for paragraph in text.splitlines()
        for line in wrap(paragraph, _TEXT_WIDTH, subsequent_indent="  " * paragraph.startswith("-"))
    ]
