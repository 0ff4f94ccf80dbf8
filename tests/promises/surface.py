"""What a program can see of nonoscan, as plain data.

``record.py`` asks the first release, and the tests ask today's code, through these same functions.
"""

import argparse
import dataclasses
import inspect
import json
import subprocess
import sys
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from importlib import import_module
from pathlib import Path
from urllib.parse import urlsplit

HERE = Path(__file__).resolve().parent
FILES, RECORD = HERE / "files", HERE / "release.json"
SAMPLES = HERE.parent.parent / "samples"
MODULES = ("nonoscan", "nonoscan.play", "nonoscan.textpictures")
# Whether these lists have entries is the reader's judgement, which may improve.
JUDGED = ("notes", "unsure_marks", "repairs", "alternatives")


def public_names():
    return {
        f"{module.__name__}.{name}": describe(getattr(module, name))
        for module in map(import_module, MODULES)
        for name in module.__all__
    }


def describe(thing):
    if not callable(thing):
        return {"value": repr(thing)}
    if not inspect.isclass(thing):
        return {"parameters": _parameters(thing)}
    bases = [base.__name__ for base in thing.__mro__[1:-1]]
    if issubclass(thing, BaseException):
        return {"bases": bases, "value": getattr(thing, "exit_code", None)}
    fields = dataclasses.fields(thing) if dataclasses.is_dataclass(thing) else ()
    names = {*dir(thing), *(field.name for field in fields)} - {*dir(tuple)}
    attributes = sorted(name for name in names if not name.startswith("_"))
    return {
        "bases": bases,
        # A named tuple gets unpacked, so it can't even grow.
        "value": " ".join(getattr(thing, "_fields", ())),
        "parameters": _parameters(thing),
        "attributes": attributes,
        "methods": {
            name: _parameters(method)
            for name in attributes
            if inspect.isroutine(method := getattr(thing, name, None))
        },
    }


def _parameters(function):
    return [
        str(parameter.replace(annotation=parameter.empty))
        + " (keyword)" * (parameter.kind is parameter.KEYWORD_ONLY)
        for parameter in inspect.signature(function).parameters.values()
    ]


def flags():
    """For each flag: its choices, or else whether it needs a value, may take one, or takes none."""
    from nonoscan.cli.parser import _top_parser

    top = _top_parser(complete=True)
    (commands,) = (each for each in top._actions if isinstance(each, argparse._SubParsersAction))
    return {
        f"{command} {flag}": sorted(map(str, action.choices))
        if action.choices
        else {0: "no value", "?": "optional value"}.get(action.nargs, "value")
        for command, parser in {"nonoscan": top, **commands.choices}.items()
        for action in parser._actions
        for flag in action.option_strings
    }


def keys_of(value, path=""):
    """Every key in a JSON value, with its type: ``.doubts[].line: str``. A null has any type."""
    if value is None:
        return {path}
    found = {path, f"{path}: {'number' if type(value) in (int, float) else type(value).__name__}"}
    if isinstance(value, dict):
        found.update(*(keys_of(item, f"{path}.{key}") for key, item in value.items()))
    elif isinstance(value, list) and not path.endswith(JUDGED):
        found.update(*(keys_of(item, f"{path}[]") for item in value))
    return found


def run(command):
    """The exit code, and the keys of the JSON or else the very text."""
    words = [word.replace("samples/", f"{SAMPLES}/") for word in command.split()]
    done = subprocess.run(
        [sys.executable, "-X", "utf8", "-m", "nonoscan", *words],
        cwd=FILES,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )
    if "--format json" not in command:
        return {"code": done.returncode, "text": done.stdout}
    keys = set().union(*(keys_of(json.loads(line)) for line in done.stdout.splitlines()))
    return {"code": done.returncode, "keys": _shortest(keys)}


@contextmanager
def serving():
    """Starts the page's server, and gives a function that asks it."""

    def ask(request, body):
        if isinstance(body, str):
            body = (SAMPLES.parent / body if "/" in body else FILES / body).read_bytes()
        elif body is not None:
            puzzle = json.loads((FILES / body["puzzle"]).read_text(encoding="utf-8"))
            body = json.dumps(body | {"puzzle": puzzle})
        with closing(HTTPConnection(address, timeout=120)) as connection:
            connection.request(*request.split(), body)
            response = connection.getresponse()
            return {"code": response.status, "keys": _shortest(keys_of(json.load(response)))}

    command = [sys.executable, "-m", "nonoscan", "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, cwd=FILES, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = urlsplit(server.stdout.readline().strip()).netloc
            yield ask
        finally:
            server.terminate()


def _shortest(keys):
    typed = {key.partition(": ")[0] for key in keys if ": " in key}
    return sorted(keys - typed)


def content(puzzle):
    """All that a puzzle holds, without relying on a writer."""
    lines = {
        side: [" ".join(f"{run.length}{run.color}" for run in clue) for clue in clues]
        for side, clues in (("rows", puzzle.rows), ("columns", puzzle.columns))
    }
    boards = {"givens": puzzle.givens or (), "goal": puzzle.goal or ()}
    texts = ("background", "title", "author", "copyright", "license")
    return (
        {name: "/".join(rows) for name, rows in (lines | boards).items()}
        | {name: getattr(puzzle, name) for name in texts}
        | {"colors": " ".join(map("=".join, puzzle.colors.items()))}
    )
