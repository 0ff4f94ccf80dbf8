"""Gnonograms' ``.gno``: sections under headings in brackets, of which three letters count."""

from collections.abc import Mapping, Sequence
from urllib.parse import quote, unquote

from nonoscan.errors import InputError
from nonoscan.formats.cluelines import number_words, plain_clue, take_clues
from nonoscan.formats.goal import with_goal
from nonoscan.formats.source import Source, TextLine, plain
from nonoscan.puzzle import CROSSED, EMPTY, FILLED, UNTOUCHED, Clue, Puzzle, clue_text

Sections = Mapping[str, Sequence[TextLine]]
"""Each starts with its heading."""

NEEDED = {"dim": "[Dimensions]", "row": "[Row clues]", "col": "[Column clues]"}
FROM_GOAL = str.maketrans("012", EMPTY + EMPTY + FILLED)
FROM_MARKS = str.maketrans("012", UNTOUCHED + CROSSED + FILLED)
DESCRIPTION_LINES = 4
"""The name, the author, the date and the difficulty. Some versions leave the author out."""


def read(source: Source) -> Puzzle:
    sections = _sections(source)
    for key, heading in NEEDED.items():
        if key not in sections:
            raise InputError(f"the section {heading} is missing; get a whole copy")
    sizes = [line.side(word) for line in sections["dim"][1:] for word in number_words(line)]
    if len(sizes) != 2:
        raise sections["dim"][0].error("give the height and the width below this, one a line")
    height, width = sizes
    description = [plain(unquote(line.text)) for line in sections.get("des", ())[1:]]
    puzzle = Puzzle(
        _clues(sections["row"], height, "rows"),
        _clues(sections["col"], width, "columns"),
        title="".join(description[:1]),
        author=description[1] if len(description) >= DESCRIPTION_LINES else "",
        license=plain(unquote(" ".join(line.text for line in sections.get("lic", ())[1:]))),
    )
    if working := _cells(sections, "wor"):
        if [len(row) for row in working] != [width] * height or "".join(working).strip("012"):
            raise sections["wor"][0].error(f"give {height} rows of {width} cells, each 0, 1 or 2")
        source.keep_marks([row.translate(FROM_MARKS) for row in working])
    goal = [row.translate(FROM_GOAL) for row in _cells(sections, "sol")]
    return with_goal(source, puzzle, [goal]) if goal else puzzle


def write(puzzle: Puzzle) -> str:
    lines = []
    if puzzle.title or puzzle.author:
        lines += ["[Description]", _escaped(puzzle.title), _escaped(puzzle.author), "", "0"]
    if puzzle.license:
        lines += ["[License]", _escaped(puzzle.license)]
    lines += [NEEDED["dim"], str(puzzle.height), str(puzzle.width)]
    for key, clues in (("row", puzzle.rows), ("col", puzzle.columns)):
        lines += [NEEDED[key], *(clue_text(clue, ",") for clue in clues)]
    if puzzle.goal:
        rows = (" ".join("2" if cell == FILLED else "1" for cell in row) for row in puzzle.goal)
        lines += ["[Solution grid]", *rows]
    return "\n".join(lines) + "\n"


def _escaped(text: str) -> str:
    """A bracket would start a section. No line may start as a comment does."""
    text = "".join(quote(sign) if sign in "[]%" else sign for sign in text)
    return text if text[:1].isalnum() or not text else f"{quote(text[0], safe='%')}{text[1:]}"


def _sections(source: Source) -> Sections:
    sections: dict[str, list[TextLine]] = {}
    current: list[TextLine] = []
    content = {line.number for line in source.content}
    for number, text in source.lines:
        if text.lstrip().startswith("["):
            current = sections[text.lstrip()[1:4].lower()] = []
        # A title may start with an escape, which elsewhere starts a comment.
        if number in content or (text.startswith("%") and text[1:2].isalnum()):
            current.append(TextLine(number, text.strip()))
    return sections


def _clues(section: Sequence[TextLine], needed: int, kind: str) -> list[Clue | None]:
    lines = take_clues(section[0], section[1:], needed, kind)
    return [plain_clue(line, number_words(line)) for line in lines]


def _cells(sections: Sections, key: str) -> list[str]:
    return ["".join(number_words(line)) for line in sections.get(key, ())[1:] if line.text]
