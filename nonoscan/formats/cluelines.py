"""Blocks of lines that hold one clue each, as most formats have them."""

from collections.abc import Iterable, Sequence

from nonoscan.formats.source import Source, TextLine, shown, trimmed, without_comment
from nonoscan.limits import MAX_SIDE
from nonoscan.puzzle import NO_CLUE, Clue, Run, is_known, span
from nonoscan.puzzle.totals import shortfall, totals

MAX_WORDS = 2 * MAX_SIDE
"""Each run of the longest line may come with its colour's name."""
TOO_MANY_RUNS = f"the clue has more runs than {MAX_SIDE} cells can hold; split the line"


def words(line: TextLine, separators: str = ",;") -> list[str]:
    """The parts of a clue. White space always separates them."""
    text = line.text
    for separator in separators:
        text = text.replace(separator, " ")
    found = text.split(maxsplit=MAX_WORDS)
    if len(found) > MAX_WORDS:
        raise line.error(TOO_MANY_RUNS)
    return found


def number_words(line: TextLine) -> list[str]:
    """The parts of a line of numbers, which may end in a comment or have a spreadsheet's quotes."""
    return words(TextLine(line.number, without_comment(line.text)), ',;"')


def plain_clue(line: TextLine, numbers: Sequence[str]) -> Clue | None:
    """A black-and-white clue."""
    if list(numbers) == [NO_CLUE]:
        return None
    return clue_from(line, (Run(line.run_length(number)) for number in numbers))


def clue_from(line: TextLine, runs: Iterable[Run]) -> Clue:
    """The runs that have cells: a 0 only stands for an empty line."""
    clue = tuple(run for run in runs if run.length != 0)
    if len(clue) > MAX_SIDE:
        raise line.error(TOO_MANY_RUNS)
    return clue


def take_clues(
    heading: TextLine, block: Sequence[TextLine], needed: int, kind: str
) -> Sequence[TextLine]:
    """The ``needed`` lines of a block that are clues.

    A blank line is an empty clue or mere padding, and only counting tells which.
    """
    written = [line for line in block if line.text]
    if len(written) == needed:
        return written
    if len(block) >= needed and not any(line.text for line in block[needed:]):
        return block[:needed]
    if len(inner := trimmed(block)) == needed:
        return inner
    found = len(written) if len(written) > needed else len(inner)
    if len(written) < needed < found:
        raise heading.error(f"can't tell which blank lines are {kind}; write 0 for an empty one")
    ending = (
        f", the last being {shown(written[-1].text)} on line {written[-1].number}"
        if written
        else ""
    )
    raise heading.error(
        f"the size calls for {needed} {kind}, but {found} follow{ending}; "
        "correct the size or the clues"
    )


def with_lost_blanks(block: Sequence[TextLine], needed: int) -> Sequence[TextLine]:
    """The block that ends a file, with the blank lines that an editor may have trimmed from it.

    A file that writes an empty clue as 0 has lost none. Call ``confirm_ending`` on the result.
    """
    if not block or any(line.text == "0" for line in block):
        return block
    last = block[-1].number
    return [*block, *(TextLine(last + 1 + extra, "") for extra in range(needed - len(block)))]


def confirm_ending(
    source: Source,
    taken: Sequence[TextLine],
    rows: Sequence[Clue | None],
    columns: Sequence[Clue | None],
) -> None:
    """Refuse a file that ended early, unless the totals show that only empty clues are missing."""
    missing = sum(line.number > len(source.lines) for line in taken)
    if not missing:
        return
    short = f"the file ends {missing} {'clue' if missing == 1 else 'clues'} short"
    if totals(rows) != totals(columns) or not all(map(is_known, (*rows, *columns))):
        raise source.lines[-1].error(f"{short}; add the rest, or correct the size")
    source.warnings.append(f"{short}; took what is missing as empty, since the totals agree")


def clues_fit(rows: Sequence[Clue | None], columns: Sequence[Clue | None]) -> bool:
    return all(span(clue) <= len(columns) for clue in rows) and all(
        span(clue) <= len(rows) for clue in columns
    )


def is_sound(rows: Sequence[Clue | None], columns: Sequence[Clue | None]) -> bool:
    """Whether every clue fits and the totals agree, as they hardly do in a misread file."""
    return clues_fit(rows, columns) and not shortfall(rows, columns)
