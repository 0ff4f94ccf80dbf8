"""The last line of a run over many inputs, and its exit code."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from nonoscan.cli.failures import DOUBTFUL
from nonoscan.cli.inputs import Input
from nonoscan.errors import NoPuzzleError

SKIPPED = "skipped"


class Summary:
    """Counts the results. Skipped pages matter to the exit code only if there is nothing else."""

    def __init__(self, inputs: Sequence[Input]) -> None:
        self._inputs = inputs
        self._statuses: Counter[str] = Counter()
        self._listed: dict[str, list[Input]] = {}
        self._codes: list[int] = []

    @property
    def exit_code(self) -> int:
        return max(self._codes, default=NoPuzzleError.exit_code)

    def add(self, source: Input, status: str, exit_code: int) -> None:
        self._statuses[status] += 1
        if status != SKIPPED:
            self._codes.append(exit_code)
        if (status == SKIPPED or exit_code == DOUBTFUL) and (source.book or source.in_folder):
            self._listed.setdefault(status, []).append(source)

    @property
    def subject(self) -> str:
        """Such as ``12 pages``."""
        books = {_unit(source) for source in self._inputs}
        unit = books.pop() if len(books) == 1 else "input"
        return f"{len(self._inputs)} {unit}{'s' * (len(self._inputs) > 1)}"

    def __str__(self) -> str:
        counts = (
            f"{count} {status}{self._places(self._listed.get(status, []))}"
            for status, count in sorted(self._statuses.items(), key=lambda each: each[0] == SKIPPED)
        )
        advice = "" if self._codes else "; found no puzzle, so check the input and its pages"
        return f"{self.subject}: {', '.join(counts)}{advice}"

    def _places(self, sources: list[Input]) -> str:
        one_file = len({source.name for source in self._inputs}) == 1
        places = []
        for name, group in groupby(sources, lambda source: source.name):
            pages = list(dict.fromkeys(each.page for each in group if each.book and each.page))
            listed = f"page{'s' * (len(pages) > 1)} {_as_ranges(pages)}" if pages else ""
            places.append(listed if one_file and listed else f"{name} {listed}".rstrip())
        return f" ({'; '.join(places)})" if places else ""


def _unit(source: Input) -> str:
    if source.book:
        return source.book.unit
    return "puzzle" if source.kind == "kept" else "file"


def _as_ranges(pages: list[int]) -> str:
    """As ``--page`` takes them."""
    spans = []
    for _, run in groupby(enumerate(pages), lambda pair: pair[1] - pair[0]):
        first, *more = (page for _, page in run)
        spans.append(f"{first}-{more[-1]}" if more[1:] else ",".join(map(str, [first, *more])))
    return ",".join(spans)
