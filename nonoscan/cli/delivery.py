"""Putting each result in its place: on stdout, in the one file, or in a file of its own."""

from collections.abc import Sequence

from nonoscan.cli.console import write_stdout
from nonoscan.cli.inputs import Input
from nonoscan.cli.outputs import Output, Protected, Target, as_bytes
from nonoscan.files import write_whole


class Delivery:
    def __init__(self, target: Target, inputs: Sequence[Input], also_read: Sequence[Input]) -> None:
        self._target, self._inputs = target, inputs
        if target.path:
            Protected([*inputs, *also_read]).check(target.path)

    def put(self, output: Output, position: int, part: int | None) -> None:
        if not isinstance(output, str | bytes):
            import json

            output = json.dumps({"file": self._inputs[position].name, **output}) + "\n"
        if self._target.path is None:
            write_stdout(output)
        else:
            write_whole(self._target.path, as_bytes(output))

    def finish(self) -> None:
        pass
