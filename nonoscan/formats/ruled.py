"""The ruled grid that nonoscan prints: the clues round a field, with a bar every five cells."""

import re
from collections.abc import Sequence
from dataclasses import replace

from nonoscan.formats.cluelines import clue_from
from nonoscan.formats.inks import DEFAULT_INK, inked
from nonoscan.formats.source import Source, TextLine, shown
from nonoscan.puzzle import CROSSED, EMPTY, FILLED, NO_CLUE, UNTOUCHED, Clue, Puzzle, Run

_BARS = "│|"
_RULE = re.compile(r"[─-]+[┼+┴](?:[─-]+[┼+┴┤┘])+")
_RUN = re.compile(r"(\d+|\?)([a-z]?)")
_MARKS = {"█": FILLED, "#": FILLED, "·": CROSSED, ".": CROSSED, " ": UNTOUCHED}


def find(source: Source) -> Puzzle | None:
    """The puzzle, if the text is such a grid. A solved field is its goal, any other its marks."""
    lines = [line for line in source.content if line.text]
    first_rule = next((at for at, line in enumerate(lines) if _RULE.fullmatch(line.text)), 0)
    heading = lines[:first_rule]
    body = [line for line in lines[first_rule:] if not _RULE.fullmatch(line.text)]
    is_barred = all(line.text[-1] in _BARS for line in (*heading, *body))
    if not (heading and body and is_barred and all(line.text[0] in _BARS for line in heading)):
        return None
    body[-1].checked_side(len(body))
    # Every column has a number, if only a 0, on the line next to the field.
    width = heading[-1].checked_side(len(_field(heading[-1]).split()))
    above = [_cells(line, width) for line in heading]
    columns = [_clue(heading[-1], words) for words in zip(*above, strict=True)]
    rows = [_clue(line, re.split(f"[{_BARS}]", line.text)[0].split()) for line in body]
    puzzle = inked(source, rows, columns, {})
    marks = [_marks(line, width, puzzle) for line in body]
    grid = tuple(row.replace(CROSSED, EMPTY) for row in marks)
    if UNTOUCHED not in "".join(marks) and puzzle.is_solution(grid):
        return replace(puzzle, goal=grid)
    source.keep_marks(marks)
    return puzzle


def _field(line: TextLine) -> str:
    return "".join(re.split(f"[{_BARS}]", line.text)[1:])


def _cells(line: TextLine, width: int) -> list[str]:
    text = _field(line)
    step, rest = divmod(len(text), width)
    if rest or not step:
        raise line.error(f"this doesn't line up with the {width} columns; keep all its spaces")
    return [text[at : at + step] for at in range(0, len(text), step)]


def _clue(line: TextLine, words: Sequence[str]) -> Clue | None:
    if "".join(words).strip() == NO_CLUE:
        return None
    runs = []
    for word in filter(None, map(str.strip, words)):
        if not (match := _RUN.fullmatch(word)):
            raise line.error(f"{shown(word)} is not a run; write runs as 3 or as 3a")
        runs.append(Run(line.run_length(match[1]), match[2] or DEFAULT_INK))
    return clue_from(line, runs)


def _marks(line: TextLine, width: int, puzzle: Puzzle) -> str:
    meanings = _MARKS | {letter: letter for letter in puzzle.colors}
    return "".join(meanings.get(cell[-1], UNTOUCHED) for cell in _cells(line, width))
