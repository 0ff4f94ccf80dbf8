"""Clues as people type them or copy them from a program: two lists, with or without headings."""

from nonoscan.errors import InputError
from nonoscan.formats.credits import credit_lines, stated_colors, stated_credits
from nonoscan.formats.inks import inked
from nonoscan.formats.source import Source
from nonoscan.formats.typed.bare import bare_sides
from nonoscan.formats.typed.headings import headed_sides, stated_sizes
from nonoscan.formats.typed.names import EXAMPLE
from nonoscan.formats.typed.sides import clues_of_sides
from nonoscan.puzzle import Puzzle, clue_text


def read(source: Source) -> Puzzle:
    if puzzle := read_headed(source) or read_bare(source):
        return puzzle
    raise InputError(f"there are no two lists of clues in this; {EXAMPLE}")


def read_headed(source: Source) -> Puzzle | None:
    """None if no heading names the rows or the columns."""
    if not (pairs := headed_sides(source)):
        return None
    rows, columns = source.pick(pairs)
    if rows.is_vague or columns.is_vague:
        source.warnings.append(f"took {rows.name} for the rows and {columns.name} for the columns")
    sizes = stated_sizes(source) if len(pairs) == 1 else {}
    clues = clues_of_sides(source, rows.lines, columns.lines, sizes | rows.size | columns.size)
    return inked(source, *clues, stated_colors(source.content), **stated_credits(source.content))


def read_bare(source: Source) -> Puzzle | None:
    """None if the numbers don't fall into two lists."""
    if not (clues := bare_sides(source)):
        return None
    source.warnings.append(
        "took the first list for the rows and the second for the columns; "
        "headings such as Rows: and Columns: would settle it"
    )
    return inked(source, *clues, stated_colors(source.content), **stated_credits(source.content))


def write(puzzle: Puzzle) -> str:
    lines = credit_lines(puzzle)
    for heading, clues in (("Rows:", puzzle.rows), ("Columns:", puzzle.columns)):
        lines += ["", heading, *map(clue_text, clues)]
    return "\n".join(lines).lstrip() + "\n"
