"""Game IDs of Simon Tatham's Pattern: ``4x3:1.1/1/1/1/1.2//2``, columns first, then any givens."""

import re
from string import ascii_lowercase
from urllib.parse import unquote

from nonoscan.formats.cluelines import plain_clue, words
from nonoscan.formats.source import Source, TextLine, shown
from nonoscan.puzzle import CROSSED, FILLED, UNTOUCHED, Marks, Puzzle, rows_of

GAME_ID = re.compile(r"(?:^\"?|#)(\d++)x(\d++)(:|#|%3a|%23)([^\"]*)", re.IGNORECASE)
LONGEST_SKIP = ascii_lowercase.index("z")
"""``z`` skips this many cells and gives none."""


def read(source: Source) -> Puzzle:
    ids = [(line, match) for line in source.content if (match := GAME_ID.search(line.text))]
    line, match = source.pick(ids)
    width, height = line.side(match[1]), line.side(match[2])
    if unquote(match[3]) == "#":
        raise line.error("this is a random seed, with no clues; copy the game ID (Game, Specific)")
    description = unquote(match[4].partition("#")[0].partition(" //")[0])
    return puzzle_in(TextLine(line.number, description), width, height)


def puzzle_in(line: TextLine, width: int, height: int) -> Puzzle:
    """The puzzle in the part of a game ID that follows the colon."""
    fields, _, letters = line.text.partition(",")
    if (found := fields.count("/") + 1) != width + height:
        raise line.error(
            f"a {width}x{height} game has {width + height} clues, not {found}; copy the whole ID"
        )
    clues = [
        plain_clue(line, words(TextLine(line.number, field), ".")) for field in fields.split("/")
    ]
    givens = _givens(TextLine(line.number, letters.strip()), width, height) if letters else None
    return Puzzle(clues[width:], clues[:width], givens=givens)


def write(puzzle: Puzzle) -> str:
    clues = "/".join(".".join(map(str, clue or ())) for clue in (*puzzle.columns, *puzzle.rows))
    givens = "," + _letters("".join(puzzle.givens)) if puzzle.givens else ""
    return f"{puzzle.width}x{puzzle.height}:{clues}{givens}\n"


def _givens(letters: TextLine, width: int, height: int) -> Marks:
    area = width * height
    cells = ""
    for letter in letters.text:
        if not (letter.isascii() and letter.isalpha()):
            raise letters.error(f"{shown(letter)} can't be among the givens; copy the ID again")
        skip = ascii_lowercase.index(letter.lower())
        if len(cells) + max(skip, 1) > area:
            raise letters.error(f"the givens run past the {area} cells; copy the ID again")
        cells += UNTOUCHED * skip
        if skip != LONGEST_SKIP and len(cells) < area:
            cells += FILLED if letter.isupper() else CROSSED
    if len(cells) < area:
        raise letters.error(f"the givens cover {len(cells)} of {area} cells; copy the whole ID")
    return rows_of(cells, width)


def _letters(cells: str) -> str:
    letters = ""
    skip = 0
    for cell in cells:
        if cell != UNTOUCHED:
            letters += ascii_lowercase[skip].upper() if cell == FILLED else ascii_lowercase[skip]
            skip = 0
        elif (skip := skip + 1) == LONGEST_SKIP:
            letters += "z"
            skip = 0
    return letters + (ascii_lowercase[skip] if skip else "")
