"""The command line: argument parsing and printing, nothing else.

A command is a module of this package with ``add_arguments(parser)``, ``run(args) -> int`` and
``EXAMPLES``. Only the module of the command that was typed is loaded.
"""

import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from nonoscan.cli.console import say
from nonoscan.cli.failures import explain
from nonoscan.cli.parser import parse


def main(arguments: Sequence[str]) -> int:
    """Run one command, and return its exit code."""
    try:
        command, args = parse(arguments)
        code: int = command.run(args)
    except (Exception, KeyboardInterrupt) as error:
        code, message = explain(error)
        if message:
            say(f"nonoscan: {message}")
    return code


def nonoscan_script() -> NoReturn:
    _script(sys.argv[1:])


def extract_script() -> NoReturn:
    _script(["extract", *sys.argv[1:]])


def _script(arguments: Sequence[str]) -> NoReturn:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    sys.exit(main(arguments))
