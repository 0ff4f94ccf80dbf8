"""A request as a job sees it, with each field checked as it is taken."""

import json
import re
from collections.abc import Collection
from functools import cached_property
from typing import Any, TypeVar

from nonoscan import formats
from nonoscan.api.records import line_json
from nonoscan.errors import InputError
from nonoscan.puzzle import Line, Puzzle
from nonoscan.web.messages import Job

Answer = dict[str, Any]
Word = TypeVar("Word", bound=str)
Value = TypeVar("Value")

_KINDS = {
    str: "a string",
    int: "a whole number",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}


class Call:
    def __init__(self, job: Job, body: bytes) -> None:
        self.query = job.query
        self.seconds = job.seconds
        self.last_try = job.last_try
        self.body = body

    @cached_property
    def puzzle(self) -> Puzzle:
        return formats.from_json(self.field("puzzle", dict))

    @property
    def size(self) -> tuple[int, int] | None:
        """The width and height in the query."""
        if "size" not in self.query:
            return None
        if not (match := re.fullmatch("([0-9]{1,9})x([0-9]{1,9})", self.query["size"])):
            raise InputError('"size" is not understood; write WIDTHxHEIGHT, such as 20x15')
        return int(match[1]), int(match[2])

    def field(self, name: str, kind: type[Value], default: Value | None = None) -> Value:
        """A field of the JSON body. Without a default, it must be there."""
        value = self._fields.get(name)
        if value is None:
            value = default
        if not isinstance(value, kind):
            raise InputError(f'the request needs "{name}" as {_KINDS[kind]}; see docs/scripting.md')
        return value

    def choice(self, name: str, words: Collection[Word]) -> Word:
        """A field that is one of the words, by default the first."""
        given = self.field(name, str, next(iter(words)))
        for word in words:
            if word == given:
                return word
        raise InputError(f'"{name}" is not understood; use one of: {", ".join(words)}')

    def lines(self, name: str) -> list[Line]:
        """A field that lists some of the puzzle's lines, by default none."""
        given = self.field(name, list, [])
        spelled = {line: line_json(line) for line in self.puzzle.lines()} if given else {}
        if any(line not in spelled.values() for line in given):
            example = '{"line": "row", "number": 1}'
            raise InputError(f'"{name}" is not understood; list lines of the puzzle, as {example}')
        return [line for line, spelling in spelled.items() if spelling in given]

    def number(self, name: str) -> int | None:
        """A whole number in the query."""
        text = self.query.get(name)
        if text is not None and not re.fullmatch("[0-9]{1,9}", text):
            raise InputError(f'"{name}" is not understood; give a whole number')
        return None if text is None else int(text)

    def flag(self, name: str) -> bool:
        """A switch in the query."""
        if (text := self.query.get(name, "false")) not in ("true", "false"):
            raise InputError(f'"{name}" is not understood; give true or false')
        return text == "true"

    @cached_property
    def _fields(self) -> dict[str, object]:
        try:
            fields = json.loads(self.body)
        except (ValueError, RecursionError):
            fields = None
        if not isinstance(fields, dict):
            raise InputError('the body is not a JSON object; send one such as {"puzzle": {...}}')
        return fields
