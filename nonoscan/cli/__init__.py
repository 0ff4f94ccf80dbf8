"""The command line: argument parsing and printing, nothing else.

A command is a module of this package with ``add_arguments(parser)``, ``run(args) -> int`` and
``EXAMPLES``. Only the module of the command that was typed is loaded.
"""

import sys
from collections.abc import Sequence
from typing import NoReturn

from nonoscan.cli.process import run_alone


def main(arguments: Sequence[str]) -> int:
    """Run one command, and return its exit code."""
    # Loaded here, once the process is ready for Ctrl-C.
    from nonoscan.cli.console import say
    from nonoscan.cli.failures import explain
    from nonoscan.cli.parser import parse

    try:
        command, args = parse(arguments)
        code: int = command.run(args)
    except SystemExit as leaving:  # After --help or --version.
        code = int(leaving.code or 0)
    except (Exception, KeyboardInterrupt) as error:
        code, message = explain(error)
        if message:
            say(f"nonoscan: {message}")
    return code


def nonoscan_script() -> NoReturn:
    run_alone(lambda: main(sys.argv[1:]))


def extract_script() -> NoReturn:
    run_alone(lambda: main(["extract", *sys.argv[1:]]))
