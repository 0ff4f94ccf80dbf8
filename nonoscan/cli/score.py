"""``nonoscan score``: replay and score a play log."""

import os
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from datetime import datetime
from functools import partial
from typing import get_args

from nonoscan.api.scoring import Game, score_log
from nonoscan.api.sources import Opened, open_puzzle
from nonoscan.cli import values
from nonoscan.cli.batch import Result, run_each
from nonoscan.cli.inputs import Input, add_reading_options, completes_files, named_input, options_of
from nonoscan.cli.outputs import Output, add_output, target_of
from nonoscan.cli.readings import exit_code_of, messages_of
from nonoscan.errors import InputError
from nonoscan.files import read_file, read_stream
from nonoscan.play.actions import in_utc
from nonoscan.play.score import Formula
from nonoscan.play.session import final_grid

EXAMPLES = """
nonoscan score game.log --puzzle heart.non --start 2020-06-26T08:31:14.729Z
nonoscan score game.log --puzzle '1-1,1-1,2|2,1,3' --format json
nonoscan score game.log --puzzle screenshot.png -o replay.gif
"""

OUTPUTS = {"text": (".txt",), "json": (".json", ".jsonl"), "gif": (".gif",)}


def add_arguments(parser: ArgumentParser) -> None:
    log_help = "a file of actions, such as F-0-0-1593160278088,M-1-0-1593160279070; - reads stdin"
    completes_files(parser.add_argument("log", metavar="LOG", help=log_help))
    completes_files(
        parser.add_argument(
            "--puzzle",
            required=True,
            metavar="INPUT",
            help="what was played: an image, a puzzle file, or a columns|rows clue string",
        )
    )
    parser.add_argument(
        "--start",
        type=_time,
        metavar="TIME",
        help="ISO 8601 with a zone, or milliseconds since 1970 (default: the first action)",
    )
    parser.add_argument(
        "--formula",
        choices=get_args(Formula),
        default="manual",
        help="score as the manual of nonogram-analysis does (default), or as its release 1.0.1",
    )
    parser.add_argument(
        "--timeout",
        type=values.seconds,
        default=60,
        metavar="S",
        help="seconds for solving the puzzle to find the wrong moves (default: 60)",
    )
    add_output(parser, OUTPUTS, default="text")
    add_reading_options(parser)


def run(args: Namespace) -> int:
    if args.log == args.puzzle == "-":
        raise InputError("stdin can be read only once; give - once")
    target = target_of(args)
    played = named_input(args.puzzle)
    if "|" in args.puzzle and not os.path.exists(args.puzzle):  # noqa: PTH110 (it may be too long)
        opened = open_puzzle(os.fsencode(args.puzzle), options_of(args), name="--puzzle")
    else:
        opened = played.open(options_of(args))
    job = partial(_score, args, opened, target.format)
    return run_each(job, [named_input(args.log)], target, also_read=[played])


def _time(text: str) -> datetime:
    try:
        return in_utc(int(text) if text.isdecimal() else datetime.fromisoformat(text.upper()))
    except InputError as error:
        raise ArgumentTypeError(str(error)) from None
    except ValueError:
        raise ArgumentTypeError(
            f"{text!r} is not a time; write 2020-06-26T08:31:14Z, or milliseconds since 1970"
        ) from None


def _content(log: Input) -> bytes:
    """Unlike a puzzle, a log may be empty: nothing was played."""
    if log.kind == "file":
        return read_file(log.name)
    return read_stream(sys.stdin.buffer) if sys.stdin else b""


def _score(args: Namespace, opened: Opened, format: str, log: Input) -> Result:
    game = score_log(
        _content(log), opened.puzzle, start=args.start, formula=args.formula, timeout=args.timeout
    )
    messages = messages_of(opened)
    if opened.puzzle.givens:
        messages.append("warning: a replay starts from a blank grid, so the givens play no part")
    if args.start is None and game.session.actions:
        messages.append("timed from the first action; --start gives the true start")
    if game.obstacle:
        messages.append(f"wrong moves can't be counted: {game.obstacle}")
    output: Output
    if format == "gif":
        from nonoscan.render.replay import draw_replay

        output = draw_replay(game.session, game.wrong or ())
        messages += _summary(game)
    elif format == "json":
        output = _json(game, args.formula)
    else:
        output = "\n".join([str(game.session), "", *_summary(game)]) + "\n"
    exit_code = exit_code_of(opened) or (game.obstacle.exit_code if game.obstacle else 0)
    return Result(output, messages, exit_code)


def _summary(game: Game) -> list[str]:
    return [
        f"solved: {'yes' if game.session.is_solved else 'no'}",
        f"time: {game.seconds:.3f} s",
        f"moves: {len(game.session.actions)}",
        f"wrong moves: {'unknown' if game.wrong is None else len(game.wrong)}",
        f"score: {game.score}",
    ]


def _json(game: Game, formula: str) -> dict[str, object]:
    actions = game.session.actions
    wrong = [(position + 1, actions[position]) for position in game.wrong or ()]
    return {
        "grid": final_grid(game.session),
        "solved": game.session.is_solved,
        "seconds": game.seconds,
        "moves": len(actions),
        "wrong_moves": None if game.wrong is None else len(wrong),
        "mistakes": [
            {"move": move, "row": action.y + 1, "column": action.x + 1, "action": str(action)}
            for move, action in wrong
        ],
        "score": game.score,
        "formula": formula,
    }
