"""Delivering many puzzles as one webpbn set."""

from collections.abc import Sequence

from nonoscan.api.storing import joined
from nonoscan.cli.console import write_stdout
from nonoscan.cli.inputs import Input
from nonoscan.cli.outputs import Protected, Target
from nonoscan.files import write_whole


class SetDelivery:
    """Stands in for ``Delivery``, which would give each puzzle a file."""

    def __init__(self, target: Target, inputs: Sequence[Input], also_read: Sequence[Input]) -> None:
        self._path = target.path
        self._files: list[bytes] = []
        if self._path:
            Protected([*inputs, *also_read]).check(self._path)

    def put(self, output: object, source: Input, part: int | None) -> list[str]:
        assert isinstance(output, bytes)
        self._files.append(output)
        return []

    def finish(self) -> list[str]:
        if self._files and self._path:
            write_whole(self._path, joined(self._files, "xml"))
        elif self._files:
            write_stdout(joined(self._files, "xml"))
        return []
